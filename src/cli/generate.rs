use std::path::PathBuf;

use annotate_snippets::Level;

use super::board_args::Changes;
use super::output;
use crate::Result;
use crate::base::limits::require_players;
use crate::base::random::fresh_seed;
use crate::base::text::{counted, decimal, list};
use crate::board::design::generate::{Commission, with_labels};
use crate::board::file::key::Key;
use crate::markov::Effort;

#[derive(clap::Args, Debug)]
#[command(
    after_help = "Example:\n  ladders generate --goal 100 --ladders 9 --snakes 10 --mean 30 --seed 1 > mine.toml"
)]
pub struct Args {
    /// Take the size, rules, special squares and words from this board
    #[arg(default_value = "blank")]
    board: PathBuf,
    /// The mean to aim for: in rolls, or in rounds with --players
    #[arg(long, value_name = "X", value_parser = positive)]
    mean: f64,
    /// How many ladders [default: one for every 12 squares]
    #[arg(long, value_name = "N")]
    ladders: Option<usize>,
    /// How many snakes [default: one for every 12 squares]
    #[arg(long, value_name = "N")]
    snakes: Option<usize>,
    /// The number of seats
    #[arg(long, value_name = "K")]
    players: Option<usize>,
    /// How far the mean may be from the aim
    #[arg(long, value_name = "X", default_value_t = 0.005, value_parser = positive)]
    tolerance: f64,
    /// Gives the same board again [default: a fresh one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The most boards to try [default: a few seconds' worth, by the board's size]
    #[arg(long, value_name = "N")]
    tries: Option<u64>,
    #[command(flatten)]
    changes: Changes,
}

fn positive(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|number: &f64| *number > 0.0 && number.is_finite())
        .ok_or("write a number above 0")
}

pub fn run(args: Args) -> Result<()> {
    args.players.map_or(Ok(()), require_players)?;
    if let Some(flag) = args.changes.first_of_jumps() {
        let reason = format!("`generate` places every jump itself, so it takes no `--{flag}`");
        return Err(crate::Error::refused(reason));
    }
    let mut draft = Changes::default().draft(&args.board)?;
    // One who has given a board words has named it too.
    let keeps_name = !draft.labels.is_empty() || !draft.words.is_english();
    let labels = draft.lift_jumps();
    if !keeps_name {
        draft.change(Key::Name, "Generated");
    }
    args.changes.apply(&mut draft)?;
    let base = draft.build()?;
    let usual = Commission::usual_jumps(&base);
    let seed = args.seed.unwrap_or_else(fresh_seed);
    let Args { mean, players, tolerance, tries, .. } = args;
    let [ladders, snakes] = [args.ladders, args.snakes].map(|count| count.unwrap_or(usual));
    let commission = Commission { ladders, snakes, mean, players, tolerance, seed, tries };
    let (bare, mean) = commission.generate(&base, &Effort::default())?;
    let (mut board, left_over) = with_labels(&bare, labels)?;
    if !left_over.is_empty() {
        let jumps = list(left_over, "or");
        let warning =
            format!("there is no new jump for the words of {jumps}, so they are left out");
        output::tell(Level::WARNING, &warning);
    }
    let unit = players.map_or("rolls".into(), |players| {
        format!("rounds for {}", counted(players as u64, "player"))
    });
    let plan = board.conditions();
    let origin = format!("Generated with seed {seed}.");
    if !keeps_name {
        board.description.clone_from(&origin);
    }
    output::print(|out| {
        if keeps_name {
            writeln!(out, "# {origin}")?;
        }
        write!(out, "# As generated, the mean is {} {unit}{plan}.\n{board}", decimal(mean, 4))
    })
}
