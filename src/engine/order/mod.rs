//! The order in which a scene's items are drawn.
//!
//! `literal` has the sorts as they are described. The product asks every pair at once
//! instead (`relation`, `columns`), and finds the same orders from the answers (`tuned`).

mod columns;
pub mod exact;
pub mod instructions;
pub mod literal;
pub mod relation;
pub mod set;
#[cfg(test)]
pub mod tests;
mod tuned;

use alloc::vec::Vec;

use arrayvec::ArrayVec;

use self::exact::Plan;
use self::instructions::Instructions;
use self::relation::{Question, Relation};
use super::scene::{MAX_ITEMS, Scene};

/// A way to order a scene.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Sort {
    /// The published O(n³) sort. Cycles show, as in 1984.
    #[default]
    Pivot,
    /// The original games' sort. Cycles show.
    Chase,
    /// Clips the sprites in a cycle, so that every scene is drawn correctly.
    Exact,
}

impl Sort {
    /// Every sort.
    pub const ALL: &[Self] = &[Self::Pivot, Self::Chase, Self::Exact];

    /// Its name on the command line and in a game file.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Pivot => "pivot",
            Self::Chase => "chase",
            Self::Exact => "exact",
        }
    }
}

/// A scene's items in drawing order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Order(pub(crate) ArrayVec<u8, MAX_ITEMS>);

impl Order {
    /// Indices into the scene's items, first drawn first.
    pub fn indices(&self) -> &[u8] {
        &self.0
    }
}

impl Scene<'_> {
    /// The order in which [`Scene::draw`] draws the items. With [`Sort::Exact`], those of
    /// a cycle stand together, and are clipped as they are drawn.
    pub fn order(&self, sort: Sort) -> Order {
        self.order_with(sort, Instructions::best())
    }

    pub(crate) fn order_with(&self, sort: Sort, instructions: Instructions) -> Order {
        let items = self.items();
        match sort {
            Sort::Pivot => tuned::pivot(&Relation::of(items, Question::Behind, instructions)),
            Sort::Chase => tuned::chase(&Relation::of(items, Question::Precedes, instructions)),
            Sort::Exact => Plan::of(items, instructions).order,
        }
    }

    /// The groups of items that are each behind one another, directly or through others,
    /// as ascending indices.
    pub fn cycles(&self) -> Vec<Vec<u8>> {
        let instructions = Instructions::best();
        let behind = Relation::of(self.items(), Question::Behind, instructions);
        let closure = behind.closure(instructions);
        let led_by = |item| {
            let cycle = closure.cycle_of(item);
            (cycle.lowest() == Some(item)).then(|| cycle.into_iter().collect())
        };
        closure
            .everything()
            .into_iter()
            .filter_map(led_by)
            .collect()
    }
}
