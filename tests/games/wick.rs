//! The whole game can be won and lost, is fair, and its puzzles need solving.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use filmation::Input;
use serde_json::json;
use toml_edit::{Array, DocumentMut, Item, value};

use crate::player::Player;
use crate::support::{Scratch, repository};

const LIVES: u32 = 9;

fn source() -> DocumentMut {
    let text = fs::read_to_string(repository("roms/main.toml")).unwrap();
    text.parse().unwrap()
}

fn rooms(source: &DocumentMut) -> impl Iterator<Item = (&str, &Item)> {
    source["room"].as_table().unwrap().iter()
}

fn list<'a>(source: &'a mut DocumentMut, room: &str, key: &str) -> &'a mut Array {
    source["room"][room][key].as_array_mut().unwrap()
}

/// Writes a changed game beside a copy of its art.
fn variant(scratch: &Scratch, source: &DocumentMut) -> PathBuf {
    for sprite in fs::read_dir(repository("sprites")).unwrap() {
        let sprite = sprite.unwrap();
        if sprite.path().is_file() {
            fs::copy(sprite.path(), scratch.path("").join(sprite.file_name())).unwrap();
        }
    }
    scratch.write("game.toml", source.to_string())
}

#[test]
fn the_win_replay_wins_by_way_of_every_room() {
    let replay = repository("roms/win.replay");
    let command = [
        "inspect",
        "main",
        "--json",
        "--replay",
        replay.to_str().unwrap(),
    ];
    let end = Scratch::new().run(command).exits(0).json();
    assert_eq!(end["won"], true);
    assert_eq!(end["lives"], LIVES);
    let source = source();
    let names: Vec<_> = rooms(&source).map(|(name, _)| name).collect();
    assert!(names.len() >= 16);
    assert_eq!(end["visited"], json!(names));
}

#[test]
fn wading_costs_a_life_each_time_until_the_game_is_lost() {
    let mut player = Player::in_room("main", "ferry");
    for lives in (0..LIVES).rev() {
        assert_eq!(player.state().extra["phase"], "playing");
        player.hold(Input::EAST, 20).hold(Input::NORTH, 15).wait(60);
        assert_eq!(player.state().extra["lives"], lives);
    }
    assert_eq!(player.state().extra["phase"], "lost");
    assert!(!player.state().won);
}

/// A game begun in a room puts the hero in its first door, so each door is made the first
/// in turn. The start room is the exception, so the start moves too.
#[test]
fn standing_still_in_any_doorway_is_safe() {
    let (original, scratch) = (source(), Scratch::new());
    let mut source = source();
    let mut tried = BTreeSet::new();
    for start in ["chandlery", "library", "chandlery", "library"] {
        source["start"]["room"] = value(start);
        source["start"]["at"] = value(Array::from_iter([110, 110, 48]));
        let game = variant(&scratch, &source);
        for (room, _) in rooms(&original) {
            let doors = list(&mut source, room, "doors");
            let door = doors.remove(0);
            let side = door.as_inline_table().unwrap()["side"].to_string();
            doors.push(door);
            if room != start && tried.insert((room, side.clone())) {
                let state = Player::in_room(&game, room).wait(600).state();
                assert_eq!(state.room, room);
                assert_eq!(state.extra["lives"], LIVES, "{room}, by {side}");
            }
        }
    }
    let doors = rooms(&original).map(|(_, room)| room["doors"].as_array().unwrap().len());
    assert_eq!(tried.len(), doors.sum::<usize>());
}

#[test]
fn the_key_is_wholly_hidden_by_the_perspective() {
    let mut with_key = Player::in_room("main", "lumber_room");
    assert_eq!(with_key.all("key").len(), 1);
    let screen_without = |kinds: &[&str]| {
        let (mut source, scratch) = (source(), Scratch::new());
        list(&mut source, "lumber_room", "objects").retain(|object| {
            !kinds.contains(&object.as_inline_table().unwrap()["kind"].as_str().unwrap())
        });
        Player::in_room(variant(&scratch, &source), "lumber_room").screen()
    };
    assert!(with_key.screen() == screen_without(&["key"]));
    assert!(screen_without(&["pier"]) != screen_without(&["pier", "key"]));
}

/// Every climbing puzzle rests on this.
#[test]
fn a_jump_clears_one_block_but_not_two() {
    let mut player = Player::in_room("main", "chandlery");
    let heights = (0..40).map(|_| player.hold(Input::JUMP, 1).place_of("hero")[2]);
    let highest = heights.fold(0.0, f64::max);
    assert!((20.0..24.0).contains(&highest), "{highest}");
}

#[test]
fn a_crate_pushed_out_of_use_is_back_on_the_next_visit() {
    let mut player = Player::in_room("main", "pantry");
    let home = player.place_of("crate");
    player.hold(Input::WEST, 70);
    assert_ne!(player.place_of("crate"), home);
    player.hold(Input::EAST, 76);
    assert_eq!(player.state().room, "chandlery");
    player.wait(5).hold(Input::WEST, 30);
    assert_eq!(player.state().room, "pantry");
    assert_eq!(player.place_of("crate"), home);
}
