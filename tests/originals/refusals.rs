//! What cannot be played says why.

use crate::frames::still;
use crate::stand_in::{self, StandIn};
use crate::support::Scratch;

const THE_THREE: [&str; 3] = ["Knight Lore", "Alien 8", "Pentagram"];

#[test]
fn another_program_is_told_which_games_are_supported() {
    let (scratch, mut other) = (Scratch::new(), StandIn::new());
    other.put(stand_in::ROOM_SHAPES, &[0; 9]);
    scratch.write("other.sna", other.sna());
    for command in [
        "inspect other.sna",
        "play other.sna",
        "compare other.sna",
        "render other.sna -o out.png",
        "map other.sna -o out.png",
        "import other.sna -o out",
    ] {
        scratch.run(command.split(' ')).refuses(&THE_THREE);
    }
    assert!(!scratch.path("out").exists());
}

#[test]
fn what_is_no_snapshot_is_named_for_what_it_is() {
    let scratch = Scratch::new();
    for name in ["shot.PNG", "game.tzx", "short.sna", "notes.txt"] {
        scratch.write(name, "some words");
    }
    for (name, words) in [
        ("dmeo", "did you mean demo?"),
        ("knightlore", "no game or file called knightlore"),
        ("missing.z80", "cannot read missing.z80"),
        ("shot.PNG", "is a picture"),
        ("game.tzx", "is a tape"),
        ("short.sna", "it has 10 bytes"),
        ("notes.txt", "A GAME is"),
    ] {
        scratch.run(["inspect", name]).refuses(&[words]);
    }
}

#[test]
fn a_blanked_frame_is_drawn_but_not_played() {
    let (scratch, mut frame) = (Scratch::new(), still());
    frame.put(stand_in::COLD_START, &[0; 1024]);
    scratch.write("frame.sna", frame.sna());
    let run = |command: &str| scratch.run(command.split(' '));
    run("render frame.sna --room 17 -o out.png").exits(0);
    for command in [
        "play frame.sna",
        "render frame.sna --tick 1 -o out.png",
        "render frame.sna --room 18 -o out.png",
        "map frame.sna -o out.png",
        "import frame.sna -o out",
    ] {
        run(command).refuses(&["frame", "blanked"]);
    }
}

#[test]
fn a_damaged_copy_ends_with_a_message() {
    let (scratch, mut damaged) = (Scratch::new(), StandIn::new());
    damaged.put(stand_in::STEP, &[0x18, 0xFE]);
    scratch.write("damaged.sna", damaged.sna());
    let outcome = scratch.run(["render", "damaged.sna", "-o", "out.png"]);
    outcome.refuses(&["damaged.sna", "is damaged", "AFBD"]);
}

#[test]
fn a_room_that_is_not_there_gets_the_list_of_those_that_are() {
    let scratch = Scratch::new();
    scratch.write("game.sna", StandIn::new().sna());
    for room in ["19", "256", "hall"] {
        let outcome = scratch.run(["inspect", "game.sna", "--room", room]);
        outcome.refuses(&[room, "17 18"]);
    }
}
