//! Rebuilds when an embedded file changes, and finds out what the tests can use, so that
//! those with something missing show as ignored, with the reason.

use std::env;
use std::path::{Path, PathBuf};

fn main() {
    println!("cargo::rerun-if-changed=roms");
    println!("cargo::rerun-if-changed=sprites");
    println!("cargo::rerun-if-env-changed=FILMATION_SHARED");

    let shared = env::var_os("FILMATION_SHARED");
    declare(
        "has_shared",
        shared.is_some_and(|path| Path::new(&path).is_dir()),
    );
    let snapshots = ["knightlore.sna", "alien8.sna", "pentagrm.sna"];
    declare(
        "has_roms",
        snapshots
            .iter()
            .all(|name| Path::new("roms").join(name).is_file()),
    );
    declare("has_xvfb", installed("Xvfb") && installed("xdotool"));
    declare("has_pasmo", installed("pasmo"));
    let fuse_and_camera = ["fuse-sdl", "Xvfb", "xwd", "identify", "convert"];
    declare(
        "has_fuse",
        fuse_and_camera.into_iter().all(installed)
            && Path::new("/usr/share/spectrum-roms/opense.rom").is_file(),
    );
    declare("has_skoolkit", installed("tap2sna.py"));
}

fn declare(name: &str, holds: bool) {
    println!("cargo::rustc-check-cfg=cfg({name})");
    if holds {
        println!("cargo::rustc-cfg={name}");
    }
}

fn installed(program: &str) -> bool {
    let folders = env::var_os("PATH").unwrap_or_default();
    env::split_paths(&folders).any(|folder: PathBuf| folder.join(program).is_file())
}
