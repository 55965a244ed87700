//! Reading a file up to a limit, and writing one whole or not at all.

use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};

/// A file's bytes, refused as soon as they pass `limit`. `what` names its sort: "a replay".
pub fn read(path: &Path, limit: u64, what: &str) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(
        bytes.len() as u64 <= limit,
        "{}: too large: the limit for {what} is {limit} bytes",
        path.display()
    );
    Ok(bytes)
}

/// A UTF-8 file's text, as [`read`] reads it.
pub fn read_text(path: &Path, limit: u64, what: &str) -> Result<String> {
    String::from_utf8(read(path, limit, what)?)
        .with_context(|| format!("{}: {what} must be saved as UTF-8 text", path.display()))
}

/// Replaces a file in one step, so that no reader ever sees a part of it.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let replace = || -> std::io::Result<()> {
        let folder = path
            .parent()
            .filter(|folder| !folder.as_os_str().is_empty());
        // Made as any new file is, since a temporary file would be private to its owner.
        let mut draft = tempfile::Builder::new()
            .make_in(folder.unwrap_or(Path::new(".")), |name| {
                File::create_new(name)
            })?;
        if let Ok(existing) = path.metadata().map(|old| old.permissions())
            && path.is_file()
        {
            draft.as_file().set_permissions(existing)?;
        }
        draft.write_all(bytes)?;
        draft.as_file().sync_all()?;
        draft.persist(path)?;
        Ok(())
    };
    replace().with_context(|| format!("cannot write {}", path.display()))
}

/// A path's extension in lower case; empty if it has none.
pub fn extension(path: &Path) -> String {
    path.extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}
