//! What follows from a tick's motion: switches, collapses, harm, and things that come and go.

use super::game::{Flag, Game};
use super::kind::Behaviour;
use super::room::Presence;
use super::sound::Effect;
use super::world::World;
use crate::engine::motion::Traits;

impl World {
    /// Lets every present thing answer the hero's touch and the weight on it. `touched`
    /// has a bit for each body that met him in motion. Tells whether one was deadly.
    pub(super) fn react(&mut self, game: &Game, touched: u64) -> bool {
        let hero = self.hero_slot(game).map(|slot| self.bodies[slot]);
        let (mut released, mut set, mut harmed) = (0, 0, false);
        for slot in self.slots() {
            let (kind, body) = (self.kind(game, slot), &self.bodies[slot]);
            if !self.actors[slot].present {
                continue;
            }
            let trodden = hero.is_some_and(|hero| hero.carrier() == Some(slot));
            let touches = trodden
                || touched >> slot & 1 == 1
                || (!kind.solid && hero.is_some_and(|hero| hero.presses(body)));
            harmed |= touches && kind.deadly;
            let bit = self.flag_of(game, slot).map_or(0, |flag| 1 << flag.0);
            match kind.behaviour {
                Behaviour::Patrol { axis, range, .. } => self.count_patrol(slot, axis, range),
                Behaviour::HoldSwitch if self.is_pressed(slot) => set |= bit,
                Behaviour::HoldSwitch => released |= bit,
                Behaviour::LatchSwitch if touches || self.is_pressed(slot) => set |= bit,
                Behaviour::Accepts(kinds) if touches && self.flags & bit == 0 => {
                    let wanted = |thing: &mut _| kinds.contains(&game.thing(*thing).kind);
                    if self.hero.carried.take_if(wanted).is_some() {
                        set |= bit;
                    }
                }
                _ => {}
            }
        }
        let flags = self.flags & !released | set;
        if flags != self.flags {
            self.flags = flags;
            self.speaker.play(Effect::Switch);
        }
        self.crumble(game, hero.and_then(|hero| hero.carrier()));
        self.follow_flags(game);
        harmed
    }

    /// Moves on every collapse that has begun, or that the hero begins by treading here.
    fn crumble(&mut self, game: &Game, trodden: Option<usize>) {
        for slot in self.slots() {
            if let Behaviour::Collapse { ticks } = self.kind(game, slot).behaviour
                && self.actors[slot].present
                && (trodden == Some(slot) || self.actors[slot].counter > 0)
            {
                self.step_cycle(game, slot, false);
                self.actors[slot].counter = self.actors[slot].counter.saturating_add(1);
                if self.actors[slot].counter >= ticks.into() {
                    self.set_present(game, slot, false);
                }
            }
        }
    }

    fn flag_of(&self, game: &Game, slot: usize) -> Option<Flag> {
        self.placement(game, slot)?.flag
    }

    /// Shows each switch's state, and makes things that wait on a flag come or go. A
    /// solid one waits until its place is free, and a collapsed one stays away.
    pub(super) fn follow_flags(&mut self, game: &Game) {
        for slot in self.slots() {
            let Some(placement) = self.placement(game, slot) else {
                continue;
            };
            let kind = self.kind(game, slot);
            if kind.behaviour.is_switch() {
                let on = placement.flag.is_some_and(|flag| self.is_set(flag));
                self.actors[slot].frame = if on { kind.look.last_frame() } else { 0 };
            }
            let wanted = match placement.presence {
                Presence::Always => continue,
                Presence::When(flag) => self.is_set(flag),
                Presence::Unless(flag) => !self.is_set(flag),
            };
            let (actor, body) = (&self.actors[slot], &self.bodies[slot]);
            let collapsed = matches!(kind.behaviour, Behaviour::Collapse { ticks } if actor.counter >= ticks.into());
            let crowded = || {
                kind.solid
                    && self
                        .bodies()
                        .iter()
                        .any(|other| other.is(Traits::SOLID) && body.intersects(other))
            };
            if wanted != actor.present && (!wanted || !(collapsed || crowded())) {
                self.set_present(game, slot, wanted);
            }
        }
    }
}
