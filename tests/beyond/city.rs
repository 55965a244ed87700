use filmation::city::{Camera, City, View};
use filmation::{Colour, Input, Pointer, Screen};

use crate::support::Scratch;
use crate::{frame, hold, open};

#[test]
fn inspect_gives_the_counts() {
    let command = "inspect city --buildings 1234 --seed 5 --tick 300 --json";
    let json = Scratch::new().run(command.split(' ')).exits(0).json();
    let [buildings, visible, polygons, collisions] =
        ["buildings", "visible", "polygons", "collisions"].map(|key| json[key].as_u64().unwrap());
    assert_eq!((buildings, collisions), (1234, 0));
    assert!((50..300).contains(&visible));
    assert!((2 * visible..=3 * visible).contains(&polygons));
}

#[test]
fn sizes_past_the_limit_are_refused() {
    for count in ["0", "4000001", "18446744073709551615"] {
        let outcome = Scratch::new().run(["inspect", "city", "--buildings", count]);
        outcome.refuses(&["1 to 4000000 buildings", count]);
    }
}

#[test]
fn a_click_makes_a_new_city_and_a_save_brings_back_the_old() {
    let mut city = open("city");
    let (first, saved) = (frame(&mut *city), city.save());
    let (from, to) = ([9, 9], [9, 9]);
    assert!(!city.point(Pointer::Dragging { from, to }).unwrap());
    assert_eq!(frame(&mut *city), first);
    assert!(city.point(Pointer::Released { from, to }).unwrap());
    assert_ne!(frame(&mut *city), first);
    city.restore(&saved).unwrap();
    assert_eq!(frame(&mut *city), first);
}

#[test]
fn the_frame_rate_shows_only_once_a_window_gives_it() {
    let mut city = open("city");
    let shows_rate = |screen: Screen| (208..256).any(|x| (184..192).any(|y| screen.pixel(x, y)));
    assert!(!shows_rate(frame(&mut *city)));
    city.set_frame_rate(50);
    assert!(shows_rate(frame(&mut *city)));
}

#[test]
fn the_flight_sometimes_passes_through_a_tower() {
    let mut city = open("city");
    let hit = (0..100_000).any(|_| {
        hold(&mut *city, Input::empty(), 10);
        city.inspect().extra["collisions"] == 1
    });
    assert!(hit);
    assert_eq!(frame(&mut *city).border, Colour::Red);
}

#[test]
fn from_high_enough_every_building_is_visible() {
    let mut view = View::new();
    let camera = Camera {
        over: [0, 0],
        height: 1 << 20,
    };
    view.look(&City::new(2, 777).unwrap(), camera);
    assert_eq!(view.counts().visible, 777);
}
