//! One box against sixteen at a time.
//!
//! The boxes are laid out with one array for each coordinate, so that a vector compare
//! asks a question of sixteen of them, and its sixteen answers are bits of a row.

use fearless_simd::prelude::*;
use fearless_simd::{i16x16, mask16x16};

use super::relation::Question;
use super::set::Set;
use crate::engine::scene::{Item, MAX_ITEMS};

const LANES: usize = 16;
/// Coordinates within this of 0 have differences that fit a lane.
const REACH: i16 = (1 << 14) - 1;
/// The hexagon's three spans are of x - y, x - z and z - y.
const SPANS: [(usize, usize); 3] = [(0, 1), (0, 2), (2, 1)];

type Column = [i16; MAX_ITEMS];

/// Boxes, and the spans of their hexagons.
#[repr(align(32))]
pub struct Columns {
    low: [Column; 3],
    high: [Column; 3],
    start: [Column; 3],
    end: [Column; 3],
}

/// Sixteen boxes, or one box sixteen times.
struct Lanes<S: Simd> {
    low: [i16x16<S>; 3],
    high: [i16x16<S>; 3],
    start: [i16x16<S>; 3],
    end: [i16x16<S>; 3],
}

/// `[f(0), f(1), f(2)]`, with no call left that might not be inlined.
macro_rules! each_axis {
    ($axis:ident => $value:expr) => {
        [
            {
                let $axis = 0;
                $value
            },
            {
                let $axis = 1;
                $value
            },
            {
                let $axis = 2;
                $value
            },
        ]
    };
}

impl Columns {
    /// Fills the empty rows of a relation, unless a box is too far out for the lanes.
    #[inline(always)]
    pub fn answer<S: Simd>(
        simd: S,
        items: &[Item<'_>],
        question: Question,
        rows: &mut [Set],
    ) -> bool {
        let blank = [[0; MAX_ITEMS]; 3];
        let mut columns = Self {
            low: blank,
            high: blank,
            start: blank,
            end: blank,
        };
        for (index, item) in items.iter().enumerate().take(MAX_ITEMS) {
            for axis in 0..3 {
                columns.low[axis][index] = item.cuboid.low[axis];
                columns.high[axis][index] = item.cuboid.high[axis];
            }
        }
        match question {
            Question::Behind if !columns.find_spans(simd, items.len()) => return false,
            Question::Behind => columns.fill(simd, Question::Behind, rows),
            Question::Precedes => columns.fill(simd, Question::Precedes, rows),
            Question::Meets => columns.fill(simd, Question::Meets, rows),
        }
        true
    }

    /// Tells whether they all fit.
    #[inline(always)]
    fn find_spans<S: Simd>(&mut self, simd: S, count: usize) -> bool {
        let (mut least, mut most) = (i16x16::splat(simd, 0), i16x16::splat(simd, 0));
        for group in 0..count.div_ceil(LANES) {
            let Lanes { low, high, .. } = self.group(simd, group);
            for axis in 0..3 {
                let (plus, minus) = SPANS[axis];
                (low[plus] - high[minus])
                    .store_array(&mut self.start[axis].as_chunks_mut().0[group]);
                (high[plus] - low[minus]).store_array(&mut self.end[axis].as_chunks_mut().0[group]);
                least = least.min(low[axis].min(high[axis]));
                most = most.max(low[axis].max(high[axis]));
            }
        }
        (least.simd_lt(-REACH) | most.simd_gt(REACH)).all_false()
    }

    /// Two groups at a time where there are two, since they share the cost of spreading
    /// the other box across the lanes.
    #[inline(always)]
    fn fill<S: Simd>(&self, simd: S, question: Question, rows: &mut [Set]) {
        let groups = rows.len().div_ceil(LANES);
        let everything = Set::first(rows.len());
        for pair in 0..groups / 2 {
            let (first, second) = (self.group(simd, 2 * pair), self.group(simd, 2 * pair + 1));
            for (index, row) in rows.iter_mut().enumerate().take(MAX_ITEMS) {
                let one = self.one(simd, index);
                let answers = first.ask(question, &one).narrow(second.ask(question, &one));
                row.0 |= answers.to_bitmask() << (2 * pair * LANES);
            }
        }
        if groups % 2 == 1 {
            let last = self.group(simd, groups - 1);
            for (index, row) in rows.iter_mut().enumerate().take(MAX_ITEMS) {
                let answers = last.ask(question, &self.one(simd, index));
                row.0 |= answers.to_bitmask() << ((groups - 1) * LANES);
            }
        }
        for (row, others) in rows.iter_mut().zip(&OTHERS) {
            *row = *row & *others & everything;
        }
    }

    #[inline(always)]
    fn group<S: Simd>(&self, simd: S, group: usize) -> Lanes<S> {
        Lanes {
            low: each_axis!(axis => i16x16::load_array(simd, self.low[axis].as_chunks().0[group])),
            high: each_axis!(axis => i16x16::load_array(simd, self.high[axis].as_chunks().0[group])),
            start: each_axis!(axis => i16x16::load_array(simd, self.start[axis].as_chunks().0[group])),
            end: each_axis!(axis => i16x16::load_array(simd, self.end[axis].as_chunks().0[group])),
        }
    }

    #[inline(always)]
    fn one<S: Simd>(&self, simd: S, index: usize) -> Lanes<S> {
        Lanes {
            low: each_axis!(axis => i16x16::splat(simd, self.low[axis][index])),
            high: each_axis!(axis => i16x16::splat(simd, self.high[axis][index])),
            start: each_axis!(axis => i16x16::splat(simd, self.start[axis][index])),
            end: each_axis!(axis => i16x16::splat(simd, self.end[axis][index])),
        }
    }
}

/// For each item, all but itself.
const OTHERS: [Set; MAX_ITEMS] = {
    let mut others = [Set::EMPTY; MAX_ITEMS];
    let mut item = 0;
    while item < MAX_ITEMS {
        others[item] = Set(!(1 << item));
        item += 1;
    }
    others
};

impl<S: Simd> Lanes<S> {
    #[inline(always)]
    fn ask(&self, question: Question, other: &Self) -> mask16x16<S> {
        // On each axis, whether this one fails to end before the other, and the reverse.
        let [x, y, z] = each_axis!(axis => self.high[axis].simd_gt(other.low[axis]));
        let [back_x, back_y, back_z] = each_axis!(axis => other.high[axis].simd_gt(self.low[axis]));
        match question {
            Question::Behind => {
                let [a, b, c] = each_axis!(span => {
                    self.start[span].simd_lt(other.end[span]) & other.start[span].simd_lt(self.end[span])
                });
                a & b & c & !(x & y & z)
            }
            // Where both end before the other, this one is farther on x and z but nearer on y.
            Question::Precedes => back_y & !(x & y & z | x & !back_x | z & !back_z),
            Question::Meets => x & y & z & back_x & back_y & back_z,
        }
    }
}
