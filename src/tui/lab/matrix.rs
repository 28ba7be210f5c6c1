//! The matrices and their powers, scrolling. A cell lights its move.

use std::time::Duration;

use ratatui::layout::Rect;

use super::{LabAction, Lens, MOST_STEPS, pace, spy};
use crate::Result;
use crate::base::named::Named;
use crate::base::text::{clip_name, decimal, list, raised};
use crate::board::model::Model;
use crate::board::rules;
use crate::draw::scene::diagram::Emphasis;
use crate::markov::{Part, StateId};
use crate::study::{self, Exactness, Exhibit, Matrix, WhichMatrix};
use crate::tui::context::Context;
use crate::tui::keys::{Binding, bind};
use crate::tui::paint::{Click, Painter, split_bottom};
use crate::tui::widgets::grid::MatrixGrid;
use crate::tui::worker::{Task, Worker};

/// Rows that differ by less than this look alike in four decimals.
const ALIKE: f64 = 5e-5;

struct Entries {
    matrix: Matrix,
    /// The most by which two entries of a column differ.
    unlikeness: f64,
    largest: f64,
}

pub struct MatrixView {
    entries: Task<Result<Entries>>,
    /// The row and column that were last picked, since several can be of one square.
    picked: [usize; 2],
}

fn power(exhibit: &Exhibit) -> u64 {
    if exhibit.part.has_powers() { exhibit.power.min(MOST_STEPS) } else { 1 }
}

/// Whether the entries in the row of `state` are shown.
fn is_filled(exhibit: &Exhibit, state: StateId, hidden: bool) -> bool {
    let Some(rows) = &exhibit.rows else { return !hidden };
    rows[..rows.len().saturating_sub(hidden.into())].contains(&exhibit.subject.site_of(state))
}

impl MatrixView {
    pub fn new(exhibit: &Exhibit, worker: &Worker) -> Self {
        let which = WhichMatrix { power: power(exhibit), ..exhibit.part.into() };
        let entries = worker.ask(&exhibit.subject, move |subject, effort| {
            let matrix = study::matrix(subject, which, Exactness::WhereShort, effort)?;
            let ranges = matrix.values.column_iter().map(|column| column.max() - column.min());
            let unlikeness = ranges.fold(0.0, f64::max);
            Ok(Entries { unlikeness, largest: matrix.values.max(), matrix })
        });
        Self { entries, picked: [0; 2] }
    }

    /// A board that is too large for a matrix has one too.
    fn shows_spy_plot(&self, exhibit: &Exhibit) -> bool {
        exhibit.spies || (exhibit.subject.is_board() && matches!(self.entries.get(), Some(Err(_))))
    }

    /// The entries, with the row and column nearest to the cursor.
    fn cell(&self, exhibit: &Exhibit) -> Option<(&Entries, usize, usize)> {
        let entries = self.entries.value()?;
        let Matrix { rows, columns, values, .. } = &entries.matrix;
        let subject = &exhibit.subject;
        let nearest = |states: &[StateId], site, picked: usize| {
            let site = subject.site_of(subject.state_on(site));
            if exhibit.column.is_some() && subject.site_of(states[picked]) == site {
                return picked;
            }
            states.partition_point(|&other| subject.site_of(other) < site).min(states.len() - 1)
        };
        let row = nearest(rows, exhibit.cursor, self.picked[0]);
        let column = match exhibit.column {
            None if subject.is_board() => {
                values.row(row).iter().position(|&value| value > 0.0).unwrap_or(0)
            }
            site => nearest(columns, site.unwrap_or(exhibit.cursor), self.picked[1]),
        };
        Some((entries, row, column))
    }
}

impl Entries {
    /// Fractions side by side hide how alike they are, so a chain's high power is all in decimals.
    fn spell(&self, row: usize, column: usize, width: usize, exhibit: &Exhibit) -> String {
        let figure = self.matrix.get(row, column);
        if exhibit.subject.is_board() || power(exhibit) <= 2 || [0.0, 1.0].contains(&figure.value) {
            figure.spell(width)
        } else {
            format!("{:.1$}", figure.value, width.min(6) - 2)
        }
    }

    fn explain(&self, row: usize, column: usize, exhibit: &Exhibit, hidden: bool) -> String {
        let subject = &exhibit.subject;
        let [from, to] = [self.matrix.rows[row], self.matrix.columns[column]];
        let [here, there] = [from, to].map(|state| clip_name(&subject.state_name(state), 14));
        let value = self.matrix.get(row, column).spell(15);
        let sum = decimal(self.matrix.values.row(row).sum(), 4);
        let steps = subject.steps(power(exhibit));
        if !is_filled(exhibit, from, hidden) {
            let is_of_one = exhibit.part.is_solved() || (subject.is_board() && power(exhibit) == 1);
            let when = if is_of_one { String::new() } else { format!(" in {steps}") };
            return format!("From {here} to {there}{when}: ?");
        }
        match (exhibit.part, subject.odds()) {
            (Part::N, Some(_)) => format!(
                "From {here}, expected {}s on {there}: {value}. The row adds up to the mean, {sum}.",
                subject.noun()
            ),
            (Part::N, None) => format!(
                "From {here}, expected steps in {there}: {value}. The row adds up to {sum}."
            ),
            (Part::NR, Some(_)) => {
                format!("From {here}, the game ends on {there} with chance {value}.")
            }
            (Part::NR, None) => {
                format!("From {here}, it enters a closed class at {there} with chance {value}.")
            }
            (Part::Limit, _) => format!("From {here}, the share of all time in {there}: {value}."),
            (Part::Reversed, _) => format!(
                "In the long run, the step before {here} was in {there} with chance {value}."
            ),
            (_, Some(odds)) if power(exhibit) == 1 => {
                format!("From {here} to {there}: {value}{}", how(odds.model(), from, to))
            }
            (Part::P, None) if self.unlikeness < ALIKE => {
                format!("From {here} to {there} in {steps}: {value}. The rows are alike.")
            }
            (Part::P, None) if exhibit.looks_ahead || power(exhibit) > 1 => format!(
                "From {here} to {there} in {steps}: {value}. Rows differ by up to {}.",
                decimal(self.unlikeness, 4)
            ),
            _ => format!("From {here} to {there} in {steps}: {value}."),
        }
    }
}

/// The end of a sentence: how one roll makes that move, or why none does.
fn how(model: &Model, from: StateId, to: StateId) -> String {
    let board = model.board();
    let leading = model.transitions(from).filter(|transition| transition.to == to);
    let faces: Vec<_> = leading.map(|one| board.way_name(one.step.throw, one.step.ways)).collect();
    if model.end(from).is_some() {
        format!(". The game is over on {}, which absorbs.", model.state(from))
    } else if faces.is_empty() && board.has_several_dice() {
        ". The best die does not make that move.".into()
    } else if faces.is_empty() {
        ". No face makes that move.".into()
    } else if rules::must_ride(board, model.square(from)) {
        ", by riding in place of a roll.".into()
    } else {
        let verb = match &board.dice[..] {
            _ if board.rules.pick > 1 => "picking",
            [die] if die.is_coin() => "flipping",
            _ => "rolling",
        };
        let die = model.planned_die(from).map(|die| format!(" on {}", board.dice[die].label()));
        format!(", by {verb} {}{}.", list(faces, "or"), die.unwrap_or_default())
    }
}

impl Lens for MatrixView {
    fn title(&self, exhibit: &Exhibit) -> String {
        if self.shows_spy_plot(exhibit) {
            return "Spy plot of P".into();
        }
        let subject = &exhibit.subject;
        let steps = &*subject.steps(power(exhibit));
        let meaning = match exhibit.part {
            Part::P | Part::Q if subject.is_board() && power(exhibit) != 1 => steps,
            Part::P => subject.either("every move", steps),
            Part::Q => subject.either("moves that go on", "among transient states"),
            Part::R => subject.either("moves that end", "into closed classes"),
            Part::N => "the inverse of I − Q",
            Part::NR => subject.either("how it ends", "where it settles"),
            Part::Limit => "of the powers, on average",
            Part::Reversed => "time running backwards",
        };
        format!("Matrix {}: {meaning}", raised(exhibit.part.name(), power(exhibit)))
    }

    fn about(&self, exhibit: &Exhibit) -> &'static str {
        exhibit.subject.either(
            "Rows are where the marker is, and columns where it goes. Only states that can be reached \
             are shown. When they are too many, a spy plot, with a dot for each move, stands in.",
            "Rows are where the chain is, and columns where it is some steps later. As the power \
             grows, the rows become alike if the chain forgets its start. They do not if it is \
             periodic, or has several closed classes.",
        )
    }

    fn bindings(&self, exhibit: &Exhibit) -> Vec<Binding<LabAction>> {
        use LabAction::*;
        // A board's footer has the rules and the loop to show too.
        let has_room = !exhibit.subject.is_board();
        vec![
            bind(
                "p",
                &[NextPart],
                "part",
                "the next of P, Q, R, N, NR; a chain's limit, and reversed",
            ),
            bind(". ,", &[Step(1), Step(-1)], "power", "a higher power of P or Q, or a lower"),
            bind("PgDn PgUp", &[Step(10), Step(-10)], "", "ten powers higher, or lower"),
            bind("f", &[Run], "run", "raise it until the rows are alike, or stop")
                .in_footer(has_room),
            bind("0", &[Reset], "reset", "back to the first power").in_footer(has_room),
            bind("z", &[Spy], "spy", "spy plot: a dot for each move"),
        ]
    }

    fn step(&mut self, by: i32, exhibit: &mut Exhibit, context: &Context) {
        if exhibit.part.has_powers() {
            // Only a lesson shows the power 0.
            let lowest = exhibit.power.min(1);
            exhibit.power =
                exhibit.power.saturating_add_signed(by.into()).clamp(lowest, MOST_STEPS);
            exhibit.steps = exhibit.subject.either(exhibit.steps, exhibit.power);
            self.entries = Self::new(exhibit, &context.worker).entries;
        }
    }

    fn run(&mut self, exhibit: &mut Exhibit, context: &Context) -> Option<Duration> {
        if self.entries.is_done() {
            let is_last = !exhibit.part.has_powers() || exhibit.power >= MOST_STEPS;
            if is_last || self.entries.value()?.unlikeness < ALIKE {
                return None;
            }
            self.step(1, exhibit, context);
        }
        Some(pace(exhibit.power / 2))
    }

    fn steer(&mut self, right: i32, down: i32, exhibit: &mut Exhibit) {
        let moved = |index: usize, by: i32| index.saturating_add_signed(by as isize);
        match self.cell(exhibit) {
            Some((_, row, column)) if !exhibit.spies => {
                self.pick(moved(row, down), moved(column, right), exhibit)
            }
            _ => exhibit.move_cursor(right, down),
        }
    }

    fn pick(&mut self, row: usize, column: usize, exhibit: &mut Exhibit) {
        let Some(entries) = self.entries.value() else { return };
        let Matrix { rows, columns, .. } = &entries.matrix;
        self.picked = [row.min(rows.len() - 1), column.min(columns.len() - 1)];
        exhibit.cursor = exhibit.subject.site_of(rows[self.picked[0]]);
        exhibit.column = Some(exhibit.subject.site_of(columns[self.picked[1]]));
    }

    fn lit(&self, exhibit: &Exhibit) -> Vec<(StateId, StateId)> {
        let Some((Entries { matrix, .. }, row, column)) = self.cell(exhibit) else {
            return Vec::new();
        };
        let is_an_arrow = power(exhibit) == 1 && !exhibit.part.is_solved();
        let is_lit = is_an_arrow || exhibit.subject.is_board();
        Vec::from_iter(is_lit.then_some((matrix.rows[row], matrix.columns[column])))
    }

    fn emphasise(&self, emphasis: &mut Emphasis, exhibit: &Exhibit) {
        emphasis.cursor = self.cell(exhibit).map(|(entries, row, _)| entries.matrix.rows[row]);
    }

    fn draw(&self, painter: &mut Painter, area: Rect, exhibit: &Exhibit) {
        let subject = &exhibit.subject;
        let hidden = painter.hidden;
        if self.shows_spy_plot(exhibit) {
            return spy::draw(painter, area, exhibit);
        }
        // The number of a board's rows can be the answer that a class is to guess.
        let is_secret = hidden && exhibit.part == Part::Q && subject.is_board();
        let Some((entries, row, column)) = self.cell(exhibit).filter(|_| !is_secret) else {
            painter.ready(area, self.entries.get());
            return;
        };
        let matrix = &entries.matrix;
        let names = |states: &[StateId]| {
            Vec::from_iter(states.iter().map(|&state| subject.state_name(state)))
        };
        let entry = |row: usize, column, width| match is_filled(exhibit, matrix.rows[row], hidden) {
            true => entries.spell(row, column, width, exhibit),
            false => "?".into(),
        };
        let depth =
            |row, column| if hidden { 0.0 } else { matrix.values[(row, column)] / entries.largest };
        let grid = MatrixGrid {
            rows: &names(&matrix.rows),
            columns: &names(&matrix.columns),
            entry: &entry,
            depth: subject.either(None, Some(&depth)),
            at: (row, column),
            click: Click::Entry,
        };
        let for_a_chain = if area.width < 70 { 2 + u16::from(area.height > 9) } else { 1 };
        let (place, words) =
            split_bottom(area, subject.either(2 + u16::from(area.width < 44), for_a_chain));
        grid.draw(painter, place);
        let explained = entries.explain(row, column, exhibit, hidden);
        painter.caption(words, &explained, painter.theme.accent);
    }
}
