//! The pivot and chase sorts over a ready-made relation: the same orders as the literal
//! ones give, from tests of bits.

use core::hint::select_unpredictable;

use arrayvec::ArrayVec;

use super::Order;
use super::relation::Relation;
use super::set::Set;
use crate::engine::scene::MAX_ITEMS;

/// The pivot sort. Of n items it makes at most n passes, and n(n + 1)/2 tests in all.
///
/// Whether an item is free cannot be predicted, so a step has no branch. It writes the item
/// to the order's next place regardless, and only a free one is left there. The remainders
/// change no index, and spare the checks of bounds.
pub fn pivot(behind: &Relation) -> Order {
    let count = behind.count().min(MAX_ITEMS);
    let mut places: [u8; MAX_ITEMS] = core::array::from_fn(|index| index as u8);
    let mut order = [0; MAX_ITEMS];
    let mut waiting = behind.everything();
    let mut pivot = 0;
    while pivot < count {
        let pass_start = pivot;
        for place in pass_start..count {
            let item = places[place] % MAX_ITEMS as u8;
            let is_free = (behind[item] & waiting).is_empty();
            order[pivot % MAX_ITEMS] = item;
            places[place] = select_unpredictable(is_free, places[pivot % MAX_ITEMS], item);
            waiting = select_unpredictable(is_free, waiting - Set::only(item), waiting);
            pivot += usize::from(is_free);
        }
        if pivot == pass_start {
            order[pivot] = places[pivot];
            waiting -= Set::only(places[pivot]);
            pivot += 1;
        }
    }
    let mut order = ArrayVec::from(order);
    order.truncate(count);
    Order(order)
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
