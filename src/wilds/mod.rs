//! The wilds module.

pub(crate) fn open(_: &crate::Options) -> anyhow::Result<Box<dyn crate::Playable>> {
    anyhow::bail!("not written yet")
}
