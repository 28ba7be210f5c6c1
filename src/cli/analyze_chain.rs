use std::io::{self, Write};

use serde::Serialize;

use super::output::{Answer, Format, in_steps, say};
use crate::chain::figures::{LongRun, Reward};
use crate::chain::words::kind;
use crate::export::table::{Columns, Rows};
use crate::markov::{Class, StateId};
use crate::study::{Figure, Keyed};
use crate::{MarkovChain, Result};

struct ChainAnalysis<'a> {
    chain: &'a MarkovChain,
    figures: LongRun<Figure>,
    /// By class; `None` if it is open.
    reversible: Vec<Option<bool>>,
}

#[derive(Serialize)]
struct ChainFigures<'a> {
    classes: Vec<ClassFigures<'a>>,
    steps: Pair,
    #[serde(skip_serializing_if = "Option::is_none")]
    states: Option<&'a Rows<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reward: Option<Pair>,
}

#[derive(Serialize)]
struct Pair {
    #[serde(flatten)]
    first: Keyed,
    #[serde(flatten)]
    second: Keyed,
}

#[derive(Serialize)]
struct ClassFigures<'a> {
    states: Vec<&'a str>,
    closed: bool,
    period: Option<usize>,
    #[serde(flatten)]
    probability: Keyed,
    reversible: Option<bool>,
}

#[derive(Serialize)]
struct StateFigures<'a> {
    state: &'a str,
    class: usize,
    #[serde(flatten)]
    stationary: Keyed,
    #[serde(flatten)]
    return_time: Keyed,
    #[serde(flatten)]
    long_run: Keyed,
    #[serde(flatten)]
    mean_steps: Keyed,
}

pub fn run(chain: &MarkovChain, is_summary: bool, exact: bool, format: Format) -> Result<()> {
    let fractions = exact.then(|| chain.exact_figures()).transpose()?;
    let figures = chain.figures()?.beside(fractions, |value, exact| Figure { value, exact });
    let is_reversible =
        |class: &Class| class.is_closed.then(|| chain.transitions.is_reversible(class));
    let reversible = chain.classes.all.iter().map(is_reversible).collect();
    let analysis = ChainAnalysis { chain, figures, reversible };
    let LongRun { mean, variance, reward, .. } = analysis.figures.clone();
    let rows = Rows::new(chain.len(), |row| analysis.state(StateId::new(row)));
    let states = (!is_summary).then_some(&rows);
    let json = ChainFigures {
        classes: (0..chain.classes.all.len()).map(|place| analysis.class(place)).collect(),
        steps: Pair { first: mean.keyed("mean"), second: variance.keyed("variance") },
        states,
        reward: reward.map(|Reward { per_step, until_closed }| Pair {
            first: per_step.keyed("per_step"),
            second: until_closed.keyed("until_closed"),
        }),
    };
    Answer::about_chain(chain).print(format, json, states, |out| {
        analysis.write_summary(out)?;
        if is_summary { Ok(()) } else { analysis.write_states(out) }
    })
}

impl ChainAnalysis<'_> {
    fn class(&self, place: usize) -> ClassFigures<'_> {
        let class = &self.chain.classes.all[place];
        ClassFigures {
            states: class.states.iter().map(|&state| self.chain.names[state].as_str()).collect(),
            closed: class.is_closed,
            period: class.period,
            probability: self.figures.endings[place].clone().keyed("probability"),
            reversible: self.reversible[place],
        }
    }

    fn return_time(&self, state: StateId) -> Option<Figure> {
        let is_recurrent = !self.chain.classes.is_transient(state);
        is_recurrent.then(|| self.figures.stationary[state].clone().recip())
    }

    fn state(&self, state: StateId) -> StateFigures<'_> {
        let has_exact = self.figures.mean.exact.is_some();
        StateFigures {
            state: &self.chain.names[state],
            class: self.chain.classes.places[state],
            stationary: self.figures.stationary[state].clone().keyed("stationary"),
            return_time: Keyed { key: "return_time", figure: self.return_time(state), has_exact },
            long_run: self.figures.long_run[state].clone().keyed("long_run"),
            mean_steps: self.figures.mean_steps[state].clone().keyed("mean_steps"),
        }
    }

    fn write_summary(&self, out: &mut dyn Write) -> io::Result<()> {
        let chain = self.chain;
        let reversibility = match self.reversible[..] {
            [Some(true)] => " It is reversible.",
            [Some(false)] => " It is not reversible.",
            _ => "",
        };
        say(out, &(chain.classes_in_words() + reversibility))?;
        say(out, &chain.laws_in_words())?;
        say(out, &chain.powers_in_words())?;
        if !chain.starts_closed() {
            let start = chain.start_in_words();
            let mean = in_steps(&self.figures.mean);
            let variance = self.figures.variance.in_full(4);
            let words = format!(
                "From {start}, it enters a closed class after {mean} on average, with a \
                 variance of {variance}."
            );
            say(out, &words)?;
        }
        if let Some(Reward { per_step, until_closed }) = &self.figures.reward {
            let before =
                format!(", and {} in all until it enters a closed class", until_closed.in_full(4));
            let before = if chain.starts_closed() { "" } else { &before };
            let per_step = per_step.in_full(4);
            say(out, &format!("On average it earns {per_step} a step in the long run{before}."))?;
        }
        if chain.classes.all.len() > 1 { self.write_classes(out) } else { Ok(()) }
    }

    fn write_classes(&self, out: &mut dyn Write) -> io::Result<()> {
        let classes = &self.chain.classes.all;
        let is_mixed = |class: &Class| class.is_closed && !class.is_absorbing();
        writeln!(out)?;
        Columns::new(classes.len())
            .right("class", |place| place + 1)
            .left("kind", |place| kind(&classes[place]))
            .right("period", |place| {
                classes[place].period.map_or("–".into(), |period| period.to_string())
            })
            .right("chance to end in it", |place| {
                if classes[place].is_closed {
                    self.figures.endings[place].in_full(6)
                } else {
                    "–".into()
                }
            })
            .right_if(classes.iter().any(is_mixed), "reversible", |place| {
                self.reversible[place].map_or("–", |is| if is { "yes" } else { "no" }).into()
            })
            .left("states", |place| self.chain.in_braces(&classes[place].states))
            .write(out)
    }

    fn write_states(&self, out: &mut dyn Write) -> io::Result<()> {
        let chain = self.chain;
        let is_reducible = chain.classes.all.len() > 1;
        let has_transients = chain.classes.has_transients();
        let has_laws = chain.classes.closed().any(|class| !class.is_absorbing()) || !is_reducible;
        let has_choice = chain.classes.closed().count() > 1;
        let return_time =
            |row| self.return_time(StateId::new(row)).map_or("–".into(), |time| time.in_full(4));
        writeln!(out)?;
        Columns::new(chain.len())
            .left("state", |row| &chain.names[row])
            .right_if(is_reducible, "class", |row| (chain.classes.places[row] + 1).to_string())
            .right_if(has_laws, "stationary", |row| self.figures.stationary[row].in_full(6))
            .right_if(has_laws, "steps to return", return_time)
            .right_if(has_choice, "long-run share", |row| self.figures.long_run[row].in_full(6))
            .right_if(has_transients, "steps to a closed class", |row| {
                self.figures.mean_steps[row].in_full(4)
            })
            .write(out)?;
        if has_choice {
            let start = chain.start_in_words();
            say(out, &format!("\nThe chances to end, and the long-run shares, are from {start}."))?;
        }
        Ok(())
    }
}
