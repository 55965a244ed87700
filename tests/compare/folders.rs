//! Two directories.

use serde_json::json;

use crate::{Scratch, empty_screen};

#[test]
fn files_are_paired_by_name_and_summed_up() {
    let scratch = Scratch::new();
    let mut screen = empty_screen();
    for name in ["ours/a.scr", "ours/deep/b.scr", "theirs/deep/b.scr"] {
        scratch.write(name, &screen);
    }
    scratch.line("convert ours/a.scr -o theirs/a.PNG").exits(0);
    scratch.write("theirs/README.md", "Not a frame.");
    scratch.write("theirs/._a.png", "Nor this.");
    assert!(
        scratch
            .line("compare ours theirs")
            .exits(0)
            .stdout
            .starts_with("2 same, 0 different")
    );

    screen[0] = 3;
    scratch.write("theirs/deep/b.scr", &screen);
    let text = scratch
        .line("compare ours theirs --diff theirs/diffs")
        .exits(1)
        .stdout;
    assert!(
        text.contains("b.scr: differs: 2 pixels in 1 cell"),
        "{text}"
    );
    assert!(scratch.path("theirs/diffs/deep/b.scr.diff.png").exists());
    assert!(!scratch.path("theirs/diffs/a.PNG.diff.png").exists());
    scratch
        .line("compare ours theirs --diff theirs/diffs --tolerance 2")
        .exits(0);
}

#[test]
fn a_missing_file_differs_and_a_bad_one_is_trouble_but_the_rest_are_compared() {
    let scratch = Scratch::new();
    for name in ["ours/a.scr", "ours/b.scr", "theirs/b.scr"] {
        scratch.write(name, empty_screen());
    }
    assert!(
        scratch
            .line("compare ours theirs")
            .exits(1)
            .stdout
            .contains("a.scr: only in ours")
    );
    scratch.write("theirs/a.png", "not a picture");
    let report = scratch.line("compare ours theirs --json").exits(2).json();
    assert_eq!(
        report["summary"],
        json!({ "same": 1, "different": 0, "unpaired": 0, "unreadable": 1, "approximate": 0 })
    );
    scratch
        .line("compare ours theirs/b.scr")
        .refuses(&["directory"]);
}

#[test]
fn nothing_to_compare_is_not_success() {
    let scratch = Scratch::new();
    scratch.write("ours/notes.txt", "none");
    scratch.write("theirs/notes.txt", "none");
    scratch
        .line("compare ours theirs")
        .refuses(&["holds a picture"]);
}
