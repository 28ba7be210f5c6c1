use serde::Serialize;

use super::board_args::solve;
use super::output::{Answer, Output};
use super::subject::{Start, Subject, SubjectArgs, for_board};
use super::{chain, squares};
use crate::base::text::{counted, decimal, folded, list, percent};
use crate::board::{JumpKind, Square};
use crate::markov::Bounded;
use crate::{Question, Result};

#[derive(clap::Args, Debug)]
#[command(
    after_help = "A move touches its target, then each square that a jump takes it to. On a chain, \
    the count begins with the first step, so reaching the start is a return.\n\n\
    Examples:\n  ladders chance norris --from 5 --avoid 1 --exact\n  ladders chance classic --avoid snakes\n  ladders chance weather --from rain --reach snow"
)]
pub struct Args {
    /// The squares or states to touch [default on a board: the goal]
    #[arg(long, value_name = "LIST", allow_negative_numbers = true)]
    reach: Vec<String>,
    /// Those not to touch first, or on a board `snakes` for their heads
    #[arg(long, value_name = "LIST", allow_negative_numbers = true)]
    avoid: Vec<String>,
    /// Allow at most this many rolls or steps
    #[arg(long, value_name = "N")]
    within: Option<u64>,
    #[command(flatten)]
    start: Start,
    /// Give the chance as a fraction too
    #[arg(long)]
    exact: bool,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    subject: SubjectArgs,
}

/// An error below this does not show in ten decimals.
const SHOWN_ERROR: f64 = 2e-11;

fn certain_digits(Bounded { chance, error }: Bounded) -> String {
    if error <= SHOWN_ERROR {
        return decimal(chance, 10);
    }
    let places = -(5.0 * error).log10().ceil();
    let step = 0.1_f64.powf(places);
    let places = places as usize;
    match chance {
        0.0 | 1.0 => chance.to_string(),
        _ if chance < step / 2.0 => format!("less than {step:.places$}"),
        _ => format!("{chance:.places$}"),
    }
}

pub fn run(args: Args) -> Result<()> {
    let odds = match args.subject.open()? {
        Subject::Board(checked) => solve(&checked)?,
        Subject::Chain(chain) => {
            let question = chain::chance::Question {
                reach: args.reach,
                avoid: args.avoid,
                within: args.within,
            };
            return chain::chance::run(
                &args.start.of(*chain)?,
                &question,
                args.exact,
                args.output.format,
            );
        }
    };
    let board = odds.board();
    let mut answer = Answer::about(&odds);
    let from = answer.from(args.start.square())?;
    let listed = |flag, text: &String| for_board(flag, text, squares(text)).0;
    let avoided = |text: &String| match folded(text).as_str() {
        "snakes" | "chutes" => board.jumps_of(JumpKind::Snake).map(|snake| snake.from).collect(),
        _ => listed("--avoid", text),
    };
    let question = Question {
        reach: args.reach.iter().flat_map(|text| listed("--reach", text)).collect(),
        avoid: args.avoid.iter().flat_map(avoided).collect(),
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
