//! Each thing in the demo room shows what it is there to show.

use filmation::{Input, Object};
use serde_json::json;

use crate::player::Player;
use crate::support::{Scratch, repository};

fn demo() -> Player {
    Player::in_room("demo", "demo")
}

fn distance(a: [f64; 3], b: [f64; 3]) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

/// Whether the hero's middle is below one of this kind's boxes.
fn is_under(player: &Player, kind: &str) -> bool {
    let hero = &player.all("hero")[0];
    let covers = |roof: &Object, axis: usize| {
        let middle = hero.at[axis] + f64::from(hero.size[axis]) / 2.0;
        (roof.at[axis]..roof.at[axis] + f64::from(roof.size[axis])).contains(&middle)
    };
    let above = |roof: &Object| roof.at[2] >= hero.at[2] + f64::from(hero.size[2]);
    let parts = player.all(kind);
    parts
        .iter()
        .any(|part| above(part) && covers(part, 0) && covers(part, 1))
}

#[test]
fn five_walkers_stay_touching_out_and_back() {
    let mut player = demo();
    let mut leader = Vec::new();
    for _ in 0..96 * 3 {
        let walkers = player.wait(1).all("walker");
        assert_eq!(walkers.len(), 5);
        for pair in walkers.windows(2) {
            assert_eq!(pair[1].at[0] - pair[0].at[0], f64::from(pair[0].size[0]));
        }
        leader.push(walkers[4].at[0]);
    }
    assert_eq!([leader[47], leader[95], leader[143]], [76.0, 52.0, 76.0]);
}

#[test]
fn the_ball_bounces_and_the_lift_reaches_the_flask() {
    let mut player = demo();
    let (mut landings, mut lift_top) = (0, 0.0_f64);
    for _ in 0..200 {
        let falling_from = player.place_of("ball")[2];
        player.wait(1);
        landings += u32::from(falling_from > 0.0 && player.place_of("ball")[2] == 0.0);
        lift_top = lift_top.max(player.place_of("lift")[2]);
    }
    assert!(landings >= 4, "{landings}");
    assert_eq!(lift_top, player.place_of("flask")[2]);
}

#[test]
fn the_mouse_sits_until_the_hero_comes_and_then_runs() {
    let mut player = demo();
    let home = player.place_of("mouse");
    assert_eq!(player.wait(50).place_of("mouse"), home);
    let hero = player.hold(Input::SOUTH, 16).wait(20).place_of("hero");
    assert!(distance(hero, player.place_of("mouse")) > distance(hero, home) + 8.0);
}

#[test]
fn the_guard_catches_the_hero_and_does_no_harm() {
    let mut player = demo();
    player.hold(Input::NORTH, 16).hold(Input::EAST, 14);
    let hero = player.place_of("hero");
    assert!(distance(hero, player.place_of("guard")) > 30.0);
    for _ in 0..200 {
        assert_eq!(player.wait(1).state().extra["phase"], "playing");
    }
    assert!(distance(hero, player.place_of("guard")) < 13.0);
}

#[test]
fn the_hero_walks_under_the_high_table() {
    let mut player = demo();
    player.hold(Input::SOUTH, 19).hold(Input::WEST, 43);
    assert!(is_under(&player, "high_table"));
    player.hold(Input::NORTH, 20);
    assert!(!is_under(&player, "high_table"));
}

#[test]
fn the_hero_walks_through_the_arch() {
    let mut player = demo();
    player.hold(Input::EAST, 24).hold(Input::NORTH, 35);
    assert!(is_under(&player, "arch"));
    assert_eq!(player.hold(Input::NORTH, 12).place_of("hero")[1], 0.0);
}

#[test]
fn the_cycle_replay_ends_in_a_glitch_that_the_exact_sort_mends() {
    let scratch = Scratch::new();
    let replay = repository("roms/cycle.replay");
    let run = |args: &[&str]| {
        let game = ["demo", "--replay", replay.to_str().unwrap()];
        scratch.run(args.iter().chain(&game)).exits(0)
    };
    assert!(demo().state().cycles.is_empty());
    let state = run(&["inspect", "--json"]).json();
    assert_eq!(state["cycles"], json!([[2, 3, 18]]));
    let kinds = [2, 3, 18].map(|index| state["objects"][index]["kind"].clone());
    assert_eq!(kinds, ["table", "table", "hero"]);

    run(&["render", "-o", "pivot.scr"]);
    run(&["render", "-o", "exact.scr", "--sort", "exact"]);
    let (pivot, exact) = (scratch.read("pivot.scr"), scratch.read("exact.scr"));
    let bytes = pivot.iter().zip(&exact);
    let wrong: u32 = bytes.map(|(a, b)| (a ^ b).count_ones()).sum();
    assert!(wrong >= 20, "only {wrong} pixels differ");
}
