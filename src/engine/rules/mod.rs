//! A game of rooms: what never changes ([`game::Game`]) and what does (the World).

pub mod card;
pub mod game;
pub mod kind;
pub mod room;
