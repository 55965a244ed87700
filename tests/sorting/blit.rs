//! One sprite at a time, against pictures written out by hand.

use filmation::{Attribute, Colour, Flips, Ink, Pixel, Screen, Sprite};

/// `#` is ink, `-` paper, `.` clear, and `!` ink outside the mask.
fn sprite(rows: &[&str]) -> Sprite {
    Sprite::from_fn(rows[0].len() as u16, rows.len() as u16, |x, y| {
        let symbol = rows[usize::from(y)].as_bytes()[usize::from(x)];
        Pixel {
            mask: b"#-".contains(&symbol),
            ink: b"#!".contains(&symbol),
        }
    })
}

fn filled(set: bool) -> Screen {
    let mut screen = Screen::default();
    screen.bytes[..Screen::BITMAP_BYTES].fill(if set { 0xFF } else { 0 });
    screen
}

/// Asserts the whole screen: these rows at this place, and no change elsewhere.
#[track_caller]
fn assert_shows(screen: &Screen, under: bool, [left, top]: [usize; 2], rows: &[&str]) {
    let mut expected = filled(under);
    for (y, row) in rows.iter().enumerate() {
        for (x, symbol) in row.bytes().enumerate() {
            expected.set_pixel(left + x, top + y, symbol == b'#');
        }
    }
    assert_eq!(*screen, expected);
}

fn blitted(rows: &[&str], under: bool, [left, top]: [i16; 2], flips: Flips) -> Screen {
    let mut screen = filled(under);
    screen.blit(&sprite(rows), left, top, flips, None);
    screen
}

const UPRIGHT: Flips = Flips {
    mirror: false,
    upside_down: false,
};
const FLAG: &[&str] = &["###", "##-", "#--"];

#[test]
fn the_mask_clears_what_is_behind_and_the_rest_is_left() {
    // Across a byte, and across a third of the screen.
    let rows = ["#-.", ".-#"];
    assert_shows(
        &blitted(&rows, true, [7, 63], UPRIGHT),
        true,
        [7, 63],
        &["#-#", "#-#"],
    );
    assert_shows(
        &blitted(&rows, false, [7, 63], UPRIGHT),
        false,
        [7, 63],
        &["#--", "--#"],
    );
}

#[test]
fn a_sprite_flips_within_its_own_rectangle() {
    for (mirror, upside_down, rows) in [
        (true, false, ["###", "-##", "--#"]),
        (false, true, ["#--", "##-", "###"]),
        (true, true, ["--#", "-##", "###"]),
    ] {
        let screen = blitted(
            FLAG,
            false,
            [30, 7],
            Flips {
                mirror,
                upside_down,
            },
        );
        assert_shows(&screen, false, [30, 7], &rows);
    }
}

#[test]
fn all_four_edges_clip_and_nothing_wraps() {
    let at = |place| blitted(FLAG, false, place, UPRIGHT);
    assert_shows(&at([-1, 50]), false, [0, 50], &["##", "#-"]);
    assert_shows(&at([254, 50]), false, [254, 50], &["##", "##", "#-"]);
    assert_shows(&at([50, -1]), false, [50, 0], &["##", "#-"]);
    assert_shows(&at([50, 191]), false, [50, 191], &["###"]);
    for gone in [
        [-3, 0],
        [256, 0],
        [0, -3],
        [0, 192],
        [i16::MIN; 2],
        [i16::MAX; 2],
    ] {
        assert_eq!(at(gone), filled(false));
    }
}

#[test]
fn ink_outside_the_mask_is_ored_on_a_byte_and_xored_elsewhere() {
    let rows = ["!!!!!!!!!"];
    for (left, over_ink) in [(16, "#########"), (17, "---------"), (23, "---------")] {
        let place = [left as usize, 0];
        assert_shows(
            &blitted(&rows, true, [left, 0], UPRIGHT),
            true,
            place,
            &[over_ink],
        );
        assert_shows(
            &blitted(&rows, false, [left, 0], UPRIGHT),
            false,
            place,
            &["#########"],
        );
    }
    assert_shows(
        &blitted(&rows, true, [-8, 0], UPRIGHT),
        true,
        [0, 0],
        &["#"],
    );
    assert_shows(
        &blitted(&rows, true, [-7, 0], UPRIGHT),
        true,
        [0, 0],
        &["--"],
    );
}

#[test]
fn an_ink_clashes_with_whatever_shares_its_cells() {
    let [yellow, cyan, red] = [Colour::Yellow, Colour::Cyan, Colour::Red].map(Ink::bright);
    let mut screen = Screen::default();
    screen.clear(Attribute::new(yellow, Colour::Blue));
    screen.set_pixel(0, 0, true);
    // The four cells at the top left get a pixel each, of which one is clear.
    screen.blit(&sprite(&["#-", "!."]), 7, 7, UPRIGHT, Some(cyan));
    let cells =
        |screen: &Screen| [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, y)| screen.attribute(x, y));
    let on_blue = |ink| Attribute::new(ink, Colour::Blue);
    assert_eq!(cells(&screen), [cyan, cyan, cyan, yellow].map(on_blue));
    assert_eq!(screen.shown(0, 0, 0), 8 + Colour::Cyan as u8);

    screen.blit(&sprite(&["#"]), 15, 0, UPRIGHT, Some(red));
    screen.blit(&sprite(&["#"]), 0, 15, UPRIGHT, None);
    assert_eq!(cells(&screen), [cyan, red, cyan, yellow].map(on_blue));
}
