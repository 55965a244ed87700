//! The search for the screen in a picture. Random bytes would never get past a decoder, so
//! the input is a picture's size, a crop, and rectangles to paint.

#![no_main]

use std::io::Cursor;

use filmation::Screen;
use filmation::compare::{Hints, Picture, Region, difference};
use image::{ImageFormat, Rgb, RgbImage};

const SIZES: [[u32; 2]; 5] = [[256, 192], [264, 198], [320, 240], [352, 296], [512, 384]];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&[size, wider, taller, crop], rectangles)) = bytes.split_first_chunk() else {
        return;
    };
    let [width, height] = SIZES[usize::from(size) % SIZES.len()];
    let (width, height) = (width + u32::from(wider), height + u32::from(taller));
    let mut image = RgbImage::new(width, height);
    for rectangle in rectangles.as_chunks::<6>().0.iter().take(24) {
        let [left, top, across, down, style, _] = rectangle.map(u32::from);
        let colour = Rgb([2, 4, 1].map(|bit| if style & bit == 0 { 0 } else { rectangle[5] }));
        let (scale, stripe) = (1 + (style >> 3 & 3), 1 + (style >> 6));
        for y in (top..height.min(top + down * scale)).step_by(stripe as usize) {
            (left..width.min(left + across * scale)).for_each(|x| image[(x, y)] = colour);
        }
    }
    let mut file = Cursor::new(Vec::new());
    image.write_to(&mut file, ImageFormat::Bmp).unwrap();

    let like = [Picture::from(&Screen::default())];
    let mut hints = Hints::default();
    hints.like = &like;
    hints.crop = u32::from(crop).checked_sub(192).map(|inset| Region {
        x: inset % 8,
        y: inset / 8,
        width: width - inset % 8,
        height: height - inset,
    });
    if let Ok(picture) = Picture::parse(file.get_ref(), hints) {
        let again = Picture::from(&picture.to_screen());
        assert!(!picture.doubts().is_empty() || difference(&picture, &again, &[]).pixels == 0);
    }
});
