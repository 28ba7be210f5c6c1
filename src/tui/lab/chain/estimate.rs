//! P as a walk's own moves estimate it, beside the true one.

use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use crate::MarkovChain;
use crate::base::text::{clip_name, fit};
use crate::markov::StateId;
use crate::tui::paint::{Painter, row, split_top};

/// In columns: an entry with its gap, the longest name, and the gap between the two matrices.
const ENTRY: usize = 5;
const NAME: usize = 8;
const GAP: usize = 2;

pub struct Moves {
    /// By the state left, and then by the state entered.
    counts: Vec<u32>,
    /// By state, how often it was left.
    totals: Vec<u32>,
}

impl Moves {
    pub fn none(states: usize) -> Self {
        Self { counts: vec![0; states * states], totals: vec![0; states] }
    }

    pub fn add(&mut self, from: StateId, to: StateId) {
        self.counts[from.index() * self.totals.len() + to.index()] += 1;
        self.totals[from] += 1;
    }

    /// `None` if the state has not been left yet.
    fn share(&self, from: StateId, to: StateId) -> Option<f64> {
        let count = self.counts[from.index() * self.totals.len() + to.index()];
        (self.totals[from] > 0).then(|| f64::from(count) / f64::from(self.totals[from]))
    }

    /// Among the rows of the states that have been left.
    pub fn largest_error(&self, chain: &MarkovChain) -> f64 {
        let mut largest = 0.0_f64;
        for from in chain.ids() {
            for (to, chance) in chain.transitions.row(from).chances() {
                largest = largest.max(self.share(from, to).map_or(0.0, |it| (it - chance).abs()));
            }
        }
        largest
    }

    /// As many of the first states as fit in a third of `area`. Gives what is left of it.
    pub fn draw(&self, painter: &mut Painter, area: Rect, chain: &MarkovChain) -> Rect {
        let theme = painter.theme;
        let longest = chain.names.iter().map(|name| name.width()).max().unwrap_or(0).min(NAME);
        let fitting =
            |side: usize| usize::from(area.width).saturating_sub(side + GAP) / (2 * ENTRY);
        // Names give way to one more column.
        let side = if fitting(longest) >= chain.len() { longest } else { longest.min(ENTRY) };
        let rows = usize::from(area.height / 3).saturating_sub(1);
        let count = fitting(side).min(chain.len()).min(rows);
        painter.is_cut |= count < chain.len();
        if count < chain.len().min(2) {
            return area;
        }
        let half = count * ENTRY + GAP;
        let mut head = format!("{}{} true", fit("P", side), fit(" estimated", half));
        if count < chain.len() {
            head += &format!(", {count} of {}", chain.len());
        }
        painter.line(row(area, 0), head.fg(theme.muted));
        let states = || chain.ids().take(count);
        for from in states() {
            let estimated: String = states().map(|to| entry(self.share(from, to))).collect();
            let chances = chain.transitions.row(from).spread(chain.len());
            let exact: String = states().map(|to| entry(Some(chances[to]))).collect();
            let line = [
                Span::from(fit(&clip_name(&chain.names[from], side), side)),
                fit(&estimated, half).fg(theme.bar).bold(),
                painter.figure(exact).fg(theme.accent),
            ];
            painter.line(row(area, 1 + from.index()), Line::from_iter(line));
        }
        split_top(area, count as u16 + 1).1
    }
}

/// " .250". Only what is impossible or certain shows as 0 or 1.
fn entry(chance: Option<f64>) -> String {
    match chance {
        None => "    –".into(),
        Some(whole @ (0.0 | 1.0)) => format!("{whole:>ENTRY$}"),
        Some(chance) => format!("{:.3}", chance.min(0.999)).replacen('0', " ", 1),
    }
}
