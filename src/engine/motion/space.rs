//! What bodies move among, and the questions that motion asks of it.

use super::body::{Body, Bounds, Support, Traits};
use crate::engine::fixed::Speed;
use crate::engine::geometry::Axis;

/// Solid things that are not boxes. `()` is none.
pub trait Obstacles {
    /// As much of a move along one axis as the body can make: between zero and `step`.
    fn limit(&self, _body: &Body, _axis: Axis, step: Speed) -> Speed {
        step
    }

    /// The move that a body should try in place of its `step`, to slide along something.
    fn deflect(&self, body: &Body) -> [Speed; 3] {
        body.step
    }

    /// Whether a body put down here would be inside something.
    fn intersect(&self, _body: &Body) -> bool {
        false
    }
}

impl Obstacles for () {}

/// The room round a slice of up to 64 bodies.
pub struct Space<'a, O> {
    pub bounds: Bounds,
    /// The hero's slot, and his own bounds, which differ in a doorway. He moves first.
    pub hero: Option<(usize, Bounds)>,
    pub obstacles: &'a O,
}

/// How much of a move is free.
pub struct Clearance {
    /// In 256ths, with the move's sign.
    pub distance: i32,
    /// The body that cuts the move short, if an edge or an obstacle does not do so first.
    pub blocker: Option<usize>,
}

impl<O: Obstacles> Space<'_, O> {
    pub fn is_hero(&self, slot: usize) -> bool {
        self.hero.is_some_and(|(hero, _)| hero == slot)
    }

    /// As much of a move as the edges and the obstacles allow.
    fn limit(&self, body: &Body, slot: usize, axis: Axis, distance: i32) -> i32 {
        let bounds = match &self.hero {
            Some((hero, bounds)) if *hero == slot => bounds,
            _ => &self.bounds,
        };
        let room = bounds.gap(body, axis, distance > 0).max(0);
        let step = Speed::from_bits(distance.clamp(-room, room) as i16);
        self.obstacles.limit(body, axis, step).bits().into()
    }

    /// How far a body can go along an axis, up to `distance`. Of two blockers equally
    /// near, one that cannot be pushed counts first, and then the lower slot.
    pub fn clearance(&self, bodies: &[Body], slot: usize, axis: Axis, distance: i32) -> Clearance {
        let body = &bodies[slot];
        let mut free = self.limit(body, slot, axis, distance).abs();
        let mut blocker: Option<usize> = None;
        if body.is(Traits::SOLID) && free > 0 {
            for (index, other) in bodies.iter().enumerate() {
                let gap = if distance > 0 {
                    other.low(axis) - body.high(axis)
                } else {
                    body.low(axis) - other.high(axis)
                };
                if !(0..=free).contains(&gap)
                    || !other.is(Traits::SOLID)
                    || !body.in_line_with(other, axis)
                {
                    continue;
                }
                let gives_way = |slot: usize| bodies[slot].is(Traits::PUSHABLE);
                if gap < free || (blocker.is_some_and(gives_way) && !gives_way(index)) {
                    (free, blocker) = (gap, Some(index));
                }
            }
        }
        Clearance {
            distance: free * distance.signum(),
            blocker,
        }
    }

    /// Whether a box put here would meet no obstacle and no solid body but `except`.
    pub fn is_free(&self, bodies: &[Body], probe: &Body, except: Option<usize>) -> bool {
        let meets = |(slot, other): (usize, &Body)| {
            Some(slot) != except && other.is(Traits::SOLID) && probe.intersects(other)
        };
        !bodies.iter().enumerate().any(meets) && !self.obstacles.intersect(probe)
    }

    /// Whether no obstacle parts the middles of two bodies, at the top of the lower one. The
    /// way may go along x first or along y first.
    pub fn can_reach(&self, from: &Body, to: &Body) -> bool {
        let mut hand = Body {
            size: [1; 3],
            ..*from
        };
        let middle = |body: &Body, axis| (body.low(axis) + body.high(axis)) >> 1;
        for axis in [Axis::X, Axis::Y] {
            hand.displace(axis, middle(from, axis) - middle(&hand, axis));
        }
        let top = from.high(Axis::Z).min(to.high(Axis::Z));
        hand.displace(Axis::Z, top - hand.high(Axis::Z));
        [[Axis::X, Axis::Y], [Axis::Y, Axis::X]].iter().any(|way| {
            let mut hand = hand;
            way.iter().all(|&axis| {
                let distance = middle(to, axis) - middle(&hand, axis);
                let step =
                    Speed::from_bits(distance.clamp(i16::MIN.into(), i16::MAX.into()) as i16);
                let is_free = self.obstacles.limit(&hand, axis, step) == step;
                hand.displace(axis, step.bits().into());
                is_free
            })
        })
    }

    /// Finds what each falling body with no vertical speed rests on. A body keeps its
    /// carrier for as long as it touches it, so nothing passing by takes it over.
    pub fn settle(&self, bodies: &mut [Body]) {
        for slot in 0..bodies.len() {
            let body = &bodies[slot];
            let kept = body
                .carrier()
                .is_some_and(|carrier| body.rests_on(&bodies[carrier]));
            if kept || !body.is(Traits::FALLS) || body.fall != Speed::ZERO {
                continue;
            }
            let below = self.clearance(bodies, slot, Axis::Z, -1);
            bodies[slot].support = match below.blocker {
                Some(carrier) => Support::Body(carrier as u8),
                None if below.distance == 0 => Support::Ground,
                None => Support::Air,
            };
        }
    }
}
