//! The games and art inside the program.

use std::sync::LazyLock;

use include_dir::{Dir, include_dir};

use super::pictures;
use crate::engine::font::Font;

pub static SPRITES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/sprites");

/// Named one by one, since `roms/` also holds the user's own snapshots.
const GAMES: &[(&str, &str)] = &[
    ("demo", include_str!("../../roms/demo.toml")),
    ("main", include_str!("../../roms/main.toml")),
    ("maze", include_str!("../../roms/maze.toml")),
];

pub fn text(name: &str) -> Option<&'static str> {
    let game = GAMES.iter().find(|(known, _)| *known == name)?;
    Some(game.1)
}

pub fn names() -> impl Iterator<Item = &'static str> {
    GAMES.iter().map(|&(name, _)| name)
}

/// Whether a game file of this name is built in.
pub fn is_built_in(name: &str) -> bool {
    text(name).is_some()
}

/// The font of a game that names none.
pub fn built_in_font() -> &'static Font {
    static FONT: LazyLock<Font> = LazyLock::new(|| {
        let png = include_bytes!("../../sprites/font.png");
        let sheet = pictures::decode(png).expect("the embedded font is a PNG");
        Font::from_sheet(&sheet)
    });
    &FONT
}
