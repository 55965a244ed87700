//! The renderer: sprites onto the screen, far to near.

use super::attribute::Ink;
use super::order::Sort;
use super::scene::Scene;
use super::screen::Screen;
use super::sprite::{Flips, Pixel, Sprite};

impl Scene<'_> {
    /// Draws the items over what the screen holds.
    pub fn draw(&self, sort: Sort, screen: &mut Screen) {
        for &index in self.order(sort).indices() {
            let item = &self.items()[usize::from(index)];
            if let Some(sprite) = item.sprite {
                screen.blit(sprite, item.left, item.top, item.flips, item.ink);
            }
        }
    }
}

impl Screen {
    /// Draws a sprite with its top left corner at any pixel, clipped on all four edges.
    ///
    /// The mask clears what is behind. As in the original games, ink is then ORed in
    /// where `left` is a multiple of 8 and XORed elsewhere. With `ink`, every cell that
    /// the sprite touches takes that colour and keeps its paper.
    pub fn blit(&mut self, sprite: &Sprite, left: i16, top: i16, flips: Flips, ink: Option<Ink>) {
        for y in 0..sprite.height() {
            for x in 0..sprite.width() {
                let pixel = sprite.pixel(x, y, flips);
                let column = (i32::from(left) + i32::from(x)) as usize;
                let row = (i32::from(top) + i32::from(y)) as usize;
                if column >= Self::WIDTH || row >= Self::HEIGHT || pixel == Pixel::CLEAR {
                    continue;
                }
                let under = self.pixel(column, row) && !pixel.mask;
                let set = if left % 8 == 0 {
                    under | pixel.ink
                } else {
                    under ^ pixel.ink
                };
                self.set_pixel(column, row, set);
                if let Some(ink) = ink {
                    let attribute = self.attribute(column / 8, row / 8).with_ink(ink);
                    self.set_attribute(column / 8, row / 8, attribute);
                }
            }
        }
    }
}
