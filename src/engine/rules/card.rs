//! Pictures and text placed by the cell: the title, the endings and the panel.

use alloc::string::String;
use alloc::vec::Vec;

use super::game::{Flag, SpriteId};
use crate::engine::attribute::{Attribute, Colour, Ink};

/// A whole screen of stamps, with a tune.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Card {
    pub attribute: Attribute,
    pub border: Colour,
    pub stamps: Vec<Stamp>,
    /// At most 30,000 ticks in all.
    pub tune: Vec<Note>,
}

/// One thing on a card or the panel. They are drawn in order: pictures, text, the rest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stamp {
    /// The column and row of its top left cell.
    pub at: [u8; 2],
    pub ink: Option<Ink>,
    pub when: Option<Flag>,
    pub content: Content,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Content {
    Picture {
        sprite: SpriteId,
        mirror: bool,
    },
    /// ASCII.
    Text(String),
    /// Two digits.
    Lives,
    /// The first frame of what the hero carries, in its own ink if the stamp has none.
    Carried,
    /// The room's title, centred in this many cells.
    RoomTitle {
        width: u8,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Note {
    /// Semitones above C2, up to 59; none for a rest.
    pub pitch: Option<u8>,
    /// At least 1.
    pub ticks: u8,
}
