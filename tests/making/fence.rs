//! A game from a stranger cannot read outside its own folder.

use crate::support::{Outcome, Scratch, repository};

/// A scratch folder with a picture both inside and outside the game's.
fn fenced() -> Scratch {
    let scratch = Scratch::new();
    let png = std::fs::read(repository("sprites/crate.png")).unwrap();
    scratch.write("outside.png", &png);
    scratch.write("game/art/inside.png", &png);
    scratch
}

fn inspect_with(scratch: &Scratch, line: &str) -> Outcome {
    scratch.write("game/game.toml", format!("format = 1\n{line}\n[room.r]\n"));
    scratch.run(["inspect", "game/game.toml"])
}

fn kind(path: &str) -> String {
    format!("kind.k = {{ size = [16, 16, 12], sprite = '{path}' }}")
}

#[test]
fn a_path_stays_in_the_folder() {
    let scratch = fenced();
    for path in ["art/inside.png", "./art//inside.png", r"art\inside.png"] {
        inspect_with(&scratch, &kind(path)).exits(0);
    }
    let absolute = scratch.path("outside.png").display().to_string();
    for path in [
        &absolute,
        "../outside.png",
        "art/../../outside.png",
        r"..\outside.png",
        r"C:\a.png",
    ] {
        inspect_with(&scratch, &kind(path))
            .refuses(&["game.toml:2: ", "outside the game's folder"]);
    }
    for line in [
        "font = '../outside.png'",
        "hero.shadow = '../outside.png'",
        "hero.dying.sprite = '../outside.png'",
        "hero = { sprite = 'art/inside.png', mask = '../outside.png' }",
        "backdrop.b.pieces = [{ sprite = '../outside.png', at = [0, 0, 0] }]",
        "title.pictures = [{ sprite = '../outside.png', at = [0, 0] }]",
    ] {
        inspect_with(&scratch, line).refuses(&["game.toml:2: ", "outside the game's folder"]);
    }
}

#[test]
fn a_missing_picture_gets_a_suggestion() {
    let scratch = fenced();
    for slip in ["Inside.PNG", "insde.png", "inside", "inside.jpg"] {
        inspect_with(&scratch, &kind(&format!("art/{slip}")))
            .refuses(&["did you mean \"inside.png\""]);
    }
}

#[test]
fn a_name_that_is_like_no_other_gets_no_suggestion() {
    let scratch = fenced();
    scratch.write("game/a.png", "");
    inspect_with(&scratch, &kind("up.png")).refuses(&["no such file\n"]);
    let patrol = "kind.k = { size = [8, 8, 8], patrol = { axis = 'w', range = 8 } }";
    inspect_with(&scratch, patrol).refuses(&["x, y, z\n"]);
}

#[test]
fn a_backslash_between_double_quotes_is_explained() {
    let scratch = fenced();
    for path in [r"art\inside.png", r"art\table.png"] {
        inspect_with(&scratch, &kind(path).replace('\'', "\""))
            .refuses(&["game.toml:2: ", "write a path with /"]);
    }
}

#[test]
fn a_picture_of_another_format_is_refused_in_one_sentence() {
    let scratch = fenced();
    scratch.write("game/a.png", "GIF89a, under the wrong name");
    inspect_with(&scratch, &kind("a.png")).refuses(&["Png: Invalid PNG signature.\n"]);
}

#[cfg(unix)]
#[test]
fn links_out_and_pipes_are_refused() {
    use std::os::unix::fs::symlink;

    let scratch = fenced();
    symlink("art/inside.png", scratch.path("game/near.png")).unwrap();
    symlink("../outside.png", scratch.path("game/far.png")).unwrap();
    symlink("..", scratch.path("game/up")).unwrap();
    inspect_with(&scratch, &kind("near.png")).exits(0);
    for path in ["far.png", "up/outside.png"] {
        inspect_with(&scratch, &kind(path)).refuses(&["outside the game's folder"]);
    }

    let pipes = [scratch.path("game/pipe.png"), scratch.path("pipe.toml")];
    assert!(
        std::process::Command::new("mkfifo")
            .args(pipes)
            .status()
            .unwrap()
            .success()
    );
    for path in ["pipe.png", "art"] {
        inspect_with(&scratch, &kind(path)).refuses(&["not an ordinary file"]);
    }
    scratch
        .run(["check", "pipe.toml"])
        .refuses(&["not an ordinary file"]);
}
