//! The tuned sorts against the literal ones, and the literal one against published orders.

use fastrand::Rng;
use serde::Deserialize;

use super::*;
use crate::engine::geometry::Cuboid;
use crate::engine::scene::Item;

fn scene_of(boxes: &[Cuboid]) -> Scene<'static> {
    let mut scene = Scene::default();
    for &cuboid in boxes {
        scene
            .push(Item {
                cuboid,
                ..Item::default()
            })
            .unwrap();
    }
    scene
}

/// Boxes that may be flat or intersect, anywhere in `i16`. Now and then some are inside
/// out, or they lie just near enough, or just too far apart, to fit bytes.
pub fn any_boxes(rng: &mut Rng) -> Vec<Cuboid> {
    let (room, largest) = (rng.i16(2..120), rng.i16(1..40));
    let least = if rng.u8(..8) == 0 { -2 } else { 0 };
    let origin = [(); 3].map(|()| [0, i16::MIN, i16::MAX - 100, rng.i16(..)][rng.usize(..4)]);
    let apart = [0, 0, 0, 256 - room - largest + rng.i16(-2..=2), 30_000][rng.usize(..5)];
    let any_box = |rng: &mut Rng| {
        let nearer = apart * rng.i16(0..=1);
        let low = origin.map(|origin| origin.saturating_add(nearer + rng.i16(0..room)));
        let high = low.map(|low| low.saturating_add(rng.i16(least..=largest)));
        Cuboid { low, high }
    };
    (0..rng.usize(0..=MAX_ITEMS))
        .map(|_| any_box(rng))
        .collect()
}

#[test]
fn vectors_answer_as_the_boxes_do() {
    for seed in 0..2000 {
        let scene = scene_of(&any_boxes(&mut Rng::with_seed(seed)));
        for question in [Question::Behind, Question::Precedes, Question::Meets] {
            let expected = Relation::of(scene.items(), question, Instructions::Portable);
            for instructions in Instructions::all() {
                let relation = Relation::of(scene.items(), question, instructions);
                assert_eq!(relation, expected, "{seed} {question:?} {instructions:?}");
            }
        }
    }
}

#[test]
fn boxes_are_ordered_on_both_sides_of_the_limit_of_a_byte() {
    for distance in 250..260 {
        for size in [[0, 1, 1], [1; 3]] {
            let boxes = [[distance; 3], [0; 3]].map(|low| Cuboid::new(low, size));
            assert_eq!(
                scene_of(&boxes).order(Sort::Pivot).indices(),
                [1, 0],
                "{boxes:?}"
            );
        }
    }
}

#[test]
#[cfg_attr(not(has_shared), ignore = "FILMATION_SHARED is not set")]
fn the_pivot_sort_gives_the_published_orders_in_as_many_tests() {
    #[derive(Deserialize)]
    struct Published {
        boxes: Vec<[u8; 6]>,
        order: Vec<u8>,
        cyclic: bool,
        tests: u32,
    }
    let text = std::fs::read_to_string(crate::testing::shared("sort/pivot.jsonl")).unwrap();
    assert_eq!(text.lines().count(), 140);
    for line in text.lines() {
        let published: Published = serde_json::from_str(line).unwrap();
        let cuboid =
            |&[x, y, z, w, d, h]: &[u8; 6]| Cuboid::new([x, y, z].map(i16::from), [w, d, h]);
        let boxes: Vec<Cuboid> = published.boxes.iter().map(cuboid).collect();
        let sorted = literal::pivot(&boxes);
        assert_eq!(sorted.order.indices(), published.order, "{line}");
        assert_eq!(sorted.comparisons, published.tests, "{line}");
        let scene = scene_of(&boxes);
        assert_eq!(scene.order(Sort::Pivot), sorted.order, "{line}");
        assert_eq!(!scene.cycles().is_empty(), published.cyclic, "{line}");
    }
}

#[test]
fn every_tuned_path_gives_the_literal_orders() {
    for seed in 0..2000 {
        let boxes = any_boxes(&mut Rng::with_seed(seed));
        let scene = scene_of(&boxes);
        let (pivot, chase) = (literal::pivot(&boxes), literal::chase(&boxes));
        let exact = scene.order_with(Sort::Exact, Instructions::Portable);
        for instructions in Instructions::all() {
            let order = |sort| scene.order_with(sort, instructions);
            assert_eq!(order(Sort::Pivot), pivot.order, "{seed} {instructions:?}");
            assert_eq!(order(Sort::Chase), chase.order, "{seed} {instructions:?}");
            assert_eq!(order(Sort::Exact), exact, "{seed} {instructions:?}");
        }
        let mut each_once = exact.0;
        each_once.sort_unstable();
        assert!(each_once.into_iter().eq(0..boxes.len() as u8), "{seed}");
    }
}

#[test]
fn cycles_are_the_groups_that_a_search_finds() {
    let mut cycles_seen = 0;
    for seed in 0..300 {
        let boxes = any_boxes(&mut Rng::with_seed(seed));
        let everything = 0..boxes.len() as u8;
        let reached_from = |start: u8| {
            let mut reached = vec![start];
            let mut next = 0;
            while let Some(&far) = reached.get(next) {
                for near in everything.clone() {
                    if boxes[usize::from(far)].is_behind(&boxes[usize::from(near)])
                        && !reached.contains(&near)
                    {
                        reached.push(near);
                    }
                }
                next += 1;
            }
            reached
        };
        let reached: Vec<Vec<u8>> = everything.clone().map(reached_from).collect();
        let reaches = |a: u8, b: u8| reached[usize::from(a)].contains(&b);
        let group = |a| {
            everything
                .clone()
                .filter(|&b| reaches(a, b) && reaches(b, a))
                .collect()
        };
        let mut groups: Vec<Vec<u8>> = everything
            .clone()
            .map(group)
            .filter(|group: &Vec<u8>| group.len() > 1)
            .collect();
        groups.sort();
        groups.dedup();
        cycles_seen += groups.len();
        assert_eq!(scene_of(&boxes).cycles(), groups, "{seed}");
    }
    assert!(cycles_seen > 50, "{cycles_seen}");
}
