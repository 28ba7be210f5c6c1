use serde::Serialize;

use super::output::{Answer, Output, in_steps, say};
use super::subject::{Start, SubjectArgs, sites};
use crate::base::text::{percent, quoted};
use crate::markov::Effort;
use crate::study::{self, Exactness, Hitting, Keyed, Subject};
use crate::{Error, Question, Result};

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

fn certain_digits(Hitting { chance, error, .. }: &Hitting) -> String {
    if *error <= SHOWN_ERROR {
        return chance.in_full(10);
    }
    let exactly = chance.fraction().map(|fraction| fraction + " = ").unwrap_or_default();
    let chance = chance.value;
    let places = -(5.0 * error).log10().ceil();
    let step = 0.1_f64.powf(places);
    let places = places as usize;
    exactly
        + &match chance {
            0.0 | 1.0 => chance.to_string(),
            _ if chance < step / 2.0 => format!("less than {step:.places$}"),
            _ => format!("{chance:.places$}"),
        }
}

#[derive(Serialize)]
struct HittingFigures {
    #[serde(flatten)]
    probability: Keyed,
    #[serde(flatten)]
    mean_steps: Option<Keyed>,
}

pub fn run(args: Args) -> Result<()> {
    let subject = &args.start.of(args.subject.solve()?)?;
    let question = Question {
        reach: sites(subject, "--reach", &args.reach)?,
        avoid: sites(subject, "--avoid", &args.avoid)?,
        within: args.within,
    };
    if question.reach.is_empty() && !subject.is_board() {
        let example = quoted(&format!("--reach {}", subject.any_of(&[*subject.sites().end()])));
        return Err(Error::refused(format!(
            "a chain has no goal, so name the states to reach, as in {example}"
        )));
    }
    let exactness = Exactness::fractions_if(args.exact);
    let hitting = study::hitting(subject, &question, exactness, &Effort::default())?;
    let Hitting { chance, error, mean_steps } = &hitting;
    let mut answer = Answer::from_the_start(subject)?;
    let kind = subject.either("board", "chain");
    let caveat = format!("On this {kind} the chance is certain only to within {error:.0e}.");
    answer.note_if(*error > SHOWN_ERROR, caveat);
    answer.note_lone_marker();
    let mean = Keyed { key: "mean_steps", figure: mean_steps.clone(), has_exact: args.exact };
    let figures = HittingFigures {
        probability: chance.clone().keyed("probability"),
        mean_steps: subject.either(None, Some(mean)),
    };
    answer.print(args.output.format, figures, None, |out| {
        say(out, &in_words(subject, &question))?;
        writeln!(out, "{} ({})", certain_digits(&hitting), percent(chance.value, 2))?;
        let Some(mean) = mean_steps else { return Ok(()) };
        let who = if chance.value == 1.0 { "It takes" } else { "The walks that do so take" };
        writeln!(out, "{who} {} on average.", in_steps(mean))
    })
}

fn in_words(subject: &Subject, Question { reach, avoid, within }: &Question) -> String {
    let verb = subject.either("touches", "steps to");
    let goals = subject.any_of(reach);
    let start = subject.start();
    let mut words = match subject {
        Subject::Board(..) if reach.is_empty() => format!("a marker on {start} finishes"),
        Subject::Board(..) => format!("a marker on {start} {verb} {goals}"),
        Subject::Chain(chain) => {
            let is_back = chain.start.only().is_some() && reach.iter().all(|&site| site == start);
            let verb = if is_back { "returns to" } else { verb };
            format!("a walk from {} {verb} {goals}", chain.start_in_words())
        }
    };
    if !avoid.is_empty() {
        words += &format!(" before it {verb} {}", subject.any_of(avoid));
    }
    if let Some(steps) = *within {
        words += &format!(", within {}", subject.steps(steps));
    }
    format!("The chance that {words}:")
}
