//! The pivot and chase sorts over a ready-made relation: the same orders as the literal
//! ones give, from tests of bits.

use arrayvec::ArrayVec;

use super::Order;
use super::relation::Relation;
use super::set::Set;
use crate::engine::scene::MAX_ITEMS;

/// The pivot sort. Of n items it makes at most n passes, and n(n + 1)/2 tests in all.
pub fn pivot(behind: &Relation) -> Order {
    let mut order = Order::unsorted(behind.count());
    let places = order.0.as_mut_slice();
    let mut waiting = behind.everything();
    let mut pivot = 0;
    while pivot < places.len() {
        let pass_start = pivot;
        for place in pass_start..places.len() {
            let item = places[place];
            if (behind[item] & waiting).is_empty() {
                places.swap(place, pivot);
                waiting -= Set::only(item);
                pivot += 1;
            }
        }
        if pivot == pass_start {
            waiting -= Set::only(places[pivot]);
            pivot += 1;
        }
    }
    order
}

/// The original games' sort. They start each chase again from the lowest waiting item;
/// that retraces the last chase up to the item just drawn, so this goes on from there.
pub fn chase(precedes: &Relation) -> Order {
    let mut order = Order::default();
    let mut waiting = precedes.everything();
    while let Some(lowest) = waiting.lowest() {
        let mut trail = ArrayVec::<u8, MAX_ITEMS>::new();
        let (mut candidate, mut remembered) = (lowest, Set::EMPTY);
        loop {
            let found = (precedes[candidate] & waiting).lowest();
            if let Some(found) = found.filter(|&found| !remembered.has(found)) {
                trail.push(candidate);
                remembered |= Set::only(found);
                candidate = found;
                continue;
            }
            let drawn = found.unwrap_or(candidate);
            order.0.push(drawn);
            waiting -= Set::only(drawn);
            // A chase that met itself has lost an item from its middle, and starts again.
            match trail.pop() {
                Some(previous) if found.is_none() => candidate = previous,
                _ => break,
            }
        }
    }
    order
}
