//! The `filmation` command.

fn main() -> std::process::ExitCode {
    filmation::cli::main()
}
