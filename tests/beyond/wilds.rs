use crate::support::Scratch;

#[test]
fn a_pushed_crate_is_where_it_was_left_among_a_hundred_thousand_things() {
    let scratch = Scratch::new();
    scratch.write("push", "40 east\n10 west");
    let json = scratch
        .run(["inspect", "wilds", "--replay", "push", "--json"])
        .exits(0)
        .json();
    assert_eq!(json["things"], 100_000);
    let objects = json["objects"].as_array().unwrap();
    assert!((10..=64).contains(&objects.len()));
    assert_eq!(json["order"].as_array().unwrap().len(), objects.len());
    let is_at = |kind: &str, x: f64| {
        objects
            .iter()
            .any(|it| it["kind"] == kind && it["at"][0] == x)
    };
    assert!(is_at("hero", 31.5) && is_at("crate", 56.0), "{json}");
}

#[test]
fn sizes_past_the_limit_are_refused() {
    for count in ["0", "2000001"] {
        let outcome = Scratch::new().run(["inspect", "wilds", "--things", count]);
        outcome.refuses(&["1 to 2000000 things", count]);
    }
}
