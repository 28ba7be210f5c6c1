//! The command line: a file for each command.
//!
//! A command has clap's `Args` and a `run`. [`subject`] opens its board or chain, `study` or the odds
//! give the figures, and an `Answer` from [`output`] prints them as text, JSON or CSV. The JSON is
//! promised, so it is always a `Serialize` struct beside the command.

mod advise;
mod analyze;
mod analyze_chain;
mod board_args;
mod boards;
mod chance;
mod check;
mod compare;
mod distribution;
mod draw;
mod fit;
mod generate;
mod help;
mod import;
mod jumps;
mod matrix;
mod output;
mod position;
mod progress;
mod race;
mod screens;
mod show;
mod simulate;
mod simulate_chain;
mod simulated;
mod spectrum;
mod subject;
mod summary;
mod words;
mod worksheet;

use std::ffi::OsString;
use std::io::ErrorKind;
use std::path::Path;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::base::text::{is_control, nearest, printable, quoted};
use crate::board::Square;
use crate::play::store::Home;
use crate::{Error, Result, tui};

/// Snakes and Ladders that knows its own odds
#[derive(Parser, Debug)]
#[command(name = "ladders", version, args_conflicts_with_subcommands = true, max_term_width = 100)]
#[command(
    after_help = "Examples:\n  ladders\n  ladders quick --names Ada,Ben --bots 1\n  ladders edit garden.toml\n  ladders learn\n  ladders analyze classic"
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Verb>,
    #[command(flatten)]
    play: screens::PlayArgs,
}

// Building every command's flags would take a fifth of the time to the first frame.
#[derive(Subcommand, Debug)]
#[command(defer = true)]
enum Verb {
    /// Play a game; this is what `ladders` alone does
    #[command(after_help = "Example:\n  ladders play party --names Ada,Ben --bots 2")]
    Play(screens::PlayArgs),
    /// Step through a saved game
    Replay(screens::ReplayArgs),
    /// See a board's Markov chain, or any other, view by view
    Explore(screens::ExploreArgs),
    /// A course on Markov chains, on the screen or as web pages
    Learn(screens::LearnArgs),
    /// Design a board, with exact figures for every change
    Edit(screens::EditArgs),
    /// List the boards and the chains
    Boards(boards::Args),
    /// Print a board or a chain as its file
    Show(show::Args),
    /// Make a board from JSON, a program's map, or a list of pairs
    Import(import::Args),
    /// Estimate a Markov chain from observations or counts
    Fit(fit::Args),
    /// Find the faults of a board, a chain or a lesson
    Check(check::Args),
    /// A game's length and who wins; a chain's classes and long run
    Analyze(analyze::Args),
    /// Which die or face to choose, and what each is worth
    Advise(advise::Args),
    /// The chance that the game ends at each count
    Distribution(distribution::Args),
    /// Where a marker is after some rolls or steps
    Position(position::Args),
    /// The chance to touch one square or state before another
    Chance(chance::Args),
    /// Play many games or walk a chain, beside the exact result
    Simulate(simulate::Args),
    /// Set boards or rules side by side
    Compare(compare::Args),
    /// Print the transition matrix, a part of it, or a power
    Matrix(matrix::Args),
    /// The eigenvalues, and how fast a tail decays or a chain forgets
    Spectrum(spectrum::Args),
    /// What each snake and ladder does to the game
    Jumps(jumps::Args),
    /// Make a board with a given mean
    Generate(generate::Args),
    /// Make a game to print, or a picture as SVG or PNG
    Draw(draw::Args),
    /// Print a board with all its words, ready to translate
    Words(words::Args),
    /// Write a different problem for each student, and an answer key
    Worksheet(worksheet::Args),
    /// Print completions for a shell
    #[command(
        after_help = "Example:\n  ladders completions bash > ~/.local/share/bash-completion/completions/ladders"
    )]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Write the pages for `man` into a folder
    #[cfg(feature = "manual")]
    #[command(hide = true)]
    Manual {
        /// The folder, which must exist
        folder: std::path::PathBuf,
    },
}

/// Runs the program on its arguments.
pub fn run() -> ExitCode {
    // The first thread's stack, 1 MiB on Windows, is too small for a deeply nested file.
    let thread = std::thread::Builder::new().stack_size(16 << 20).spawn(run_here);
    thread.map_or_else(|_| run_here(), |thread| thread.join().unwrap_or(ExitCode::from(101)))
}

fn run_here() -> ExitCode {
    // On Windows it is for the program to expand `*.toml`.
    let arguments: Vec<_> = wild::args_os().collect();
    let cli = parse(&arguments).unwrap_or_else(|error| {
        // clap quotes what it was given, so it is given a harmless copy to complain about.
        let words = arguments.iter().map(|argument| argument.to_string_lossy());
        let is_harmful = words.clone().any(|word| word.contains(is_control));
        let harmless = is_harmful.then(|| Cli::try_parse_from(words.map(|word| printable(&word))));
        harmless.and_then(Result::err).unwrap_or(error).exit()
    });
    match dispatch(cli) {
        Ok(()) => ExitCode::SUCCESS,
        Err(Error::File { source, .. }) if source.kind() == ErrorKind::BrokenPipe => {
            ExitCode::SUCCESS
        }
        Err(error) => {
            output::error(&error);
            ExitCode::FAILURE
        }
    }
}

fn parse(arguments: &[OsString]) -> Result<Cli, clap::Error> {
    let mut command = help::grouped(Cli::command());
    if let Some(error) = misspelt_command(&mut command, arguments) {
        return Err(error);
    }
    Cli::from_arg_matches_mut(&mut command.try_get_matches_from(arguments)?)
}

fn dispatch(cli: Cli) -> Result<()> {
    match cli.command.unwrap_or(Verb::Play(cli.play)) {
        Verb::Play(args) => tui::run(args.launch(Home::find())?),
        Verb::Replay(args) => tui::run(args.launch(Home::find())?),
        Verb::Explore(args) => tui::run(args.launch(Home::find())?),
        Verb::Learn(args) => args.run(Home::find()),
        Verb::Edit(args) => tui::run(args.launch(Home::find())?),
        Verb::Boards(args) => boards::run(args),
        Verb::Show(args) => show::run(args),
        Verb::Import(args) => import::run(args),
        Verb::Fit(args) => fit::run(args),
        Verb::Check(args) => check::run(args),
        Verb::Analyze(args) => analyze::run(args),
        Verb::Advise(args) => advise::run(args),
        Verb::Distribution(args) => distribution::run(args),
        Verb::Position(args) => position::run(args),
        Verb::Chance(args) => chance::run(args),
        Verb::Simulate(args) => simulate::run(args),
        Verb::Compare(args) => compare::run(args),
        Verb::Matrix(args) => matrix::run(args),
        Verb::Spectrum(args) => spectrum::run(args),
        Verb::Jumps(args) => jumps::run(args),
        Verb::Generate(args) => generate::run(args),
        Verb::Draw(args) => draw::run(args),
        Verb::Words(args) => words::run(args),
        Verb::Worksheet(args) => worksheet::run(args),
        Verb::Completions { shell } => {
            // The generator panics on a closed pipe, so it writes to memory.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "ladders", &mut script);
            output::print(|out| out.write_all(&script))
        }
        #[cfg(feature = "manual")]
        Verb::Manual { folder } => {
            clap_mangen::generate_to(Cli::command(), &folder).map_err(Error::in_file(&folder))
        }
    }
}

/// A first word that is no command is taken for a board, so clap cannot suggest a command for it.
fn misspelt_command(cli: &mut clap::Command, arguments: &[OsString]) -> Option<clap::Error> {
    let word = arguments.get(1)?.to_str()?;
    let home = Home::find();
    let is_command = word == "help" || word.starts_with('-') || cli.find_subcommand(word).is_some();
    if is_command || word.contains(['.', '/', '\\']) || home.find_board(Path::new(word)).is_ok() {
        return None;
    }
    let boards = [home.list_boards(), home.list_chains()].concat();
    let commands = cli.get_subcommands().map(clap::Command::get_name);
    let known = commands.chain(boards.iter().map(|board| board.name.as_str()));
    let command = nearest(word, known).filter(|nearest| cli.find_subcommand(nearest).is_some());
    // A board takes no second word, and clap would blame that one.
    let has_second = arguments.get(2).is_some_and(|next| !next.to_string_lossy().starts_with('-'));
    let advice = match command {
        Some(command) => format!("did you mean `{command}`?"),
        None if has_second => "`ladders --help` lists the commands".into(),
        None => return None,
    };
    let message = format!("there is no command or board {}; {advice}", quoted(word));
    Some(cli.error(clap::error::ErrorKind::InvalidSubcommand, message))
}

/// A list of squares in one argument. Under its own name, clap would take a `Vec` for several.
type Squares = Vec<Square>;

fn squares(text: &str) -> Result<Squares, String> {
    let square = |word: &str| {
        word.parse()
            .map_err(|_| format!("{} is not a square; write a list such as 81,53", quoted(word)))
    };
    let words = text.split([',', ' ']).filter(|word| !word.is_empty());
    let listed: Vec<_> = words.map(square).collect::<Result<_, _>>()?;
    if listed.is_empty() { Err("name at least one square".into()) } else { Ok(listed) }
}
