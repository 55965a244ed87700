//! What the unit tests share.

use std::path::PathBuf;

/// A path in the reference data. A test that calls this is marked
/// `#[cfg_attr(not(has_shared), ignore = "FILMATION_SHARED is not set")]`.
pub fn shared(path: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("FILMATION_SHARED").expect("FILMATION_SHARED")).join(path)
}
