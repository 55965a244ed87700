//! Drawing a pixel at a time: the oracle for the tuned blit, and what it is timed against.

use crate::engine::scene::{Item, Scene};
use crate::engine::screen::Screen;
use crate::engine::sprite::Pixel;

/// Draws the items in this order.
pub fn draw(scene: &Scene<'_>, order: &[u8], screen: &mut Screen) {
    for &index in order {
        blit(&scene.items()[usize::from(index)], screen);
    }
}

/// Does what [`Screen::blit`] does.
pub fn blit(item: &Item<'_>, screen: &mut Screen) {
    let Item {
        sprite: Some(sprite),
        left,
        top,
        flips,
        ink,
        ..
    } = *item
    else {
        return;
    };
    for y in 0..sprite.height() {
        for x in 0..sprite.width() {
            let pixel = sprite.pixel(x, y, flips);
            let column = (i32::from(left) + i32::from(x)) as usize;
            let row = (i32::from(top) + i32::from(y)) as usize;
            if column >= Screen::WIDTH || row >= Screen::HEIGHT || pixel == Pixel::CLEAR {
                continue;
            }
            let under = screen.pixel(column, row) && !pixel.mask;
            let set = if left % 8 == 0 {
                under | pixel.ink
            } else {
                under ^ pixel.ink
            };
            screen.set_pixel(column, row, set);
            if let Some(ink) = ink {
                let attribute = screen.attribute(column / 8, row / 8).with_ink(ink);
                screen.set_attribute(column / 8, row / 8, attribute);
            }
        }
    }
}
