use std::io::{self, Write};

use serde::Serialize;

use super::output::{Answer, Output, because};
use super::progress::{Progress, cannot_start, interruptible};
use super::simulate_chain;
use super::subject::{Start, SubjectArgs, board_only, chain_only};
use crate::base::random::fresh_seed;
use crate::base::text::{counted, decimal, grouped, percent};
use crate::board::odds::race::Precision;
use crate::export::table::Columns;
use crate::markov::Effort;
use crate::study::Subject;
use crate::{Result, Simulation};

/// Of games, or of steps.
const USUAL_COUNT: u64 = 100_000;

#[derive(clap::Args, Debug)]
#[command(
    after_help = "Ctrl-C prints what there is so far.\n\nExample:\n  ladders simulate long-game --players 2 --games 100000 --seed 1"
)]
pub struct Args {
    /// How many games to play [default: 100000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    games: Option<u64>,
    /// The number of seats [default: 1]
    #[arg(long, value_name = "K")]
    players: Option<usize>,
    /// On a chain: the length of the walk [default: 100000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    steps: Option<u64>,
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
    Args { games, players, steps, start, seed, threads, output, subject }: Args,
) -> Result<()> {
    let seed = seed.unwrap_or_else(fresh_seed);
    let subject = subject.solve()?;
    let flags = [
        ("--games", games.is_some()),
        ("--players", players.is_some()),
        ("--threads", threads.is_some()),
    ];
    board_only(&subject, &flags, "there is one walk, as long as `--steps` says")?;
    chain_only("--steps", subject.is_board() && steps.is_some())?;
    chain_only("--from", subject.is_board() && start.is_given())?;
    let odds = match start.of(subject)? {
        Subject::Board(odds, _) => odds,
        Subject::Chain(chain) => {
            return simulate_chain::run(&chain, steps.unwrap_or(USUAL_COUNT), seed, output.format);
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
        exact.map_err(|error| answer.notes.push(because("No exact value is given", &error))).ok();
    let partial = played.games() < games;
    let stop =
        format!("Partial: stopped after {} of {} games.", grouped(played.games()), grouped(games));
    answer.note_if(partial, stop);
    let figures = Simulated {
        games: played.games(),
        players,
        seed,
        partial,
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
        let figure = |value: Option<f64>| value.map_or("–".into(), |value| decimal(value, 4));
        let shares = |share, exact: Option<f64>| {
            let exact = exact.map_or("–".into(), |chance| percent(chance, 3));
            [percent(share, 3), percent(played.error_of(share), 3), exact]
        };
        let rounds = [self.mean, self.standard_error, self.expected_mean].map(figure);
        let mut lines = vec![("mean rounds".into(), rounds)];
        let wins = self.win_probability.as_ref();
        for (seat, &share) in self.win_share.iter().enumerate() {
            lines.push((
                format!("seat {} wins", seat + 1),
                shares(share, wins.map(|wins| wins[seat])),
            ));
        }
        if self.unfinished > 0 {
            let nobody = wins.map(|wins| 1.0 - wins.iter().sum::<f64>());
            lines.push(("nobody wins".into(), shares(played.share(self.unfinished), nobody)));
        }
        Columns::new(lines.len())
            .left("", |row| &lines[row].0)
            .right("simulated", |row| &lines[row].1[0])
            .right("± st. error", |row| &lines[row].1[1])
            .right("exact", |row| &lines[row].1[2])
            .write(out)?;
        match (self.mean, self.standard_error, self.expected_mean) {
            (Some(mean), Some(error), Some(exact)) if error > 0.0 => {
                let distance = (mean - exact).abs() / error;
                writeln!(
                    out,
                    "The simulated mean is {distance:.1} standard errors from the exact one."
                )
            }
            _ => Ok(()),
        }
    }
}
