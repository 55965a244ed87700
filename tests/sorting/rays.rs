//! The exact order of shaded boxes: the nearest box along each view ray wins.

use std::collections::HashMap;

use fastrand::Rng;
use filmation::{Cuboid, Flips, Item, Pixel, Screen, Sort, Sprite};
use serde_json::Value;

use crate::{corner, crowd, drawn, scene_of, support};

fn size(cuboid: &Cuboid) -> [u8; 3] {
    [0, 1, 2].map(|axis| (cuboid.high[axis] - cuboid.low[axis]) as u8)
}

/// Shows `each` a box's index and a pixel, so that the last box shown for a pixel is the
/// nearest on the ray through its middle.
fn cast(boxes: &[Cuboid], mut each: impl FnMut(usize, i16, i16)) {
    let mut nearest = vec![i16::MIN; Screen::WIDTH * Screen::HEIGHT];
    for (index, cuboid) in boxes.iter().enumerate() {
        // In quarters of a unit, the ray is (x, y, 0) + t * (1, 1, 1).
        let [x0, y0, z0] = cuboid.low.map(|units| 4 * units);
        let [x1, y1, z1] = cuboid.high.map(|units| 4 * units);
        let ((left, top), [width, depth, height]) = (corner(*cuboid), size(cuboid).map(i16::from));
        for row in top.max(0)..(top + (width + depth) / 2 + height).min(192) {
            for column in left.max(0)..(left + width + depth).min(256) {
                let (half_sum, half_difference) = (4 * (row - 40) + 2, 2 * (column - 128) + 1);
                let (x, y) = (half_sum + half_difference, half_sum - half_difference);
                let enters = (x0 - x).max(y0 - y).max(z0);
                let leaves = (x1 - x).min(y1 - y).min(z1);
                let nearest = &mut nearest[row as usize * Screen::WIDTH + column as usize];
                if enters < leaves && leaves > *nearest {
                    *nearest = leaves;
                    each(index, column, row);
                }
            }
        }
    }
}

fn item(cuboid: Cuboid, sprite: &Sprite) -> Item<'_> {
    let (left, top) = corner(cuboid);
    Item {
        cuboid,
        sprite: Some(sprite),
        left,
        top,
        ..Item::default()
    }
}

#[derive(Default)]
struct Trial {
    shaded: HashMap<[u8; 3], Sprite>,
    cyclic: usize,
    wrong_by_pivot: usize,
}

impl Trial {
    fn judge(&mut self, boxes: &[Cuboid]) {
        for size in boxes.iter().map(size) {
            self.shaded
                .entry(size)
                .or_insert_with(|| Sprite::shaded_box(size));
        }
        let scene = scene_of(
            boxes
                .iter()
                .map(|cuboid| item(*cuboid, &self.shaded[&size(cuboid)])),
        );
        let mut expected = Screen::default();
        cast(boxes, |index, column, row| {
            let item = &scene.items()[index];
            let (x, y) = ((column - item.left) as u16, (row - item.top) as u16);
            let pixel = item.sprite.unwrap().pixel(x, y, Flips::default());
            expected.set_pixel(column as usize, row as usize, pixel.ink);
        });
        assert_eq!(drawn(&scene, Sort::Exact), expected, "{boxes:?}");
        let is_cyclic = !scene.cycles().is_empty();
        let is_wrong = drawn(&scene, Sort::Pivot) != expected;
        assert!(is_cyclic || !is_wrong, "{boxes:?}");
        self.cyclic += usize::from(is_cyclic);
        self.wrong_by_pivot += usize::from(is_wrong);
    }
}

/// Two shaded boxes often agree on a pixel, so this draws each bit of the boxes' numbers.
fn assert_the_very_box_shows(boxes: &[Cuboid]) {
    let shaded: Vec<Sprite> = boxes
        .iter()
        .map(|cuboid| Sprite::shaded_box(size(cuboid)))
        .collect();
    let filled = |shape: &Sprite, ink| {
        Sprite::from_fn(shape.width(), shape.height(), |x, y| {
            let mask = shape.pixel(x, y, Flips::default()).mask;
            Pixel {
                mask,
                ink: mask && ink,
            }
        })
    };
    let sprites: Vec<_> = shaded
        .iter()
        .map(|shape| [false, true].map(|ink| filled(shape, ink)))
        .collect();
    for bit in 0..=boxes.len().ilog2() {
        let digit = |index: usize| (index + 1) >> bit & 1;
        let scene = scene_of(
            (0..boxes.len()).map(|index| item(boxes[index], &sprites[index][digit(index)])),
        );
        let mut expected = Screen::default();
        cast(boxes, |index, x, y| {
            expected.set_pixel(x as usize, y as usize, digit(index) == 1)
        });
        assert_eq!(drawn(&scene, Sort::Exact), expected, "{boxes:?}");
    }
}

#[test]
#[cfg_attr(not(has_shared), ignore = "FILMATION_SHARED is not set")]
fn no_pixel_is_wrong_in_the_published_scenes() {
    let mut trial = Trial::default();
    let text = std::fs::read_to_string(support::shared("sort/pivot.jsonl")).unwrap();
    for line in text.lines() {
        let mut scene: Value = serde_json::from_str(line).unwrap();
        let boxes: Vec<[u8; 6]> = serde_json::from_value(scene["boxes"].take()).unwrap();
        let cuboid = |[x, y, z, w, d, h]: [u8; 6]| Cuboid::new([x, y, z].map(i16::from), [w, d, h]);
        let boxes: Vec<Cuboid> = boxes.into_iter().map(cuboid).collect();
        trial.judge(&boxes);
        assert_the_very_box_shows(&boxes);
    }
    println!(
        "{} cyclic, {} wrong by pivot",
        trial.cyclic, trial.wrong_by_pivot
    );
    assert_eq!(trial.cyclic, 70);
    assert!(trial.wrong_by_pivot > 35, "{}", trial.wrong_by_pivot);
}

#[test]
fn no_pixel_is_wrong_in_ten_thousand_scenes_though_the_pivot_sort_is_caught() {
    let mut trial = Trial::default();
    for seed in 0..10_000 {
        let most = if seed % 8 == 0 { 64 } else { 24 };
        let boxes = crowd(&mut Rng::with_seed(seed), most, 2);
        trial.judge(&boxes);
        if seed % 100 == 0 {
            assert_the_very_box_shows(&boxes);
        }
    }
    println!(
        "{} cyclic, {} wrong by pivot",
        trial.cyclic, trial.wrong_by_pivot
    );
    assert!(trial.wrong_by_pivot > 1000, "{}", trial.wrong_by_pivot);
}
