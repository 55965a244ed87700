//! Masked 1-bit pictures.

use bitvec::prelude::{BitVec, Msb0};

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
        Self {
            width,
            height,
            mask,
            ink,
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
}
