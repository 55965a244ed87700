//! Drawing items that have no true order.
//!
//! Each is drawn less the masks of the others that are in front of it, so it does not
//! matter which goes first. Cells are coloured by the same rule.
//!
//! Sprites that reach outside their hexagons can all cover one pixel right round a ring.
//! If the ring is of "is behind" alone, none may show and the pixel is paper. If it passes
//! through a pair that only the originals' order settles, that order gives way.

use core::mem::take;

use arrayvec::ArrayVec;
use bitvec::BitArr;

use super::colour;
use super::strip::Placed;
use crate::engine::order::exact::Plan;
use crate::engine::order::instructions::Instructions;
use crate::engine::order::relation::Relation;
use crate::engine::order::set::Set;
use crate::engine::scene::{Item, MAX_ITEMS};
use crate::engine::screen::Screen;
use crate::engine::sprite::Words;

type Cells = BitArr!(for Screen::COLUMNS * Screen::ROWS);

/// Draws one of a plan's knots, whose items are given in order.
pub fn draw(
    items: &[Item<'_>],
    members: &[u8],
    plan: &Plan,
    screen: &mut Screen,
    instructions: Instructions,
) {
    let knot = members
        .iter()
        .fold(Set::EMPTY, |knot, &member| knot | Set::only(member));
    let has_ties = members
        .iter()
        .any(|&member| plan.behind[member] & knot != plan.before[member] & knot);
    // What the last rule leaves to nobody keeps what the one before gave it.
    let rules = &[&plan.behind, &plan.before][usize::from(!has_ties)..];
    instructions.run(
        #[inline(always)]
        || {
            erase_rings(items, members, &plan.behind, screen);
            for (index, rule) in rules.iter().enumerate() {
                let is_last = index + 1 == rules.len();
                draw_clipped(
                    items,
                    members,
                    |member| rule.after(member, knot),
                    is_last,
                    screen,
                );
            }
        },
    );
    let inked = knot.those(|member| items[usize::from(member)].ink.is_some());
    if !inked.is_empty() {
        colour_cells(items, members, inked, rules, screen);
    }
}

/// Clears the pixels that nobody may draw, lest what lies behind the knot show through.
/// Every ring has an item that is drawn after one in front of it, so those masks suffice.
#[inline(always)]
fn erase_rings(items: &[Item<'_>], members: &[u8], behind: &Relation, screen: &mut Screen) {
    let mut overtaken = Set::EMPTY;
    for &member in members {
        if overtaken.has(member)
            && let Some(placed) = Placed::of(&items[usize::from(member)])
        {
            placed.strips(
                #[inline(always)]
                |strip| strip.draw(screen, |_, words| Words { ink: 0, ..words }),
            );
        }
        overtaken |= behind[member];
    }
}

/// Ink outside a mask may be XORed, so it is drawn only once: `with_stray_ink`.
#[inline(always)]
fn draw_clipped(
    items: &[Item<'_>],
    members: &[u8],
    in_front_of: impl Fn(u8) -> Set,
    with_stray_ink: bool,
    screen: &mut Screen,
) {
    let placed = |member: u8| Placed::of(&items[usize::from(member)]);
    let stray = if with_stray_ink { u64::MAX } else { 0 };
    // By line. Drawing a row leaves it empty again.
    let mut hidden = [0u64; 1 << u8::BITS];
    for &member in members {
        let Some(sprite) = placed(member) else {
            continue;
        };
        let fronts = in_front_of(member);
        sprite.strips(
            #[inline(always)]
            |strip| {
                for front in fronts.into_iter().filter_map(placed) {
                    front.strips_over(
                        &strip,
                        #[inline(always)]
                        |over| over.rows(|line, words| hidden[usize::from(line)] |= words.mask),
                    );
                }
                strip.draw(screen, |line, Words { mask, ink }| {
                    let shown = !take(&mut hidden[usize::from(line)]);
                    Words {
                        mask: mask & shown,
                        ink: ink & (mask | stray) & shown,
                    }
                });
            },
        );
    }
}

/// An item loses a cell to any inked item in front of it that touches the cell. Where that
/// leaves nobody, the last drawn has it.
fn colour_cells(
    items: &[Item<'_>],
    members: &[u8],
    inked: Set,
    rules: &[&Relation],
    screen: &mut Screen,
) {
    let mut touches = ArrayVec::<_, MAX_ITEMS>::new();
    for &member in members {
        let item = &items[usize::from(member)];
        if let (Some(placed), Some(ink)) = (Placed::of(item), item.ink) {
            let mut cells = Cells::ZERO;
            placed.strips(|strip| {
                strip.cells(|cell| {
                    cells.set(cell, true);
                    colour(screen, cell, ink);
                });
            });
            touches.push((member, ink, cells));
        }
    }
    for rule in rules {
        for &(member, ink, mut cells) in &touches {
            let fronts = rule.after(member, inked);
            for (_, _, taken) in touches.iter().filter(|(front, ..)| fronts.has(*front)) {
                cells &= !*taken;
            }
            cells.iter_ones().for_each(|cell| colour(screen, cell, ink));
        }
    }
}
