//! Masked 1-bit pictures.
//!
//! A sprite keeps its pixels twice: as two planes of bits, and cut into upright strips for
//! drawing. A row of a strip is 56 pixels at the top of a word, so that it still fits the
//! word after a shift of up to 7.

use alloc::vec::Vec;

use bitvec::field::BitField;
use bitvec::prelude::{BitSlice, BitVec, Msb0};

/// The pixels across a strip.
pub const STRIP_WIDTH: usize = 56;

/// One row of a strip. Bit 63 is its leftmost pixel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Words {
    pub mask: u64,
    pub ink: u64,
}

/// One pixel of a sprite. Mask and ink are independent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pixel {
    /// It clears what is behind.
    pub mask: bool,
    /// It is drawn in ink.
    pub ink: bool,
}

impl Pixel {
    /// Leaves what is behind.
    pub const CLEAR: Self = Self {
        mask: false,
        ink: false,
    };

    /// Hides what is behind, with ink or with paper.
    pub const fn opaque(ink: bool) -> Self {
        Self { mask: true, ink }
    }
}

/// How a sprite is turned over within its own rectangle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Flips {
    /// Left to right.
    pub mirror: bool,
    /// Top to bottom.
    pub upside_down: bool,
}

/// A masked 1-bit picture of any size.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Sprite {
    width: u16,
    height: u16,
    mask: BitVec<u8, Msb0>,
    ink: BitVec<u8, Msb0>,
    /// Strip after strip from the left, each from the top: as drawn, then mirrored.
    strips: [Vec<Words>; 2],
}

impl Sprite {
    /// The sprite whose pixel at each column and row, from the top left, is `pixel(x, y)`.
    pub fn from_fn(width: u16, height: u16, mut pixel: impl FnMut(u16, u16) -> Pixel) -> Self {
        let (mut mask, mut ink) = (BitVec::new(), BitVec::new());
        for y in 0..height {
            for x in 0..width {
                let pixel = pixel(x, y);
                mask.push(pixel.mask);
                ink.push(pixel.ink);
            }
        }
        let strips = [false, true].map(|mirror| cut(&mask, &ink, width.into(), mirror));
        Self {
            width,
            height,
            mask,
            ink,
            strips,
        }
    }

    /// Pixels across.
    pub fn width(&self) -> u16 {
        self.width
    }

    /// Pixels down.
    pub fn height(&self) -> u16 {
        self.height
    }

    /// The pixel at a column and row of the flipped sprite; clear outside it.
    pub fn pixel(&self, x: u16, y: u16, flips: Flips) -> Pixel {
        if x >= self.width || y >= self.height {
            return Pixel::CLEAR;
        }
        let x = if flips.mirror { self.width - 1 - x } else { x };
        let y = if flips.upside_down {
            self.height - 1 - y
        } else {
            y
        };
        let index = usize::from(y) * usize::from(self.width) + usize::from(x);
        Pixel {
            mask: self.mask[index],
            ink: self.ink[index],
        }
    }

    /// The rows of one strip, from the top.
    #[inline(always)]
    pub(crate) fn strip(&self, index: usize, mirror: bool) -> &[Words] {
        let height = usize::from(self.height);
        &self.strips[usize::from(mirror)][index * height..][..height]
    }
}

/// Cuts two planes of this width into strips.
fn cut(
    mask: &BitSlice<u8, Msb0>,
    ink: &BitSlice<u8, Msb0>,
    width: usize,
    mirror: bool,
) -> Vec<Words> {
    let mut words = Vec::new();
    for left in (0..width).step_by(STRIP_WIDTH) {
        let right = width.min(left + STRIP_WIDTH);
        let word = |row: &BitSlice<u8, Msb0>| {
            if mirror {
                row[width - right..width - left]
                    .load_be::<u64>()
                    .reverse_bits()
            } else {
                row[left..right].load_be::<u64>() << (64 - (right - left))
            }
        };
        let rows = mask.chunks(width).zip(ink.chunks(width));
        words.extend(rows.map(|(mask, ink)| Words {
            mask: word(mask),
            ink: word(ink),
        }));
    }
    words
}
