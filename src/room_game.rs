//! A game of our own format, being played.

/// A game of rooms and its World.
pub struct RoomGame;
