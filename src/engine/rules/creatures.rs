//! What each thing but the hero wants to do, from where things stand as the tick begins.

use super::game::Game;
use super::kind::Behaviour;
use super::world::World;
use crate::engine::fixed::Speed;
use crate::engine::geometry::{Axis, CENTRE, Direction};
use crate::engine::motion::{Body, GRAVITY, Support, Traits};

/// The middle of a body along an axis, to the whole unit.
fn middle(body: &Body, axis: Axis) -> i16 {
    i16::from(body.at[axis as usize].whole()) + i16::from(body.size[axis as usize] >> 1)
}

impl World {
    /// Sets one present thing's step.
    pub(super) fn decide(&mut self, game: &Game, slot: usize) {
        let kind = self.kind(game, slot);
        match kind.behaviour {
            Behaviour::Patrol {
                axis,
                range,
                speed,
                back,
            } => self.patrol(slot, axis, range, speed, back),
            Behaviour::Chase { speed, range } => self.track_hero(game, slot, speed, range, false),
            Behaviour::Flee { speed, range } => self.track_hero(game, slot, speed, range, true),
            Behaviour::Sink { speed } if self.is_pressed(slot) => {
                self.bodies[slot].step[2] = -speed
            }
            _ => {}
        }
        let body = &mut self.bodies[slot];
        if kind.bounce != Speed::ZERO && body.support != Support::Air {
            (body.fall, body.support) = (kind.bounce + GRAVITY, Support::Air);
        }
    }

    /// The counter runs modulo twice the range. Folded in the middle, it is the distance
    /// from the start: 0, 1 ... n - 1 ... 1, 0.
    fn patrol(&mut self, slot: usize, axis: Axis, range: u8, speed: Speed, back: bool) {
        let (actor, fold) = (&mut self.actors[slot], u32::from(range) << 8);
        let outward = u32::from(actor.counter) < fold;
        let to_turn = (if outward { fold } else { 2 * fold }).saturating_sub(actor.counter.into());
        let step = Speed::from_bits(to_turn.min(speed.bits() as u32) as i16);
        let forward = outward != back;
        self.bodies[slot].step[axis as usize] = if forward { step } else { -step };
        if axis != Axis::Z {
            actor.facing = Direction::along(axis, forward);
        }
    }

    /// Counts the distance that a patrol really went, so that it waits while blocked.
    pub(super) fn count_patrol(&mut self, slot: usize, axis: Axis, range: u8) {
        let made = self.bodies[slot].step[axis as usize].bits().unsigned_abs();
        let counter = &mut self.actors[slot].counter;
        *counter = counter.wrapping_add(made);
        if *counter == u16::from(range) << 9 {
            *counter = 0;
        }
    }

    fn track_hero(&mut self, game: &Game, slot: usize, speed: Speed, range: u8, flees: bool) {
        let Some(hero) = self.hero_slot(game) else {
            return;
        };
        let (hero, body) = (self.bodies[hero], &mut self.bodies[slot]);
        let offsets = [Axis::X, Axis::Y].map(|axis| middle(&hero, axis) - middle(body, axis));
        if offsets
            .iter()
            .any(|offset| offset.unsigned_abs() > range.into())
        {
            return;
        }
        let mut ways = [None; 2];
        for (axis, offset) in [Axis::X, Axis::Y].into_iter().zip(offsets) {
            let (forward, pace) = match (flees, offset) {
                (false, 0) => continue,
                (false, _) => (
                    offset > 0,
                    speed.min(Speed::from_whole(offset.abs().min(127) as i8)),
                ),
                // Level with him, it makes for the open floor.
                (true, 0) => (middle(body, axis) < CENTRE.into(), speed),
                (true, _) => (offset < 0, speed),
            };
            let way = Direction::along(axis, forward);
            body.step[axis as usize] = way.speed(pace);
            ways[axis as usize] = Some(way);
        }
        // It keeps its facing while it can, so that it does not flicker along a diagonal.
        let facing = &mut self.actors[slot].facing;
        if !ways.contains(&Some(*facing)) {
            *facing = ways[0].or(ways[1]).unwrap_or(*facing);
        }
    }

    /// Adds the speed of a conveyor to what rests on it. A patrol keeps to its own way.
    pub(super) fn convey(&mut self, game: &Game, slot: usize) {
        if let Some(carrier) = self.bodies[slot].carrier()
            && let Behaviour::Conveyor { toward, speed } = self.kind(game, carrier).behaviour
            && !matches!(self.kind(game, slot).behaviour, Behaviour::Patrol { .. })
        {
            let step = &mut self.bodies[slot].step[toward.axis() as usize];
            *step = *step + toward.speed(speed);
        }
    }

    /// Whether anything that falls is on top of this thing, or inside it.
    pub(super) fn is_pressed(&self, slot: usize) -> bool {
        let presses = |(index, body): (usize, &Body)| {
            index != slot && body.is(Traits::FALLS) && body.presses(&self.bodies[slot])
        };
        self.bodies().iter().enumerate().any(presses)
    }
}
