//! What everything that shows a room hands to the renderer.

use arrayvec::ArrayVec;

use super::attribute::Ink;
use super::geometry::Cuboid;
use super::sprite::{Flips, Sprite};

/// The most items in a scene, which bounds the sort.
pub const MAX_ITEMS: usize = 64;

/// One box and its picture. The box may be empty, or intersect others.
#[derive(Clone, Copy, Debug, Default)]
pub struct Item<'a> {
    /// Names the same thing from frame to frame.
    pub id: u32,
    /// What the sort goes by.
    pub cuboid: Cuboid,
    /// Without one, the item takes part in the sort but is not drawn.
    pub sprite: Option<&'a Sprite>,
    /// How the sprite is turned over.
    pub flips: Flips,
    /// The screen column of the sprite's left edge.
    pub left: i16,
    /// The screen row of the sprite's top edge.
    pub top: i16,
    /// Colours every cell that the sprite's mask or ink touches.
    pub ink: Option<Ink>,
}

/// Up to [`MAX_ITEMS`] items, in the order that the sort starts from.
#[derive(Clone, Debug, Default)]
pub struct Scene<'a> {
    items: ArrayVec<Item<'a>, MAX_ITEMS>,
}

/// A scene already holds [`MAX_ITEMS`] items.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SceneFull;

impl core::fmt::Display for SceneFull {
    fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(formatter, "a scene holds at most {MAX_ITEMS} items")
    }
}

impl core::error::Error for SceneFull {}

impl<'a> Scene<'a> {
    /// Adds an item, unless the scene is full.
    pub fn push(&mut self, item: Item<'a>) -> Result<(), SceneFull> {
        self.items.try_push(item).map_err(|_| SceneFull)
    }

    /// The items, in the order they were added.
    pub fn items(&self) -> &[Item<'a>] {
        &self.items
    }
}
