//! What `filmation bench` reports. How fast anything is, is no business of a test.

use serde_json::{Value, json};

use crate::support::{Scratch, repository, shared};

/// Three beams in a cycle, and a room of one beam.
const GAME: &str = "format = 1
[kind.x]
size = [16, 4, 4]
[kind.y]
size = [4, 16, 4]
[kind.z]
size = [4, 4, 16]
[room.ring]
objects = [{ kind = 'x', at = [0, 0, 4] }, { kind = 'y', at = [4, 0, 0] }, { kind = 'z', at = [0, 4, 0] }]
[room.lone]
objects = [{ kind = 'x', at = [0, 0, 0] }]
";

fn with_game() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("game.toml", GAME);
    scratch
}

fn report(scratch: &Scratch, args: &[&str]) -> Value {
    scratch
        .run([&["bench", "--json", "--millis", "0"], args].concat())
        .exits(0)
        .json()
}

fn ratios(report: &Value) -> Vec<&str> {
    let ratios = report["ratios"].as_object().unwrap();
    assert!(
        ratios.values().all(|value| value.as_f64().unwrap() > 0.0),
        "{ratios:?}"
    );
    ratios.keys().map(String::as_str).collect()
}

fn named<'a>(list: &'a Value, name: &str) -> &'a Value {
    let found = list
        .as_array()
        .unwrap()
        .iter()
        .find(|entry| entry["name"] == name);
    found.unwrap_or_else(|| panic!("no {name} in {list}"))
}

#[test]
fn the_default_run_has_every_ratio_and_the_growth_of_the_sort() {
    let report = report(&Scratch::new(), &[]);
    assert_eq!(
        ratios(&report),
        [
            "compare_to_decode",
            "exact",
            "expand",
            "frame",
            "sort",
            "tick"
        ]
    );
    let growth = report["growth"].as_array().unwrap();
    let (first, last) = (&growth[0], &growth[growth.len() - 1]);
    assert_eq!(
        [&first["boxes"], &last["boxes"], &last["bound"]],
        [4, 64, 87_360]
    );
}

#[test]
fn a_game_is_measured_in_all_its_rooms_or_in_the_one_asked_for() {
    let scratch = with_game();
    let counts = |report: &Value| {
        ["scenes", "boxes"]
            .map(|name| named(&report["sections"][0]["counts"], name)["value"].clone())
    };
    let all = report(&scratch, &["game.toml"]);
    assert_eq!(counts(&all), [2, 4]);
    for stage in ["tick", "order", "draw", "expand", "exact cycle"] {
        let times = &named(&all["sections"][0]["stages"], stage)["nanoseconds"];
        assert!(
            ["low", "median", "high"]
                .map(|key| times[key].as_f64().unwrap())
                .is_sorted()
        );
    }
    let lone = report(&scratch, &["game.toml", "--room", "lone"]);
    assert_eq!(counts(&lone), [1, 1]);
    assert_eq!(lone["sections"][1]["name"], "built-in cycles");
    assert_eq!(ratios(&lone), ["exact", "expand", "frame", "sort"]);
}

#[test]
fn a_baseline_of_format_1_tells_what_changed() {
    let scratch = with_game();
    let baseline = repository("tests/sorting/baseline-1.json");
    let args = [
        "game.toml",
        "--baseline",
        baseline.to_str().unwrap(),
        "--save",
        "new.json",
    ];
    let first = report(&scratch, &args);
    let verdict = |change: &Value| json!([change["stage"], change["verdict"]]);
    let verdicts: Value = first["changes"]
        .as_array()
        .unwrap()
        .iter()
        .map(verdict)
        .collect();
    assert_eq!(
        verdicts,
        json!([
            ["order", "faster"],
            ["draw", "slower"],
            ["expand", "within_noise"]
        ])
    );

    let text = scratch
        .run([
            "bench",
            "game.toml",
            "--millis",
            "0",
            "--baseline",
            "new.json",
        ])
        .exits(0)
        .stdout;
    assert!(
        text.contains("ratio sort") && !text.contains("not in the baseline"),
        "{text}"
    );
}

#[test]
fn a_wrong_game_or_baseline_is_refused() {
    let scratch = with_game();
    scratch
        .run(["bench", "game.toml", "gone.toml"])
        .refuses(&["gone.toml"]);
    let negative = include_str!("baseline-1.json").replace("1e-09", "-1");
    for (text, cause) in [
        ("", "EOF"),
        (r#"{ "format": 2, "sections": 0 }"#, "format is 2"),
        (&negative, "impossible"),
    ] {
        scratch.write("old.json", text);
        scratch
            .run(["bench", "--baseline", "old.json"])
            .refuses(&["old.json", cause]);
    }
}

#[test]
#[cfg_attr(not(has_roms), ignore = "the original games are not in roms/")]
fn a_runnable_original_is_raced_against_its_own_code() {
    let path = repository("roms/knightlore.sna");
    let report = report(&Scratch::new(), &[path.to_str().unwrap()]);
    assert_eq!(
        ratios(&report),
        ["emulated", "exact", "expand", "frame", "sort"]
    );
}

#[test]
#[cfg_attr(not(has_shared), ignore = "FILMATION_SHARED is not set")]
fn a_frame_that_cannot_run_is_only_drawn() {
    let path = shared("originals/knight-lore/room-000.z80");
    let report = report(&Scratch::new(), &[path.to_str().unwrap()]);
    assert_eq!(ratios(&report), ["exact", "expand", "frame", "sort"]);
    assert!(
        report["sections"][0]["notes"][0]
            .as_str()
            .unwrap()
            .contains("no tick")
    );
}
