//! The exact order: which sprites can be drawn whole, and which must be clipped.
//!
//! Items that come before one another, directly or through others, form a *knot*. With
//! each knot taken as one thing there are no cycles left, so the knots and the other items
//! have a true order. Only within a knot is anything clipped: see `draw::knot`.

use arrayvec::ArrayVec;

use super::instructions::Instructions;
use super::relation::{Question, Relation};
use super::set::Set;
use super::{Order, tuned};
use crate::engine::scene::{Item, MAX_ITEMS};

/// How to draw a scene correctly.
pub struct Plan {
    /// The items of each knot stand together in it.
    pub order: Order,
    /// In drawing order.
    pub knots: ArrayVec<Set, { MAX_ITEMS / 2 }>,
    /// The items behind each item, where geometry says so of only one of the two.
    pub behind: Relation,
    /// Those, and the items that the original games draw first where geometry cannot say.
    pub before: Relation,
}

impl Plan {
    pub fn of(items: &[Item<'_>], instructions: Instructions) -> Self {
        let behind = Relation::of(items, Question::Behind, instructions);
        let mut plan = Self {
            order: tuned::pivot(&behind),
            knots: ArrayVec::new(),
            before: behind.clone(),
            behind,
        };
        plan.settle_ties(items, instructions);
        if !plan.before.allows(plan.order.indices()) {
            plan.gather_knots(instructions);
        }
        plan
    }

    /// Gives the originals' order to each pair that geometry cannot order: boxes that
    /// intersect, and flat boxes in one plane, each of which is behind the other.
    fn settle_ties(&mut self, items: &[Item<'_>], instructions: Instructions) {
        let mut tied = Relation::of(items, Question::Meets, instructions);
        let everything = tied.everything();
        let flat = everything.those(|item| {
            let cuboid = &items[usize::from(item)].cuboid;
            (0..3).any(|axis| cuboid.high[axis] <= cuboid.low[axis])
        });
        let mut has_plane = false;
        for item in flat {
            for other in self.behind.after(item, self.behind[item]) {
                tied[item] |= Set::only(other);
                tied[other] |= Set::only(item);
                has_plane = true;
            }
        }
        if everything.into_iter().all(|item| tied[item].is_empty()) {
            return;
        }
        let chased = tuned::chase(&Relation::of(items, Question::Precedes, instructions));
        let mut drawn = Set::EMPTY;
        for &item in chased.indices() {
            self.behind[item] -= tied[item];
            self.before[item] = self.behind[item] | tied[item] & drawn;
            drawn |= Set::only(item);
        }
        // The originals' walls are such boxes. Their art reaches outside its hexagons, so it
        // needs their order even between boxes that do not overlap on screen.
        if has_plane {
            self.order = chased;
        }
    }

    /// Reorders as little as it can: the first item with nothing waiting before it but
    /// its own knot goes next, and that knot with it.
    fn gather_knots(&mut self, instructions: Instructions) {
        let closure = self.before.closure(instructions);
        let wanted = core::mem::take(&mut self.order);
        let mut wanted = wanted.indices();
        let mut waiting = closure.everything();
        while !waiting.is_empty() {
            for &item in wanted {
                let first = closure[item] & waiting;
                if !waiting.has(item) || !closure.all_after(item, first) {
                    continue;
                }
                if first.is_empty() {
                    self.order.0.push(item);
                } else {
                    self.order
                        .0
                        .extend(wanted.iter().copied().filter(|&item| first.has(item)));
                    self.knots.push(first);
                }
                waiting -= first | Set::only(item);
                break;
            }
            let done = wanted
                .iter()
                .take_while(|&&item| !waiting.has(item))
                .count();
            wanted = &wanted[done..];
        }
    }
}
