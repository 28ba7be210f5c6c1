use dashu_ratio::RBig;

use super::board_args::BoardArgs;
use super::output::{Answer, Output, Table};
use super::summary::insert;
use crate::board::Square;
use crate::export::table::{Rows, record, write_grid};
use crate::limits::require_players;
use crate::odds::fractions;
use crate::text::{bar, counted, decimal, grouped, percent};
use crate::{Distribution, Error, Result, Unit, Until};

/// Without `--up-to`, text puts several counts on a line rather than run past this many lines.
const MOST_LINES: usize = 200;

#[derive(clap::Args, Debug)]
#[command(after_help = "Example:\n  ladders distribution classic --unit rolls --up-to 50")]
pub struct Args {
    /// What to count [default: turns]
    #[arg(long, value_parser = ["turns", "rolls"], ignore_case = true, conflicts_with = "players")]
    unit: Option<String>,
    /// Start here
    #[arg(long, value_name = "SQUARE")]
    from: Option<Square>,
    /// Count the rounds of a race of this many players
    #[arg(long, value_name = "K")]
    players: Option<usize>,
    /// The last count [default: when 99.9% have ended]
    #[arg(long, value_name = "N")]
    up_to: Option<u64>,
    /// Give the chances as fractions too
    #[arg(long, requires = "up_to", conflicts_with = "players")]
    exact: bool,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    board: BoardArgs,
}

pub fn run(args: Args) -> Result<()> {
    args.players.map_or(Ok(()), require_players)?;
    let odds = args.board.odds()?;
    let (board, mut answer) = (odds.board(), Answer::about(odds.board()));
    let from = answer.from(board, args.from)?;
    let state = odds.model().on(from);
    if odds.model().end(state).is_some() {
        return Err(Error::refused(format!(
            "the game is already over on square {from}, so its length is 0"
        )));
    }
    let unit = if args.unit.is_some_and(|unit| unit.eq_ignore_ascii_case("rolls")) {
        Unit::Rolls
    } else {
        Unit::Turns
    };
    let until = args.up_to.map_or(Until::Remaining(0.001), Until::Count);
    let fractions = args
        .up_to
        .filter(|_| args.exact)
        .map(|counts| fractions::distribution(odds.model(), state, unit, counts))
        .transpose()?;
    let (noun, found) = match args.players {
        Some(players) => ("round", odds.rounds(&vec![from; players], until)),
        None => (unit.noun(), odds.distribution(from, unit, until)),
    };
    let mean = decimal(odds.means(unit)[state], 1);
    let explain = |error| {
        Error::refused(format!(
            "{error} (one marker's mean is {mean} {}s); `--up-to N` gives the first N counts",
            unit.noun()
        ))
    };
    let distribution = found.map_err(explain)?;
    match distribution.simulated_games {
        Some(games) => answer.notes.push(format!(
            "Simulated, from {}: a chance's standard error is at most {}.",
            counted(games, "game"),
            decimal(0.5 / (games as f64).sqrt(), 4)
        )),
        None if args.players.is_none() => answer.note_lone_marker(board),
        None => {}
    }
    let win = odds.win(state);
    answer.notes.extend((win < 1.0).then(|| {
        format!(
            "A game also ends by going out: a lone marker wins {} of the time.",
            percent(win, 2)
        )
    }));

    let (chances, cumulative): (_, Vec<_>) =
        (&distribution.probabilities, distribution.cumulative().collect());
    let running = |sum: &mut RBig, chance: RBig| {
        *sum += &chance;
        Some([chance, sum.clone()])
    };
    let fractions: Option<Vec<_>> =
        fractions.map(|fractions| fractions.into_iter().scan(RBig::ZERO, running).collect());
    let remaining =
        fractions.as_ref().map(|rows| rows.last().map_or(RBig::ONE, |[_, sum]| RBig::ONE - sum));
    answer.fields.extend(record! { "unit": format!("{noun}s"), "method": if distribution.simulated_games.is_some() { "simulated" } else { "exact" } });
    insert(&mut answer.fields, "remaining", distribution.remaining, remaining.as_ref().map(Some));
    let row = |index: usize| {
        let mut record = record! { "count": index + 1 };
        for (place, (key, figure)) in
            [("probability", chances[index]), ("cumulative", cumulative[index])]
                .into_iter()
                .enumerate()
        {
            insert(
                &mut record,
                key,
                figure,
                fractions.as_ref().map(|rows| Some(&rows[index][place])),
            );
        }
        record
    };
    let table =
        Some(Table("rows", &["count", "probability", "cumulative"], Rows::new(chances.len(), row)));
    answer.print(args.output.format, table, |out| {
        let who = args.players.map_or("One marker".into(), |players| {
            format!("A race of {}", counted(players as u64, "player"))
        });
        writeln!(
            out,
            "{who} from square {from}: the chance that the game ends at, and by, each {noun}"
        )?;
        let span = if args.up_to.is_some() {
            1
        } else {
            crate::text::round_step(chances.len().div_ceil(MOST_LINES) as u64) as usize
        };
        let sums: Vec<f64> = chances.chunks(span).map(|chances| chances.iter().sum()).collect();
        let most = sums.iter().copied().fold(0.0, f64::max);
        write_grid(
            out,
            &[noun, "at", "by", if args.exact { "<exactly at" } else { "<" }],
            sums.len(),
            |line| {
                let last = ((line + 1) * span).min(chances.len());
                let label = if span == 1 {
                    last.to_string()
                } else {
                    format!("{}–{last}", line * span + 1)
                };
                let extra = fractions
                    .as_ref()
                    .map_or_else(|| bar(sums[line] / most, 40), |rows| rows[line][0].to_string());
                vec![label, decimal(sums[line], 6), decimal(cumulative[last - 1], 6), extra]
            },
        )?;
        writeln!(out, "\n{}", closing_words(&distribution, noun))
    })
}

fn closing_words(distribution: &Distribution, noun: &str) -> String {
    let reached = |(share, words): (f64, &str)| {
        Some(format!("{words} are over by {noun} {}.\n", grouped(distribution.quantile(share)?)))
    };
    let shares = [(0.5, "Half the games"), (0.9, "Nine in ten"), (0.99, "99 in 100")];
    let last = grouped(distribution.probabilities.len() as u64);
    shares.into_iter().filter_map(reached).collect::<String>()
        + &format!("{} go on past {noun} {last}.", percent(distribution.remaining, 3))
}
