//! The built-in scenes, of shaded boxes. They grow from fixed seeds, so every run and
//! every machine has the same ones.

use std::collections::HashMap;

use fastrand::Rng;

use crate::engine::geometry::{self, CENTRE, Cuboid, FLOOR};
use crate::engine::scene::{Item, Scene};
use crate::engine::sprite::Sprite;

/// Too many for a processor to learn all their branches by heart.
const SCENES: usize = 128;
const FAR_CORNER: [u8; 3] = [CENTRE - 64, CENTRE - 64, FLOOR];

/// A box's lowest corner, counted from a room's far corner, and its size.
type Block = ([i16; 3], [u8; 3]);

fn cuboid((at, size): Block) -> Cuboid {
    Cuboid::new(
        [0, 1, 2].map(|axis| at[axis] + i16::from(FAR_CORNER[axis])),
        size,
    )
}

/// Some scenes' boxes, and the sprites for them.
pub struct Layouts {
    layouts: Vec<Vec<Block>>,
    sprites: HashMap<[u8; 3], Sprite>,
}

impl Layouts {
    fn new(layouts: Vec<Vec<Block>>) -> Self {
        let mut sprites = HashMap::new();
        for &(_, size) in layouts.iter().flatten() {
            sprites
                .entry(size)
                .or_insert_with(|| Sprite::shaded_box(size));
        }
        Self { layouts, sprites }
    }

    /// Rooms as full as Knight Lore's, with 29 boxes on average: pieces of two far walls,
    /// then blocks and smaller things piled on a grid, in no order.
    pub fn rooms() -> Self {
        let rng = &mut Rng::with_seed(1984);
        let room = |_| {
            let mut blocks: Vec<Block> = Vec::new();
            for along in [0, 24, 80, 104] {
                let height = 8 * rng.u8(2..=5);
                blocks.push(([along, -4, 0], [24, 4, height]));
                blocks.push(([-4, along, 0], [4, 24, height]));
            }
            let mut piles = [[0; 6]; 6];
            for _ in 0..rng.u8(7..=35) {
                let [x, y] = [(); 2].map(|()| rng.u8(..6));
                let size = match rng.u8(..6) {
                    0 => [10, 10, 24],
                    1 => [12, 12, 12],
                    _ => [16, 16, 12],
                };
                let pile = &mut piles[usize::from(x)][usize::from(y)];
                blocks.push((
                    [16 + 16 * i16::from(x), 16 + 16 * i16::from(y), *pile],
                    size,
                ));
                *pile += i16::from(size[2]);
            }
            rng.shuffle(&mut blocks);
            blocks
        };
        Self::new((0..SCENES).map(room).collect())
    }

    /// Crowds of 4 to 40 beams that do not intersect, each with at least one cycle.
    pub fn cycles() -> Self {
        let rng = &mut Rng::with_seed(1985);
        let crowd = |index: usize| loop {
            let count = 4 + index % 37;
            let extent = 8 + count as u8;
            let mut blocks: Vec<Block> = Vec::new();
            while blocks.len() < count {
                let at = [extent, extent, extent / 2].map(|most| 2 * i16::from(rng.u8(..most)));
                let mut size = [(); 3].map(|()| 4 * rng.u8(1..=3));
                size[usize::from(rng.u8(..3))] = 4 * rng.u8(4..=8);
                if !blocks
                    .iter()
                    .any(|&old| cuboid(old).intersects(&cuboid((at, size))))
                {
                    blocks.push((at, size));
                }
            }
            if !bare(blocks.iter().copied().map(cuboid)).cycles().is_empty() {
                break blocks;
            }
        };
        Self::new((0..SCENES).map(crowd).collect())
    }

    pub fn scenes(&self) -> Vec<Scene<'_>> {
        let item = |&(at, size): &Block| {
            let (cuboid, sprite) = (cuboid((at, size)), &self.sprites[&size]);
            let corner = [cuboid.high[0], cuboid.high[1], cuboid.low[2]];
            let foot = geometry::project_bits(corner.map(|units| i32::from(units) << 8));
            let seat = geometry::seat_sprite(foot, size, sprite.width(), sprite.height());
            Item {
                cuboid,
                sprite: Some(sprite),
                left: seat.column,
                top: seat.row,
                ..Item::default()
            }
        };
        self.layouts
            .iter()
            .map(|blocks| scene(blocks.iter().map(item)))
            .collect()
    }
}

fn scene<'a>(items: impl Iterator<Item = Item<'a>>) -> Scene<'a> {
    let mut scene = Scene::default();
    for item in items {
        scene
            .push(item)
            .expect("a built-in scene has at most 64 boxes");
    }
    scene
}

/// A scene with no sprites.
pub fn bare(boxes: impl Iterator<Item = Cuboid>) -> Scene<'static> {
    scene(boxes.map(|cuboid| Item {
        cuboid,
        ..Item::default()
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rooms_hold_29_boxes_on_average_and_none_intersect() {
        let rooms = Layouts::rooms().layouts;
        let boxes: usize = rooms.iter().map(Vec::len).sum();
        assert_eq!((boxes + SCENES / 2) / SCENES, 29);
        for room in rooms {
            for (index, &a) in room.iter().enumerate() {
                assert!(
                    room[..index]
                        .iter()
                        .all(|&b| !cuboid(a).intersects(&cuboid(b)))
                );
            }
        }
    }
}
