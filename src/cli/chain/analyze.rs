use std::io::{self, Write};

use dashu_ratio::RBig;
use serde::Serialize;
use serde_json::{Map, Value, json};

use super::{both, steps};
use crate::chain::figures::Figures;
use crate::chain::words::kind;
use crate::cli::output::{Format, Reply, say};
use crate::export::table::{Columns, Rows};
use crate::markov::StateId;
use crate::{MarkovChain, Result};

struct Analysis<'a> {
    chain: &'a MarkovChain,
    floats: Figures<f64>,
    fractions: Option<Figures<RBig>>,
    /// By class; `None` if it is open.
    reversible: Vec<Option<bool>>,
}

/// One figure, with its fraction if that was asked for.
struct Figure {
    value: f64,
    fraction: Option<RBig>,
}

/// The same figure from the floats and from the fractions.
macro_rules! figure {
    ($analysis:expr, $($field:tt)+) => {
        Figure { value: $analysis.floats.$($field)+, fraction: $analysis.fractions.as_ref().map(|all| all.$($field)+.clone()) }
    };
}

impl Figure {
    fn spelt(&self, places: usize) -> String {
        both(self.value, self.fraction.as_ref(), places)
    }
}

#[derive(Serialize)]
struct Json<'a> {
    classes: Vec<Value>,
    steps: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    states: Option<&'a Rows<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reward: Option<Value>,
}

pub fn run(chain: &MarkovChain, is_summary: bool, exact: bool, format: Format) -> Result<()> {
    let fractions = exact.then(|| chain.exact_figures()).transpose()?;
    let reversible = chain
        .classes
        .all
        .iter()
        .map(|class| class.is_closed.then(|| chain.transitions.is_reversible(class)));
    let analysis =
        Analysis { chain, floats: chain.figures()?, fractions, reversible: reversible.collect() };
    let rows = Rows::new(chain.len(), |row| analysis.state(StateId::new(row)));
    let states = (!is_summary).then_some(&rows);
    let json = Json {
        classes: (0..chain.classes.all.len()).map(|place| analysis.class(place)).collect(),
        steps: analysis.with(
            json!({}),
            [
                ("mean", Some(figure!(analysis, mean))),
                ("variance", Some(figure!(analysis, variance))),
            ],
        ),
        states,
        reward: analysis.reward().map(|[per_step, until_closed]| {
            analysis.with(
                json!({}),
                [("per_step", Some(per_step)), ("until_closed", Some(until_closed))],
            )
        }),
    };
    Reply::about(chain).print(format, json, states, |out| {
        analysis.write_summary(out)?;
        if is_summary { Ok(()) } else { analysis.write_states(out) }
    })
}

impl Analysis<'_> {
    /// An object with these figures added, and their fractions beside them.
    fn with<const N: usize>(&self, object: Value, figures: [(&str, Option<Figure>); N]) -> Value {
        let mut fields: Map<_, _> = object.as_object().cloned().unwrap_or_default();
        for (key, figure) in figures {
            fields.insert(key.into(), json!(figure.as_ref().map(|figure| figure.value)));
            if self.fractions.is_some() {
                let fraction =
                    figure.and_then(|figure| figure.fraction).map(|fraction| fraction.to_string());
                fields.insert(format!("{key}_exact"), json!(fraction));
            }
        }
        fields.into()
    }

    fn class(&self, place: usize) -> Value {
        let class = &self.chain.classes.all[place];
        let states: Vec<_> = class.states.iter().map(|&state| &self.chain.names[state]).collect();
        let head = json!({ "states": states, "closed": class.is_closed, "period": class.period });
        let mut object = self.with(head, [("probability", Some(figure!(self, endings[place])))]);
        object["reversible"] = json!(self.reversible[place]);
        object
    }

    fn return_time(&self, state: StateId) -> Option<Figure> {
        let Figure { value, fraction } = figure!(self, stationary[state]);
        let inverse =
            || Figure { value: value.recip(), fraction: fraction.map(|share| RBig::ONE / share) };
        (!self.chain.classes.is_transient(state)).then(inverse)
    }

    fn state(&self, state: StateId) -> Value {
        let head =
            json!({ "state": self.chain.names[state], "class": self.chain.classes.places[state] });
        self.with(
            head,
            [
                ("stationary", Some(figure!(self, stationary[state]))),
                ("return_time", self.return_time(state)),
                ("long_run", Some(figure!(self, long_run[state]))),
                ("mean_steps", Some(figure!(self, mean_steps[state]))),
            ],
        )
    }

    /// For each step in the long run, and until a closed class.
    fn reward(&self) -> Option<[Figure; 2]> {
        let reward = self.floats.reward.as_ref()?;
        let exact = self.fractions.as_ref().and_then(|all| all.reward.clone());
        let (per_step, until_closed) =
            exact.map(|exact| (exact.per_step, exact.until_closed)).unzip();
        Some([
            Figure { value: reward.per_step, fraction: per_step },
            Figure { value: reward.until_closed, fraction: until_closed },
        ])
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
            let mean = steps(figure!(self, mean).spelt(4));
            let variance = figure!(self, variance).spelt(4);
            say(
                out,
                &format!(
                    "From {start}, it enters a closed class after {mean} on average, with a \
                     variance of {variance}."
                ),
            )?;
        }
        if let Some([per_step, until_closed]) = self.reward() {
            let before =
                format!(", and {} in all until it enters a closed class", until_closed.spelt(4));
            let before = if chain.starts_closed() { "" } else { &before };
            say(
                out,
                &format!(
                    "On average it earns {} a step in the long run{before}.",
                    per_step.spelt(4)
                ),
            )?;
        }
        if chain.classes.all.len() > 1 { self.write_classes(out) } else { Ok(()) }
    }

    fn write_classes(&self, out: &mut dyn Write) -> io::Result<()> {
        let classes = &self.chain.classes.all;
        let if_closed =
            |place: usize, cell: String| if classes[place].is_closed { cell } else { "–".into() };
        let is_mixed = |place: usize| classes[place].is_closed && !classes[place].is_absorbing();
        writeln!(out)?;
        Columns::new(classes.len())
            .right("class", |place| place + 1)
            .left("kind", |place| kind(&classes[place]))
            .right("period", |place| {
                classes[place].period.map_or("–".into(), |period| period.to_string())
            })
            .right("chance to end in it", |place| {
                if_closed(place, figure!(self, endings[place]).spelt(6))
            })
            .right_if((0..classes.len()).any(is_mixed), "reversible", |place| {
                if_closed(
                    place,
                    if self.reversible[place] == Some(true) { "yes" } else { "no" }.into(),
                )
            })
            .left("states", |place| self.chain.in_braces(&classes[place].states))
            .write(out)
    }

    fn write_states(&self, out: &mut dyn Write) -> io::Result<()> {
        let chain = self.chain;
        let is_reducible = chain.classes.all.len() > 1;
        let has_transients = chain.classes.transient().next().is_some();
        let has_laws = chain.classes.closed().any(|class| !class.is_absorbing()) || !is_reducible;
        let has_choice = chain.classes.closed().count() > 1;
        let return_time =
            |row| self.return_time(StateId::new(row)).map_or("–".into(), |time| time.spelt(4));
        writeln!(out)?;
        Columns::new(chain.len())
            .left("state", |row| &chain.names[row])
            .right_if(is_reducible, "class", |row| (chain.classes.places[row] + 1).to_string())
            .right_if(has_laws, "stationary", |row| figure!(self, stationary[row]).spelt(6))
            .right_if(has_laws, "steps to return", return_time)
            .right_if(has_choice, "long-run share", |row| figure!(self, long_run[row]).spelt(6))
            .right_if(has_transients, "steps to a closed class", |row| {
                figure!(self, mean_steps[row]).spelt(4)
            })
            .write(out)?;
        if has_choice {
            say(
                out,
                &format!(
                    "\nThe chances to end, and the long-run shares, are from {}.",
                    chain.start_in_words()
                ),
            )?;
        }
        Ok(())
    }
}
