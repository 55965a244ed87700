//! What the beeper plays: a tune on a card, and otherwise the last event's effect.
//!
//! A tone is the number of T-states between flips of the speaker.

use super::card::Note;
use super::game::Game;
use super::world::World;

/// An event with a sound. A later one in this list cuts an earlier one short.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effect {
    Step,
    Push,
    Land,
    Jump,
    Door,
    PutDown,
    PickUp,
    Switch,
    Die,
}

impl Effect {
    /// In the order of `effect as u8`.
    pub const ALL: [Self; 9] = [
        Self::Step,
        Self::Push,
        Self::Land,
        Self::Jump,
        Self::Door,
        Self::PutDown,
        Self::PickUp,
        Self::Switch,
        Self::Die,
    ];

    /// Its tone in each tick.
    pub const fn tones(self) -> &'static [u16] {
        match self {
            Self::Step => &[9000],
            Self::Push => &[19000, 23000],
            Self::Land => &[11000, 15000],
            Self::Jump => &[5200, 4500, 3900, 3400, 3000, 2700],
            Self::Door => &[4460, 4460, 3340, 3340],
            Self::PutDown => &[2230, 2650, 3340, 4460],
            Self::PickUp => &[3340, 2650, 2230, 1670, 1670],
            Self::Switch => &[1990, 1990, 1330, 1330, 1580, 1580, 990, 990],
            Self::Die => &[
                1200, 2000, 1400, 2300, 1600, 2700, 1900, 3100, 2200, 3600, 2600, 4200, 3000, 4900,
                3500, 5700, 4100, 6600, 4800, 7700, 5600, 9000, 6500, 10500, 12000, 14000,
            ],
        }
    }
}

/// The tones of the twelve semitones from C2, at 65.4 Hz. Each octave up halves them.
const LOWEST_OCTAVE: [u16; 12] = [
    26713, 25214, 23799, 22463, 21202, 20012, 18889, 17829, 16828, 15884, 14992, 14151,
];

/// The tone of a pitch, in semitones above C2.
pub const fn tone_of(mut pitch: u8) -> u16 {
    let mut octave = 0;
    while pitch >= 12 {
        (pitch, octave) = (pitch - 12, octave + 1);
    }
    LOWEST_OCTAVE[pitch as usize] >> octave
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Speaker {
    pub effect: Option<Effect>,
    /// The note of a card's tune.
    pub note: u16,
    /// Ticks into the effect or the note.
    pub age: u8,
}

impl Speaker {
    pub(super) fn play(&mut self, effect: Effect) {
        if Some(effect) >= self.effect {
            (self.effect, self.age) = (Some(effect), 0);
        }
    }

    pub(super) fn age_effect(&mut self) {
        if let Some(effect) = self.effect {
            self.age = self.age.saturating_add(1);
            if usize::from(self.age) >= effect.tones().len() {
                *self = Self::default();
            }
        }
    }

    pub(super) fn age_tune(&mut self, tune: &[Note], repeats: bool) {
        if let Some(note) = tune.get(usize::from(self.note)) {
            self.age = self.age.saturating_add(1);
            if self.age >= note.ticks {
                (self.note, self.age) = (self.note + 1, 0);
            }
        }
        if repeats && usize::from(self.note) >= tune.len() {
            self.note = 0;
        }
    }
}

impl World {
    /// The tone that sounds until the next tick.
    pub fn tone(&self, game: &Game) -> Option<u16> {
        let Speaker { effect, note, age } = self.speaker;
        let Some(card) = self.card(game) else {
            return effect?.tones().get(usize::from(age)).copied();
        };
        // A note's last tick is silent, so that a repeated note is heard twice.
        let note = card.tune.get(usize::from(note))?;
        note.pitch
            .filter(|_| age == 0 || age < note.ticks - 1)
            .map(tone_of)
    }
}
