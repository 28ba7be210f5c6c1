//! A chain as it was written, not yet checked.

use std::collections::HashMap;
use std::sync::Arc;

use dashu_ratio::RBig;

use super::words;
use crate::base::limits::{CHAIN_STATES, STATE_NAME};
use crate::base::report::{Fault, MOST_SHOWN, Place};
use crate::base::source::Source;
use crate::base::text::{printable, quoted};
use crate::base::word::{At, Word};
use crate::markov::StateId;
use crate::{Error, Result};

/// The chances of a row, or `None` if one of them could not be read.
pub type Chances = At<Option<Vec<(StateId, RBig)>>>;

#[derive(Default)]
pub struct ChainDraft {
    pub source: Arc<Source>,
    pub(super) faults: Vec<Fault>,
    pub(super) name: String,
    pub(super) description: String,
    pub(super) names: Vec<String>,
    ids: HashMap<String, At<StateId>>,
    pub(super) rows: Vec<Chances>,
    pub(super) form: MovesForm,
    pub(super) start: Option<Chances>,
    pub(super) rewards: Option<Vec<RBig>>,
    /// The states that a sheet gives no row, and no column. Where nothing leads on, they absorb.
    pub(super) without_row: Vec<StateId>,
    pub(super) without_column: Vec<StateId>,
    /// What the text did not say outright, each as a clause.
    pub(super) assumed: Vec<String>,
    /// Whether a sheet's rows and columns have different names, and were matched in order.
    pub(super) is_matched_in_order: bool,
    /// A warning for each row that had to be scaled.
    pub(super) rounded: Vec<Fault>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum MovesForm {
    /// Each line names where it leads.
    #[default]
    Moves,
    ByRows,
    ByColumns,
}

impl ChainDraft {
    pub(super) fn new(source: Arc<Source>) -> Self {
        let stem = source.stem().trim().trim_start_matches("--").to_owned();
        let name = if stem.is_empty() { "chain".into() } else { stem };
        Self { name, source, ..Self::default() }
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
            } else if let Some(excess) = STATE_NAME.excess(name.chars().count() as f64) {
                self.fault(place, excess, "shorten it");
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

    pub(super) fn knows(&self, name: &Word) -> bool {
        self.ids.contains_key(&tidy(&name.value))
    }

    pub(super) fn state(&self, name: &Word) -> Result<StateId, Fault> {
        self.ids.get(&tidy(&name.value)).map(|id| id.value).ok_or_else(|| {
            // Guessing is slow, and faults past these are only counted.
            let guessed = if self.faults.len() > MOST_SHOWN { &[] } else { &self.names[..] };
            let mut help = words::for_unknown(&name.value, guessed);
            if self.form == MovesForm::Moves {
                help = format!("{help} A new state needs its own line under `[moves]`");
            }
            Fault::new(name.place, format!("there is no state {}", quoted(&name.value)), help)
        })
    }

    /// Takes the columns of a matrix as "from".
    pub fn by_columns(mut self) -> Result<Self> {
        if self.form == MovesForm::Moves {
            return Err(Error::refused(
                "`--by-columns` goes with a matrix; here, each line says where it leads from",
            ));
        }
        self.form = MovesForm::ByColumns;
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
}

pub(super) fn tidy(name: &str) -> String {
    printable(name).trim().to_owned()
}
