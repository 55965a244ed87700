//! The readers of `.scr`, `.sna`, `.z80`, `.szx`, `.tap` and `.tzx`. They are chosen by
//! content, so one target reaches them all: seed it with `tests/compare/fixtures`.

#![no_main]

use filmation::compare::{Hints, Picture, difference};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // Decoding images is the `image` crate's work, and slow enough to starve the rest.
    if image::guess_format(bytes).is_err()
        && let Ok(picture) = Picture::parse(bytes, Hints::default())
    {
        let again = Picture::from(&picture.to_screen());
        assert_eq!(difference(&picture, &again, &[]).pixels, 0);
    }
});
