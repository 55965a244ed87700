//! The renderer: sprites onto the screen, far to near.
//!
//! `plain` draws a pixel at a time, and is the reference. The product draws 56 at a time
//! (`strip`), and clips the sprites of a cycle against one another (`knot`).

mod knot;
pub mod plain;
mod strip;
#[cfg(test)]
mod tests;

use self::strip::Placed;
use super::attribute::{Attribute, Ink};
use super::order::Sort;
use super::order::exact::Plan;
use super::order::instructions::Instructions;
use super::scene::{Item, Scene};
use super::screen::Screen;
use super::sprite::{Flips, Sprite};

impl Scene<'_> {
    /// Draws the items over what the screen holds.
    pub fn draw(&self, sort: Sort, screen: &mut Screen) {
        self.draw_with(sort, screen, Instructions::best());
    }

    pub(crate) fn draw_with(&self, sort: Sort, screen: &mut Screen, instructions: Instructions) {
        let items = self.items();
        if sort != Sort::Exact {
            let order = self.order_with(sort, instructions);
            return draw_whole(items, order.indices(), screen, instructions);
        }
        let plan = Plan::of(items, instructions);
        let mut rest = plan.order.indices();
        for &knot in &plan.knots {
            let (whole, from_knot) =
                rest.split_at(rest.iter().take_while(|&&item| !knot.has(item)).count());
            let (members, after) = from_knot.split_at(knot.0.count_ones() as usize);
            draw_whole(items, whole, screen, instructions);
            knot::draw(items, members, &plan, screen, instructions);
            rest = after;
        }
        draw_whole(items, rest, screen, instructions);
    }
}

/// Draws items unclipped, in this order.
pub fn draw_whole(
    items: &[Item<'_>],
    order: &[u8],
    screen: &mut Screen,
    instructions: Instructions,
) {
    instructions.run(
        #[inline(always)]
        || {
            for &index in order {
                let item = &items[usize::from(index)];
                let Some(placed) = Placed::of(item) else {
                    continue;
                };
                placed.strips(
                    #[inline(always)]
                    |strip| {
                        strip.draw(screen, |_, words| words);
                        if let Some(ink) = item.ink {
                            strip.cells(|cell| colour(screen, cell, ink));
                        }
                    },
                );
            }
        },
    );
}

/// Gives an ink to a cell, counted from the top left.
#[inline(always)]
fn colour(screen: &mut Screen, cell: usize, ink: Ink) {
    let attribute = &mut screen.bytes[Screen::BITMAP_BYTES + cell];
    *attribute = Attribute(*attribute).with_ink(ink).0;
}

impl Screen {
    /// Draws a sprite with its top left corner at any pixel, clipped on all four edges.
    ///
    /// The mask clears what is behind. As in the original games, ink is then ORed in
    /// where `left` is a multiple of 8 and XORed elsewhere. With `ink`, every cell that
    /// the sprite touches takes that colour and keeps its paper.
    pub fn blit(&mut self, sprite: &Sprite, left: i16, top: i16, flips: Flips, ink: Option<Ink>) {
        let item = Item {
            sprite: Some(sprite),
            flips,
            left,
            top,
            ink,
            ..Item::default()
        };
        draw_whole(&[item], &[0], self, Instructions::best());
    }
}
