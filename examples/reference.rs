//! Walks through a wood of 250,000 trees, and prints what comes into and out of range.
//!
//!     cargo run --release --example reference

use filmation::reference::{Bounds, PastLimit, Senses, Space, Sphere};

const TREES: i32 = 250_000;
const HARE: u32 = TREES as u32;
const SENSES: [(&str, i32); 3] = [("sees", 90), ("hears", 140), ("touches", 2)];

fn main() -> Result<(), PastLimit> {
    let tree = |number| Bounds::new([number % 500 * 40, number / 500 * 40, 0], [8, 8, 40]);
    let mut space = Space::new((0..TREES).map(tree))?;
    let walker = space.open();
    let mut fox = Senses::new(&mut space, &SENSES.map(|(_, range)| range))?;
    println!(
        "The fox's {} senses need {} queries.",
        SENSES.len(),
        fox.queries()
    );

    for step in 0..12 {
        space.advance(1);
        let changes = space.look(&walker, Sphere::new([5000 + 7 * step, 5000, 0], 200))?;
        println!(
            "step {step}: {} entered, {} left",
            changes.entered.len(),
            changes.left.len()
        );

        space.place(HARE, Bounds::new([1200 - 20 * step, 1020, 0], [6, 6, 6]))?;
        fox.perceive(&mut space, [1000, 1020, 4])?;
        for (sense, (verb, _)) in SENSES.iter().enumerate() {
            if fox.changes(sense).entered.contains(&HARE) {
                println!("  the fox {verb} the hare");
            }
        }
    }
    Ok(())
}
