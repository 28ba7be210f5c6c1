//! What a matrix needs in any form: names for its states, and as many columns as rows.

use dashu_ratio::RBig;

use super::names::States;
use crate::base::report::{Fault, Place};
use crate::base::text::counted;
use crate::base::word::{At, Word};
use crate::chain::draft::{ChainDraft, Chances};
use crate::markov::StateId;

impl ChainDraft {
    /// Names the states of a matrix of `count` rows, by `names` or from 1. Its columns are in the same order.
    pub(super) fn name_one_way(
        &mut self,
        count: usize,
        names: Option<Vec<Word>>,
    ) -> Result<States, Fault> {
        match names {
            Some(names) if names.len() == count => self.name_states(names),
            Some(names) => {
                let place = names.first().map_or(Place::Nowhere, |name| name.place);
                let names = counted(names.len() as u64, "name");
                let rows = counted(count as u64, "row");
                let help =
                    "give each state one name, one row and one column, and leave out any totals";
                let message = format!("the matrix has {rows}, and {names} for its states");
                return Err(Fault::new(place, message, help));
            }
            None => self.name_states((1..=count).map(|number| At::nowhere(number.to_string()))),
        }
        let states: Vec<_> = (0..count).map(StateId::new).collect();
        Ok(States { rows: states.clone(), columns: states })
    }

    /// Of a row with `cells` chances, in a matrix of `rows` by `columns`.
    pub(super) fn check_width(
        rows: usize,
        columns: usize,
        cells: usize,
        place: Place,
    ) -> Result<(), Fault> {
        if cells == columns {
            return Ok(());
        }
        let cells = counted(cells as u64, "chance");
        let message = if rows == columns {
            let rows = counted(rows as u64, "row");
            format!("the matrix is not square: it has {rows}, and this one has {cells}")
        } else {
            format!("the top names {}, and this row has {cells}", counted(columns as u64, "state"))
        };
        let help = "give each state one row and one column, with 0 for a move that cannot happen";
        Err(Fault::new(place, message, help))
    }

    /// Only the row's first fault is told, since a matrix can have millions.
    pub(super) fn chances_among(
        &mut self,
        entries: impl Iterator<Item = Result<(StateId, RBig), Fault>>,
        place: Place,
    ) -> Chances {
        let possible =
            entries.filter(|entry| !entry.as_ref().is_ok_and(|(_, chance)| chance.is_zero()));
        At { value: self.sound(possible.collect()), place }
    }
}
