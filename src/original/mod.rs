//! The original games.

pub fn open(_: &std::path::Path, _: &crate::Options) -> anyhow::Result<Box<dyn crate::Playable>> {
    anyhow::bail!("not written yet")
}
