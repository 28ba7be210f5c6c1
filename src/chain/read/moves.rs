//! A sheet with a line for each move: where from, where to, and its chance.

use std::collections::HashMap;
use std::sync::Arc;

use super::lines::Line;
use super::names::is_text;
use crate::base::report::Fault;
use crate::base::source::Source;
use crate::base::text::{folded, quoted};
use crate::base::word::{At, Word};
use crate::chain::{ChainDraft, number};
use crate::markov::StateId;

/// Where a move's parts stand in its line.
pub struct MoveColumns {
    from: usize,
    to: usize,
    chance: usize,
    /// The titles and the header, before the first move.
    pub lines_above: usize,
}

impl MoveColumns {
    /// By a header that has `from` and `to`; or else because every line begins with two names.
    pub fn find(lines: &[Line]) -> Option<Self> {
        let first_number = lines.iter().position(|line| line.numbers() > 0)?;
        let (above, moves) = lines.split_at(first_number);
        // The header need not be the last line above: the first move's chance may be mistyped.
        for (index, header) in above.iter().enumerate() {
            let called = |names: &[&str]| {
                let is_called = |cell: &str| names.contains(&folded(cell).as_str());
                header.filled().find(|&column| is_called(header.cell(column)))
            };
            if let Some((from, to)) = called(&["from", "source"]).zip(called(&["to", "target"])) {
                let last_other = header.filled().rfind(|column| ![from, to].contains(column));
                let chance = called(&["chance", "probability", "prob", "p"]).or(last_other)?;
                return Some(Self { from, to, chance, lines_above: index + 1 });
            }
        }
        let is_a_move = |line: &Line| line.filled().eq(0..3) && is_text(&line.name(1));
        let columns = Self { from: 0, to: 1, chance: 2, lines_above: first_number };
        moves.iter().all(is_a_move).then_some(columns)
    }

    pub fn read<'a>(
        &self,
        source: &Arc<Source>,
        moves: impl Iterator<Item = Line<'a>>,
    ) -> Result<ChainDraft, Fault> {
        let mut draft = ChainDraft::new(source.clone());
        let mut places = HashMap::new();
        for line in moves {
            let from = draft.state_or_new(line.name(self.from))?;
            let to = draft.state_or_new(line.name(self.to))?;
            let chance = number::chance(line.cell(self.chance), || line.place_of(self.chance))?;
            if let Some(other) = places.insert((from.index(), to.index()), line.place()) {
                let [from, to] = [from, to].map(|state| quoted(&draft.names[state]));
                let message = format!("the move from {from} to {to} is given twice");
                return Err(Fault::new(line.place(), message, "keep one of them").beside(other));
            }
            if draft.without_row.contains(&from) {
                draft.without_row.retain(|&state| state != from);
                draft.rows[from].place = line.place();
            }
            draft.rows[from].value.get_or_insert_default().push((to, chance));
        }
        Ok(draft)
    }
}

impl ChainDraft {
    fn state_or_new(&mut self, name: Word) -> Result<StateId, Fault> {
        if !self.knows(&name) {
            Self::check_count(self.names.len() + 1)?;
            self.without_row.push(StateId::new(self.names.len()));
            self.rows.push(At::nowhere(Some(Vec::new())));
            self.name_states([name.clone()]);
        }
        self.state(&name)
    }
}
