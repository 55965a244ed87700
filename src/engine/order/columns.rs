//! One box against 32 at a time.
//!
//! A scene's coordinates fit bytes once each axis counts from the least on it. They are
//! laid out with one vector for each, so that an instruction works on 32 boxes and the 32
//! answers are bits of a row.

use fearless_simd::prelude::*;
use fearless_simd::{i16x8, mask8x32, u8x32};

use super::relation::Question;
use super::set::Set;
use crate::engine::scene::{Item, MAX_ITEMS};

const LANES: usize = 32;
/// The farthest apart that two coordinates on one axis may be: one more must fit a byte.
const REACH: i32 = 254;

/// The low bytes of a box's `low` and `high`, and two spare.
type Record = [u8; 8];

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

/// Fills the empty rows of a relation, unless the boxes lie too far apart for bytes or one
/// is inside out. Tells whether it did.
#[inline(always)]
pub fn answer<S: Simd>(simd: S, items: &[Item<'_>], question: Question, rows: &mut [Set]) -> bool {
    let mut records = [Record::default(); MAX_ITEMS];
    let (mut least, mut most) = (i16x8::splat(simd, i16::MAX), i16x8::splat(simd, i16::MIN));
    let mut inside_out = false;
    for (record, item) in records.iter_mut().zip(items) {
        let ([a, b, c], [d, e, f]) = (item.cuboid.low, item.cuboid.high);
        let corners = i16x8::load_array(simd, [a, b, c, d, e, f, 0, 0]);
        (least, most) = (least.min(corners), most.max(corners));
        record.copy_from_slice(&corners.narrow(corners).to_bytes().as_slice()[..8]);
    }
    for axis in 0..3 {
        let [from, to] = [
            least[axis].min(least[axis + 3]),
            most[axis].max(most[axis + 3]),
        ];
        if i32::from(to) - i32::from(from) > REACH {
            return false;
        }
    }
    let origin = each_axis!(axis => least[axis].min(least[axis + 3]) as u8);

    let count = rows.len().min(MAX_ITEMS);
    let mut groups = [Boxes::splat(simd, [0; 3], [0; 3]); MAX_ITEMS / LANES];
    let groups = &mut groups[..count.div_ceil(LANES)];
    for (group, records) in groups.iter_mut().zip(records.as_chunks().0) {
        *group = Boxes::transposed(simd, records, origin);
        let [x, y, z] = each_axis!(axis => group.high[axis].simd_lt(group.low[axis]));
        inside_out |= (x | y | z).any_true();
    }
    match question {
        _ if inside_out => return false,
        Question::Behind => fill(simd, groups, Question::Behind, rows),
        Question::Precedes => fill(simd, groups, Question::Precedes, rows),
        Question::Meets => fill(simd, groups, Question::Meets, rows),
    }
    true
}

#[inline(always)]
fn fill<S: Simd>(simd: S, groups: &[Boxes<S>], question: Question, rows: &mut [Set]) {
    let everything = Set::first(rows.len());
    let mut own = 1;
    for (rows, home) in rows.chunks_mut(LANES).zip(groups) {
        for (row, lane) in rows.iter_mut().zip(0..LANES) {
            let (low, high) = (
                each_axis!(axis => home.low[axis][lane]),
                each_axis!(axis => home.high[axis][lane]),
            );
            let one = Boxes::splat(simd, low, high);
            let mut answers = groups[0].ask(question, &one).to_bitmask();
            if let Some(second) = groups.get(1) {
                answers |= second.ask(question, &one).to_bitmask() << LANES;
            }
            *row = (Set(answers) & everything) - Set(own);
            own <<= 1;
        }
    }
}

/// 32 boxes, or one box 32 times.
#[derive(Clone, Copy)]
struct Boxes<S: Simd> {
    low: [u8x32<S>; 3],
    high: [u8x32<S>; 3],
}

impl<S: Simd> Boxes<S> {
    #[inline(always)]
    fn splat(simd: S, low: [u8; 3], high: [u8; 3]) -> Self {
        Self {
            low: each_axis!(axis => u8x32::splat(simd, low[axis])),
            high: each_axis!(axis => u8x32::splat(simd, high[axis])),
        }
    }

    /// Dealing the bytes into odd and even three times brings each field's together.
    #[inline(always)]
    fn transposed(simd: S, records: &[Record; LANES], origin: [u8; 3]) -> Self {
        let mut vectors = [u8x32::splat(simd, 0); 8];
        for (vector, bytes) in vectors.iter_mut().zip(records.as_flattened().as_chunks().0) {
            *vector = u8x32::load_array(simd, *bytes);
        }
        for _ in 0..3 {
            let dealt = vectors;
            for pair in 0..4 {
                (vectors[pair], vectors[pair + 4]) =
                    dealt[2 * pair].deinterleave(dealt[2 * pair + 1]);
            }
        }
        Self {
            low: each_axis!(axis => vectors[axis] - origin[axis]),
            high: each_axis!(axis => vectors[axis + 3] - origin[axis]),
        }
    }

    #[inline(always)]
    fn ask(&self, question: Question, other: &Self) -> mask8x32<S> {
        // On each axis, whether this one ends at or before the other's start, and the reverse.
        let [x, y, z] = each_axis!(axis => self.high[axis].simd_le(other.low[axis]));
        let [back_x, back_y, back_z] = each_axis!(axis => other.high[axis].simd_le(self.low[axis]));
        match question {
            Question::Behind => self.is_behind(other),
            // Where each ends before the other, this one is farther on x and z but nearer on y.
            Question::Precedes => (x | y | z) & !(back_y | back_x & !x | back_z & !z),
            Question::Meets => !(x | y | z | back_x | back_y | back_z),
        }
    }

    /// Slide this box toward the viewer, along (1, 1, 1). On each axis it enters the other's
    /// span after `other.low - self.high`, and leaves it after `other.high - self.low`. The
    /// hexagons overlap when it enters on every axis before it leaves on either other one,
    /// and it is behind when it also has yet to enter on some axis. A span that it entered
    /// long ago cannot fail the test, so the differences may stop at 0 and stay in a byte.
    #[inline(always)]
    fn is_behind(&self, other: &Self) -> mask8x32<S> {
        // One more than the distance, so that touching is not 0.
        let enters = each_axis!(axis => (other.low[axis] + 1).saturating_sub(self.high[axis]));
        let leaves = each_axis!(axis => other.high[axis].saturating_sub(self.low[axis]));
        let [x, y, z] = each_axis!(axis => {
            enters[axis].saturating_sub(leaves[(axis + 1) % 3].min(leaves[(axis + 2) % 3]))
        });
        (x | y | z).simd_eq(0) & !(enters[0] | enters[1] | enters[2]).simd_eq(0)
    }
}
