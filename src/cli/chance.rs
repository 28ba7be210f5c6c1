use serde::Serialize;

use super::board_args::BoardArgs;
use super::output::{Answer, Output};
use super::{Squares, squares};
use crate::board::{JumpKind, Square};
use crate::markov::Bounded;
use crate::text::{counted, decimal, folded, list, percent};
use crate::{Question, Result};

#[derive(clap::Args, Debug)]
#[command(after_help = "A move touches its target, then each square that a jump takes it to.\n\n\
    Examples:\n  ladders chance norris --from 5 --avoid 1 --exact\n  ladders chance classic --avoid snakes")]
pub struct Args {
    /// The squares to touch [default: the goal]
    #[arg(long, value_name = "SQUARES", value_parser = squares)]
    reach: Option<Squares>,
    /// The squares not to touch first, or `snakes` for their heads
    #[arg(long, value_name = "SQUARES", value_parser = avoided)]
    avoid: Vec<Avoided>,
    /// Allow at most this many rolls
    #[arg(long, value_name = "N")]
    within: Option<u64>,
    /// Start here
    #[arg(long, value_name = "SQUARE")]
    from: Option<Square>,
    /// Give the chance as a fraction too
    #[arg(long)]
    exact: bool,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    board: BoardArgs,
}

#[derive(Clone, Debug)]
enum Avoided {
    Snakes,
    Listed(Squares),
}

fn avoided(text: &str) -> Result<Avoided, String> {
    if ["snakes", "chutes"].contains(&folded(text).as_str()) {
        Ok(Avoided::Snakes)
    } else {
        squares(text).map(Avoided::Listed)
    }
}

/// An error below this does not show in ten decimals.
const SHOWN_ERROR: f64 = 2e-11;

fn certain_digits(Bounded { chance, error }: Bounded) -> String {
    if error <= SHOWN_ERROR {
        return decimal(chance, 10);
    }
    let places = -(5.0 * error).log10().ceil();
    let (step, places) = (0.1_f64.powf(places), places as usize);
    match chance {
        0.0 | 1.0 => chance.to_string(),
        _ if chance < step / 2.0 => format!("less than {step:.places$}"),
        _ => format!("{chance:.places$}"),
    }
}

pub fn run(args: Args) -> Result<()> {
    let odds = args.board.odds()?;
    let board = odds.board();
    let mut answer = Answer::about(board);
    let from = answer.from(args.from)?;
    let listed = |avoided| match avoided {
        Avoided::Snakes => board.jumps_of(JumpKind::Snake).map(|snake| snake.from).collect(),
        Avoided::Listed(squares) => squares.0,
    };
    let reach = args.reach.map(|squares| squares.0).unwrap_or_default();
    let question = Question {
        reach,
        avoid: args.avoid.into_iter().flat_map(listed).collect(),
        within: args.within,
    };
    let fraction = args.exact.then(|| odds.exact_chance(from, &question)).transpose()?;
    let bounded @ Bounded { chance, error } = question.chance(&odds, odds.model().on(from))?;
    let caveat = format!("On this board the chance is certain only to within {error:.0e}.");
    answer.note_if(error > SHOWN_ERROR, caveat);
    answer.note_lone_marker();
    let exactly = fraction.as_ref().map(|fraction| format!("{fraction} = ")).unwrap_or_default();
    let probability_exact = fraction.map(|fraction| fraction.to_string());
    answer.print(
        args.output.format,
        Chance { probability: chance, probability_exact },
        None,
        |out| {
            writeln!(out, "{}", textwrap::fill(&in_words(from, &question), 80))?;
            writeln!(out, "{exactly}{} ({})", certain_digits(bounded), percent(chance, 2))
        },
    )
}

#[derive(Serialize)]
pub struct Chance {
    pub probability: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub probability_exact: Option<String>,
}

fn in_words(from: Square, Question { reach, avoid, within }: &Question) -> String {
    let goal =
        if reach.is_empty() { "finishes".into() } else { format!("touches {}", list(reach, "or")) };
    let mut words = format!("The chance that a marker on {from} {goal}");
    if !avoid.is_empty() {
        words += &format!(" before it touches {}", list(avoid, "or"));
    }
    if let Some(rolls) = within {
        words += &format!(", within {}", counted(*rolls, "roll"));
    }
    words + ":"
}
