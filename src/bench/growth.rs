//! How the pivot sort grows with the number of boxes, at its best and at its worst.

use std::hint::black_box;
use std::time::Duration;

use serde::Serialize;

use super::scenes::bare;
use super::timing::{Job, Quartiles, race};
use crate::engine::geometry::Cuboid;
use crate::engine::order::{Sort, literal};

/// The sort of this many boxes.
#[derive(Clone, Debug, Serialize)]
pub struct Growth {
    pub boxes: u32,
    /// The most comparisons that the literal sort can make: (n³ - n) / 3.
    pub bound: u32,
    pub best: Case,
    pub worst: Case,
}

#[derive(Clone, Debug, Serialize)]
pub struct Case {
    /// By the literal sort. The tuned one always asks n², 32 at a time.
    pub comparisons: u32,
    pub literal_nanoseconds: Quartiles,
    pub tuned_nanoseconds: Quartiles,
}

fn bound(count: u32) -> u32 {
    (count.pow(3) - count) / 3
}

/// Small boxes in a row, far enough apart not to overlap on screen. One pass sorts them.
fn row(count: u32) -> impl Iterator<Item = Cuboid> {
    (0..count as i16).map(|place| Cuboid::new([12 + 3 * place, 1, 8], [1; 3]))
}

/// The row stands on a beam that comes last and is in a cycle. So no pass moves anything,
/// and each box looks through all the others before it finds the beam behind it.
fn worst(count: u32) -> impl Iterator<Item = Cuboid> {
    row(count - 3).chain([
        Cuboid::new([4, 0, 0], [4, 16, 4]),
        Cuboid::new([0, 4, 0], [4, 4, 16]),
        Cuboid::new([0, 0, 4], [250, 4, 4]),
    ])
}

fn time(boxes: impl Iterator<Item = Cuboid>, length: Duration) -> Case {
    let boxes: Vec<Cuboid> = boxes.collect();
    let scene = bare(boxes.iter().copied());
    let mut jobs = [
        Job::new("literal", 1, || literal::pivot(black_box(&boxes))),
        Job::new("tuned", 1, || black_box(&scene).order(Sort::Pivot)),
    ];
    let [literal_nanoseconds, tuned_nanoseconds] = race(&mut jobs, length).map(Quartiles::of);
    Case {
        comparisons: literal::pivot(&boxes).comparisons,
        literal_nanoseconds,
        tuned_nanoseconds,
    }
}

/// Times each case for this long.
pub fn measure(length: Duration) -> Vec<Growth> {
    let growth = |boxes| Growth {
        boxes,
        bound: bound(boxes),
        best: time(row(boxes), length),
        worst: time(worst(boxes), length),
    };
    [4, 8, 16, 32, 64].map(growth).into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::order::tests::any_boxes;

    #[test]
    fn the_best_case_asks_each_pair_once_and_the_worst_all_but_reaches_the_bound() {
        for count in 4..=64 {
            let asked = |boxes: Vec<Cuboid>| literal::pivot(&boxes).comparisons;
            assert_eq!(asked(row(count).collect()), count * (count - 1) / 2);
            let short = bound(count) - asked(worst(count).collect());
            assert!(short <= 3 * count, "{short} short with {count}");
        }
    }

    #[test]
    fn no_scene_passes_the_bound() {
        for seed in 0..500 {
            let boxes = any_boxes(&mut fastrand::Rng::with_seed(seed));
            assert!(literal::pivot(&boxes).comparisons <= bound(boxes.len() as u32));
        }
    }
}
