//! `filmation bench`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;

use super::game_args::RunArgs;
use super::{Verdict, print};
use crate::bench::{Baseline, Bench, Rooms};
use crate::files;

/// The game that is timed beside the built-in scenes.
const DEFAULT_GAME: &str = "demo";

#[derive(clap::Args)]
pub struct Args {
    /// Games and snapshots to measure [default: built-in scenes, and the demo]
    #[arg(value_name = "GAME")]
    games: Vec<PathBuf>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    /// Keep the report in this file, as a baseline
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Tell which stages are faster or slower than in this saved report
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Spend this many milliseconds on each measurement
    #[arg(long, value_name = "N", default_value_t = 400, value_parser = clap::value_parser!(u64).range(..=60_000))]
    millis: u64,
    #[command(flatten)]
    run: RunArgs,
}

pub fn run(args: &Args) -> Result<Verdict> {
    // All that can be refused is read first, so that nobody waits for a refusal.
    let baseline = args.baseline.as_deref().map(Baseline::load).transpose()?;
    let games: Vec<_> = args
        .games
        .iter()
        .map(|path| args.run.run(path))
        .collect::<Result<_>>()?;
    let RunArgs {
        start,
        tick,
        replay,
    } = &args.run;
    let is_at_start = start.room.is_none() && tick.is_none() && replay.is_none();
    let rooms = if is_at_start {
        Rooms::All
    } else {
        Rooms::Present
    };

    let mut bench = Bench::new(Duration::from_millis(args.millis));
    if games.is_empty() {
        bench.built_in(
            DEFAULT_GAME,
            args.run.run(Path::new(DEFAULT_GAME))?.as_mut(),
        )?;
    }
    for (path, mut game) in args.games.iter().zip(games) {
        bench.game(path, game.as_mut(), rooms)?;
    }
    let report = bench.finish(baseline.as_ref());

    let json = serde_json::to_string_pretty(&report)?;
    if args.json {
        print(&json)?
    } else {
        print(&report)?
    }
    if let Some(path) = &args.save {
        files::write(path, (json + "\n").as_bytes())?;
    }
    Ok(Verdict::Success)
}
