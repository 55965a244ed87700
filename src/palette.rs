//! Where a screen becomes RGB, for the window and for image files.

use crate::engine::screen::Screen;

/// Red, green and blue by palette index (hue, plus 8 for BRIGHT). The levels are Fuse's.
pub const RGB: [[u8; 3]; 16] = {
    let mut colours = [[0; 3]; 16];
    let mut index = 0;
    while index < 16 {
        let (hue, level) = (index as u8, if index < 8 { 0xC0 } else { 0xFF });
        colours[index] = [
            (hue >> 1 & 1) * level,
            (hue >> 2 & 1) * level,
            (hue & 1) * level,
        ];
        index += 1;
    }
    colours
};

/// A palette index as `0x00RRGGBB`.
pub const fn packed(index: u8) -> u32 {
    let [red, green, blue] = RGB[index as usize];
    u32::from_be_bytes([0, red, green, blue])
}

/// Every pixel as `0x00RRGGBB`, row by row, as it shows in this frame.
pub fn expand(screen: &Screen, frame: u32, pixels: &mut [u32; Screen::WIDTH * Screen::HEIGHT]) {
    for (index, pixel) in pixels.iter_mut().enumerate() {
        *pixel = packed(screen.shown(index % Screen::WIDTH, index / Screen::WIDTH, frame));
    }
}
