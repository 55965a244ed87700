//! The exact order of any sprites at any places: where two masks cover a pixel and A is
//! behind B, A does not show.

use fastrand::Rng;
use filmation::{Attribute, Cuboid, Flips, Item, Pixel, Scene, Screen, Sort, Sprite};

use crate::{corner, crowd, drawn, scene_of};

/// Ragged, and too large for any of the boxes; the last is more than a word wide.
fn sprites(rng: &mut Rng, stray_ink: bool) -> [Sprite; 5] {
    [(9, 30), (20, 20), (31, 12), (40, 33), (75, 14)].map(|(width, height)| {
        Sprite::from_fn(width, height, |_, _| {
            let mask = rng.u8(..4) > 0;
            Pixel {
                mask,
                ink: (mask || stray_ink) && rng.bool(),
            }
        })
    })
}

/// The whole crowd is moved by up to half the screen, so that the edges cut through it.
fn dressed<'a>(rng: &mut Rng, boxes: &[Cuboid], sprites: &'a [Sprite]) -> Scene<'a> {
    let (across, down) = (rng.i16(-128..128), rng.i16(-30..160));
    scene_of(boxes.iter().map(|&cuboid| Item {
        cuboid,
        sprite: sprites.get(rng.usize(..8 * sprites.len() + 1) / 8),
        flips: Flips {
            mirror: rng.bool(),
            upside_down: rng.bool(),
        },
        left: corner(cuboid).0 + across + rng.i16(-9..9),
        top: corner(cuboid).1 + down + rng.i16(-9..9),
        ink: rng.bool().then(|| Attribute(rng.u8(1..8)).ink()),
        ..Item::default()
    }))
}

/// For each pixel, or each cell, the items that cover it and what they would show there.
type Claims<T> = Vec<Vec<(usize, T)>>;

fn claims(scene: &Scene<'_>) -> (Claims<bool>, Claims<Attribute>) {
    let mut pixels = vec![Vec::new(); Screen::WIDTH * Screen::HEIGHT];
    let mut cells = vec![Vec::new(); Screen::COLUMNS * Screen::ROWS];
    for (index, item) in scene.items().iter().enumerate() {
        let Some(sprite) = item.sprite else { continue };
        for (x, y) in (0..sprite.height()).flat_map(|y| (0..sprite.width()).map(move |x| (x, y))) {
            let (column, row) = (
                (item.left + x as i16) as usize,
                (item.top + y as i16) as usize,
            );
            let pixel = sprite.pixel(x, y, item.flips);
            if !pixel.mask || column >= Screen::WIDTH || row >= Screen::HEIGHT {
                continue;
            }
            pixels[row * Screen::WIDTH + column].push((index, pixel.ink));
            let cell = &mut cells[row / 8 * Screen::COLUMNS + column / 8];
            let claim = item.ink.map(|ink| (index, Attribute(0).with_ink(ink)));
            cell.extend(claim.filter(|claim| cell.last() != Some(claim)));
        }
    }
    (pixels, cells)
}

/// What the claimants that nothing hides would show, unless some hide each other in a ring.
fn foremost<T: Copy>(
    claims: &[(usize, T)],
    hides: &dyn Fn(usize, usize) -> bool,
) -> Option<Vec<T>> {
    let is_hidden = |far| {
        claims
            .iter()
            .any(|&(near, _)| near != far && hides(near, far))
    };
    let (hidden, shown): (Vec<_>, Vec<_>) = claims.iter().partition(|(index, _)| is_hidden(*index));
    let has_ring = !hidden.is_empty() && (shown.is_empty() || foremost(&hidden, hides).is_none());
    (!has_ring).then(|| shown.into_iter().map(|(_, shown)| shown).collect())
}

/// Asserts the rule of every pixel and cell, and tells whether the pivot sort broke it.
fn judge(scene: &Scene<'_>) -> bool {
    let chased = scene.order(Sort::Chase);
    let turn = |item: usize| {
        chased
            .indices()
            .iter()
            .position(|&index| usize::from(index) == item)
    };
    let cuboid = |item: usize| &scene.items()[item].cuboid;
    let is_behind = |near, far| cuboid(far).is_behind(cuboid(near));
    let is_before = |near, far| {
        is_behind(near, far) || cuboid(far).intersects(cuboid(near)) && turn(far) < turn(near)
    };

    let (exact, pivot) = (drawn(scene, Sort::Exact), drawn(scene, Sort::Pivot));
    let (pixels, cells) = claims(scene);
    let mut pivot_is_wrong = false;
    for (index, claims) in pixels.iter().enumerate() {
        let (x, y) = (index % Screen::WIDTH, index / Screen::WIDTH);
        if claims.is_empty() {
            assert!(!exact.pixel(x, y), "stray pixel {x}, {y}");
            continue;
        }
        let allowed = foremost(claims, &is_before).or_else(|| foremost(claims, &is_behind));
        let allowed = allowed.unwrap_or_else(|| {
            // A ring leaves paper, or the ink of one that is behind nothing.
            let is_free = |far| claims.iter().all(|&(near, _)| !is_behind(near, far));
            vec![
                false,
                claims.iter().any(|&(index, ink)| ink && is_free(index)),
            ]
        });
        assert!(
            allowed.contains(&exact.pixel(x, y)),
            "pixel {x}, {y}: {claims:?}"
        );
        pivot_is_wrong |= !allowed.contains(&pivot.pixel(x, y));
    }
    for (index, claims) in cells.iter().enumerate() {
        let shown = exact.attribute(index % Screen::COLUMNS, index / Screen::COLUMNS);
        let allowed = foremost(claims, &is_before).or_else(|| foremost(claims, &is_behind));
        let allowed = allowed.unwrap_or_else(|| claims.iter().map(|&(_, ink)| ink).collect());
        assert!(
            allowed.contains(&shown) || claims.is_empty() && shown == Attribute(0),
            "cell {index}: {claims:?}"
        );
    }
    pivot_is_wrong
}

#[test]
fn nothing_shows_through_or_colours_what_it_is_behind() {
    let rng = &mut Rng::with_seed(1);
    let sprites = sprites(rng, false);
    let mut caught = 0;
    for _ in 0..400 {
        let boxes = crowd(rng, 40, 1);
        caught += usize::from(judge(&dressed(rng, &boxes, &sprites)));
    }
    assert!(caught > 50, "{caught}");
}

#[test]
fn boxes_that_intersect_keep_the_order_of_the_originals() {
    let rng = &mut Rng::with_seed(2);
    let sprites = sprites(rng, false);
    let mut caught = 0;
    for _ in 0..300 {
        let boxes = [crowd(rng, 20, 1), crowd(rng, 6, 1)].concat();
        caught += usize::from(judge(&dressed(rng, &boxes, &sprites)));
    }
    assert!(caught > 100, "{caught}");
}

#[test]
fn flat_boxes_in_one_plane_keep_the_order_of_the_originals() {
    let rng = &mut Rng::with_seed(3);
    let sprites = [true, false].map(|ink| Sprite::from_fn(8, 8, |_, _| Pixel::opaque(ink)));
    for _ in 0..50 {
        let scene = scene_of(sprites.iter().map(|sprite| Item {
            cuboid: Cuboid::new([0, rng.i16(0..8), rng.i16(0..8)], [0, 16, 16]),
            sprite: Some(sprite),
            ..Item::default()
        }));
        assert_eq!(drawn(&scene, Sort::Exact), drawn(&scene, Sort::Chase));
    }
}

#[test]
fn with_no_cycle_the_picture_is_the_pivot_sorts() {
    let rng = &mut Rng::with_seed(4);
    let sprites = sprites(rng, true);
    let mut acyclic = 0;
    for _ in 0..2000 {
        let boxes = crowd(rng, 30, 1);
        let scene = dressed(rng, &boxes, &sprites);
        if scene.cycles().is_empty() {
            acyclic += 1;
            assert_eq!(drawn(&scene, Sort::Exact), drawn(&scene, Sort::Pivot));
        }
    }
    assert!(acyclic > 500, "{acyclic}");
}

#[test]
fn sprites_that_hide_nothing_of_one_another_are_drawn_whole_even_in_a_cycle() {
    let rng = &mut Rng::with_seed(5);
    let sprites = sprites(rng, true);
    let mut under = Screen::default();
    rng.fill(&mut under.bytes);
    for _ in 0..300 {
        let boxes = [crowd(rng, 16, 1), crowd(rng, 4, 1)].concat();
        let scene = scene_of((0..).zip(boxes).map(|(place, cuboid)| Item {
            cuboid,
            sprite: Some(&sprites[rng.usize(..4)]),
            left: place % 5 * 49,
            top: place / 5 * 40,
            ..Item::default()
        }));
        let [mut exact, mut pivot] = [under.clone(), under.clone()];
        scene.draw(Sort::Exact, &mut exact);
        scene.draw(Sort::Pivot, &mut pivot);
        assert_eq!(exact, pivot);
    }
}
