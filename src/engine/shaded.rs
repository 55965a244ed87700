//! The picture of a box that has no art.

use super::sprite::{Pixel, Sprite};

/// The face of a box that a pixel shows.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Face {
    Top,
    South,
    East,
}

/// The face seen through the middle of a pixel, counted from the top left corner of the
/// rectangle round the hexagon.
fn face_at(size: [u8; 3], column: i32, row: i32) -> Option<Face> {
    // In quarters of a unit, the ray through the pixel is (x, y, 0) + t * (1, 1, 1).
    let [width, depth, height] = size.map(|length| 4 * i32::from(length));
    let x_minus_y = 4 * column + 2 - depth;
    let half_sum = 4 * row + 2 - height;
    let (x, y) = (half_sum + x_minus_y / 2, half_sum - x_minus_y / 2);
    let nearest = (width - x).min(depth - y).min(height);
    let farthest = (-x).max(-y).max(0);
    if nearest <= farthest {
        None
    } else if nearest == height {
        Some(Face::Top)
    } else if nearest == depth - y {
        Some(Face::South)
    } else {
        Some(Face::East)
    }
}

impl Sprite {
    /// A box of this width, depth and height that fills its hexagon: a light top, a
    /// chequered south face and a dark east one, edged so that neighbours stand apart.
    pub fn shaded_box(size: [u8; 3]) -> Self {
        let width = u16::from(size[0]) + u16::from(size[1]);
        Self::from_fn(width, width / 2 + u16::from(size[2]), |x, y| {
            let (x, y) = (i32::from(x), i32::from(y));
            let Some(face) = face_at(size, x, y) else {
                return Pixel::CLEAR;
            };
            let ends = |across, down| face_at(size, x + across, y + down) != Some(face);
            Pixel::opaque(match face {
                Face::Top => !ends(0, -1),
                Face::South => !ends(0, -1) && (ends(0, 1) || ends(-1, 0) || (x + y) % 2 == 0),
                Face::East => {
                    let edge = ends(0, 1) || ends(-1, 0) || ends(1, 0);
                    !ends(0, -1) && (edge || (y % 2 == 0 && (x + y) % 4 == 0))
                }
            })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::super::sprite::Flips;
    use super::*;

    #[test]
    fn the_mask_has_the_area_of_the_hexagon() {
        for [w, d, h] in [[16, 16, 12], [4, 30, 2], [2, 2, 40], [128, 128, 8]] {
            let sprite = Sprite::shaded_box([w, d, h]);
            let covered = (0..sprite.height())
                .flat_map(|y| (0..sprite.width()).map(move |x| (x, y)))
                .filter(|&(x, y)| sprite.pixel(x, y, Flips::default()).mask)
                .count();
            let [w, d, h] = [w, d, h].map(usize::from);
            assert_eq!(covered, w * d + (w + d) * h);
        }
    }
}
