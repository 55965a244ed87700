//! A relation between a scene's items, whole: for each item, the set of those before it.
//!
//! Once every pair has been asked, "is anything that still waits behind this?" is one AND.

use core::ops::{Index, IndexMut};

use fearless_simd::dispatch;

use super::columns;
use super::instructions::Instructions;
use super::literal::must_precede;
use super::set::Set;
use crate::engine::geometry::Cuboid;
use crate::engine::scene::{Item, MAX_ITEMS};

/// What is asked of two boxes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    /// [`Cuboid::is_behind`].
    Behind,
    /// The original games' [`must_precede`].
    Precedes,
    /// Whether neither ends at or before the other's start on any axis: they intersect, or
    /// a flat one lies within the other.
    Meets,
}

impl Question {
    fn ask(self, a: &Cuboid, b: &Cuboid) -> bool {
        match self {
            Self::Behind => a.is_behind(b),
            Self::Precedes => must_precede(a, b),
            Self::Meets => {
                (0..3).all(|axis| a.low[axis] < b.high[axis] && b.low[axis] < a.high[axis])
            }
        }
    }
}

/// Indexed by an item, it gives the items that come before that one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Relation {
    rows: [Set; MAX_ITEMS],
    count: usize,
}

impl Relation {
    /// A relation that holds of no two of this many items.
    pub const fn empty(count: usize) -> Self {
        Self {
            rows: [Set::EMPTY; MAX_ITEMS],
            count,
        }
    }

    /// Row b holds each other item a for which the answer about a and b is yes.
    #[inline(always)]
    pub fn of(items: &[Item<'_>], question: Question, instructions: Instructions) -> Self {
        let mut relation = Self::empty(items.len());
        relation.answer(items, question, instructions);
        relation
    }

    fn answer(&mut self, items: &[Item<'_>], question: Question, instructions: Instructions) {
        let rows = &mut self.rows[..items.len()];
        if let Instructions::Vector(level) = instructions
            && dispatch!(level, simd => columns::answer(simd, items, question, rows))
        {
            return;
        }
        // A box is behind only those that share a column of the screen with it, and few do.
        let mut spans = [(i32::MIN, i32::MAX); MAX_ITEMS];
        let spans = &mut spans[..items.len()];
        if question == Question::Behind {
            for (span, item) in spans.iter_mut().zip(items) {
                let [low, high] =
                    [item.cuboid.low, item.cuboid.high].map(|corner| corner.map(i32::from));
                *span = (low[0] - high[1], high[0] - low[1]);
            }
        }
        let cuboid = |item: u8| &items[usize::from(item)].cuboid;
        for (b, (row, &(left, right))) in (0..).zip(rows.iter_mut().zip(&*spans)) {
            let shares = |&(start, end): &(i32, i32)| u64::from((start < right) & (left < end));
            let near = spans.iter().rfold(0, |near, span| near << 1 | shares(span));
            *row = (Set(near) - Set::only(b)).those(|a| question.ask(cuboid(a), cuboid(b)));
        }
    }

    pub const fn count(&self) -> usize {
        self.count
    }

    pub const fn everything(&self) -> Set {
        Set::first(self.count)
    }

    /// Those of `among` that `item` comes before.
    #[inline(always)]
    pub fn after(&self, item: u8, among: Set) -> Set {
        among.those(|other| self[other].has(item))
    }

    /// Whether `item` comes before every one of these.
    #[inline(always)]
    pub fn all_after(&self, item: u8, these: Set) -> bool {
        these.into_iter().all(|other| self[other].has(item))
    }

    /// Whether the order never puts an item ahead of one that comes before it.
    pub fn allows(&self, order: &[u8]) -> bool {
        let (mut waiting, mut missed) = (self.everything(), Set::EMPTY);
        for &item in order {
            missed |= self[item] & waiting;
            waiting -= Set::only(item);
        }
        missed.is_empty()
    }

    /// What comes before each item directly or through others, by Warshall's method.
    pub fn closure(&self, instructions: Instructions) -> Self {
        let mut closure = self.clone();
        // Whole vectors, so that the inner loop has no odd end.
        let rows = &mut closure.rows[..self.count.next_multiple_of(4)];
        instructions.run(
            #[inline(always)]
            || {
                for via in 0..self.count {
                    let (bit, beyond) = (1 << via, rows[via].0);
                    for four in rows.as_chunks_mut::<4>().0 {
                        *four =
                            four.map(|Set(row)| Set(row | if row & bit == 0 { 0 } else { beyond }));
                    }
                }
            },
        );
        closure
    }

    /// In a closure, the items in a cycle with this one, itself included; or none.
    pub fn cycle_of(&self, item: u8) -> Set {
        if !self[item].has(item) {
            return Set::EMPTY;
        }
        self.after(item, self[item])
    }
}

impl Index<u8> for Relation {
    type Output = Set;

    #[inline(always)]
    fn index(&self, item: u8) -> &Set {
        &self.rows[usize::from(item)]
    }
}

impl IndexMut<u8> for Relation {
    #[inline(always)]
    fn index_mut(&mut self, item: u8) -> &mut Set {
        &mut self.rows[usize::from(item)]
    }
}
