//! The order in which a scene's items are drawn.

pub mod literal;

use alloc::vec::Vec;

use arrayvec::ArrayVec;

use super::geometry::Cuboid;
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
    /// The order in which [`Scene::draw`] draws the items.
    pub fn order(&self, sort: Sort) -> Order {
        let boxes: ArrayVec<Cuboid, MAX_ITEMS> = self.items().iter().map(|i| i.cuboid).collect();
        match sort {
            Sort::Pivot | Sort::Exact => literal::pivot(&boxes).order,
            Sort::Chase => literal::chase(&boxes).order,
        }
    }

    /// The groups of items that are each behind one another, directly or through others,
    /// as ascending indices.
    pub fn cycles(&self) -> Vec<Vec<u8>> {
        let items = self.items();
        let mut reaches = [0u64; MAX_ITEMS];
        for (a, far) in items.iter().enumerate() {
            for (b, near) in items.iter().enumerate() {
                reaches[a] |= u64::from(a != b && far.cuboid.is_behind(&near.cuboid)) << b;
            }
        }
        for via in 0..items.len() {
            for from in 0..items.len() {
                if reaches[from] >> via & 1 == 1 {
                    reaches[from] |= reaches[via];
                }
            }
        }
        let count = items.len() as u8;
        let mutual =
            |a: u8, b: u8| reaches[usize::from(a)] >> b & reaches[usize::from(b)] >> a & 1 == 1;
        (0..count)
            .filter_map(|a| {
                let group: Vec<u8> = (0..count).filter(|&b| mutual(a, b)).collect();
                (group.first() == Some(&a)).then_some(group)
            })
            .collect()
    }
}
