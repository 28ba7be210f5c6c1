use serde::Serialize;

use super::output::{Answer, Output, say};
use super::subject::{Start, SubjectArgs, chain_only, walker};
use crate::Result;
use crate::base::named::Named;
use crate::base::text::{bar, decimal, trimmed};
use crate::board::Square;
use crate::export::table::{Columns, Rows};
use crate::markov::Effort;
use crate::study::{self, Exactness, Figure, Figures, Keyed, Site, Subject};

#[derive(clap::Args, Debug)]
#[command(
    after_help = "Examples:\n  ladders position classic --after 9\n  ladders position weather --until 0.01"
)]
pub struct Args {
    /// The number of rolls, or of a chain's steps
    #[arg(long, value_name = "N", default_value_t = 1)]
    after: u64,
    /// On a chain: at the first step whose total variation from the long run is at most this
    #[arg(long, value_name = "DISTANCE", conflicts_with = "after")]
    until: Option<f64>,
    #[command(flatten)]
    start: Start,
    /// Give the chances as fractions too
    #[arg(long)]
    exact: bool,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    subject: SubjectArgs,
}

#[derive(Serialize)]
#[serde(untagged)]
enum PositionFigures<'a> {
    Board {
        after: u64,
        squares: &'a Rows<'a>,
    },
    Chain {
        after: u64,
        states: &'a Rows<'a>,
        #[serde(flatten)]
        mean_reward: Option<Keyed>,
    },
}

#[derive(Serialize)]
pub struct SiteChance<'a> {
    #[serde(flatten)]
    site: SiteName<'a>,
    #[serde(flatten)]
    probability: Keyed,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum SiteName<'a> {
    Square(Square),
    State(&'a str),
}

impl<'a> SiteChance<'a> {
    pub fn new(subject: &'a Subject, site: Site, chance: Figure) -> Self {
        let site = match subject {
            Subject::Board(..) => SiteName::Square(site),
            Subject::Chain(chain) => SiteName::State(&chain.names[site as usize]),
        };
        Self { site, probability: chance.keyed("probability") }
    }
}

pub fn run(Args { after, until, start, exact, output, subject }: Args) -> Result<()> {
    let subject = &start.of(subject.solve()?)?;
    chain_only(subject, "--until", until.is_some())?;
    let after = until.map_or(Ok(after), |near| study::mixing(subject, near, &Effort::default()))?;
    let chances =
        study::position(subject, after, Exactness::fractions_if(exact), &Effort::default())?;
    let site = |offset: usize| subject.sites().start() + offset as Site;
    let rows = &Rows::new(chances.values.len(), |offset| {
        SiteChance::new(subject, site(offset), chances.get(offset))
    });
    let reward = study::mean_reward(subject, &chances);
    let mean_reward = reward.clone().map(|mean| mean.keyed("mean_reward"));
    let figures = subject.either(
        PositionFigures::Board { after, squares: rows },
        PositionFigures::Chain { after, states: rows, mean_reward },
    );
    let mut answer = Answer::from_the_start(subject)?;
    answer.note_lone_marker();
    answer.print(output.format, figures, Some(rows), |out| {
        let steps = subject.steps(after);
        if let Some(near) = until {
            let near = trimmed(near, 12);
            say(out, &format!("It first comes within {near} of the long run after {steps}."))?;
        }
        say(out, &format!("{}: where it is after {steps}", walker(subject)))?;
        let Figures { values, .. } = &chances;
        let is_listed = |&offset: &usize| values[offset] > 0.0 || !subject.is_board();
        let listed: Vec<_> = (0..values.len()).filter(is_listed).collect();
        let most = values.iter().copied().fold(0.0, f64::max);
        let name = |row: usize| subject.any_of(&[site(listed[row])]);
        let end = |row: usize| subject.odds()?.model().end(subject.state_on(site(listed[row])));
        let last = |offset| {
            chances.get(offset).fraction().unwrap_or_else(|| bar(values[offset] / most, 40))
        };
        Columns::new(listed.len())
            .aligned(subject.either("square", "state"), !subject.is_board(), Box::new(name))
            .left("", |row| end(row).map_or("", Named::name))
            .right("chance", |row| decimal(values[listed[row]], 6))
            .left(if exact { "exactly" } else { "" }, |row| last(listed[row]))
            .write(out)?;
        reward.map_or(Ok(()), |mean| {
            writeln!(out, "The mean reward of the state that it is then in is {}.", mean.in_full(4))
        })
    })
}
