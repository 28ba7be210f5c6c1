//! The first-step equation of the square under the cursor.

use dashu_ratio::RBig;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use ratatui::text::Line;

use super::lengths::shade_by_mean;
use super::{Lens, spell};
use crate::Unit;
use crate::board::Square;
use crate::lesson::Exhibit;
use crate::markov::{Equation, StateId};
use crate::text::decimal;
use crate::theme::Theme;
use crate::tui::paint::{Painter, split_top};
use crate::tui::widgets::inspector::{ExactRolls, exact_rolls};
use crate::tui::worker::Worker;

const LONGEST_FRACTION: usize = 9;
const MOST_TERMS: usize = 40;
const MEANING: &str =
    "One roll now, plus the rolls left from wherever it leads, weighted by their chances.";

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

fn equation(exhibit: &Exhibit) -> Equation {
    let model = exhibit.odds.model();
    Equation::for_mean(model.chain(), model.on(exhibit.cursor))
}

/// `lead`, then the terms with a plus before each, on lines that break only between terms.
fn sum(lead: String, terms: impl Iterator<Item = String>, width: u16, indent: &str) -> Vec<String> {
    let mut lines = vec![lead];
    for (index, term) in terms.take(MOST_TERMS + 1).enumerate() {
        let term = format!(" + {}", if index < MOST_TERMS { &term } else { "…" });
        match lines
            .last_mut()
            .filter(|line| line.chars().count() + term.chars().count() <= width.into())
        {
            Some(line) => *line += &term,
            None => lines.push(format!("{indent}{term}")),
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
        equation(exhibit)
            .terms
            .into_keys()
            .map(|state| exhibit.odds.model().square(state))
            .collect()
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
        let Exhibit { odds, cursor, .. } = exhibit;
        let (model, theme) = (odds.model(), painter.theme);
        let from = model.on(*cursor);
        let name = |state| format!("m({})", model.state(state));
        if model.square(from) != *cursor {
            let words = format!("No marker rests on {cursor}: it leads to {}.", model.state(from));
            area = painter.paragraph(area, &words, theme.muted);
        }
        let Equation { constant, terms } = equation(exhibit);
        if terms.is_empty() {
            let words = format!("{} = {constant}: the game is over here.", name(from));
            painter.paragraph(area, &words, Style::new().bold());
            return;
        }
        let means = odds.means(Unit::Rolls);
        let fractions = self.fractions.value().filter(|fractions| fractions.are_short());
        let mean = |state| {
            let fraction = fractions.map(|fractions| fractions.get(state));
            painter.figure(spell(means[state], fraction.as_ref(), LONGEST_FRACTION))
        };
        let indent = " ".repeat(name(from).len());
        let side = |left: &str, unknown: &dyn Fn(StateId) -> String| {
            let weight =
                |chance: &RBig| spell(chance.to_f64().value(), Some(chance), LONGEST_FRACTION);
            let terms =
                terms.iter().map(|(&to, chance)| format!("{}·{}", weight(chance), unknown(to)));
            sum(format!("{left} = {constant}"), terms, area.width, &indent)
        };
        let (symbols, numbers) = (side(&name(from), &name), side(&indent, &mean));
        let mut result = format!("{indent} = {}", mean(from));
        if result.contains('/') {
            result += &format!(" = {}", decimal(means[from], 4));
        }
        let is_roomy = usize::from(area.height) > symbols.len() + numbers.len() + 6;
        let styles = [Style::new().bold(), Style::new(), Style::new().fg(theme.accent).bold()];
        for (lines, style) in [symbols, numbers, vec![result]].into_iter().zip(styles) {
            let below_gap = split_top(area, is_roomy.into()).1;
            let (used, rest) = split_top(below_gap, lines.len() as u16);
            painter.lines(used, lines.into_iter().map(|line| Line::styled(line, style)));
            area = rest;
        }
        if area.height >= 3 {
            painter.caption(area, MEANING, theme.muted);
        }
    }
}
