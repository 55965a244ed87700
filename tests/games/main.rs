//! The games that ship: `demo`, and Wick, which is `main`.

#[path = "../support/mod.rs"]
mod support;

mod demo;
mod player;
mod wick;

use support::Scratch;

#[test]
fn check_finds_nothing_in_either_game() {
    for game in ["demo", "main"] {
        let outcome = Scratch::new().run(["check", game]).exits(0);
        let said = outcome.stdout + &outcome.stderr;
        assert!(said.trim_end().ends_with(": ok"), "{said}");
    }
}
