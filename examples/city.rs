//! Flies over a city of a million buildings, and writes the last frame to `city.scr`.
//!
//!     cargo run --release --example city

use filmation::Screen;
use filmation::city::{City, METRE, View};

fn main() -> anyhow::Result<()> {
    let city = City::new(1984, 1_000_000)?;
    let (mut view, mut screen) = (View::new(), Screen::default());
    for tick in (0..=1000).step_by(100) {
        let camera = city.camera(tick);
        view.look(&city, camera);
        view.draw(tick, &mut screen);
        let (metres, counts) = (camera.height / METRE, view.counts());
        println!("tick {tick:4}, {metres} m up: {counts:?}");
    }
    Ok(std::fs::write("city.scr", screen.bytes)?)
}
