//! All of a game that changes in play: one small value that can be copied.

use super::game::{Flag, Game, MAX_THINGS, ThingId};
use super::kind::{Kind, KindId};
use super::room::{Placement, RoomId};
use super::sound::Speaker;
use crate::engine::geometry::Direction;
use crate::engine::input::Input;
use crate::engine::motion::{Body, Traits};
use crate::engine::scene::MAX_ITEMS;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct World {
    pub phase: Phase,
    /// Ticks in a phase other than play, up to 255.
    pub timer: u8,
    pub room: RoomId,
    /// Zero in a game with no end to them.
    pub lives: u8,
    /// One bit for each flag that is set.
    pub flags: u32,
    /// One bit for each room.
    pub visited: [u8; 32],
    /// The last tick's input, to tell a press from a hold.
    pub held: Input,
    pub speaker: Speaker,
    pub hero: HeroState,
    /// Slots in use: the room's objects, the hero, its extras, then things brought here.
    pub count: u8,
    pub bodies: [Body; MAX_ITEMS],
    pub actors: [Actor; MAX_ITEMS],
    /// Where each of the game's remembered things was left.
    pub places: [Place; MAX_THINGS],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Title,
    Playing,
    Dying,
    Won,
    Lost,
}

/// What the rules keep about a slot, beside its body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Actor {
    pub kind: KindId,
    pub thing: Option<ThingId>,
    /// An absent thing's body has no traits.
    pub present: bool,
    pub facing: Direction,
    /// The frame on show.
    pub frame: u8,
    /// The place in its look's cycle, and the ticks spent there.
    pub cycle_step: u8,
    pub cycle_ticks: u8,
    /// A patrol's distance along its way out and back, in 256ths, or the ticks since a
    /// collapse began.
    pub counter: u16,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HeroState {
    pub carried: Option<ThingId>,
    pub entry: Entry,
    /// Ticks for which nothing harms him. They begin to run with the first input.
    pub safe_ticks: u8,
    /// There has been input since he entered.
    pub stirred: bool,
    /// He has stopped walking outward since he arrived, so a door may take him.
    pub may_leave: bool,
    /// He walked straight into something last tick, and may need a nudge.
    pub blocked: bool,
    /// Ticks until a held turn key turns him again.
    pub turn_wait: u8,
    /// Ticks walked, for the sound of his steps.
    pub stride: u8,
}

/// Where the hero came into the room, and returns when he dies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Entry {
    pub at: [u8; 3],
    pub facing: Direction,
    pub by_door: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    /// None while it is carried, or once it is used up.
    pub room: Option<RoomId>,
    pub at: [u8; 3],
}

impl World {
    pub fn slots(&self) -> core::ops::Range<usize> {
        0..self.count.into()
    }

    pub fn hero_slot(&self, game: &Game) -> Option<usize> {
        game.hero.map(|_| game.room(self.room).objects.len())
    }

    pub fn kind<'a>(&self, game: &'a Game, slot: usize) -> &'a Kind {
        game.kind(self.actors[slot].kind)
    }

    /// What the room puts in a slot: nothing for the hero, or for a thing brought here.
    pub fn placement<'a>(&self, game: &'a Game, slot: usize) -> Option<&'a Placement> {
        let room = game.room(self.room);
        let first_extra = room.objects.len() + usize::from(game.hero.is_some());
        room.objects
            .get(slot)
            .or_else(|| room.extras.get(slot.checked_sub(first_extra)?))
    }

    pub fn is_set(&self, flag: Flag) -> bool {
        self.flags >> flag.0 & 1 == 1
    }

    pub fn has_visited(&self, room: RoomId) -> bool {
        self.visited[usize::from(room.0 >> 3)] >> (room.0 & 7) & 1 == 1
    }

    pub(crate) fn visit(&mut self, room: RoomId) {
        self.visited[usize::from(room.0 >> 3)] |= 1 << (room.0 & 7);
    }

    /// The bodies of the slots in use.
    pub fn bodies(&self) -> &[Body] {
        &self.bodies[self.slots()]
    }

    /// Makes a thing appear or vanish where it stands.
    pub(crate) fn set_present(&mut self, game: &Game, slot: usize, present: bool) {
        self.actors[slot].present = present;
        let Body { at, size, .. } = self.bodies[slot];
        let traits = if present {
            self.kind(game, slot).traits()
        } else {
            Traits::empty()
        };
        self.bodies[slot] = Body {
            at,
            size,
            traits,
            ..Body::default()
        };
    }
}
