use super::board_args::BoardArgs;
use super::output::{Answer, Output, because};
use super::progress::Progress;
use crate::export::table::{record, write_grid};
use crate::game::dice::fresh_seed;
use crate::markov::Effort;
use crate::odds::race::Precision;
use crate::text::{counted, decimal, grouped, percent};
use crate::{Error, Race, Result, Simulation};

#[derive(clap::Args, Debug)]
#[command(
    after_help = "Ctrl-C prints what there is so far.\n\nExample:\n  ladders simulate long-game --players 2 --games 100000 --seed 1"
)]
pub struct Args {
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 100_000, value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
    /// The number of seats
    #[arg(long, value_name = "K", default_value_t = 1)]
    players: usize,
    /// Gives the same result again [default: a fresh one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many threads to use [default: one a core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    board: BoardArgs,
}

pub fn run(args: Args) -> Result<()> {
    let (odds, seed, effort) =
        (args.board.odds()?, args.seed.unwrap_or_else(fresh_seed), Effort::default());
    let refusal = |error: &dyn std::error::Error| {
        Error::refused(format!("the simulation could not start: {error}"))
    };
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(args.threads.unwrap_or(0).into())
        .build()
        .map_err(|error| refusal(&error))?;
    // The first Ctrl-C stops the games; a second ends the program.
    signal_hook::flag::register_conditional_default(
        signal_hook::consts::SIGINT,
        effort.cancelled.clone(),
    )
    .and_then(|_| {
        signal_hook::flag::register(signal_hook::consts::SIGINT, effort.cancelled.clone())
    })
    .map_err(|error| refusal(&error))?;
    let progress = Progress::new(args.games, "games");
    let simulation = pool.install(|| {
        odds.game_of(args.players, Precision::Best, &effort)?
            .simulate(args.games, seed, |games| progress.add(games))
    });
    drop(progress);
    let simulation = simulation?;

    let mut answer = Answer::about(odds.board());
    let exact = odds.game_of(args.players, Precision::Exact, &Effort::default())?.race();
    let exact = exact
        .inspect_err(|error| answer.notes.push(because("No exact value is given", error)))
        .ok();
    let partial = simulation.games() < args.games;
    answer.notes.extend(partial.then(|| {
        format!(
            "Partial: stopped after {} of {} games.",
            grouped(simulation.games()),
            grouped(args.games)
        )
    }));
    answer.fields.extend(record! {
        "games": simulation.games(), "players": args.players, "seed": seed, "partial": partial,
        "mean": simulation.mean(), "standard_error": simulation.standard_error(), "expected_mean": exact.as_ref().map(|race| race.mean_rounds),
        "win_share": simulation.win_shares(), "win_probability": exact.as_ref().map(|race| &race.wins), "unfinished": simulation.unfinished(),
    });
    answer.print(args.output.format, None, |out| {
        let (games, players) =
            (counted(simulation.games(), "game"), counted(args.players as u64, "player"));
        writeln!(
            out,
            "{games} of {players}, seed {seed}{}",
            if partial { " (partial)" } else { "" }
        )?;
        let lines = lines(&simulation, exact.as_ref());
        write_grid(out, &["<", "simulated", "± st. error", "exact"], lines.len(), |index| {
            lines[index].to_vec()
        })?;
        if let Some(((mean, error), race)) = simulation
            .mean()
            .zip(simulation.standard_error().filter(|&error| error > 0.0))
            .zip(exact)
        {
            writeln!(
                out,
                "The simulated mean is {:.1} standard errors from the exact one.",
                (mean - race.mean_rounds).abs() / error
            )?;
        }
        Ok(())
    })
}

fn lines(simulation: &Simulation, exact: Option<&Race>) -> Vec<[String; 4]> {
    let figure = |value: Option<f64>| value.map_or("–".into(), |value| decimal(value, 4));
    let share = |name: String, share: f64, exact: Option<f64>| {
        let error = simulation.error_of(share);
        [
            name,
            percent(share, 3),
            percent(error, 3),
            exact.map_or("–".into(), |chance| percent(chance, 3)),
        ]
    };
    let mut lines = vec![[
        "mean rounds".into(),
        figure(simulation.mean()),
        figure(simulation.standard_error()),
        figure(exact.map(|race| race.mean_rounds)),
    ]];
    let shares = simulation.win_shares().into_iter().enumerate();
    lines.extend(shares.map(|(seat, won)| {
        share(format!("seat {} wins", seat + 1), won, exact.map(|race| race.wins[seat]))
    }));
    let nobody = exact.map(|race| 1.0 - race.wins.iter().sum::<f64>());
    lines.extend(
        (simulation.unfinished() > 0).then(|| {
            share("nobody wins".into(), simulation.share(simulation.unfinished()), nobody)
        }),
    );
    lines
}
