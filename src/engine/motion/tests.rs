//! Seeded properties of motion, checked on plain numbers that share no code with it.

use super::*;

const ROOM: Bounds = Bounds {
    low: [96, 96, 32],
    high: [160, 160, 96],
};
const CRATE: Traits = Traits::all();

fn space(hero: Option<usize>) -> Space<'static, ()> {
    Space {
        bounds: ROOM,
        hero: hero.map(|slot| (slot, ROOM)),
        obstacles: &(),
    }
}

fn spans(body: &Body) -> [(u32, u32); 3] {
    [0, 1, 2].map(|axis| {
        let start = u32::from(body.at[axis].bits());
        (start, start + 256 * u32::from(body.size[axis]))
    })
}

fn collide(a: &Body, b: &Body) -> bool {
    spans(a)
        .iter()
        .zip(spans(b))
        .all(|(a, b)| a.0.max(b.0) < a.1.min(b.1))
}

/// Ticks with each body's step given by `wish`.
fn run(
    bodies: &mut [Body],
    hero: Option<usize>,
    ticks: u32,
    mut wish: impl FnMut(usize) -> [i16; 3],
) {
    space(hero).settle(bodies);
    for _ in 0..ticks {
        for (slot, body) in bodies.iter_mut().enumerate() {
            body.step = wish(slot).map(Speed::from_bits);
        }
        advance(bodies, &space(hero));
    }
}

#[test]
fn nothing_ever_intersects_or_leaves_the_room() {
    for seed in 0..60 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut bodies: Vec<Body> = Vec::new();
        for _ in 0..random.usize(10..300) {
            let size = [0; 3].map(|_| random.u8(2..20));
            let at = [0, 1, 2].map(|axis| random.u8(ROOM.low[axis]..=ROOM.high[axis] - size[axis]));
            let traits =
                [Traits::SOLID, Traits::SOLID | Traits::FALLS, CRATE, CRATE][random.usize(..4)];
            let body = Body::new(at, size, traits);
            if bodies.len() < 64 && !bodies.iter().any(|other| collide(&body, other)) {
                bodies.push(body);
            }
        }
        let mut wishes = vec![[0; 3]; bodies.len()];
        for tick in 0..150 {
            for (wish, body) in wishes.iter_mut().zip(&bodies) {
                if random.u8(..12) == 0 {
                    *wish = [0; 3].map(|_| {
                        if random.bool() {
                            random.i16(-2048..=2048)
                        } else {
                            0
                        }
                    });
                    wish[2] *= i16::from(!body.is(Traits::FALLS));
                }
            }
            run(&mut bodies, Some(0), 1, |slot| wishes[slot]);
            for (slot, body) in bodies.iter().enumerate() {
                for (axis, (start, end)) in spans(body).into_iter().enumerate() {
                    let inside = start >= 256 * u32::from(ROOM.low[axis])
                        && end <= 256 * u32::from(ROOM.high[axis]);
                    assert!(inside, "seed {seed}, tick {tick}: {slot} left the room");
                }
                let hit = bodies[..slot].iter().position(|other| collide(body, other));
                assert_eq!(hit, None, "seed {seed}, tick {tick}: body {slot}");
            }
        }
    }
}

/// Runs bodies in a seeded order, and returns how far each went along x, in 256ths.
fn travel_in_any_order(seed: u64, start: &[Body], ticks: u32, speeds: &[i16]) -> Vec<i32> {
    let mut order: Vec<usize> = (0..start.len()).collect();
    fastrand::Rng::with_seed(seed).shuffle(&mut order);
    let mut bodies: Vec<Body> = order.iter().map(|&index| start[index]).collect();
    run(&mut bodies, None, ticks, |slot| {
        [speeds.get(order[slot]).copied().unwrap_or(0), 0, 0]
    });
    let slot_of = |index| order.iter().position(|&other| other == index).unwrap();
    (0..start.len())
        .map(|index| bodies[slot_of(index)].low(Axis::X) - start[index].low(Axis::X))
        .collect()
}

#[test]
fn a_pushed_row_of_stacks_moves_as_one_in_any_order() {
    let mut start = vec![Body::new([96, 100, 32], [6, 6, 23], Traits::SOLID)];
    for (x, z) in [102, 110, 118, 126]
        .into_iter()
        .flat_map(|x| [32, 40, 48, 56].map(|z| (x, z)))
    {
        start.push(Body::new([x, 100, z], [8, 8, 8], CRATE));
    }
    for seed in 0..200 {
        assert_eq!(
            travel_in_any_order(seed, &start, 10, &[320]),
            [3200; 17],
            "seed {seed}"
        );
        assert_eq!(
            travel_in_any_order(seed, &start, 40, &[320]),
            [26 * 256; 17],
            "seed {seed}"
        );
    }
}

#[test]
fn a_line_of_walkers_and_their_loads_keeps_its_spacing_in_any_order() {
    let walkers =
        [96, 104, 112, 120, 128].map(|x| Body::new([x, 100, 32], [8, 8, 8], Traits::SOLID));
    let loads = [96, 104, 112, 120, 128].map(|x| Body::new([x, 100, 40], [8, 8, 8], CRATE));
    for seed in 0..200 {
        let travel = travel_in_any_order(seed, &[walkers, loads].concat(), 20, &[100; 5]);
        assert_eq!(travel, [2000; 10], "seed {seed}");
    }
}

#[test]
fn everything_on_a_platform_travels_with_it_once_in_any_order() {
    let start = [
        Body::new([96, 100, 32], [30, 10, 4], Traits::SOLID),
        Body::new([96, 100, 36], [8, 8, 8], CRATE),
        Body::new([104, 100, 36], [8, 8, 8], CRATE),
        Body::new([112, 100, 36], [8, 8, 12], CRATE),
        Body::new([100, 100, 44], [12, 8, 2], CRATE),
        Body::new([102, 100, 46], [10, 8, 8], Traits::SOLID | Traits::FALLS),
    ];
    for seed in 0..200 {
        assert_eq!(
            travel_in_any_order(seed, &start, 20, &[77]),
            [1540; 6],
            "seed {seed}"
        );
    }
}

#[test]
fn a_ring_of_blockers_ends_with_nothing_moved() {
    let places = [
        [100, 100, 32],
        [110, 100, 32],
        [110, 110, 32],
        [100, 110, 32],
    ];
    let start = places.map(|at| Body::new(at, [10, 10, 10], Traits::SOLID));
    let mut bodies = start;
    let round = [[256, 0, 0], [0, 256, 0], [-256, 0, 0], [0, -256, 0]];
    run(&mut bodies, None, 5, |slot| round[slot]);
    assert_eq!(bodies.map(|body| body.at), start.map(|body| body.at));
}

#[test]
fn a_jammed_wall_of_staggered_crates_does_not_take_exponential_time() {
    let mut bodies = vec![Body::new([96, 100, 32], [2, 8, 4], Traits::SOLID)];
    for column in 0..31 {
        let y = 100 + column % 2 * 2;
        bodies.extend([y, y + 4].map(|y| Body::new([98 + 2 * column, y, 32], [2, 4, 4], CRATE)));
    }
    let start = bodies.clone();
    run(&mut bodies, Some(0), 3, |slot| {
        [if slot == 0 { 300 } else { 0 }, 0, 0]
    });
    assert!(
        bodies
            .iter()
            .zip(&start)
            .all(|(body, start)| body.at == start.at)
    );
}
