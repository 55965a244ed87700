//! A new game's folder: the starter game or a built-in one, with the art that it uses.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::pictures::Pictures;
use super::problem::Report;
use super::{GAME_FILE, Source, assembly, built_in};
use crate::files;

const STARTER: &str = include_str!("starter.toml");

/// Writes a game into a folder, replacing nothing, and gives the path of its game file.
pub fn create(folder: &Path, copy_of: Option<&str>) -> Result<PathBuf> {
    let text = copy_of.map_or(Ok(STARTER), |name| {
        built_in::text(name).with_context(|| {
            let names: Vec<_> = built_in::names().collect();
            format!(
                "no game file {name:?} is built in; they are: {}",
                names.join(", ")
            )
        })
    })?;
    let source = Source::with_built_in_art(text, "game");
    let mut pictures = Pictures::new(&source.folder);
    assembly::assemble(&source, &mut pictures, &Report::new(&source.path, text));
    let mut contents = Vec::new();
    for name in pictures.names() {
        contents.push((folder.join(name.as_str()), source.folder.read(name)?.into()));
    }
    // Last, so that a game file is never there without its pictures.
    let game = folder.join(GAME_FILE);
    contents.push((game.clone(), text.as_bytes().into()));
    write_new(&contents)?;
    Ok(game)
}

/// Writes files in order, making their folders, unless any of them is already there.
pub fn write_new(contents: &[(PathBuf, Vec<u8>)]) -> Result<()> {
    for (path, _) in contents.iter().rev() {
        ensure!(
            path.symlink_metadata().is_err(),
            "{} already exists, so nothing was written; choose another folder",
            path.display()
        );
    }
    for (path, bytes) in contents {
        let parent = path.parent().unwrap_or(Path::new("."));
        fs::create_dir_all(parent)
            .with_context(|| format!("cannot create {}", parent.display()))?;
        files::write(path, bytes)?;
    }
    Ok(())
}
