//! Order and drawing through the public interface, against oracles that share no code with them.

mod bench;
mod blit;
mod masks;
mod rays;
#[path = "../support/mod.rs"]
mod support;

use fastrand::Rng;
use filmation::{Cuboid, Item, Scene, Screen, Sort};

fn scene_of<'a>(items: impl IntoIterator<Item = Item<'a>>) -> Scene<'a> {
    let mut scene = Scene::default();
    items.into_iter().for_each(|item| scene.push(item).unwrap());
    scene
}

fn drawn(scene: &Scene<'_>, sort: Sort) -> Screen {
    let mut screen = Screen::default();
    scene.draw(sort, &mut screen);
    screen
}

/// Up to `most` boxes that do not intersect, on multiples of `grid`, and thin enough and
/// crowded enough to make cycles often.
fn crowd(rng: &mut Rng, most: usize, grid: u8) -> Vec<Cuboid> {
    let count = rng.usize(3..=most);
    let room = 12 + count as u8 / 2;
    let mut boxes: Vec<Cuboid> = Vec::new();
    for _ in 0..count * 16 {
        let low = [room; 3].map(|extent| i16::from(rng.u8(..extent) / grid * grid));
        let mut size = [(); 3].map(|()| rng.u8(2..=8));
        size[rng.usize(..3)] = rng.u8(16..=32);
        let new = Cuboid::new(low, size.map(|length| length / grid * grid));
        if boxes.len() < count && !boxes.iter().any(|old| old.intersects(&new)) {
            boxes.push(new);
        }
    }
    boxes
}

/// The top left corner of the rectangle round a box's hexagon.
fn corner(Cuboid { low, high }: Cuboid) -> (i16, i16) {
    (128 + low[0] - high[1], 40 + (low[0] + low[1]) / 2 - high[2])
}
