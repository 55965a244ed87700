//! What a comparison says, and what the flags do to it.

use serde_json::json;

use crate::{Scratch, byte_of, empty_screen, fixture};

/// `a.scr` and `b.scr`, which differ by 3 pixels of shape and a recoloured bar of 8.
fn pair() -> Scratch {
    let scratch = Scratch::new();
    let mut screen = empty_screen();
    screen[byte_of(200, 170)] = 0xFF;
    scratch.write("a.scr", &screen);
    screen[byte_of(16, 9)] = 0b0100_0001;
    screen[byte_of(24, 12)] = 0b1000_0000;
    screen[6144 + 21 * 32 + 25] = 0x06;
    scratch.write("b.scr", &screen);
    scratch
}

#[test]
fn differences_are_counted_sorted_and_boxed() {
    let scratch = pair();
    let report = scratch.line("compare a.scr b.scr --json").exits(1).json();
    assert_eq!(
        (&report["pixels"], &report["cells"], &report["approximate"]),
        (&json!(11), &json!(3), &json!(false))
    );
    let (shape, colour) = (
        json!({ "x": 17, "y": 9, "width": 8, "height": 4 }),
        json!({ "x": 200, "y": 170, "width": 8, "height": 1 }),
    );
    assert_eq!(
        report["shape"],
        json!({ "pixels": 3, "cells": 2, "bounds": shape })
    );
    assert_eq!(
        report["colour"],
        json!({ "pixels": 8, "cells": 1, "bounds": colour })
    );
    assert_eq!(report["areas"], json!([shape, colour]));

    let text = scratch.line("compare a.scr b.scr").exits(1).stdout;
    assert!(
        text.contains("differs: 11 pixels in 3 cells") && text.contains("within 17,9,8,4"),
        "{text}"
    );
    scratch.line("compare a.scr a.scr").exits(0);
}

#[test]
fn ignore_and_tolerance_excuse_differences() {
    let scratch = pair();
    let pixels = |flags: &str| {
        scratch
            .line(&format!("compare a.scr b.scr --json {flags}"))
            .json()["pixels"]
            .clone()
    };
    assert_eq!(pixels("--ignore 0,128,256,64"), 3);
    assert_eq!(
        pixels("--ignore 203,0,4000000000,4000000000 --ignore 17,9,1,1"),
        5
    );
    scratch.line("compare a.scr b.scr --tolerance 10").exits(1);
    scratch.line("compare a.scr b.scr --tolerance 11").exits(0);
    scratch
        .line("compare a.scr b.scr --ignore 1,2,3")
        .refuses(&["X,Y,W,H"]);
    scratch
        .line("compare a.scr b.scr --ignore 300,0,8,8")
        .refuses(&["outside the screen"]);
}

#[test]
fn the_diff_shows_both_frames_and_marks_each_sort() {
    let scratch = pair();
    scratch.line("compare a.scr b.scr --diff d.png").exits(1);
    let diff = image::open(scratch.path("d.png")).unwrap().into_rgb8();
    let panels =
        |x: u32, y: u32| [0, 1, 2].map(|panel| diff[(2 * (8 + 264 * panel + x), 2 * (16 + y))].0);
    assert_eq!(panels(17, 9), [[0; 3], [0xFF, 0xFF, 0], [0xFF, 0x50, 0x20]]);
    assert_eq!(
        panels(200, 170),
        [[0xFF, 0xFF, 0], [0xC0, 0xC0, 0], [0x30, 0xC0, 0xFF]]
    );
    scratch.line("convert b.scr -o b.png").exits(0);
    scratch
        .line("compare a.scr b.png --diff ./b.png")
        .refuses(&["overwrite"]);
}

#[test]
fn only_displayed_colours_count_in_either_phase_of_flash() {
    let scratch = Scratch::new();
    let write = |name: &str, byte: u8, attributes: [u8; 2]| {
        let mut screen = empty_screen();
        (screen[0], screen[1]) = (byte, byte);
        screen[6144..6146].copy_from_slice(&attributes);
        scratch.write(&format!("{name}.scr"), screen);
        scratch
            .line(&format!("convert {name}.scr -o {name}.png"))
            .exits(0);
    };
    write("flashing", 0xF0, [0x8A, 0x8A]);
    write("swapped", 0xF0, [0x11, 0x11]);
    write("half", 0xF0, [0x0A, 0x11]);
    scratch.line("compare flashing.scr flashing.png").exits(0);
    scratch.line("compare flashing.scr swapped.png").exits(0);
    scratch.line("compare flashing.scr half.png").exits(1);
    scratch.line("compare swapped.scr flashing.png").exits(1);
    assert_eq!(
        scratch
            .line("compare swapped.png flashing.png --json")
            .exits(0)
            .json()["approximate"],
        true
    );
}

#[test]
fn convert_goes_by_content_and_keeps_a_stored_screen_byte_for_byte() {
    let scratch = Scratch::new();
    let card = std::fs::read(fixture("card.scr")).unwrap();
    scratch.write("SHOT.PNG", std::fs::read(fixture("shadow.szx")).unwrap());
    let report = scratch
        .line("convert SHOT.PNG -o OUT.SCR --json")
        .exits(0)
        .json();
    assert_eq!(
        (&report["approximate"], &report["border"]),
        (&json!(false), &json!("red"))
    );
    assert_eq!(scratch.read("OUT.SCR"), card);

    scratch
        .line("convert SHOT.PNG -o out.png --border --scale 2")
        .exits(0);
    let picture = image::open(scratch.path("out.png")).unwrap().into_rgb8();
    assert_eq!(
        (picture.dimensions(), picture[(0, 0)].0),
        ((640, 480), [0xC0, 0, 0])
    );
    scratch
        .line("compare OUT.SCR out.png --crop 64,48,512,384")
        .exits(0);
    scratch
        .line("compare out.png OUT.SCR --crop 0,0,640,480")
        .exits(0);
}

#[test]
fn a_snapshot_cut_to_the_length_of_a_screen_is_doubted() {
    let scratch = Scratch::new();
    for (name, approximate) in [("cut.sna", true), ("cut.Z80", true), ("whole.bin", false)] {
        scratch.write(name, empty_screen());
        let report = scratch.run(["convert", name, "-o", "out.scr", "--json"]);
        assert_eq!(report.exits(0).json()["approximate"], approximate, "{name}");
    }
}

#[test]
fn trouble_is_exit_2_with_its_cause() {
    let scratch = pair();
    scratch.write("short.scr", [0; 100]);
    scratch.write("empty.png", []);
    scratch
        .line("compare a.scr absent.png")
        .refuses(&["absent.png"]);
    scratch
        .line("compare short.scr a.scr")
        .refuses(&["short.scr", "100 bytes"]);
    scratch
        .line("convert empty.png -o out.scr")
        .refuses(&["empty"]);
    scratch
        .line("convert a.scr -o out.gif")
        .refuses(&[".scr or .png"]);
    scratch
        .line("compare a.scr b.scr --tick 5")
        .refuses(&["GAME"]);
    scratch
        .line("compare a.scr b.scr --crop 0,0,256,192")
        .refuses(&["screenshot"]);
    assert!(!scratch.path("out.scr").exists());
}

#[test]
fn another_programs_snapshot_is_a_picture_but_cannot_stand_alone() {
    let scratch = Scratch::new();
    scratch
        .run(["compare", &fixture("card.z80"), &fixture("card.tap")])
        .exits(0);
    scratch.run(["compare", &fixture("card.z80")]).refuses(&[
        "Knight Lore",
        "Alien 8",
        "Pentagram",
    ]);
}
