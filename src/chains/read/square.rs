//! What a matrix needs in any form: names for its states, and as many columns as rows.

use dashu_ratio::RBig;

use crate::board::value::{At, Word};
use crate::chains::Draft;
use crate::markov::StateId;
use crate::report::{Fault, Place};
use crate::text::counted;

impl Draft {
    /// Names the states of a matrix of `count` rows, by `names` or from 1.
    pub(super) fn name_rows(
        &mut self,
        count: usize,
        names: Option<Vec<Word>>,
    ) -> Result<(), Fault> {
        match names {
            Some(names) if names.len() == count => self.name_states(names),
            Some(names) => {
                let place = names.first().map_or(Place::Nowhere, |name| name.place);
                let names = counted(names.len() as u64, "name");
                let rows = counted(count as u64, "row");
                let help =
                    "give each state one name, one row and one column, and leave out any totals";
                return Err(Fault::new(
                    place,
                    format!("the matrix has {rows}, and {names} for its states"),
                    help,
                ));
            }
            None => self.number_states(count),
        }
        Ok(())
    }

    pub(super) fn check_square(rows: usize, cells: usize, place: Place) -> Result<(), Fault> {
        let rows_told = counted(rows as u64, "row");
        let cells_told = counted(cells as u64, "chance");
        let message =
            format!("the matrix is not square: it has {rows_told}, and this one has {cells_told}");
        let help = "give each state one row and one column, with 0 for a move that cannot happen";
        if rows == cells { Ok(()) } else { Err(Fault::new(place, message, help)) }
    }

    /// Only the row's first fault is told, since a matrix can have millions.
    pub(super) fn add_row(
        &mut self,
        entries: impl Iterator<Item = Result<(StateId, RBig), Fault>>,
        place: Place,
    ) {
        let possible =
            entries.filter(|entry| !entry.as_ref().is_ok_and(|(_, chance)| chance.is_zero()));
        let value = self.sound(possible.collect());
        self.rows.push(At { value, place });
    }
}
