//! The checks that make a draft a `MarkovChain`: which way round it goes, and what its rows add up to.

use dashu_ratio::RBig;

use super::draft::{ChainDraft, Chances, MovesForm};
use super::{MarkovChain, number};
use crate::base::report::{Fault, Place, Report};
use crate::base::text::{counted, folded, list, quoted, trimmed};
use crate::base::word::At;
use crate::markov::{Row, StateId};
use crate::{Error, Result};

/// A row that is off by this share was rounded, as in 0.33, 0.33, 0.33, and is scaled.
const ROUNDED: f64 = 0.011 + 1e-12;
/// One this near is scaled in silence.
const UNNOTICED: f64 = 1e-9;
const PERCENT: f64 = 100.0;

impl ChainDraft {
    /// The chain, with its warnings and a note of what was assumed.
    pub fn build(mut self) -> Result<(MarkovChain, Report)> {
        let sums = self.sums(self.form).unwrap_or_default();
        let whole = whole(&sums);
        let mut rows = Vec::new();
        match (!are_whole(&sums)).then(|| self.fault_of_all_rows(whole)).flatten() {
            Some(fault) => self.faults.push(fault),
            None => rows = self.checked_rows(whole),
        }
        let start = self.start.take();
        let start = start.and_then(|start| self.row("of `start`", start, 1.0));
        let note = (!self.assumed.is_empty())
            .then(|| format!("{}: {}", self.source.name, self.assumed.join("; ")));
        if !self.faults.is_empty() {
            return Err(Error::Invalid(Report::errors(&self.source, self.faults).with_note(note)));
        }
        if let [first, others @ ..] = &mut self.rounded[..]
            && !others.is_empty()
        {
            first.message +=
                &format!(", as were those of {}", counted(others.len() as u64, "more row"));
        }
        self.rounded.truncate(1);
        let start = start.unwrap_or_else(|| Row::certain(StateId::new(0)));
        let chain = MarkovChain::new(self.name, self.names, rows, start);
        let chain = MarkovChain { description: self.description, rewards: self.rewards, ..chain };
        Ok((chain, Report::warnings(&self.source, self.rounded).with_note(note)))
    }

    /// Whether every state's chances add up, if the text is taken in this form.
    pub(super) fn adds_up(&self, form: MovesForm) -> bool {
        self.sums(form).is_some_and(|sums| are_whole(&sums))
    }

    fn absorbing(&self, form: MovesForm) -> &[StateId] {
        if form == MovesForm::ByColumns { &self.without_column } else { &self.without_row }
    }

    /// Of the chances from each state that has them written; `None` if some could not be read.
    fn sums(&self, form: MovesForm) -> Option<Vec<f64>> {
        let mut sums = vec![Some(0.0); self.names.len()];
        for (row, chances) in self.rows.iter().enumerate() {
            for (column, chance) in chances.value.as_ref()? {
                let from = if form == MovesForm::ByColumns { column.index() } else { row };
                sums[from] = sums[from].map(|sum| sum + chance.to_f64_fast());
            }
        }
        for &state in self.absorbing(form) {
            sums[state] = None;
        }
        Some(sums.into_iter().flatten().collect())
    }

    /// Whether its numbers are all whole, and some are above 1.
    pub(super) fn has_counts(&self) -> bool {
        let mut numbers = self.rows.iter().flat_map(|row| row.value.iter().flatten());
        numbers.clone().all(|(_, number)| number.is_int())
            && numbers.any(|(_, number)| *number > RBig::ONE)
    }

    /// Where the rows fail to add up for one reason, that is one fault, and not one for each.
    fn fault_of_all_rows(&self, whole: f64) -> Option<Fault> {
        let place = self.rows.first()?.place;
        if let Some(total) = self.names.last().filter(|name| is_total(name)) {
            let message = format!("{} seems to hold totals, and to be no state", quoted(total));
            Some(Fault::new(place, message, "remove that column, and any row of totals"))
        } else if self.form == MovesForm::ByColumns && self.adds_up(MovesForm::ByRows) {
            let message = "the rows of this matrix add up to 1, and its columns do not";
            Some(Fault::new(Place::Nowhere, message, "leave out `--by-columns`"))
        } else if self.form == MovesForm::ByRows && self.adds_up(MovesForm::ByColumns) {
            let message = "the columns of this matrix add up to 1, and its rows do not";
            Some(Fault::new(place, message, "if the columns are \"from\", add `--by-columns`"))
        } else if self.has_counts() && whole != PERCENT && self.faults.is_empty() {
            let help =
                "save them as a sheet, and `ladders fit FILE --counts` makes a chain of them";
            Some(Fault::new(place, "these look like counts, and not chances", help))
        } else {
            None
        }
    }

    fn checked_rows(&mut self, whole: f64) -> Vec<Row> {
        let absorbing = self.absorbing(self.form).to_vec();
        if whole == PERCENT {
            self.assumed.push("the numbers were read as percentages".into());
        }
        if !absorbing.is_empty() {
            let names = list(absorbing.iter().map(|&state| quoted(&self.names[state])), "and");
            self.assumed.push(format!("nothing leads on from {names}, so a walk stays there"));
        }
        let written = if self.form == MovesForm::ByColumns {
            self.columns()
        } else {
            std::mem::take(&mut self.rows)
        };
        let mut rows = Vec::new();
        for (state, chances) in (0..).map(StateId::new).zip(written) {
            if absorbing.contains(&state) {
                rows.push(Row::certain(state));
            } else {
                let whose = format!("from {}", quoted(&self.names[state]));
                rows.extend(self.row(&whose, chances, whole));
            }
        }
        rows
    }

    /// Chances that should add up to `whole`.
    fn row(&mut self, whose: &str, chances: Chances, whole: f64) -> Option<Row> {
        let At { value, place } = chances;
        let mut chances = value?;
        let written = chances.len();
        chances.retain(|(_, chance)| *chance >= RBig::ZERO);
        let swept = "what lies a rounding below 0 was read as 0".to_owned();
        if chances.len() < written && !self.assumed.contains(&swept) {
            self.assumed.push(swept);
        }
        let sum = chances.iter().fold(0.0, |sum, (_, chance)| sum + chance.to_f64_fast());
        let told = format!("the chances {whose} add up to {}", trimmed(sum, 10));
        if !is_near(sum, whole) {
            self.fault(place, format!("{told}, and not {whole}"), advice(sum, whole));
            return None;
        }
        if (sum / whole - 1.0).abs() > UNNOTICED {
            let help = "write exact chances, such as \"1/3\", to be sure of the figures";
            let message = format!("{told}, so they were scaled to {whole}");
            self.rounded.push(Fault::new(place, message, help));
        }
        self.sound(number::check_digits(chances.iter().map(|(_, chance)| chance), place))?;
        Some(Row::new(chances))
    }
}

pub(super) fn is_total(name: &str) -> bool {
    ["total", "totals", "sum", "row_total", "grand_total", "all"].contains(&folded(name).as_str())
}

pub(super) fn is_near(sum: f64, whole: f64) -> bool {
    (sum / whole - 1.0).abs() <= ROUNDED
}

/// What rows with these sums are meant to add up to.
fn whole(sums: &[f64]) -> f64 {
    let near = |whole| sums.iter().filter(|&&sum| is_near(sum, whole)).count();
    if near(1.0) == 0 && 2 * near(PERCENT) >= sums.len().max(1) { PERCENT } else { 1.0 }
}

fn are_whole(sums: &[f64]) -> bool {
    let whole = whole(sums);
    sums.iter().all(|&sum| is_near(sum, whole))
}

fn advice(sum: f64, whole: f64) -> String {
    if sum == 0.0 {
        format!("a state that is never left moves to itself, with a chance of {whole}")
    } else if is_near(sum, PERCENT) {
        "if they are percentages, write each with %".into()
    } else if sum < whole {
        format!("{} is missing; is it the chance of staying put?", trimmed(whole - sum, 10))
    } else {
        format!("that is {} too much", trimmed(sum - whole, 10))
    }
}
