//! Sprites as paint programs save them, and where they are drawn.

use image::{DynamicImage, Rgba, RgbaImage};

use crate::support::{Scratch, repository};
use crate::{frame_of, run_on};

fn game(kind: &str, object: &str) -> String {
    format!(
        "format = 1\nkind.k = {{ sprite = 'k.png', {kind} }}\n\
         [room.r]\nobjects = [{{ kind = 'k', at = [0, 0, 0], {object} }}]\n\
         backdrop = 'b'\n[backdrop.b]\npieces = [{{ sprite = 'white.png', at = [32, 32, 0] }}]"
    )
}

/// A folder with a white backdrop, so that a sprite's paper shows too.
fn studio() -> Scratch {
    let scratch = Scratch::new();
    let white = RgbaImage::from_pixel(64, 64, Rgba([255; 4]));
    white.save(scratch.path("white.png")).unwrap();
    scratch
}

/// The pixels that are clear within the backdrop, as column and row.
fn dark_pixels(frame: &[u8]) -> Vec<[usize; 2]> {
    let byte =
        |x: usize, y: usize| frame[(y & 0xC0) << 5 | (y & 7) << 8 | (y & 0x38) << 2 | x >> 3];
    let all = (8..72).flat_map(|y| (96..160).map(move |x| [x, y]));
    all.filter(|&[x, y]| byte(x, y) & 0x80 >> (x % 8) == 0)
        .collect()
}

/// Each fixture is four pixels: ink, paper, transparent if it can be, and paper.
#[test]
fn every_sort_of_png_gives_the_same_sprite() {
    let scratch = studio();
    let fixtures = repository("tests/making/fixtures/png").read_dir().unwrap();
    let fixtures: Vec<_> = fixtures.map(|entry| entry.unwrap().path()).collect();
    assert_eq!(fixtures.len(), 14);
    for path in fixtures {
        std::fs::copy(&path, scratch.path("k.png")).unwrap();
        let frame = frame_of(&scratch, game("size = [2, 2, 2]", "turn = false"));
        let name = path.file_name().unwrap().to_str().unwrap();
        let columns: &[usize] = if name.contains("opaque") {
            &[127, 128, 129]
        } else {
            &[127, 129]
        };
        let expected: Vec<_> = columns.iter().map(|&x| [x, 41]).collect();
        assert_eq!(dark_pixels(&frame), expected, "{name}");
    }
}

#[test]
fn a_turned_thing_is_its_own_reflection() {
    let scratch = studio();
    for width in [9, 10] {
        let shape = |x, y| Rgba([0, 0, 0, if x <= y { 255 } else { 0 }]);
        RgbaImage::from_fn(width, 12, shape)
            .save(scratch.path("k.png"))
            .unwrap();
        for kind in [
            "size = [12, 4, 8]",
            "size = [13, 4, 8], offset = [3, -2], mirror = true",
        ] {
            let upright = dark_pixels(&frame_of(&scratch, game(kind, "turn = false")));
            let mut reflected: Vec<_> = upright.iter().map(|&[x, y]| [255 - x, y]).collect();
            reflected.sort_by_key(|&[x, y]| (y, x));
            assert!(!reflected.is_empty());
            assert_eq!(
                dark_pixels(&frame_of(&scratch, game(kind, "turn = true"))),
                reflected
            );
        }
    }
}

#[test]
fn a_picture_that_cannot_be_used_is_refused() {
    let scratch = studio();
    for (width, height, kind, cause) in [
        (4097, 1, "frames = 1", "limit is 4096 by 512"),
        (385, 1, "frames = 1", "limit is 384 by 256"),
        (10, 10, "frames = 3", "3 frames"),
        (10, 11, "facings = 4", "two rows"),
        (10, 10, "mask = 'white.png'", "its mask is 64 by 64"),
        (10, 10, "frames = 2, cycle = [0, 2]", "from 0 to 1"),
    ] {
        DynamicImage::new_luma8(width, height)
            .save(scratch.path("k.png"))
            .unwrap();
        let game = game(&format!("size = [8, 8, 8], {kind}"), "turn = false");
        run_on(&scratch, "inspect", game, &[]).refuses(&["game.toml:2: ", cause]);
    }
    let whole = scratch.read("white.png");
    scratch.write("k.png", &whole[..whole.len() / 2]);
    run_on(
        &scratch,
        "inspect",
        game("size = [8, 8, 8]", "turn = false"),
        &[],
    )
    .refuses(&["game.toml:2: ", "k.png", "PNG"]);
}
