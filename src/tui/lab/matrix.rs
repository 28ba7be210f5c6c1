//! The matrices, scrolling; a cell lights its move on the board.

use ratatui::layout::Rect;

use super::{LabAction, Lens, spy};
use crate::Result;
use crate::base::named::Named;
use crate::base::text::{counted, decimal, list, raised};
use crate::board::Square;
use crate::board::model::Model;
use crate::board::odds::matrix::Matrix;
use crate::markov::{self, Part, StateId};
use crate::study::lesson::Exhibit;
use crate::tui::keys::{Binding, bind};
use crate::tui::paint::{Click, Painter, split_bottom};
use crate::tui::widgets::grid::Grid;
use crate::tui::worker::{Task, Worker};

/// Fractions are worked out up to this many rows; those of a larger N would not fit.
const EXACT_ROWS: usize = 40;
const EXACT_MOVE_ROWS: usize = 400;
const EXACT_POWER: u64 = 4;

struct Entries {
    matrix: Matrix,
    numbers: markov::Entries,
}

impl Entries {
    fn new(model: &Model, part: Part, power: u64) -> Result<Self> {
        let matrix = Matrix::new(model, part, false)?;
        let most = if part.is_solved() || power > 1 { EXACT_ROWS } else { EXACT_MOVE_ROWS };
        let exactly = (matrix.rows.len() <= most && power <= EXACT_POWER)
            .then(|| matrix.entries(model, false, power, true).ok());
        let numbers =
            exactly.flatten().map_or_else(|| matrix.entries(model, false, power, false), Ok)?;
        Ok(Self { matrix, numbers })
    }
}

fn power(exhibit: &Exhibit) -> u64 {
    if exhibit.part.has_powers() { exhibit.power } else { 1 }
}

/// Whether the entries in the row of `state` are shown.
fn is_filled(exhibit: &Exhibit, state: StateId, hidden: bool) -> bool {
    let Some(rows) = &exhibit.rows else { return !hidden };
    rows[..rows.len().saturating_sub(hidden.into())].contains(&exhibit.odds.model().square(state))
}

pub struct Sheet {
    entries: Task<Result<Entries>>,
    /// The streak of the cursor's row, and of its column.
    streaks: (u8, u8),
}

impl Sheet {
    pub fn new(exhibit: &Exhibit, worker: &Worker) -> Self {
        let part = exhibit.part;
        let power = power(exhibit);
        let entries =
            worker.ask(&exhibit.odds, move |odds, _| Entries::new(odds.model(), part, power));
        Self { entries, streaks: (0, 0) }
    }

    /// The entries, with the row and column nearest to the cursor.
    fn cell(&self, exhibit: &Exhibit) -> Option<(&Entries, usize, usize)> {
        let entries = self.entries.value()?;
        let model = exhibit.odds.model();
        let nearest = |states: &[StateId], square: Square, streak: u8| {
            let state =
                crate::board::rules::State { square: model.board().stands_for(square), streak };
            states.partition_point(|&other| model.state(other) < state).min(states.len() - 1)
        };
        let row = nearest(
            &entries.matrix.rows,
            exhibit.cursor,
            exhibit.column.map_or(0, |_| self.streaks.0),
        );
        let Matrix { columns, .. } = &entries.matrix;
        let column = match exhibit.column {
            Some(square) => nearest(columns, square, self.streaks.1),
            None => {
                entries.numbers.values.row(row).iter().position(|&value| value > 0.0).unwrap_or(0)
            }
        };
        Some((entries, row, column))
    }

    fn explain(
        &self,
        painter: &Painter,
        exhibit: &Exhibit,
        (entries, row, column): (&Entries, usize, usize),
    ) -> String {
        let model = exhibit.odds.model();
        let board = exhibit.odds.board();
        let (from, to) = (entries.matrix.rows[row], entries.matrix.columns[column]);
        let here = model.state(from);
        let there = model.state(to);
        let value = entries.numbers.spell(row, column, 15);
        let leading = model.transitions(from).filter(|transition| transition.to == to);
        let faces: Vec<_> = leading.map(|transition| board.face_name(transition.face)).collect();
        match exhibit.part {
            _ if !is_filled(exhibit, from, painter.hidden) => format!("From {here} to {there}: ?"),
            _ if power(exhibit) != 1 => {
                format!("From {here} to {there} in {}: {value}.", counted(exhibit.power, "roll"))
            }
            Part::N => format!(
                "From {here}, expected rolls on {there}: {value}. The row adds up to the mean, {}.",
                decimal(entries.numbers.values.row(row).sum(), 4)
            ),
            Part::NR => format!("From {here}, the game ends on {there} with chance {value}."),
            _ if model.end(from).is_some() => format!(
                "From {here} to {there}: {value}. The game is over on {here}, which absorbs."
            ),
            _ if faces.is_empty() && board.has_several_dice() => {
                format!("From {here} to {there}: 0. The best die does not make that move.")
            }
            _ if faces.is_empty() => format!("From {here} to {there}: 0. No face makes that move."),
            _ if crate::board::rules::must_ride(model.board(), here.square) => {
                format!("From {here} to {there}: {value}, by riding in place of a roll.")
            }
            _ => {
                let verb = if board.rules.pick > 1 { "picking" } else { "rolling" };
                let die =
                    model.planned_die(from).map(|die| format!(" on {}", board.dice[die].label()));
                format!(
                    "From {here} to {there}: {value}, by {verb} {}{}.",
                    list(faces, "or"),
                    die.unwrap_or_default()
                )
            }
        }
    }

    fn draw_entries(
        &self,
        painter: &mut Painter,
        area: Rect,
        exhibit: &Exhibit,
        (entries, at_row, at_column): (&Entries, usize, usize),
    ) {
        let labels = |states: &[StateId]| {
            Vec::from_iter(
                states.iter().map(|&state| exhibit.odds.model().state(state).to_string()),
            )
        };
        let (rows, columns) = (&labels(&entries.matrix.rows), &labels(&entries.matrix.columns));
        let hidden = painter.hidden;
        let entry = &|row: usize, column, width| {
            if is_filled(exhibit, entries.matrix.rows[row], hidden) {
                entries.numbers.spell(row, column, width)
            } else {
                "?".into()
            }
        };
        Grid { rows, columns, entry, depth: None, at: (at_row, at_column), click: Click::Entry }
            .draw(painter, area);
    }
}

impl Lens for Sheet {
    fn follows_cursor(&self) -> bool {
        true
    }

    fn title(&self, exhibit: &Exhibit) -> String {
        if power(exhibit) != 1 && !exhibit.spies {
            return format!(
                "Matrix {}: {}",
                raised(exhibit.part.name(), exhibit.power),
                counted(exhibit.power, "roll")
            );
        }
        match exhibit.part {
            _ if exhibit.spies || matches!(self.entries.get(), Some(Err(_))) => "Spy plot of P",
            Part::P => "Matrix P: every move",
            Part::Q => "Matrix Q: moves that go on",
            Part::R => "Matrix R: moves that end",
            Part::N => "Matrix N: the inverse of I − Q",
            Part::NR => "Matrix NR: how it ends",
        }
        .into()
    }

    fn about(&self) -> &'static str {
        "Rows are where the marker is, and columns where it goes. Only states that can be reached \
         are shown. When they are too many, a spy plot, with a dot for each move, stands in."
    }

    fn bindings(&self) -> Vec<Binding<LabAction>> {
        vec![
            bind("p", &[LabAction::Step(1)], "part", "the next of P, Q, R, N and NR"),
            bind(
                ". ,",
                &[LabAction::Power(1), LabAction::Power(-1)],
                "",
                "a higher power of P or Q, or a lower",
            ),
            bind("z", &[LabAction::Spy], "spy", "spy plot: a dot for each move"),
        ]
    }

    fn step(&mut self, by: i32, exhibit: &mut Exhibit, worker: &Worker) {
        exhibit.part = exhibit.part.cycled(by);
        exhibit.spies = false;
        exhibit.power = 1;
        *self = Self::new(exhibit, worker);
    }

    fn steer(&mut self, right: i32, down: i32, exhibit: &mut Exhibit) {
        let moved = |index: usize, by: i32| index.saturating_add_signed(by as isize);
        match self.cell(exhibit).filter(|_| !exhibit.spies) {
            Some((_, row, column)) => self.pick(moved(row, down), moved(column, right), exhibit),
            None => exhibit.move_cursor(right, down),
        }
    }

    fn pick(&mut self, row: usize, column: usize, exhibit: &mut Exhibit) {
        let Some(Entries { matrix, .. }) = self.entries.value() else { return };
        let state = |ids: &[StateId], index: usize| {
            exhibit.odds.model().state(ids[index.min(ids.len() - 1)])
        };
        let (from, to) = (state(&matrix.rows, row), state(&matrix.columns, column));
        exhibit.cursor = from.square;
        exhibit.column = Some(to.square);
        self.streaks = (from.streak, to.streak);
    }

    fn lit(&self, exhibit: &Exhibit) -> Vec<Square> {
        let chosen = self.cell(exhibit).map(|(entries, _, column)| entries.matrix.columns[column]);
        chosen.iter().map(|&state| exhibit.odds.model().square(state)).collect()
    }

    fn draw(&self, painter: &mut Painter, area: Rect, exhibit: &Exhibit) {
        match self.cell(exhibit) {
            _ if exhibit.spies || matches!(self.entries.get(), Some(Err(_))) => {
                spy::draw(painter, area, exhibit)
            }
            None => painter.placeholder(area, "working…"),
            // The number of rows can be the answer that a class is to guess.
            Some(_) if painter.hidden && exhibit.part == Part::Q => {
                painter.placeholder(area, "hidden: m shows the figures")
            }
            Some(cell) => {
                let (grid, words) = split_bottom(area, if area.width < 44 { 3 } else { 2 });
                self.draw_entries(painter, grid, exhibit, cell);
                painter.caption(words, &self.explain(painter, exhibit, cell), painter.theme.accent);
            }
        }
    }
}
