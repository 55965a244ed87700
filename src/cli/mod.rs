//! The command line. Each command has a file of its own.

mod bench;
mod budget;
mod check;
mod compare;
mod convert;
mod export;
mod game_args;
mod import;
mod inspect;
mod map;
mod new;
mod play;
mod render;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

/// The isometric engine of Knight Lore, true to the ZX Spectrum.
///
/// With no command, it plays. GAME is a built-in name (main, demo, maze, city, wilds), a
/// game file, or a snapshot of Knight Lore, Alien 8 or Pentagram. The exit status is 0
/// for success, 1 for "differs" or "check failed", and 2 for trouble.
#[derive(Parser)]
#[command(name = "filmation", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: play::Args,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Play a game in a window
    Play(play::Args),
    /// Write a frame as .scr or .png, or a run as .gif or .wav
    Render(render::Args),
    /// List a game's objects and their drawing order
    Inspect(inspect::Args),
    /// Tell whether two Spectrum frames are the same, and where they differ
    Compare(compare::Args),
    /// Write a screenshot, or the screen in a snapshot or tape, as .scr or .png
    Convert(convert::Args),
    /// Measure the engine's speed on this machine
    Bench(bench::Args),
    /// Show a game's bytes and T-states on a 48K Spectrum
    Budget(budget::Args),
    /// Start a game of your own
    New(new::Args),
    /// Report every problem in a game file
    Check(check::Args),
    /// Draw all of a game's rooms, joined
    Map(map::Args),
    /// Write an original game's rooms and sprites as a game file
    Import(import::Args),
    /// Write a game as a tape or snapshot for a 48K Spectrum
    Export(export::Args),
}

/// How a command that ran to its end came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Verdict {
    Success,
    /// The frames differ, or the check failed.
    Failed,
}

/// Runs the command that this process was given, and returns its exit status.
pub fn main() -> ExitCode {
    let cli = Cli::parse();
    let verdict = match cli.command.unwrap_or(Command::Play(cli.play)) {
        Command::Play(args) => play::run(&args),
        Command::Render(args) => render::run(&args),
        Command::Inspect(args) => inspect::run(&args),
        Command::Compare(args) => compare::run(&args),
        Command::Convert(args) => convert::run(&args),
        Command::Bench(args) => bench::run(&args),
        Command::Budget(args) => budget::run(&args),
        Command::New(args) => new::run(&args),
        Command::Check(args) => check::run(&args),
        Command::Map(args) => map::run(&args),
        Command::Import(args) => import::run(&args),
        Command::Export(args) => export::run(&args),
    };
    match verdict {
        Ok(Verdict::Success) => ExitCode::SUCCESS,
        Ok(Verdict::Failed) => ExitCode::from(1),
        Err(error) => {
            eprintln!("filmation: {error:#}");
            ExitCode::from(2)
        }
    }
}

/// Prints a report and a line end. Unlike `println!`, it does not panic when the reader
/// has gone, as `head` does.
fn print(report: impl std::fmt::Display) -> Result<()> {
    match writeln!(io::stdout(), "{report}") {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => Ok(result?),
    }
}
