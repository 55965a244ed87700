//! A set of a scene's items, as one word.

use core::ops::{BitAnd, BitOr, BitOrAssign, Sub, SubAssign};

/// Bit i stands for item i. Iterating gives the members in ascending order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Set(pub u64);

impl Set {
    pub const EMPTY: Self = Self(0);

    /// Items 0 to `count - 1`.
    pub const fn first(count: usize) -> Self {
        Self(!u64::MAX.unbounded_shl(count as u32))
    }

    pub const fn only(item: u8) -> Self {
        Self(1 << item)
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub const fn has(self, item: u8) -> bool {
        self.0 >> item & 1 == 1
    }

    pub const fn lowest(self) -> Option<u8> {
        if self.is_empty() {
            None
        } else {
            Some(self.0.trailing_zeros() as u8)
        }
    }

    /// The members that pass a test.
    #[inline(always)]
    pub fn those(self, mut test: impl FnMut(u8) -> bool) -> Self {
        let bit = |item| u64::from(test(item)) << item;
        Self(self.into_iter().map(bit).fold(0, BitOr::bitor))
    }
}

impl BitAnd for Set {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Set {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Set {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl Sub for Set {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl SubAssign for Set {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl IntoIterator for Set {
    type Item = u8;
    type IntoIter = Members;
    fn into_iter(self) -> Members {
        Members(self)
    }
}

pub struct Members(Set);

impl Iterator for Members {
    type Item = u8;

    #[inline(always)]
    fn next(&mut self) -> Option<u8> {
        let lowest = self.0.lowest()?;
        self.0.0 &= self.0.0 - 1;
        Some(lowest)
    }
}
