//! Real files from emulators and converters, against the truth in their manifests.

use std::collections::HashMap;
use std::fs;

use filmation::compare::{Hints, Picture};

use crate::support::shared;
use crate::{Scratch, byte_of};

/// The rows of a manifest, each by its columns' names.
fn manifest(folder: &str) -> Vec<HashMap<String, String>> {
    let text = fs::read_to_string(shared(&format!("screenshots/{folder}/MANIFEST.tsv"))).unwrap();
    let mut rows = text.lines().map(|line| line.split('\t').map(String::from));
    let names: Vec<String> = rows.next().unwrap().collect();
    rows.map(|row| names.iter().cloned().zip(row).collect())
        .collect()
}

/// Every pixel's displayed colour, by a rule that shares no code with the comparison.
fn displayed(screen: &[u8], flash: bool) -> Vec<u8> {
    let colour = |(x, y): (usize, usize)| {
        let attribute = screen[6144 + y / 8 * 32 + x / 8];
        let ink = (screen[byte_of(x, y)] << (x % 8) >= 0x80) != (flash && attribute >= 0x80);
        let hue = if ink {
            attribute & 7
        } else {
            attribute >> 3 & 7
        };
        if hue == 0 { 0 } else { hue | attribute & 0x40 }
    };
    (0..256 * 192)
        .map(|at| colour((at % 256, at / 256)))
        .collect()
}

#[test]
#[cfg_attr(not(has_shared), ignore = "FILMATION_SHARED is not set")]
fn what_can_be_exact_is_and_nothing_is_misread_silently() {
    let (folder, rows) = (shared("screenshots/made"), manifest("made"));
    assert!(rows.len() > 100);
    for row in rows {
        let (file, picture) = (
            &row["file"],
            Picture::load(folder.join(&row["file"]), Hints::default()),
        );
        if row["exact"] == "no" {
            assert!(
                format!("{:#}", picture.unwrap_err()).contains("no plain screen"),
                "{file}"
            );
            continue;
        }
        let (picture, truth) = (
            picture.unwrap(),
            fs::read(folder.join(&row["truth"])).unwrap(),
        );
        let screen = picture.to_screen();
        let is_right =
            displayed(&screen.bytes, false) == displayed(&truth, row["flash_phase"] == "1");
        assert!(
            is_right || row["exact"] != "yes" && !picture.doubts().is_empty(),
            "{file}"
        );
        assert_eq!(
            screen.border as u8,
            row["border"].parse().unwrap_or(0),
            "{file}"
        );
    }
}

#[test]
#[cfg_attr(not(has_shared), ignore = "FILMATION_SHARED is not set")]
fn other_peoples_screenshots_are_placed_or_refused() {
    let (scratch, folder) = (Scratch::new(), shared("screenshots/wild"));
    let path = |name: &str| folder.join(name).display().to_string();
    for row in manifest("wild")
        .iter()
        .filter(|row| row["file"].ends_with(".png"))
    {
        let file = &row["file"];
        let outcome = scratch.run(["convert", &path(file), "-o", "out.scr", "--json"]);
        if row["valid_screen"] == "no" {
            outcome.refuses(&[if file.contains("multicolour") {
                "multicolour"
            } else {
                "48K"
            }]);
            continue;
        }
        let report = outcome.exits(0).json();
        let is_whole = row["scale"].parse::<u32>().is_ok();
        assert_eq!(
            report["approximate"],
            !is_whole || row["valid_screen"] != "yes",
            "{file}"
        );
        if is_whole {
            assert_eq!(
                report["input"]["offset"].to_string(),
                format!("[{},{}]", row["offset_x"], row["offset_y"]),
                "{file}"
            );
        }
        if row["matching_scr"] != "-" {
            let report = scratch
                .run([
                    "compare",
                    &path(&row["matching_scr"]),
                    &path(file),
                    "--json",
                ])
                .json();
            assert_eq!(
                report["pixels"].to_string(),
                row["scr_pixels_differing_hue_or_bright"],
                "{file}"
            );
        }
    }
}
