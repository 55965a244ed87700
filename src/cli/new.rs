//! `filmation new`.

use std::path::PathBuf;

use anyhow::Result;

use super::{Verdict, print};
use crate::gamefile;

#[derive(clap::Args)]
pub struct Args {
    /// The folder for game.toml and its sprites; no file in it is replaced
    dir: PathBuf,
    /// Start from a copy of this built-in game, such as main or demo
    #[arg(long, value_name = "NAME")]
    from: Option<String>,
}

pub fn run(args: &Args) -> Result<Verdict> {
    let game = gamefile::create(&args.dir, args.from.as_deref())?;
    let game = game.display();
    print(format_args!(
        "Wrote {game} and its sprites. Edit them while it runs:\n\n    filmation play {game}"
    ))?;
    Ok(Verdict::Success)
}
