use std::io::{self, Write};

use annotate_snippets::Level;
use serde::Serialize;

use super::output::{Answer, Format, Output, tell};
use super::progress::{Progress, cannot_start, interruptible};
use super::simulate_chain;
use super::simulated::write_beside_exact;
use super::subject::{Start, SubjectArgs, board_only, chain_only};
use crate::base::random::fresh_seed;
use crate::base::text::counted;
use crate::board::odds::race::Precision;
use crate::markov::Effort;
use crate::study::Subject;
use crate::{Error, Result, Simulation};

/// Of games, or of steps.
const USUAL_COUNT: u64 = 100_000;

#[derive(clap::Args, Debug)]
#[command(
    after_help = "Ctrl-C prints what there is so far.\n\nExample:\n  ladders simulate long-game --players 2 --games 100000 --seed 1"
)]
pub struct Args {
    /// How many games to play, or walks to take to a closed class [default on a board: 100000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    games: Option<u64>,
    /// The number of seats [default: 1]
    #[arg(long, value_name = "K")]
    players: Option<usize>,
    /// On a chain: the length of the walk [default: 100000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    steps: Option<u64>,
    /// Print that walk: the start, and each state after it on a line
    #[arg(long, conflicts_with = "games")]
    print_path: bool,
    #[command(flatten)]
    start: Start,
    /// Gives the same result again [default: a fresh one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many threads to use [default: one a core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    subject: SubjectArgs,
}

#[derive(Serialize)]
struct Simulated {
    games: u64,
    players: usize,
    seed: u64,
    partial: bool,
    mean: Option<f64>,
    standard_error: Option<f64>,
    expected_mean: Option<f64>,
    win_share: Vec<f64>,
    win_probability: Option<Vec<f64>>,
    unfinished: u64,
}

pub fn run(
    Args { games, players, steps, print_path, start, seed, threads, output, subject }: Args,
) -> Result<()> {
    let is_seeded = seed.is_some();
    let seed = seed.unwrap_or_else(fresh_seed);
    let subject = subject.solve()?;
    let flags = [("--players", players.is_some()), ("--threads", threads.is_some())];
    board_only(&subject, &flags, "one walk is taken at a time")?;
    chain_only(&subject, "--steps", steps.is_some())?;
    chain_only(&subject, "--print-path", print_path)?;
    chain_only(&subject, "--from", start.is_given())?;
    let odds = match start.of(subject)? {
        Subject::Board(odds, _) => odds,
        Subject::Chain(chain) => {
            let length = steps.unwrap_or(USUAL_COUNT);
            return match games {
                Some(_) if steps.is_some() => Err(Error::refused(
                    "`--games` takes each walk to a closed class, so it goes without `--steps`",
                )),
                Some(games) => simulate_chain::many(&chain, games, seed, output.format),
                None if !print_path => simulate_chain::one(&chain, length, seed, output.format),
                None if output.format != Format::Text => Err(Error::refused(
                    "`--print-path` prints a state to a line, in no other format",
                )),
                None => {
                    if !is_seeded {
                        tell(Level::NOTE, &format!("`--seed {seed}` gives this path again"));
                    }
                    simulate_chain::path(&chain, length, seed)
                }
            };
        }
    };
    let games = games.unwrap_or(USUAL_COUNT);
    let players = players.unwrap_or(1);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0).into());
    let pool = pool.build().map_err(cannot_start)?;
    let effort = interruptible()?;
    let contest = odds.game_of(players, Precision::Best, &effort)?;
    let progress = Progress::new(games, "games");
    let played = pool.install(|| contest.simulate(games, seed, |games| progress.add(games)))?;
    drop(progress);

    let mut answer = Answer::about(&odds);
    let exact = odds.game_of(players, Precision::Exact, &Effort::default())?.race();
    let exact =
        exact.map_err(|error| answer.notes.push(format!("No exact value is given: {error}."))).ok();
    answer.note_partial(played.games(), games, "games");
    let figures = Simulated {
        games: played.games(),
        players,
        seed,
        partial: played.games() < games,
        mean: played.mean(),
        standard_error: played.standard_error(),
        expected_mean: exact.as_ref().map(|race| race.mean_rounds),
        win_share: played.win_shares(),
        win_probability: exact.map(|race| race.wins),
        unfinished: played.unfinished(),
    };
    answer.print(output.format, &figures, None, |out| figures.write(&played, out))
}

impl Simulated {
    fn write(&self, played: &Simulation, out: &mut dyn Write) -> io::Result<()> {
        let games = counted(self.games, "game");
        let players = counted(self.players as u64, "player");
        let partial = if self.partial { " (partial)" } else { "" };
        writeln!(out, "{games} of {players}, seed {}{partial}", self.seed)?;
        let wins = self.win_probability.as_ref();
        let seat = |(seat, &share): (usize, &f64)| {
            (format!("seat {} wins", seat + 1), share, wins.map(|wins| wins[seat]))
        };
        let mut shares: Vec<_> = self.win_share.iter().enumerate().map(seat).collect();
        if self.unfinished > 0 {
            let nobody = wins.map(|wins| 1.0 - wins.iter().sum::<f64>());
            shares.push(("nobody wins".into(), played.share(self.unfinished), nobody));
        }
        write_beside_exact(out, played, ("mean rounds", self.expected_mean), shares)
    }
}
