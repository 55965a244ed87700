//! The city, the wilds and walls, through the command and the public library.

mod city;
mod saves;
#[path = "../support/mod.rs"]
mod support;
mod walls;
mod wilds;

use filmation::{Input, Options, Playable, Screen};

/// A built-in game, with a small city or island.
fn open(name: &str) -> Box<dyn Playable> {
    let mut options = Options::default();
    (options.buildings, options.things) = (Some(2000), Some(2000));
    filmation::open(name, &options).unwrap()
}

fn hold(game: &mut dyn Playable, input: Input, ticks: u32) {
    (0..ticks).for_each(|_| game.tick(input).unwrap());
}

fn frame(game: &mut dyn Playable) -> Screen {
    let mut screen = Screen::default();
    game.draw(&mut screen);
    screen
}

#[test]
fn each_compares_equal_to_its_own_render_and_not_to_a_later_one() {
    let scratch = support::Scratch::new();
    scratch.write("walk", "30 north");
    for game in ["city", "wilds --things 3000", "maze"] {
        let run = |command: String| scratch.run(command.split(' '));
        run(format!("render {game} --replay walk --tick 9 -o a.scr")).exits(0);
        run(format!("compare {game} a.scr --replay walk --tick 9")).exits(0);
        run(format!("compare {game} a.scr --replay walk")).exits(1);
    }
}
