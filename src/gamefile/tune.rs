//! A card's `tune`: `"c4:10 e4 g#4 r:5"`.

use super::fields::Field;
use super::problem::quoted;
use crate::engine::rules::card::Note;

const MAX_TICKS: usize = 30_000;
const FIRST_LENGTH: u8 = 10;

pub fn read(field: Field<'_>) -> Option<Vec<Note>> {
    let (mut tune, mut ticks, mut total) = (Vec::new(), FIRST_LENGTH, 0);
    for word in field.text()?.split_whitespace() {
        let Some(note) = note(&word.to_ascii_lowercase(), ticks) else {
            return field.refuse(format!(
                "{} is not a note: write c2 to b6, f#4, or r for a rest, then :1 to :255 to change the length",
                quoted(word)
            ));
        };
        ticks = note.ticks;
        total += usize::from(ticks);
        field.ensure(total <= MAX_TICKS, || {
            format!("the tune is too long: the limit is {MAX_TICKS} ticks")
        })?;
        tune.push(note);
    }
    Some(tune)
}

fn note(word: &str, ticks: u8) -> Option<Note> {
    let (name, ticks) = match word.split_once(':') {
        Some((name, length)) => (name, length.parse().ok().filter(|&ticks| ticks > 0)?),
        None => (word, ticks),
    };
    let (letter, sharp, octave) = match *name.as_bytes() {
        [b'r'] => return Some(Note { pitch: None, ticks }),
        [letter @ b'a'..=b'g', octave @ b'2'..=b'6'] => (letter, 0, octave),
        [letter @ b'a'..=b'g', b'#', octave @ b'2'..=b'6'] => (letter, 1, octave),
        _ => return None,
    };
    let above_c = [9, 11, 0, 2, 4, 5, 7][usize::from(letter - b'a')];
    let pitch = 12 * (octave - b'2') + above_c + sharp;
    (pitch < 60).then_some(Note {
        pitch: Some(pitch),
        ticks,
    })
}
