//! The first-step equation of the square under the cursor.

use std::collections::BTreeMap;

use ratatui::layout::Rect;
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::Line;

use super::lengths::shade_by_mean;
use super::{Lens, spell};
use crate::Unit;
use crate::board::Square;
use crate::lesson::Exhibit;
use crate::text::decimal;
use crate::theme::Theme;
use crate::tui::paint::{Painter, split_top};
use crate::tui::widgets::inspector::{ExactRolls, exact_rolls};
use crate::tui::worker::Worker;

const LONGEST_FRACTION: usize = 9;
const MOST_TERMS: usize = 40;

pub struct Equations {
    fractions: ExactRolls,
    longest: f64,
}

impl Equations {
    pub fn new(exhibit: &Exhibit, worker: &Worker) -> Self {
        Self {
            fractions: exact_rolls(worker, &exhibit.odds),
            longest: exhibit.odds.longest(Unit::Rolls),
        }
    }
}

/// The states that one roll can lead to, with their chances.
fn onward(exhibit: &Exhibit) -> BTreeMap<usize, f64> {
    let (chain, mut onward) = (&exhibit.odds.chain, BTreeMap::new());
    let from = chain.on(exhibit.cursor);
    chain
        .graph
        .moves(from)
        .filter(|_| chain.graph.live[from])
        .for_each(|(chance, link)| *onward.entry(link.to()).or_default() += chance);
    onward
}

/// `lead`, then the terms with a plus before each, on lines that break only between terms.
fn sum(
    lead: String,
    terms: impl Iterator<Item = String>,
    width: u16,
    indent: usize,
) -> Vec<String> {
    let mut lines = vec![lead];
    for (index, term) in terms.take(MOST_TERMS + 1).enumerate() {
        let term = format!(" + {}", if index < MOST_TERMS { &term } else { "…" });
        match lines
            .last_mut()
            .filter(|line| line.chars().count() + term.chars().count() <= width.into())
        {
            Some(line) => *line += &term,
            None => lines.push(" ".repeat(indent) + &term),
        }
    }
    lines
}

impl Lens for Equations {
    fn title(&self, exhibit: &Exhibit) -> String {
        format!("Equation of square {}", exhibit.cursor)
    }

    fn about(&self) -> &'static str {
        "m(s) is the expected number of rolls left on square s. It is one roll, plus the average of m over where that roll leads."
    }

    fn lit(&self, exhibit: &Exhibit) -> Vec<Square> {
        onward(exhibit).into_keys().map(|state| exhibit.odds.chain.state(state).square).collect()
    }

    fn shade(
        &self,
        square: Square,
        exhibit: &Exhibit,
        theme: &Theme,
        width: usize,
    ) -> Option<(Color, String)> {
        shade_by_mean(&exhibit.odds, self.longest, square, theme, width)
    }

    fn draw(&self, painter: &mut Painter, mut area: Rect, exhibit: &Exhibit) {
        let (chain, theme, means) =
            (&exhibit.odds.chain, painter.theme, exhibit.odds.means(Unit::Rolls));
        let (from, onward) = (chain.on(exhibit.cursor), onward(exhibit));
        let name = |state: usize| format!("m({})", chain.state(state));
        if chain.state(from).square != exhibit.cursor {
            area = painter.paragraph(
                area,
                &format!(
                    "No marker rests on {}: it leads to {}.",
                    exhibit.cursor,
                    chain.state(from)
                ),
                theme.muted,
            );
        }
        if onward.is_empty() {
            painter.paragraph(
                area,
                &format!("{} = 0: the game is over here.", name(from)),
                Style::new().bold(),
            );
            return;
        }
        let fractions = self.fractions.get().and_then(|fractions| fractions.as_ref().ok());
        let exact = |state: usize| {
            fractions
                .filter(|all| dashu_base::BitTest::bit_len(&all.denominator) < 4000)
                .map(|all| all.get(state))
        };
        let mean = |state: usize| {
            painter.figure(spell(means[state], exact(state).as_ref(), LONGEST_FRACTION))
        };
        let weight = |(&to, &chance): (&usize, &f64)| {
            spell(chance, Some(&chain.exact_move(from, to)), LONGEST_FRACTION)
        };
        let indent = name(from).len();
        let symbols = sum(
            format!("{} = 1", name(from)),
            onward.iter().map(|term| format!("{}·{}", weight(term), name(*term.0))),
            area.width,
            indent,
        );
        let numbers = sum(
            format!("{:indent$} = 1", ""),
            onward.iter().map(|term| format!("{}·{}", weight(term), mean(*term.0))),
            area.width,
            indent,
        );
        let decimal = if mean(from).contains('/') {
            format!(" = {}", decimal(means[from], 4))
        } else {
            String::new()
        };
        let result =
            Line::from(format!("{:indent$} = {}{decimal}", "", mean(from))).fg(theme.accent).bold();
        let gap =
            (usize::from(area.height) > symbols.len() + numbers.len() + 6).then(Line::default);
        let symbols = symbols.into_iter().map(|line| Line::from(line).bold());
        let lines: Vec<_> = gap
            .clone()
            .into_iter()
            .chain(symbols)
            .chain(gap.clone())
            .chain(numbers.into_iter().map(Line::from))
            .chain(gap)
            .chain([result])
            .collect();
        let (used, rest) = split_top(area, lines.len() as u16);
        painter.lines(used, lines);
        if rest.height >= 3 {
            painter.caption(rest, "One roll now, plus the rolls left from wherever it leads, weighted by their chances.", theme.muted);
        }
    }
}
