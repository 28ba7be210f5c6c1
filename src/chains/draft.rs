//! A chain as it was written, and the checks that make it a `MarkovChain`.

use std::collections::HashMap;
use std::sync::Arc;

use dashu_ratio::RBig;

use super::{MarkovChain, number, words};
use crate::board::value::{At, Word};
use crate::limits::{CHAIN_STATES, LABEL_NAME};
use crate::markov::{Row, StateId};
use crate::report::{Fault, MOST_SHOWN, Place, Report};
use crate::source::Source;
use crate::text::{printable, quoted, trimmed};
use crate::{Error, Result};

/// A row this near to 1 was rounded, as in 0.33, 0.33, 0.33, and is scaled.
const ROUNDED: f64 = 0.011 + 1e-12;
/// One this near is scaled in silence.
const UNNOTICED: f64 = 1e-9;

/// The chances of a row, or `None` if one of them could not be read.
pub type Chances = At<Option<Vec<(StateId, RBig)>>>;

#[derive(Default)]
pub struct Draft {
    pub source: Arc<Source>,
    pub(super) faults: Vec<Fault>,
    pub(super) name: String,
    pub(super) description: String,
    pub(super) names: Vec<String>,
    ids: HashMap<String, At<StateId>>,
    pub(super) rows: Vec<Chances>,
    pub(super) form: Form,
    pub(super) start: Option<Chances>,
    pub(super) rewards: Option<Vec<RBig>>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Form {
    /// Each line names where it leads.
    #[default]
    Moves,
    ByRows,
    ByColumns,
}

impl Draft {
    pub(super) fn new(source: Arc<Source>) -> Self {
        let stem = source.stem().trim().trim_start_matches("--").to_owned();
        Self {
            name: if stem.is_empty() { "chain".into() } else { stem },
            source,
            ..Self::default()
        }
    }

    pub(super) fn fault(
        &mut self,
        place: Place,
        message: impl Into<String>,
        help: impl Into<String>,
    ) {
        self.faults.push(Fault::new(place, message, help));
    }

    /// The value, or else `None` with its fault noted.
    pub(super) fn sound<T>(&mut self, read: Result<T, Fault>) -> Option<T> {
        read.map_err(|fault| self.faults.push(fault)).ok()
    }

    pub(super) fn check_count(count: usize) -> Result<(), Fault> {
        let excess = CHAIN_STATES.excess(count as f64);
        excess.map_or(Ok(()), |excess| {
            Err(Fault::new(Place::Nowhere, excess, "merge states that behave alike"))
        })
    }

    pub(super) fn name_states(&mut self, names: impl IntoIterator<Item = Word>) {
        for At { value, place } in names {
            let name = tidy(&value);
            let id = At { value: StateId::new(self.names.len()), place };
            if name.is_empty() {
                self.fault(place, "this state has no name", "give it one");
            } else if let Some(excess) = LABEL_NAME.excess(name.chars().count() as f64) {
                self.fault(place, excess.replace("square", "state"), "shorten it");
            } else if let Some(other) = self.ids.get(&name) {
                let message = format!("the state {} is named twice", quoted(&name));
                self.faults.push(
                    Fault::new(place, message, "give each state its own name").beside(other.place),
                );
            }
            self.ids.entry(name.clone()).or_insert(id);
            self.names.push(name);
        }
    }

    pub(super) fn number_states(&mut self, count: usize) {
        self.name_states((1..=count).map(|number| At::nowhere(number.to_string())));
    }

    pub(super) fn state(&self, name: &Word) -> Result<StateId, Fault> {
        self.ids.get(&tidy(&name.value)).map(|id| id.value).ok_or_else(|| {
            // Guessing is slow, and faults past these are only counted.
            let guessed = if self.faults.len() > MOST_SHOWN { &[] } else { &self.names[..] };
            let mut help = words::for_unknown(&name.value, guessed);
            if self.form == Form::Moves {
                help = format!("{help} A new state needs its own line under `[moves]`");
            }
            Fault::new(name.place, format!("there is no state {}", quoted(&name.value)), help)
        })
    }

    /// Takes the columns of a matrix as "from".
    pub fn by_columns(mut self) -> Result<Self> {
        if self.form == Form::Moves {
            return Err(Error::refused(
                "`--by-columns` goes with a matrix; under `[moves]`, each line says where it \
                 leads from",
            ));
        }
        self.form = Form::ByColumns;
        Ok(self)
    }

    pub(super) fn columns(&self) -> Vec<Chances> {
        let mut columns = vec![Vec::new(); self.names.len()];
        for (from, row) in self.rows.iter().enumerate() {
            for (to, chance) in row.value.iter().flatten() {
                columns[*to].push((StateId::new(from), chance.clone()));
            }
        }
        let is_whole = self.rows.iter().all(|row| row.value.is_some());
        let named = |(name, column)| self.ids[name].with(is_whole.then_some(column));
        self.names.iter().zip(columns).map(named).collect()
    }

    /// The chain, and its warnings.
    pub fn build(mut self) -> Result<(MarkovChain, Report)> {
        let is_turned = self.form == Form::ByColumns;
        if self.form != Form::Moves {
            self.check_way_round();
        }
        let written = if is_turned { self.columns() } else { std::mem::take(&mut self.rows) };
        let mut warnings = Vec::new();
        let mut rows = Vec::new();
        for (name, chances) in self.names.clone().iter().zip(written) {
            let whose = format!("the chances from {}", quoted(name));
            rows.extend(self.row(&whose, chances, &mut warnings));
        }
        let start = self
            .start
            .take()
            .and_then(|start| self.row("the chances of `start`", start, &mut warnings));
        if !self.faults.is_empty() {
            return Err(Error::Invalid(Report::errors(&self.source, self.faults)));
        }
        let start = start.unwrap_or_else(|| Row::certain(StateId::new(0)));
        let chain = MarkovChain::new(self.name, self.names, rows, start);
        let chain = MarkovChain { description: self.description, rewards: self.rewards, ..chain };
        Ok((chain, Report::warnings(&self.source, warnings)))
    }

    /// Where only the other way round adds up, that is one fault, and not one for each row.
    fn check_way_round(&mut self) {
        let Some(first) = self.rows.iter().find(|row| !adds_up(row)) else {
            if self.form == Form::ByColumns && !self.columns().iter().all(adds_up) {
                let message = "the rows of this matrix add up to 1, and its columns do not";
                self.fault(Place::Nowhere, message, "leave out `--by-columns`");
                for row in &mut self.rows {
                    row.value = None;
                }
            }
            return;
        };
        if self.form == Form::ByRows && self.columns().iter().all(adds_up) {
            let message = "the columns of this matrix add up to 1, and its rows do not";
            self.fault(first.place, message, "if the columns are \"from\", add `--by-columns`");
            self.rows.clear();
        }
    }

    fn row(&mut self, whose: &str, chances: Chances, warnings: &mut Vec<Fault>) -> Option<Row> {
        let place = chances.place;
        let chances = chances.value?;
        let sum = sum(&chances);
        let told = format!("{whose} add up to {}", trimmed(sum, 10));
        if (sum - 1.0).abs() > ROUNDED {
            self.fault(place, told + ", and not 1", advice(sum));
            return None;
        }
        if (sum - 1.0).abs() > UNNOTICED {
            let help = "write exact chances, such as \"1/3\", to be sure of the figures";
            warnings.push(Fault::new(place, told + ", so they were scaled to 1", help));
        }
        self.sound(number::check_digits(chances.iter().map(|(_, chance)| chance), place))?;
        Some(Row::new(chances))
    }
}

fn tidy(name: &str) -> String {
    printable(name).trim().to_owned()
}

fn sum(chances: &[(StateId, RBig)]) -> f64 {
    chances.iter().fold(0.0, |sum, (_, chance)| sum + chance.to_f64_fast())
}

pub(super) fn adds_up(chances: &Chances) -> bool {
    chances.value.as_ref().is_some_and(|chances| (sum(chances) - 1.0).abs() <= ROUNDED)
}

fn advice(sum: f64) -> String {
    match sum {
        0.0 => "a state that is never left moves to itself, with a chance of 1".into(),
        _ if (sum / 100.0 - 1.0).abs() <= ROUNDED => {
            "if they are percentages, write each with %".into()
        }
        ..1.0 => format!("{} is missing; is it the chance of staying put?", trimmed(1.0 - sum, 10)),
        _ => format!("that is {} too much", trimmed(sum - 1.0, 10)),
    }
}
