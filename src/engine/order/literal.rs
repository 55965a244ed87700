//! The two sorts exactly as they are described: the oracles for anything faster.

use core::cmp::Ordering;

use super::Order;
use crate::engine::geometry::Cuboid;

/// An order, and the work that finding it took.
pub struct Sorted {
    pub order: Order,
    /// How many times two boxes were compared.
    pub comparisons: u32,
}

/// The published pivot sort, for up to 64 boxes. Items before the pivot are done.
pub fn pivot(boxes: &[Cuboid]) -> Sorted {
    let count = boxes.len();
    let mut order = Order((0..count as u8).collect());
    let mut comparisons = 0;
    let mut pivot = 0;
    while pivot < count {
        let pass_start = pivot;
        for i in pass_start..count {
            let at = |place: usize| &boxes[usize::from(order.0[place])];
            let has_one_behind = (pivot..count).filter(|&j| j != i).any(|j| {
                comparisons += 1;
                at(j).is_behind(at(i))
            });
            if !has_one_behind {
                order.0.swap(i, pivot);
                pivot += 1;
            }
        }
        if pivot == pass_start {
            pivot += 1;
        }
    }
    Sorted { order, comparisons }
}

/// Whether the original games draw `other` before `candidate`.
pub fn must_precede(other: &Cuboid, candidate: &Cuboid) -> bool {
    let nearness = [0, 1, 2].map(|axis| {
        let nearer = candidate.low[axis] >= other.high[axis];
        let farther = other.low[axis] >= candidate.high[axis];
        match (nearer, farther) {
            // Two empty spans at one place. The games' y runs the other way from ours.
            (true, true) if axis == 1 => Ordering::Less,
            (true, _) => Ordering::Greater,
            (false, true) => Ordering::Less,
            (false, false) => Ordering::Equal,
        }
    });
    nearness.contains(&Ordering::Greater) && !nearness.contains(&Ordering::Less)
}

/// The original games' sort, for up to 64 boxes: chase what must be drawn first until
/// nothing must, or the chase meets itself.
pub fn chase(boxes: &[Cuboid]) -> Sorted {
    let mut waiting = Order((0..boxes.len() as u8).collect()).0;
    let mut order = Order::default();
    let mut comparisons = 0;
    while let Some(&lowest) = waiting.first() {
        let mut candidate = lowest;
        let mut remembered = 0u64;
        while let Some(&found) =
            waiting
                .iter()
                .filter(|&&other| other != candidate)
                .find(|&&other| {
                    comparisons += 1;
                    must_precede(&boxes[usize::from(other)], &boxes[usize::from(candidate)])
                })
        {
            candidate = found;
            if remembered >> found & 1 == 1 {
                break;
            }
            remembered |= 1 << found;
        }
        order.0.push(candidate);
        waiting.retain(|other| *other != candidate);
    }
    Sorted { order, comparisons }
}
