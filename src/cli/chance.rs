use serde::Serialize;

use super::output::{Answer, Format, Output, in_steps, say};
use super::subject::{Start, SubjectArgs, chain_only, sites, walker};
use crate::base::text::{joined, percent, quoted};
use crate::export::table::{Columns, Rows};
use crate::markov::Effort;
use crate::study::{self, Exactness, Hitting, Keyed, Site, Subject};
use crate::{Error, Question, Result};

#[derive(clap::Args, Debug)]
#[command(
    after_help = "A move touches its target, then each square that a jump takes it to. On a chain, \
    the count begins with the first step, so reaching the start is a return.\n\n\
    Examples:\n  ladders chance norris --from 5 --avoid 1 --exact\n  ladders chance classic --avoid snakes\n  ladders chance weather --from rain --reach snow\n  ladders chance weather --from rain --path rain,snow,fine"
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
    /// On a chain: from every state, counting from step 0
    #[arg(long, conflicts_with = "from")]
    all: bool,
    /// On a chain: the chance that the next steps are just these, as in a,b,c
    #[arg(long, value_name = "LIST", allow_hyphen_values = true, conflicts_with_all = ["reach", "avoid", "within", "all"])]
    path: Vec<String>,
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

impl HittingFigures {
    /// Only a chain has the mean steps.
    fn new(subject: &Subject, Hitting { chance, mean_steps, .. }: &Hitting) -> Self {
        let probability = chance.clone().keyed("probability");
        let mean = Keyed { key: "mean_steps", figure: mean_steps.clone(), ..probability };
        Self { probability, mean_steps: subject.either(None, Some(mean)) }
    }
}

pub fn run(args: Args) -> Result<()> {
    let subject = &args.start.of(args.subject.solve()?)?;
    let exactness = Exactness::fractions_if(args.exact);
    chain_only(subject, "--all", args.all)?;
    chain_only(subject, "--path", !args.path.is_empty())?;
    if !args.path.is_empty() {
        let sites = sites(subject, "--path", &args.path)?;
        return path(subject, &sites, exactness, args.output.format);
    }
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
    if args.all {
        return from_each(subject, &question, exactness, args.output.format);
    }
    let hitting = study::hitting(subject, &question, exactness, &Effort::default())?;
    let Hitting { chance, error, mean_steps } = &hitting;
    let mut answer = Answer::from_the_start(subject)?;
    let kind = subject.either("board", "chain");
    let caveat = format!("On this {kind} the chance is certain only to within {error:.0e}.");
    answer.note_if(*error > SHOWN_ERROR, caveat);
    answer.note_lone_marker();
    answer.print(args.output.format, HittingFigures::new(subject, &hitting), None, |out| {
        say(out, &in_words(subject, &question))?;
        writeln!(out, "{} ({})", certain_digits(&hitting), percent(chance.value, 2))?;
        let Some(mean) = mean_steps else { return Ok(()) };
        let who = if chance.value == 1.0 { "It takes" } else { "The walks that do so take" };
        writeln!(out, "{who} {} on average.", in_steps(mean))
    })
}

fn path(subject: &Subject, sites: &[Site], exactness: Exactness, format: Format) -> Result<()> {
    let chance = study::path(subject, sites, exactness)?;
    Answer::of(subject).print(format, chance.clone().keyed("probability"), None, |out| {
        let steps = joined(sites.iter().map(|&site| subject.any_of(&[site])), ", then ");
        say(out, &format!("{}, the chance that a walk steps to {steps}:", walker(subject)))?;
        writeln!(out, "{} ({})", chance.in_full(10), percent(chance.value, 2))
    })
}

#[derive(Serialize)]
struct FromEach<'a> {
    states: &'a Rows<'a>,
}

#[derive(Serialize)]
struct FromOne {
    state: String,
    #[serde(flatten)]
    figures: HittingFigures,
}

fn from_each(
    subject: &Subject,
    question: &Question,
    exactness: Exactness,
    format: Format,
) -> Result<()> {
    let all = study::hitting_from_each(subject, question, exactness, &Effort::default())?;
    let name = |row: usize| subject.any_of(&[row as Site]);
    let one = |row| FromOne { state: name(row), figures: HittingFigures::new(subject, &all[row]) };
    let states = &Rows::new(all.len(), one);
    Answer::of(subject).print(format, FromEach { states }, Some(states), |out| {
        let goals = subject.any_of(&question.reach);
        let limits = limits(subject, question, "it is in");
        say(out, &format!("From each state, the chance that a walk is ever in {goals}{limits}, counting from step 0; \
            and the mean steps of the walks that are:"))?;
        Columns::new(all.len())
            .left("from", name)
            .right("chance", |row| all[row].chance.in_full(6))
            .right("mean steps", |row| all[row].mean_steps.as_ref().map_or("–".into(), |it| it.in_full(4)))
            .write(out)
    })
}

/// What is to be avoided, and how many steps there are.
fn limits(subject: &Subject, Question { avoid, within, .. }: &Question, verb: &str) -> String {
    let before = (!avoid.is_empty()).then(|| format!(" before {verb} {}", subject.any_of(avoid)));
    let within = within.map(|steps| format!(", within {}", subject.steps(steps)));
    before.into_iter().chain(within).collect()
}

fn in_words(subject: &Subject, question: &Question) -> String {
    let reach = &question.reach;
    let verb = subject.either("touches", "steps to");
    let goals = subject.any_of(reach);
    let start = subject.start();
    let words = match subject {
        Subject::Board(..) if reach.is_empty() => format!("a marker on {start} finishes"),
        Subject::Board(..) => format!("a marker on {start} {verb} {goals}"),
        Subject::Chain(chain) => {
            let is_back = chain.start.only().is_some() && reach.iter().all(|&site| site == start);
            let verb = if is_back { "returns to" } else { verb };
            format!("a walk from {} {verb} {goals}", chain.start_in_words())
        }
    };
    format!("The chance that {words}{}:", limits(subject, question, &format!("it {verb}")))
}
