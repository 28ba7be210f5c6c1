//! The powers of P, and the other matrices; a cell lights its arrow.

use std::time::Duration;

use ratatui::layout::Rect;

use super::{ChainAction, EXACT_STATES, EXACT_STEPS, Lens, MOST_STEPS, ask, pace, stepping_keys};
use crate::Result;
use crate::base::named::Named;
use crate::base::text::{clip_name, counted, decimal, raised};
use crate::board::odds::matrix::Matrix;
use crate::draw::scene::diagram::Emphasis;
use crate::markov::{Entries, Part, StateId};
use crate::study::lesson::ChainExhibit;
use crate::tui::context::Context;
use crate::tui::keys::{Binding, bind};
use crate::tui::paint::{Click, Painter, split_bottom};
use crate::tui::widgets::grid::Grid;
use crate::tui::worker::{Task, Worker};

/// Rows that differ by less than this look alike in four decimals.
const ALIKE: f64 = 5e-5;

struct Shown {
    matrix: Matrix,
    entries: Entries,
    /// The most by which two entries of a column differ.
    unlikeness: f64,
    largest: f64,
}

pub struct Sheet(Task<Result<Shown>>);

fn power(exhibit: &ChainExhibit) -> u64 {
    if exhibit.part.has_powers() {
        exhibit.steps.clamp(exhibit.lowest_power, MOST_STEPS)
    } else {
        1
    }
}

impl Sheet {
    pub fn new(exhibit: &ChainExhibit, worker: &Worker) -> Self {
        let part = exhibit.part;
        let power = power(exhibit);
        Self(ask(exhibit, worker, move |chain| {
            let matrix = chain.matrix(part)?;
            let exactly = (chain.len() <= EXACT_STATES && power <= EXACT_STEPS)
                .then(|| chain.entries(&matrix, power, true).ok());
            let entries =
                exactly.flatten().map_or_else(|| chain.entries(&matrix, power, false), Ok)?;
            let unlikeness = entries
                .values
                .column_iter()
                .map(|column| column.max() - column.min())
                .fold(0.0, f64::max);
            Ok(Shown { matrix, unlikeness, largest: entries.values.max(), entries })
        }))
    }

    /// What is shown, with the row and column nearest to the cursor.
    fn cell(&self, exhibit: &ChainExhibit) -> Option<(&Shown, usize, usize)> {
        let shown = self.0.value()?;
        let nearest = |states: &[StateId], state| {
            states.partition_point(|&other| other < state).min(states.len() - 1)
        };
        let column = nearest(&shown.matrix.columns, exhibit.column.unwrap_or(exhibit.cursor));
        Some((shown, nearest(&shown.matrix.rows, exhibit.cursor), column))
    }
}

impl Shown {
    /// Fractions side by side hide how alike they are, so a high power is all in decimals.
    fn spell_alike(&self, row: usize, column: usize, width: usize, power: u64) -> String {
        match self.entries.values[(row, column)] {
            _ if power <= 2 => self.entries.spell(row, column, width),
            value @ (0.0 | 1.0) => value.to_string(),
            value => format!("{value:.0$}", width.min(6) - 2),
        }
    }

    fn explain(
        &self,
        painter: &Painter,
        exhibit: &ChainExhibit,
        row: usize,
        column: usize,
    ) -> String {
        let [from, to] = [self.matrix.rows[row], self.matrix.columns[column]]
            .map(|state| clip_name(&exhibit.chain.names[state], 14));
        let value = painter.figure(self.entries.spell(row, column, 15));
        let steps = counted(power(exhibit), "step");
        match exhibit.part {
            Part::N => format!(
                "From {from}, expected steps in {to}: {value}. The row adds up to {}.",
                painter.figure(decimal(self.entries.values.row(row).sum(), 4))
            ),
            Part::NR => {
                format!("From {from}, it enters a closed class at {to} with chance {value}.")
            }
            Part::P if !painter.hidden && self.unlikeness < ALIKE => {
                format!("From {from} to {to} in {steps}: {value}. The rows are alike.")
            }
            Part::P if !painter.hidden => format!(
                "From {from} to {to} in {steps}: {value}. Rows differ by up to {}.",
                decimal(self.unlikeness, 4)
            ),
            _ => format!("From {from} to {to} in {steps}: {value}."),
        }
    }
}

impl Lens for Sheet {
    fn title(&self, exhibit: &ChainExhibit) -> String {
        let meaning = match exhibit.part {
            Part::P => counted(power(exhibit), "step"),
            Part::Q => "among transient states".into(),
            Part::R => "into closed classes".into(),
            Part::N => "the inverse of I − Q".into(),
            Part::NR => "where it settles".into(),
        };
        format!("Matrix {}: {meaning}", raised(exhibit.part.name(), power(exhibit)))
    }

    fn about(&self) -> &'static str {
        "Rows are where the chain is, and columns where it is some steps later. As the power \
         grows, the rows become alike if the chain forgets its start. They do not if it is \
         periodic, or has several closed classes."
    }

    fn bindings(&self) -> Vec<Binding<ChainAction>> {
        let part = bind("p", &[ChainAction::NextPart], "part", "the next of P, Q, R, N and NR");
        stepping_keys().into_iter().chain([part]).collect()
    }

    fn step(&mut self, by: i32, exhibit: &mut ChainExhibit, context: &Context) {
        let lowest = exhibit.lowest_power;
        exhibit.steps =
            exhibit.steps.max(lowest).saturating_add_signed(by.into()).clamp(lowest, MOST_STEPS);
        *self = Self::new(exhibit, &context.worker);
    }

    fn run(&mut self, exhibit: &mut ChainExhibit, context: &Context) -> Option<Duration> {
        if self.0.is_done() {
            let before = power(exhibit);
            self.0.value().filter(|shown| shown.unlikeness >= ALIKE)?;
            self.step(1, exhibit, context);
            if power(exhibit) == before {
                return None;
            }
        }
        Some(pace(exhibit.steps / 2))
    }

    fn steer(&mut self, right: i32, down: i32, exhibit: &mut ChainExhibit) {
        if let Some((_, row, column)) = self.cell(exhibit) {
            self.pick(
                row.saturating_add_signed(down as isize),
                column.saturating_add_signed(right as isize),
                exhibit,
            );
        }
    }

    fn pick(&mut self, row: usize, column: usize, exhibit: &mut ChainExhibit) {
        if let Some(Shown { matrix: Matrix { rows, columns, .. }, .. }) = self.0.value() {
            exhibit.cursor = rows[row.min(rows.len() - 1)];
            exhibit.column = Some(columns[column.min(columns.len() - 1)]);
        }
    }

    fn emphasis(&self, exhibit: &ChainExhibit) -> Emphasis {
        let Some((Shown { matrix, .. }, row, column)) = self.cell(exhibit) else {
            return Emphasis::default();
        };
        let is_one_move = power(exhibit) == 1 && !exhibit.part.is_solved();
        let lit = Vec::from_iter(is_one_move.then_some((matrix.rows[row], matrix.columns[column])));
        Emphasis { cursor: Some(matrix.rows[row]), lit, ..Emphasis::default() }
    }

    fn draw(&self, painter: &mut Painter, area: Rect, exhibit: &ChainExhibit) {
        let Some((shown, row, column)) = self.cell(exhibit) else {
            painter.ready(area, self.0.get());
            return;
        };
        let names = |states: &[StateId]| {
            Vec::from_iter(states.iter().map(|&state| exhibit.chain.names[state].clone()))
        };
        let hidden = painter.hidden;
        let depth = |row, column| {
            if hidden { 0.0 } else { shown.entries.values[(row, column)] / shown.largest }
        };
        let (place, words) =
            split_bottom(area, if area.width < 70 { 2 + u16::from(area.height > 9) } else { 1 });
        let grid = Grid {
            rows: &names(&shown.matrix.rows),
            columns: &names(&shown.matrix.columns),
            entry: &|row, column, width| {
                if hidden {
                    "?".into()
                } else {
                    shown.spell_alike(row, column, width, power(exhibit))
                }
            },
            depth: Some(&depth),
            at: (row, column),
            click: Click::Entry,
        };
        grid.draw(painter, place);
        painter.caption(words, &shown.explain(painter, exhibit, row, column), painter.theme.accent);
    }
}
