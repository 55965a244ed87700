//! Drawing a word at a time.
//!
//! A strip of a sprite falls within a *window*: eight bytes of each screen row, read as
//! one big-endian word. The window always lies on the screen, so at the left and right
//! edges it is the shift that clips.
//!
//! ```text
//! screen row   |....|....|....|....|....|....|....|....|....|....|
//! window            [                                       ]
//! strip             -->[                                 ]     shifted by 0 to 7
//! ```

use core::ops::{BitOr, BitXor, Range};

use crate::engine::scene::Item;
use crate::engine::screen::Screen;
use crate::engine::sprite::{Flips, STRIP_WIDTH, Sprite, Words};

const WIDTH: i32 = Screen::WIDTH as i32;
const HEIGHT: i32 = Screen::HEIGHT as i32;
const STRIP: i32 = STRIP_WIDTH as i32;
const LAST_WINDOW: i32 = Screen::COLUMNS as i32 - 8;

/// The *line* of each screen row: its place among the rows as they lie in memory. From
/// the top down, then from the bottom up for sprites that are upside down.
static LINES: [[u8; Screen::HEIGHT]; 2] = {
    let mut lines = [[0; Screen::HEIGHT]; 2];
    let mut row = 0;
    while row < Screen::HEIGHT {
        let line = (Screen::row_offset(row) / Screen::COLUMNS) as u8;
        (lines[0][row], lines[1][Screen::HEIGHT - 1 - row]) = (line, line);
        row += 1;
    }
    lines
};

/// Some of the screen's pixels.
#[derive(Clone)]
struct Area {
    columns: Range<i32>,
    rows: Range<i32>,
}

/// A sprite at a place.
#[derive(Clone, Copy)]
pub struct Placed<'a> {
    sprite: &'a Sprite,
    flips: Flips,
    left: i32,
    top: i32,
}

/// The part of one strip that is on the screen.
pub struct Strip<'a> {
    words: &'a [Words],
    /// Where each of `words` goes.
    lines: &'a [u8],
    area: Area,
    /// The window's first byte in a row.
    window: usize,
    /// Pixels from the window's left edge to the strip's: -55 to 63.
    shift: i32,
    /// Whether ink is ORed in, and not XORed.
    aligned: bool,
}

impl<'a> Placed<'a> {
    #[inline(always)]
    pub fn of(item: &Item<'a>) -> Option<Self> {
        Some(Self {
            sprite: item.sprite?,
            flips: item.flips,
            left: item.left.into(),
            top: item.top.into(),
        })
    }

    /// Shows `each` the strips that are on the screen.
    #[inline(always)]
    pub fn strips(self, each: impl FnMut(Strip<'a>)) {
        let screen = Area {
            columns: 0..WIDTH,
            rows: 0..HEIGHT,
        };
        self.strips_in(&screen, None, each);
    }

    /// Shows `each` the strips that overlap another's rectangle, in its window and rows.
    #[inline(always)]
    pub fn strips_over(self, other: &Strip<'_>, each: impl FnMut(Strip<'a>)) {
        self.strips_in(&other.area, Some(other.window), each);
    }

    #[inline(always)]
    fn strips_in(self, area: &Area, window: Option<usize>, mut each: impl FnMut(Strip<'a>)) {
        let bottom = self.top + i32::from(self.sprite.height());
        let right = area
            .columns
            .end
            .min(self.left + i32::from(self.sprite.width()));
        let rows = self.top.max(area.rows.start)..bottom.min(area.rows.end);
        if rows.is_empty() || right <= area.columns.start {
            return;
        }
        let (first_word, first_line) = if self.flips.upside_down {
            (bottom - rows.end, HEIGHT - rows.end)
        } else {
            (rows.start - self.top, rows.start)
        };
        let lines =
            &LINES[usize::from(self.flips.upside_down)][first_line as usize..][..rows.len()];
        let (mut index, mut left) = (0, self.left);
        while left < right {
            if left + STRIP > area.columns.start {
                let window = window.unwrap_or((left >> 3).clamp(0, LAST_WINDOW) as usize);
                let words = self.sprite.strip(index, self.flips.mirror);
                each(Strip {
                    words: &words[first_word as usize..][..lines.len()],
                    lines,
                    area: Area {
                        columns: left.max(0)..right.min(left + STRIP),
                        rows: rows.clone(),
                    },
                    window,
                    shift: left - 8 * window as i32,
                    aligned: left % 8 == 0,
                });
            }
            (index, left) = (index + 1, left + STRIP);
        }
    }
}

impl Strip<'_> {
    /// Shows `each` every row's line, and its words as they fall in the window. The choice
    /// of shift is made outside the loop, which the compiler would not do by itself.
    #[inline(always)]
    pub fn rows(&self, mut each: impl FnMut(u8, Words)) {
        let by = self.shift.unsigned_abs() % 64;
        let rows = self.lines.iter().zip(self.words);
        if self.shift < 0 {
            for (&line, words) in rows {
                each(
                    line,
                    Words {
                        mask: words.mask << by,
                        ink: words.ink << by,
                    },
                );
            }
        } else {
            for (&line, words) in rows {
                each(
                    line,
                    Words {
                        mask: words.mask >> by,
                        ink: words.ink >> by,
                    },
                );
            }
        }
    }

    /// Draws what `clip` leaves of each row.
    #[inline(always)]
    pub fn draw(&self, screen: &mut Screen, clip: impl FnMut(u8, Words) -> Words) {
        if self.aligned {
            self.merge(screen, clip, u64::bitor);
        } else {
            self.merge(screen, clip, u64::bitxor);
        }
    }

    #[inline(always)]
    fn merge(
        &self,
        screen: &mut Screen,
        mut clip: impl FnMut(u8, Words) -> Words,
        add_ink: impl Fn(u64, u64) -> u64,
    ) {
        let (lines, _) = screen.bytes.as_chunks_mut::<{ Screen::COLUMNS }>();
        // Known to be in range, it needs no check in the loop.
        let window = self.window.min(LAST_WINDOW as usize);
        self.rows(
            #[inline(always)]
            |line, words| {
                let Words { mask, ink } = clip(line, words);
                if let Some(bytes) = lines[usize::from(line)][window..].first_chunk_mut() {
                    *bytes = add_ink(u64::from_be_bytes(*bytes) & !mask, ink).to_be_bytes();
                }
            },
        );
    }

    /// Shows `each` the cells that its mask or ink touches, counted from the top left.
    #[inline(always)]
    pub fn cells(&self, mut each: impl FnMut(usize)) {
        let mut touched = [0; Screen::ROWS];
        self.rows(|line, words| {
            touched[usize::from(line >> 6 << 3 | line & 7)] |= words.mask | words.ink
        });
        let rows = self.area.rows.start as usize / 8..(self.area.rows.end as usize).div_ceil(8);
        for (row, word) in rows.clone().zip(&touched[rows]) {
            for (column, byte) in word.to_be_bytes().into_iter().enumerate() {
                if byte != 0 {
                    each(row * Screen::COLUMNS + self.window + column);
                }
            }
        }
    }
}
