//! Saves from the first release must open in every later one, on the same ground.

use filmation::Input;
use serde_json::json;

use crate::{frame, hold, open};

const FIRST_RELEASE: [(&str, u32, &[u8]); 3] = [
    ("city", 2953891514, include_bytes!("saves/city-1.bin")),
    ("wilds", 2012701331, include_bytes!("saves/wilds-1.bin")),
    ("maze", 3408771419, include_bytes!("saves/maze-1.bin")),
];

#[test]
fn the_first_saves_still_open() {
    let [city, wilds, maze] = FIRST_RELEASE.map(|(name, fingerprint, saved)| {
        let mut game = open(name);
        assert_eq!(game.fingerprint(), fingerprint, "{name}");
        game.restore(saved).unwrap();
        assert_eq!(game.ticks(), 50);
        game.inspect()
    });
    assert_eq!(
        ["seed", "visible", "polygons"].map(|key| &city.extra[key]),
        [2, 69, 197]
    );
    let places = wilds
        .objects
        .iter()
        .map(|object| (object.kind.as_str(), object.at));
    assert_eq!(
        Vec::from_iter(places.take(4)),
        [
            ("toadstool", [30.0, -34.0, 0.0]),
            ("sapling", [-47.0, -18.0, 0.0]),
            ("crate", [57.25, -8.0, 0.0]),
            ("hare", [-49.0, -78.0, 0.0])
        ]
    );
    assert_eq!(
        maze.extra["walls"][19],
        json!({"from": [102, 96], "to": [128, 96], "height": 14})
    );
}

#[test]
fn a_damaged_save_is_refused_and_changes_nothing_or_else_plays_on() {
    let mut random = fastrand::Rng::with_seed(6);
    for (name, _, saved) in FIRST_RELEASE {
        let mut game = open(name);
        for length in 0..saved.len() {
            assert!(
                game.restore(&saved[..length]).is_err(),
                "{name} cut to {length}"
            );
        }
        for _ in 0..600 {
            let (before, mut damaged) = (game.save(), saved.to_vec());
            damaged[random.usize(..saved.len())] = random.u8(..);
            if game.restore(&damaged).is_ok() {
                hold(&mut *game, Input::EAST | Input::JUMP, 3);
                frame(&mut *game);
            } else {
                assert_eq!(game.save(), before);
            }
        }
    }
}
