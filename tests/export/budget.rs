use crate::support::Scratch;
use crate::{GAME, too_large};

#[test]
fn the_bytes_add_up_to_the_machine_and_every_room_is_timed() {
    let scratch = Scratch::new();
    scratch.write("game.toml", too_large());
    let budget = scratch
        .run(["budget", "game.toml", "--json"])
        .exits(0)
        .json();
    let bytes = budget["bytes"].as_object().unwrap().values();
    assert_eq!(
        bytes.map(|bytes| bytes.as_i64().unwrap()).sum::<i64>(),
        49_152
    );
    assert_eq!(budget["free"], budget["bytes"]["free"]);
    let [hall, store] = [0, 1].map(|room| &budget["rooms"][room]);
    assert_eq!([&hall["name"], &store["name"]], ["hall", "store"]);
    assert!(
        (25.0..=50.0).contains(&hall["fps"].as_f64().unwrap()),
        "{hall}"
    );
    assert_eq!(hall["game_speed"], 1.0);
    assert!(store["fps"].is_null());

    let text = scratch.run(["budget", "game.toml"]).exits(0).stdout;
    for word in [
        "runtime",
        "buffers",
        "free",
        "guard",
        "hall",
        "even by itself",
    ] {
        assert!(text.contains(word), "no {word} in {text}");
    }
}

#[test]
fn it_says_where_logic_alone_overruns() {
    let scratch = Scratch::new();
    let guard = |n: u8| {
        format!(
            "{{ kind = 'guard', at = [{}, {}, {}] }},",
            n % 2 * 64,
            n / 2 % 4 * 12,
            n / 8 * 26
        )
    };
    let guards: String = (0..48).map(guard).collect();
    scratch.write(
        "game.toml",
        format!("{GAME}[room.barracks]\nentry = [0, 100, 0]\nobjects = [{guards}]"),
    );
    let text = scratch.run(["budget", "game.toml"]).exits(0).stdout;
    let slowed: Vec<&str> = text.lines().filter(|line| line.contains("slows")).collect();
    assert!(
        matches!(slowed[..], [line] if line.contains("barracks")),
        "{text}"
    );
}
