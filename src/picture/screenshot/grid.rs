//! Where the Spectrum's pixels lie in a screenshot: the layouts that emulators use, and
//! the evidence of a picture's own edges.

use std::f64::consts::TAU;

use super::raster::{Raster, hue};
use crate::picture::Region;

/// The screen's width and height.
pub const SCREEN: [u32; 2] = [256, 192];

/// An emulator's picture at scale 1: its size, and the screen's offset in it.
type Layout = ([u32; 2], [u32; 2]);

/// The one with no border is last, as it would explain any picture of its shape.
const LAYOUTS: [Layout; 10] = [
    ([320, 240], [32, 24]), // Fuse, JSSpeccy, rustzx, Unreal Speccy
    ([352, 296], [48, 48]), // MAME
    ([352, 304], [48, 56]), // ZEsarUX
    ([320, 256], [32, 32]), // CSpect
    ([384, 300], [64, 64]), // Unreal Speccy, wide
    ([320, 288], [32, 48]), // RetroArch's Fuse, and its three smaller borders
    ([288, 216], [16, 12]),
    ([272, 204], [8, 6]),
    ([264, 198], [4, 3]),
    (SCREEN, [0, 0]),
];

/// A place for the screen. Each pair is across, then down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grid {
    /// The screen's top left corner.
    pub offset: [f64; 2],
    /// The size of one of its pixels.
    pub scale: [f64; 2],
    /// The screen with its border.
    pub outer: Region,
}

impl Grid {
    /// A screen that fills `screen`, within the border `outer`.
    pub fn filling(screen: Region, outer: Region) -> Self {
        Self {
            outer,
            ..Self::of_layout((SCREEN, [0, 0]), screen)
        }
    }

    /// Every layout stretched over a region, where that does not shrink it.
    pub fn layouts(outer: Region) -> impl Iterator<Item = Self> {
        let grids = LAYOUTS
            .into_iter()
            .map(move |layout| Self::of_layout(layout, outer));
        grids.filter(|grid| grid.scale.iter().all(|&scale| scale >= 1.0))
    }

    fn of_layout((size, offset): Layout, outer: Region) -> Self {
        let (start, extent) = ([outer.x, outer.y], [outer.width, outer.height]);
        let scale = [0, 1].map(|axis| f64::from(extent[axis]) / f64::from(size[axis]));
        let offset =
            [0, 1].map(|axis| f64::from(start[axis]) + f64::from(offset[axis]) * scale[axis]);
        Self {
            offset,
            scale,
            outer,
        }
    }

    /// The scale, if it is the same whole number both ways.
    pub fn whole_scale(&self) -> Option<u32> {
        let [across, down] = self.scale;
        (across == down && across.fract() == 0.0).then_some(across as u32)
    }

    /// The screen, to the nearest of the picture's pixels.
    pub fn screen(&self) -> Region {
        let [x, y] = self.offset.map(|offset| offset.round() as u32);
        let end = |axis: usize| {
            (self.offset[axis] + self.scale[axis] * f64::from(SCREEN[axis])).round() as u32
        };
        Region::new(x, y, end(0) - x, end(1) - y)
    }

    pub fn has_border(&self) -> bool {
        self.screen() != self.outer
    }

    /// The picture's column or row at the middle of one of the screen's.
    pub fn centre(&self, axis: usize, pixel: u32) -> u32 {
        (self.offset[axis] + (f64::from(pixel) + 0.5) * self.scale[axis]) as u32
    }

    /// Whether what lies round the screen could be a border. That may change colour from
    /// line to line, and an emulator may put an icon on it.
    pub fn border_is_plausible(&self, raster: &Raster) -> bool {
        let (screen, step) = (self.screen(), self.scale[0] as usize * 3);
        let (mut seen, mut stray) = (0, 0);
        for y in self.outer.rows().step_by(step) {
            let line = hue(raster.at(self.outer.x, y));
            for x in self.outer.columns().step_by(step) {
                if !(screen.rows().contains(&y) && screen.columns().contains(&x)) {
                    seen += 1;
                    stray += u32::from(hue(raster.at(x, y)) != line);
                }
            }
        }
        stray * 5 <= seen
    }
}

/// How strongly a region's colours change at each boundary between columns, and between
/// rows. An enlarged picture changes most where the Spectrum's pixels meet.
pub struct Edges {
    /// For each axis, a column or row and the change from the one before it.
    changes: [Vec<(u32, u64)>; 2],
}

impl Edges {
    pub fn of(raster: &Raster, region: Region) -> Self {
        let change = |(a, b): (&[u8; 3], &[u8; 3])| -> u64 {
            (0..3)
                .map(|channel| u64::from(a[channel].abs_diff(b[channel])).pow(2))
                .sum()
        };
        let mut across: Vec<_> = region.columns().skip(1).map(|x| (x, 0)).collect();
        let mut down = Vec::new();
        for y in region.rows() {
            let row = raster.span(region, y);
            for ((_, total), pair) in across.iter_mut().zip(row.iter().zip(&row[1..])) {
                *total += change(pair);
            }
            if y > region.y {
                down.push((
                    y,
                    row.iter().zip(raster.span(region, y - 1)).map(change).sum(),
                ));
            }
        }
        Self {
            changes: [across, down],
        }
    }

    /// How well the changes keep to a period, from 0 for not at all to 1 for exactly: the
    /// size of that frequency in their spectrum.
    pub fn regularity(&self, axis: usize, period: f64) -> f64 {
        let (mut cosines, mut sines, mut total) = (0.0, 0.0, 0.0);
        for &(position, change) in &self.changes[axis] {
            let (sine, cosine) = (TAU * f64::from(position) / period).sin_cos();
            cosines += cosine * change as f64;
            sines += sine * change as f64;
            total += change as f64;
        }
        if total == 0.0 {
            1.0
        } else {
            cosines.hypot(sines) / total
        }
    }

    /// The remainder, on dividing by `period`, of the positions that change most.
    pub fn phase(&self, axis: usize, period: u32) -> u32 {
        let mut totals = vec![0; period as usize];
        for &(position, change) in &self.changes[axis] {
            totals[(position % period) as usize] += change;
        }
        (0..period)
            .max_by_key(|&phase| totals[phase as usize])
            .unwrap_or(0)
    }
}
