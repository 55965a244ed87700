//! Where a game's pictures are, and the fence round it: a game may come from a stranger.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::built_in::SPRITES;
use super::problem::{closest, did_you_mean, quoted};
use crate::files;

/// The largest PNG, in bytes.
const MAX_BYTES: u64 = 4 << 20;
/// How many of a folder's files are searched for a name like a missing one.
const NEIGHBOURS_SEARCHED: usize = 1000;
/// For a path pasted from Windows, as in `"art\table.png"`.
pub const BACKSLASH_HINT: &str =
    "between double quotes a backslash starts an escape, so write a path with /";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Folder {
    Embedded,
    Disk(PathBuf),
    /// A checkout's `roms/`, whose games draw on the embedded art.
    Roms(PathBuf),
}

/// A path that stays inside a folder unless a link leads out: plain names joined by `/`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Name(String);

impl Name {
    /// Takes either sort of slash, so that a game means the same on every system.
    pub fn new(written: &str) -> Result<Self> {
        let mut steps: Vec<&str> = written.split(['/', '\\']).collect();
        ensure!(
            !written.starts_with(['/', '\\']) && !written.contains(':') && !steps.contains(&".."),
            "{} may lead outside the game's folder: give a path within it, with no \"..\"",
            quoted(written)
        );
        steps.retain(|step| !matches!(*step, "" | "."));
        ensure!(
            !steps.is_empty(),
            "{} is not a file's name",
            quoted(written)
        );
        ensure!(
            !written.contains(char::is_control),
            "{} is not a file's name; {BACKSLASH_HINT}",
            quoted(written)
        );
        Ok(Self(steps.join("/")))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl Folder {
    /// The folder of the game file at this path.
    pub fn beside(game: &Path) -> Self {
        let parent = game.parent().filter(|path| !path.as_os_str().is_empty());
        let folder = parent.unwrap_or(Path::new(".")).to_owned();
        let shipped = ["demo.toml", "main.toml", "maze.toml", "wilds.toml"]
            .iter()
            .any(|name| game.ends_with(name));
        if shipped
            && folder
                .canonicalize()
                .is_ok_and(|real| real.ends_with("roms"))
        {
            Self::Roms(folder)
        } else {
            Self::Disk(folder)
        }
    }

    /// Where a file would be on disk.
    pub fn path(&self, name: &Name) -> Option<PathBuf> {
        match self {
            Self::Embedded => None,
            Self::Disk(folder) | Self::Roms(folder) => Some(folder.join(&name.0)),
        }
    }

    pub fn read(&self, name: &Name) -> Result<Cow<'static, [u8]>> {
        match self {
            Self::Disk(folder) => read_within(folder, name).map(Cow::Owned),
            Self::Roms(folder) if folder.join(&name.0).exists() => {
                read_within(folder, name).map(Cow::Owned)
            }
            Self::Embedded | Self::Roms(_) => {
                let file = SPRITES.get_file(&name.0);
                let file = file.context("there is no such built-in picture")?;
                Ok(Cow::Borrowed(file.contents()))
            }
        }
    }
}

fn read_within(folder: &Path, name: &Name) -> Result<Vec<u8>> {
    let folder = folder.canonicalize()?;
    let path = folder.join(&name.0);
    let real = match path.canonicalize() {
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => {
            bail!("there is no such file{}", similar_file(&folder, &path))
        }
        real => real?,
    };
    ensure!(
        real.starts_with(&folder),
        "it is a link that leads outside the game's folder"
    );
    ensure!(real.is_file(), "it is not an ordinary file");
    files::read(&real, MAX_BYTES, "a PNG")
}

fn similar_file(folder: &Path, missing: &Path) -> String {
    let neighbours: Vec<String> = missing
        .parent()
        .and_then(|parent| parent.canonicalize().ok())
        .filter(|parent| parent.starts_with(folder))
        .and_then(|parent| parent.read_dir().ok())
        .into_iter()
        .flatten()
        .take(NEIGHBOURS_SEARCHED)
        .filter_map(|entry| entry.ok()?.file_name().into_string().ok())
        .collect();
    let name = missing.file_name().unwrap_or_default().to_string_lossy();
    let is_other_png = |other: &&str| *other != name && files::extension(Path::new(other)) == "png";
    let pngs = neighbours.iter().map(String::as_str).filter(is_other_png);
    let meant = closest(stem(&name), pngs.clone().map(stem));
    let meant = pngs.filter(|png| Some(stem(png)) == meant).min();
    meant.map_or_else(String::new, did_you_mean)
}

/// Endings are left out of a comparison: all are alike, unless one is forgotten or doubled.
fn stem(name: &str) -> &str {
    name.split_once('.').map_or(name, |(stem, _)| stem)
}
