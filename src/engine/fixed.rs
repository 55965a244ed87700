//! 8.8 fixed point: a byte of whole units and a byte of 256ths.
//!
//! All arithmetic wraps at 16 bits, as a Z80's `ADD HL,DE` does, in debug and release
//! builds alike. Rounding is toward minus infinity: it takes the high byte.

use core::ops::{Add, AddAssign, Neg, Sub};

/// A place along one axis, from 0 to just under 256. Sums wrap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position(u16);

/// A distance covered in one tick, from -128 to just under 128. Sums wrap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Speed(i16);

impl Position {
    /// The position this many 256ths from 0.
    pub const fn from_bits(bits: u16) -> Self {
        Self(bits)
    }

    /// The position at a whole unit.
    pub const fn from_whole(units: u8) -> Self {
        Self((units as u16) << 8)
    }

    /// The position in 256ths.
    pub const fn bits(self) -> u16 {
        self.0
    }

    /// The position rounded down.
    pub const fn whole(self) -> u8 {
        (self.0 >> 8) as u8
    }
}

impl Speed {
    /// No motion.
    pub const ZERO: Self = Self(0);

    /// The speed of this many 256ths a tick.
    pub const fn from_bits(bits: i16) -> Self {
        Self(bits)
    }

    /// The speed of this many whole units a tick.
    pub const fn from_whole(units: i8) -> Self {
        Self((units as i16) << 8)
    }

    /// The speed in 256ths a tick.
    pub const fn bits(self) -> i16 {
        self.0
    }
}

impl Add<Speed> for Position {
    type Output = Self;
    fn add(self, speed: Speed) -> Self {
        Self(self.0.wrapping_add_signed(speed.0))
    }
}

impl AddAssign<Speed> for Position {
    fn add_assign(&mut self, speed: Speed) {
        *self = *self + speed;
    }
}

/// The speed that leads from `other` to `self`, the shorter way round.
impl Sub for Position {
    type Output = Speed;
    fn sub(self, other: Self) -> Speed {
        Speed(self.0.wrapping_sub(other.0) as i16)
    }
}

impl Add for Speed {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl Sub for Speed {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }
}

impl Neg for Speed {
    type Output = Self;
    fn neg(self) -> Self {
        Self(self.0.wrapping_neg())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sums_wrap_at_sixteen_bits() {
        let one = Speed::from_whole(1);
        assert_eq!((Position::from_bits(0xFF80) + one).bits(), 0x0080);
        assert_eq!((Position::from_bits(0) + -one).bits(), 0xFF00);
        assert_eq!((Speed::from_whole(127) + one).bits(), i16::MIN);
        assert_eq!((-Speed::from_bits(i16::MIN)).bits(), i16::MIN);
        assert_eq!(Position::from_whole(0) - Position::from_whole(255), one);
    }

    #[test]
    fn rounding_takes_the_high_byte() {
        assert_eq!(Position::from_bits(0x07FF).whole(), 7);
    }
}
