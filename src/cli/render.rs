//! `filmation render`.

use anyhow::Result;

use super::Verdict;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: &Args) -> Result<Verdict> {
    anyhow::bail!("not written yet")
}
