use dashu_ratio::RBig;
use serde::Serialize;

use super::board_args::BoardArgs;
use super::chance::Chance;
use super::output::{Answer, Output};
use super::race::method;
use crate::board::Square;
use crate::export::table::{Columns, Rows};
use crate::limits::require_players;
use crate::odds::fractions;
use crate::text::{bar, counted, decimal, grouped, percent, round_step};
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

#[derive(Serialize)]
struct LengthChances<'a> {
    unit: String,
    method: &'static str,
    remaining: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    remaining_exact: Option<String>,
    rows: &'a Rows<'a>,
}

#[derive(Serialize)]
struct CountChance {
    count: usize,
    #[serde(flatten)]
    chance: Chance,
    cumulative: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    cumulative_exact: Option<String>,
}

pub fn run(args: Args) -> Result<()> {
    args.players.map_or(Ok(()), require_players)?;
    let odds = args.board.odds()?;
    let board = odds.board();
    let mut answer = Answer::about(board);
    let from = answer.from(args.from)?;
    let state = odds.model().on(from);
    if odds.model().end(state).is_some() {
        return Err(Error::refused(format!(
            "the game is already over on square {from}, so its length is 0"
        )));
    }
    let is_rolls = args.unit.is_some_and(|unit| unit.eq_ignore_ascii_case("rolls"));
    let unit = if is_rolls { Unit::Rolls } else { Unit::Turns };
    let until = args.up_to.map_or(Until::Remaining(0.001), Until::Count);
    let exactly = |counts| fractions::distribution(odds.model(), state, unit, counts);
    let fractions = args.up_to.filter(|_| args.exact).map(exactly).transpose()?;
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
        None if args.players.is_none() => answer.note_lone_marker(),
        None => {}
    }
    let win = odds.win(state);
    let caveat = format!(
        "A game also ends by going out: a lone marker wins {} of the time.",
        percent(win, 2)
    );
    answer.note_if(win < 1.0, caveat);

    let chances = &distribution.probabilities;
    let cumulative: Vec<_> = distribution.cumulative().collect();
    let mut ended = RBig::ZERO;
    let add = |chance| {
        ended += chance;
        ended.to_string()
    };
    let exact_sums: Vec<_> = fractions.iter().flatten().map(add).collect();
    let fraction = |index: usize| fractions.as_ref().map(|fractions| fractions[index].to_string());
    let row = |index| CountChance {
        count: index + 1,
        chance: Chance { probability: chances[index], probability_exact: fraction(index) },
        cumulative: cumulative[index],
        cumulative_exact: exact_sums.get(index).cloned(),
    };
    let rows = &Rows::new(chances.len(), row).led_by(&["count", "probability", "cumulative"]);
    let figures = LengthChances {
        unit: format!("{noun}s"),
        method: method(distribution.simulated_games.is_some()),
        remaining: distribution.remaining,
        remaining_exact: args.exact.then(|| (RBig::ONE - ended).to_string()),
        rows,
    };
    answer.print(args.output.format, figures, Some(rows), |out| {
        let race = |players| format!("A race of {}", counted(players as u64, "player"));
        let who = args.players.map_or("One marker".into(), race);
        writeln!(
            out,
            "{who} from square {from}: the chance that the game ends at, and by, each {noun}"
        )?;
        let to_fit = round_step(chances.len().div_ceil(MOST_LINES) as u64) as usize;
        let span = if args.up_to.is_some() { 1 } else { to_fit };
        let sums: Vec<f64> = chances.chunks(span).map(|chances| chances.iter().sum()).collect();
        let most = sums.iter().copied().fold(0.0, f64::max);
        let last = |line: usize| ((line + 1) * span).min(chances.len());
        let first = |line| if span > 1 { format!("{}–", line * span + 1) } else { String::new() };
        let picture = |line| fraction(line).unwrap_or_else(|| bar(sums[line] / most, 40));
        Columns::new(sums.len())
            .right(noun, |line| format!("{}{}", first(line), last(line)))
            .right("at", |line| decimal(sums[line], 6))
            .right("by", |line| decimal(cumulative[last(line) - 1], 6))
            .left(if args.exact { "exactly at" } else { "" }, picture)
            .write(out)?;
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
