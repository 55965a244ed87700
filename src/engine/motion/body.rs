//! A box that takes part in motion.

use crate::engine::fixed::{Position, Speed};
use crate::engine::geometry::{Axis, Cuboid};

bitflags::bitflags! {
    /// How motion treats a body. One with none of these is ignored unless it moves itself.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Traits: u8 {
        /// It blocks other solid bodies, and is blocked by them.
        const SOLID = 1 << 0;
        /// It falls, rides, and is lifted by what rises under it.
        const FALLS = 1 << 1;
        /// It is pushed along by what walks into it.
        const PUSHABLE = 1 << 2;
    }
}

/// What a falling body rests on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Support {
    #[default]
    Air,
    /// The floor, or an obstacle.
    Ground,
    /// The body in this slot.
    Body(u8),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Body {
    /// The lowest corner.
    pub at: [Position; 3],
    pub size: [u8; 3],
    pub traits: Traits,
    /// Before a tick, the move that it wants to make. Afterwards, as much as it made.
    pub step: [Speed; 3],
    /// The vertical speed of a body that falls; zero while it rests.
    pub fall: Speed,
    pub support: Support,
}

impl Body {
    /// A body at rest on whole units, which has yet to find its support.
    pub fn new(at: [u8; 3], size: [u8; 3], traits: Traits) -> Self {
        Self {
            at: at.map(Position::from_whole),
            size,
            traits,
            ..Self::default()
        }
    }

    /// Where it starts along an axis, in 256ths.
    pub fn low(&self, axis: Axis) -> i32 {
        self.at[axis as usize].bits().into()
    }

    /// Where it ends along an axis, in 256ths.
    pub fn high(&self, axis: Axis) -> i32 {
        self.low(axis) + (i32::from(self.size[axis as usize]) << 8)
    }

    /// Moves it by some 256ths, whatever is in the way.
    pub fn displace(&mut self, axis: Axis, distance: i32) {
        self.at[axis as usize] += Speed::from_bits(distance as i16);
    }

    pub fn is(&self, traits: Traits) -> bool {
        self.traits.contains(traits)
    }

    pub fn overlaps_on(&self, other: &Self, axis: Axis) -> bool {
        self.low(axis) < other.high(axis) && other.low(axis) < self.high(axis)
    }

    /// Whether the two would meet if one moved along this axis.
    pub fn in_line_with(&self, other: &Self, axis: Axis) -> bool {
        axis.others()
            .into_iter()
            .all(|across| self.overlaps_on(other, across))
    }

    pub fn intersects(&self, other: &Self) -> bool {
        self.overlaps_on(other, Axis::X) && self.in_line_with(other, Axis::X)
    }

    pub fn rests_on(&self, other: &Self) -> bool {
        other.is(Traits::SOLID)
            && self.low(Axis::Z) == other.high(Axis::Z)
            && self.in_line_with(other, Axis::Z)
    }

    /// Whether it is on top of the other, or inside it.
    pub fn presses(&self, other: &Self) -> bool {
        self.low(Axis::Z) <= other.high(Axis::Z)
            && other.low(Axis::Z) < self.high(Axis::Z)
            && self.in_line_with(other, Axis::Z)
    }

    /// The same body, this much larger on all four sides.
    pub fn widened(mut self, margin: u8) -> Self {
        for axis in [Axis::X, Axis::Y] {
            self.displace(axis, -(i32::from(margin) << 8));
            self.size[axis as usize] = self.size[axis as usize].saturating_add(2 * margin);
        }
        self
    }

    /// The slot of the body that it rests on.
    pub fn carrier(&self) -> Option<usize> {
        match self.support {
            Support::Body(slot) => Some(slot.into()),
            Support::Air | Support::Ground => None,
        }
    }

    /// Its box, rounded down. Bodies that do not intersect give boxes that do not.
    pub fn cuboid(&self) -> Cuboid {
        Cuboid::new(self.at.map(|position| position.whole().into()), self.size)
    }
}

/// The solid floor, edges and ceiling round a body, in whole units.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub low: [u8; 3],
    pub high: [u8; 3],
}

impl Bounds {
    /// How far a body can go one way, in 256ths; negative if it is already past.
    pub fn gap(&self, body: &Body, axis: Axis, forward: bool) -> i32 {
        if forward {
            (i32::from(self.high[axis as usize]) << 8) - body.high(axis)
        } else {
            body.low(axis) - (i32::from(self.low[axis as usize]) << 8)
        }
    }

    pub fn holds_on(&self, body: &Body, axis: Axis) -> bool {
        self.gap(body, axis, true) >= 0 && self.gap(body, axis, false) >= 0
    }

    pub fn holds(&self, body: &Body) -> bool {
        Axis::ALL.into_iter().all(|axis| self.holds_on(body, axis))
    }
}
