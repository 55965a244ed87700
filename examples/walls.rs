//! Draws a box among crossing walls, prints the order, and writes `walls.scr`.
//!
//!     cargo run --example walls

use filmation::walls::{Wall, Walls};
use filmation::{Attribute, Colour, Cuboid, Ink, Item, Scene, Screen, Sort, Sprite};

fn main() -> anyhow::Result<()> {
    let wall = |from, to, height| Wall { from, to, height };
    let walls = Walls::new(&[
        wall([76, 120], [180, 140], 24),
        wall([140, 76], [110, 180], 16),
    ])?;

    // The floor is at z = 32, and a point is drawn at column 128 + x - y, row 8 + (x + y) / 2 - z.
    let ([x, y, z], size) = ([136, 106, 32], [16, 16, 30]);
    let sprite = Sprite::shaded_box(size);
    let mut scene = Scene::default();
    scene.push(Item {
        cuboid: Cuboid::new([x, y, z], size),
        sprite: Some(&sprite),
        left: 128 + x - (y + 16),
        top: 8 + (x + y) / 2 - (z + 30),
        ..Item::default()
    })?;

    for layer in walls.order(&scene, Sort::Pivot) {
        println!("{layer:?}");
    }
    let mut screen = Screen::default();
    screen.clear(Attribute::new(Ink::bright(Colour::Yellow), Colour::Black));
    walls.draw(&scene, Sort::Pivot, &mut screen);
    Ok(std::fs::write("walls.scr", screen.bytes)?)
}
