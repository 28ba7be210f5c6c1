use std::io::{self, Write};

use serde::Serialize;

use super::output::{Answer, Output};
use super::race::method;
use super::subject::{Start, SubjectArgs, board_only, chain_only, sites, walker};
use crate::base::limits::require_players;
use crate::base::text::{bar, counted, decimal, grouped, percent, round_step};
use crate::export::table::{Columns, Rows};
use crate::markov::Effort;
use crate::study::{self, Counting, Exactness, Keyed, Lengths, Subject};
use crate::{Error, Result, Unit, Until};

#[derive(clap::Args, Debug)]
#[command(after_help = "Example:\n  ladders distribution classic --unit rolls --up-to 50")]
pub struct Args {
    /// What to count [default: turns]
    #[arg(long, value_parser = ["turns", "rolls"], ignore_case = true, conflicts_with = "players")]
    unit: Option<String>,
    #[command(flatten)]
    start: Start,
    /// Count the rounds of a race of this many players
    #[arg(long, value_name = "K")]
    players: Option<usize>,
    /// On a chain: count the steps to one of these states [default: to a closed class]
    #[arg(long, value_name = "STATES", allow_negative_numbers = true)]
    reach: Vec<String>,
    /// The last count [default: when 99.9% have ended]
    #[arg(long, value_name = "N")]
    up_to: Option<u64>,
    /// Give the chances as fractions too
    #[arg(long, requires = "up_to", conflicts_with = "players")]
    exact: bool,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    subject: SubjectArgs,
}

/// Without `--up-to`, text puts several counts on a line rather than run past this many lines.
const MOST_LINES: usize = 200;

#[derive(Serialize)]
struct LengthChances<'a> {
    unit: String,
    method: &'static str,
    #[serde(flatten)]
    remaining: Keyed,
    rows: &'a Rows<'a>,
}

#[derive(Serialize)]
struct CountChance {
    count: u64,
    #[serde(flatten)]
    probability: Keyed,
    #[serde(flatten)]
    cumulative: Keyed,
}

pub fn run(args: Args) -> Result<()> {
    args.players.map_or(Ok(()), require_players)?;
    let subject = args.subject.solve()?;
    let flags = [("--unit", args.unit.is_some()), ("--players", args.players.is_some())];
    let instead = "the count is of one walk's steps, to a closed class or to `--reach`";
    board_only(&subject, &flags, instead)?;
    chain_only(&subject, "--reach", !args.reach.is_empty())?;
    let subject = &args.start.of(subject)?;
    let is_rolls = args.unit.is_some_and(|unit| unit.eq_ignore_ascii_case("rolls"));
    let unit = if is_rolls { Unit::Rolls } else { Unit::Turns };
    let (counting, noun) = match (subject, args.players) {
        (Subject::Chain(_), _) => {
            (Counting::StepsTo(sites(subject, "--reach", &args.reach)?), "step")
        }
        (Subject::Board(..), Some(players)) => (Counting::Race(players), "round"),
        (Subject::Board(..), None) => (Counting::Marker(unit), unit.noun()),
    };
    refuse_no_length(subject, &args.reach)?;
    let until = args.up_to.map_or(Until::Remaining(0.001), Until::Count);
    let exactness = Exactness::fractions_if(args.exact);
    let lengths = study::distribution(subject, &counting, until, exactness, &Effort::default())
        .map_err(|error| if args.exact { error } else { with_advice(&error, subject, unit) })?;

    let mut answer = Answer::from_the_start(subject)?;
    note_doubts(&mut answer, subject, &counting, &lengths);
    let cumulative = lengths.cumulative();
    let row = |index| CountChance {
        count: index as u64 + lengths.first,
        probability: lengths.chance(index).keyed("probability"),
        cumulative: cumulative.get(index).keyed("cumulative"),
    };
    let rows =
        &Rows::new(cumulative.values.len(), row).led_by(&["count", "probability", "cumulative"]);
    let figures = LengthChances {
        unit: format!("{noun}s"),
        method: method(lengths.distribution.simulated_games.is_some()),
        remaining: lengths.remaining().keyed("remaining"),
        rows,
    };
    answer.print(args.output.format, figures, Some(rows), |out| {
        writeln!(out, "{}", title(subject, &counting, noun))?;
        write_table(&lengths, noun, args.up_to.is_some(), out)?;
        writeln!(out, "\n{}", closing_words(subject, &lengths, noun))
    })
}

fn refuse_no_length(subject: &Subject, reach: &[String]) -> Result<()> {
    let from = subject.start();
    match subject {
        Subject::Board(..) if subject.absorbs(subject.state_on(from)) => Err(Error::refused(
            format!("the game is already over on square {from}, so its length is 0"),
        )),
        Subject::Chain(chain) if reach.is_empty() && chain.starts_closed() => Err(Error::refused(
            "this chain starts in a closed class, so it takes 0 steps to enter one; `--reach \
             STATE` counts the steps to a state",
        )),
        _ => Ok(()),
    }
}

fn with_advice(error: &Error, subject: &Subject, unit: Unit) -> Error {
    let mean = subject.odds().map(|odds| {
        let mean = decimal(odds.means(unit)[subject.state_on(subject.start())], 1);
        format!(" (one marker's mean is {mean} {}s)", unit.noun())
    });
    let mean = mean.unwrap_or_default();
    Error::refused(format!("{error}{mean}; `--up-to N` gives the first N counts"))
}

fn note_doubts(answer: &mut Answer, subject: &Subject, counting: &Counting, lengths: &Lengths) {
    if let Some(games) = lengths.distribution.simulated_games {
        answer.notes.push(format!(
            "Simulated, from {}: a chance's standard error is at most {}.",
            counted(games, "game"),
            decimal(0.5 / (games as f64).sqrt(), 4)
        ));
    } else if let Counting::Marker(_) = counting {
        answer.note_lone_marker();
    }
    let success = lengths.success;
    let caveat = subject.either(
        format!(
            "A game also ends by going out: a lone marker wins {} of the time.",
            percent(success, 2)
        ),
        format!("{} of the walks never get there.", share_left(1.0 - success, success > 0.0)),
    );
    answer.note_if(success < 1.0, caveat);
}

fn title(subject: &Subject, counting: &Counting, noun: &str) -> String {
    let (who, what) = match counting {
        Counting::Marker(_) => (walker(subject), "the game ends".into()),
        Counting::Race(players) => {
            let players = counted(*players as u64, "player");
            (format!("A race of {players} from square {}", subject.start()), "the game ends".into())
        }
        Counting::StepsTo(reach) if reach.is_empty() => {
            (walker(subject), "it enters a closed class".into())
        }
        Counting::StepsTo(reach) => {
            (walker(subject), format!("it first steps to {}", subject.any_of(reach)))
        }
    };
    let title = format!("{who}: the chance that {what} at, and by, each {noun}");
    if subject.is_board() { title } else { textwrap::fill(&title, 80) }
}

/// `is_cut` says whether the user chose the last count.
fn write_table(lengths: &Lengths, noun: &str, is_cut: bool, out: &mut dyn Write) -> io::Result<()> {
    let chances = &lengths.distribution.probabilities;
    let cumulative: Vec<_> = lengths.distribution.cumulative().collect();
    let span =
        if is_cut { 1 } else { round_step(chances.len().div_ceil(MOST_LINES) as u64) as usize };
    let sums: Vec<f64> = chances.chunks(span).map(|chances| chances.iter().sum()).collect();
    let most = sums.iter().copied().fold(0.0, f64::max);
    let count = |index: usize| index as u64 + lengths.first;
    let last = |line: usize| ((line + 1) * span).min(chances.len()) - 1;
    let first = |line| if span > 1 { format!("{}–", count(line * span)) } else { String::new() };
    let picture =
        |line| lengths.chance(line).fraction().unwrap_or_else(|| bar(sums[line] / most, 40));
    Columns::new(sums.len())
        .right(noun, |line| format!("{}{}", first(line), count(last(line))))
        .right("at", |line| decimal(sums[line], 6))
        .right("by", |line| decimal(cumulative[last(line)], 6))
        .left(if lengths.fractions.is_some() { "exactly at" } else { "" }, picture)
        .write(out)
}

fn closing_words(subject: &Subject, lengths: &Lengths, noun: &str) -> String {
    let Lengths { first, distribution, .. } = lengths;
    let count = |row: u64| grouped((row + first).saturating_sub(1));
    let (half, ended) =
        subject.either(("Half the games", "are over"), ("Half the walks", "have got there"));
    let mut words = String::new();
    for (share, who) in [(0.5, half), (0.9, "Nine in ten"), (0.99, "99 in 100")] {
        if let Some(row) = distribution.quantile(share) {
            words += &format!("{who} {ended} by {noun} {}.\n", count(row));
        }
    }
    let some_have = distribution.probabilities.iter().any(|&chance| chance > 0.0);
    let left = share_left(distribution.remaining, some_have);
    let last = count(distribution.probabilities.len() as u64);
    format!("{words}{left} {} {noun} {last}.", subject.either("go on past", "have not by"))
}

/// It is not all of them if some get there, though a float cannot tell a rare few from none.
fn share_left(share: f64, some_get_there: bool) -> String {
    percent(if some_get_there { share.min(1.0 - 1e-9) } else { share }, 3)
}
