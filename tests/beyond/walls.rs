use filmation::{Input, Playable, Pointer};
use serde_json::{Value, json};

use crate::support::{Scratch, repository};
use crate::{frame, hold, open};

/// A room with the hero at 8, 56 and these further lines.
fn game(room: &str) -> Scratch {
    let scratch = Scratch::new();
    let head = r#"format = 1
        start = { room = "yard", at = [8, 56, 0] }
        kind.crate = { size = [16, 16, 12], pushable = true }
        kind.bench = { size = [90, 6, 40] }
        kind.guard = { size = [10, 10, 24], patrol = { axis = "x", range = 90, speed = 1 } }
        kind.key = { size = [2, 2, 2], carryable = true }
        [room.yard]"#;
    scratch.write("game.toml", format!("{head}\n{room}\n"));
    scratch
}

fn after(scratch: &Scratch, replay: &str) -> Value {
    scratch.write("run", replay);
    scratch
        .run(["inspect", "game.toml", "--replay", "run", "--json"])
        .exits(0)
        .json()
}

/// The pixel at which a point of the floor is drawn.
fn pixel([x, y]: [i16; 2]) -> [i16; 2] {
    [128 + x - y, 40 + (x + y) / 2]
}

fn drag(game: &mut dyn Playable, from: [i16; 2], to: [i16; 2]) -> anyhow::Result<bool> {
    game.point(Pointer::Released {
        from: pixel(from),
        to: pixel(to),
    })
}

#[test]
fn the_maze_can_be_won() {
    let replay = repository("roms/maze.replay");
    let outcome = Scratch::new().run([
        "inspect",
        "maze",
        "--json",
        "--replay",
        replay.to_str().unwrap(),
    ]);
    let json = outcome.exits(0).json();
    assert_eq!((&json["won"], &json["pieces"]), (&json!(true), &json!(21)));
}

#[test]
fn a_wall_stops_a_pushed_crate_and_a_patrol_keeps_its_line() {
    let scratch = game(
        r#"objects = [{ kind = "crate", at = [20, 52, 0] }, { kind = "guard", at = [0, 100, 0] }]
        walls = [{ from = [60, 0], to = [92, 128], height = 24 }]"#,
    );
    let json = after(&scratch, "150 east");
    let places = [0, 1, 2].map(|object| json["objects"][object]["at"].clone());
    assert_eq!(
        places,
        [[57.0, 52.0, 0.0], [75.0, 100.0, 0.0], [47.0, 56.0, 0.0]].map(|at| json!(at))
    );
}

#[test]
fn nothing_is_picked_up_or_put_down_through_a_wall() {
    let key_after = |x: u8, wall_height: u8, replay: &str| {
        let scratch = game(&format!(
            "objects = [{{ kind = 'key', at = [{x}, 60, 0] }}]
            walls = [{{ from = [40, 0], to = [40, 128], height = {wall_height} }}]"
        ));
        after(&scratch, replay)["objects"][0]["at"][0]
            .as_f64()
            .unwrap()
    };
    let fetch = "40 east\n1 use\n20 west\n1 use\n5";
    assert_eq!(key_after(41, 100, fetch), 41.0);
    assert!(key_after(41, 1, fetch) < 10.0, "he reaches over a low one");
    assert_eq!(key_after(19, 100, "1 use\n40 east\n1 use\n15"), 38.0);
}

#[test]
fn check_finds_a_door_that_is_walled_off() {
    for (wall, is_open) in [
        ("from = [0, 40], to = [0, 90], height = 60", false),
        ("from = [2, 30], to = [9, 100], height = 60", false),
        ("from = [2, 30], to = [9, 100], height = 2", true),
        ("from = [2, 30], to = [5, 60], height = 60", true),
        ("from = [30, 30], to = [39, 100], height = 60", true),
    ] {
        let scratch = game(&format!(
            "doors = [{{ side = 'east', to = 'cell' }}]
            [room.cell]
            doors = [{{ side = 'west', to = 'yard' }}]
            walls = [{{ {wall} }}]"
        ));
        let outcome = scratch.run(["check", "game.toml"]).exits((!is_open).into());
        assert_eq!(outcome.stdout.contains("west door"), !is_open, "{wall}");
    }
}

#[test]
fn a_wall_orders_boxes_that_do_not_overlap_each_other() {
    let scratch = game(
        r#"objects = [{ kind = "bench", at = [30, 100, 0] }, { kind = "crate", at = [70, 10, 0] }]
        walls = [{ from = [0, 90], to = [128, 40], height = 60 }]"#,
    );
    assert_eq!(after(&scratch, "1")["order"][2], 0);
}

#[test]
fn walls_through_things_and_too_many_pieces_are_refused() {
    let refusal = |walls: &str| game(&format!("walls = [{walls}]")).run(["inspect", "game.toml"]);
    refusal("{ from = [0, 50], to = [40, 80], height = 9 }").refuses(&["passes through", "hero"]);
    let grid = (30..42).map(|at| {
        format!("{{ from = [{at}, 20], to = [{at}, 50], height = 9 }}, {{ from = [20, {at}], to = [50, {at}], height = 9 }},")
    });
    refusal(&grid.collect::<String>()).refuses(&["256 pieces"]);
}

#[test]
fn a_dragged_wall_shows_blocks_is_saved_and_goes_on_restart() {
    let mut maze = open("maze");
    let (plain, saved) = (frame(&mut *maze), maze.save());
    let (from, to) = ([102, 96], [128, 96]);
    let dragging = Pointer::Dragging {
        from: pixel(from),
        to: pixel(to),
    };
    assert!(!maze.point(dragging).unwrap());
    let preview = frame(&mut *maze);
    assert_ne!(preview, plain);
    assert_eq!(maze.save(), saved);

    assert!(drag(&mut *maze, from, to).unwrap());
    assert_eq!(frame(&mut *maze), preview);
    let last_wall = |maze: &dyn Playable| {
        maze.inspect().extra["walls"]
            .as_array()
            .unwrap()
            .last()
            .cloned()
    };
    let drawn = Some(json!({"from": from, "to": to, "height": 14}));
    assert_eq!(last_wall(&*maze), drawn);
    hold(&mut *maze, Input::NORTH, 40);
    assert_eq!(maze.inspect().objects[6].at, [112.0, 96.0, 0.0]);

    let walled = maze.save();
    hold(&mut *maze, Input::RESTART, 1);
    assert_ne!(last_wall(&*maze), drawn);
    maze.restore(&walled).unwrap();
    assert_eq!(last_wall(&*maze), drawn);
    maze.restore(&saved).unwrap();
    assert_eq!(frame(&mut *maze), plain);
}

#[test]
fn a_click_or_a_drag_through_the_hero_adds_nothing() {
    let mut maze = open("maze");
    let saved = maze.save();
    assert!(!drag(&mut *maze, [40, 40], [40, 40]).unwrap());
    let refusal = drag(&mut *maze, [108, 116], [128, 118]).unwrap_err();
    assert_eq!(refusal.to_string(), "the hero is in the way");
    let (from, to) = ([i16::MIN; 2], [i16::MIN, i16::MIN + 9]);
    assert!(!maze.point(Pointer::Released { from, to }).unwrap());
    assert_eq!(maze.save(), saved);
}
