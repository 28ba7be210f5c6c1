//! Which state each row and column of a sheet stands for, by the names down its side and across its top.

use std::collections::{BTreeMap, HashSet};

use dashu_ratio::RBig;

use crate::base::report::Fault;
use crate::base::text::{nearest, quoted};
use crate::base::word::Word;
use crate::chain::draft::ChainDraft;
use crate::chain::number;
use crate::markov::StateId;

pub struct States {
    pub rows: Vec<StateId>,
    pub columns: Vec<StateId>,
}

pub fn is_text(name: &Word) -> bool {
    !name.value.is_empty() && number::parse(&name.value).is_none() && !number::is_date(&name.value)
}

/// Whole numbers that rise.
pub fn is_numbering(names: &[Word]) -> bool {
    let numbers: Option<Vec<_>> =
        names.iter().map(|name| number::parse(&name.value).filter(RBig::is_int)).collect();
    numbers.is_some_and(|numbers| numbers.is_sorted_by(|one, next| one < next))
}

/// What is left of a name after a program has made a column's name of it: `0.0` of `0`, `no.rain` of `No rain`.
/// `To dry` and `From dry` are one state too.
fn gist(name: &Word) -> String {
    let name = name.value.to_lowercase();
    let name = name.strip_prefix("to ").or(name.strip_prefix("from ")).unwrap_or(&name);
    match number::parse(name) {
        Some(number) => number.to_string(),
        None => name.replace(|sign: char| !sign.is_alphanumeric(), ""),
    }
}

/// Whether `names` are all different, and each has its like among `others`.
pub fn are_among(names: &[Word], others: &[Word]) -> bool {
    let different = HashSet::<_>::from_iter(names.iter().map(|name| &name.value)).len();
    let gists = HashSet::<_>::from_iter(others.iter().map(gist));
    different == names.len() && names.iter().all(|name| gists.contains(&gist(name)))
}

/// Whether `other` is the mere numbering that a program puts beside `names`.
fn outranks(names: &[Word], other: &[Word]) -> bool {
    names.len() == other.len()
        && is_numbering(other)
        && !are_among(other, names)
        && (names.iter().any(is_text) || is_numbering(names))
}

/// Those of `names` that `others` lack.
fn lone<'a>(names: &'a [Word], others: &[Word]) -> Vec<&'a Word> {
    let known = HashSet::<_>::from_iter(others.iter().map(|other| &other.value));
    names.iter().filter(|name| !known.contains(&name.value)).collect()
}

impl ChainDraft {
    pub(super) fn name_both_ways(
        &mut self,
        mut across: Vec<Word>,
        side: Vec<Word>,
    ) -> Result<States, Fault> {
        if outranks(&across, &side) {
            if is_numbering(&across) {
                self.note_matched_in_order();
            }
            return self.name_one_way(side.len(), Some(across));
        }
        if outranks(&side, &across) {
            return self.name_one_way(side.len(), Some(side));
        }
        self.respell(&mut across, &side);
        let only_rows = lone(&side, &across);
        if only_rows.len() == side.len() {
            let names = if across.len() == side.len() { side.clone() } else { across };
            self.note_matched_in_order();
            return self.name_one_way(side.len(), Some(names));
        }
        let only_columns = lone(&across, &side);
        refuse_misspelling(&only_rows, &only_columns)?;
        Self::check_count(only_rows.len() + across.len())?;
        self.name_states(only_rows.iter().copied().chain(&across).cloned());
        let states = |names: &mut dyn Iterator<Item = &Word>| -> Result<Vec<_>, Fault> {
            names.map(|name| self.state(name)).collect()
        };
        let rows = states(&mut side.iter())?;
        let columns = states(&mut across.iter())?;
        let without_row = states(&mut only_columns.into_iter())?;
        self.without_column = states(&mut only_rows.into_iter())?;
        self.without_row = without_row;
        refuse_second_row(&side)?;
        Ok(States { rows, columns })
    }

    fn note_matched_in_order(&mut self) {
        let told = "the rows and the columns have different names, and were matched in order";
        self.assumed.push(told.into());
        self.is_matched_in_order = true;
    }

    /// Gives a column the name of the one row that differs from it only in spelling.
    fn respell(&mut self, across: &mut [Word], side: &[Word]) {
        let mut rows = BTreeMap::<_, Vec<_>>::new();
        for name in lone(side, across) {
            rows.entry(gist(name)).or_default().push(name);
        }
        let mut first = None;
        for column in
            across.iter_mut().filter(|name| side.iter().all(|row| row.value != name.value))
        {
            if let Some([row]) = rows.remove(&gist(column)).as_deref() {
                let [written, meant] = [&column.value, &row.value].map(|name| quoted(name));
                first.get_or_insert(format!("the column {written} was read as {meant}"));
                column.value.clone_from(&row.value);
            }
        }
        self.assumed.extend(first);
    }
}

/// A slip in one name would otherwise make two states of one. Names that differ in a number are meant to.
fn refuse_misspelling(only_rows: &[&Word], only_columns: &[&Word]) -> Result<(), Fault> {
    let digits = |name: &Word| name.value.replace(|sign: char| !sign.is_numeric(), "");
    for row in only_rows.iter().take(20) {
        let may_be_it = |column: &&&Word| {
            gist(row) == gist(column) || (row.value.len() > 2 && digits(row) == digits(column))
        };
        let columns = only_columns.iter().filter(may_be_it).map(|column| column.value.as_str());
        if let Some(column) = nearest(&row.value, columns) {
            let (name, column) = (quoted(&row.value), quoted(column));
            let message = format!("the row {name} has no column, and {column} has no row");
            let help = "spell them alike if they are one state; if not, give the column its row";
            return Err(Fault::new(row.place, message, help));
        }
    }
    Ok(())
}

fn refuse_second_row(side: &[Word]) -> Result<(), Fault> {
    let mut seen = BTreeMap::new();
    for name in side {
        if let Some(other) = seen.insert(&name.value, name.place) {
            let message = format!("the state {} has two rows", quoted(&name.value));
            return Err(Fault::new(name.place, message, "give each state one row").beside(other));
        }
    }
    Ok(())
}
