//! An equation, with its unknowns and then with their values.

use dashu_ratio::RBig;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use crate::base::text::decimal;
use crate::markov::{Equation, StateId};
use crate::study::Figure;
use crate::tui::paint::{Painter, split_top};

const LONGEST_FRACTION: usize = 9;
const MOST_TERMS: usize = 40;

pub struct ShownEquation<'a> {
    pub state: StateId,
    pub equation: Equation,
    /// As in "m(3)".
    pub unknown: &'a dyn Fn(StateId) -> String,
    pub value: &'a dyn Fn(StateId) -> Figure,
}

impl ShownEquation<'_> {
    /// Gives what is left of `area`.
    pub fn draw(&self, painter: &mut Painter, mut area: Rect) -> Rect {
        let spelt = |state| match (self.value)(state) {
            Figure { value: f64::INFINITY, .. } => painter.figure("infinite".into()),
            figure => painter.figure(figure.spell(LONGEST_FRACTION)),
        };
        let own = (self.unknown)(self.state);
        let indent = " ".repeat(own.width().min(usize::from(area.width / 6)));
        let symbols = self.side(&own, self.unknown, &indent, area.width);
        let numbers = self.side(&indent, &spelt, &indent, area.width);
        let mut result = format!("{indent} = {}", spelt(self.state));
        if result.contains('/') {
            result += &format!(" = {}", decimal((self.value)(self.state).value, 4));
        }
        if self.equation.terms.is_empty() {
            return painter.paragraph(area, &symbols.concat(), Style::new().bold());
        }
        // The result matters more than the way to it.
        let has_numbers =
            usize::from(area.height) > symbols.len() + numbers.len() && !painter.hidden;
        let is_roomy = usize::from(area.height) > symbols.len() + numbers.len() + 6;
        let parts = [
            Some((symbols, Style::new().bold())),
            has_numbers.then_some((numbers, Style::new())),
            Some((vec![result], Style::new().fg(painter.theme.accent).bold())),
        ];
        for (lines, style) in parts.into_iter().flatten() {
            let (used, rest) = split_top(split_top(area, is_roomy.into()).1, lines.len() as u16);
            painter.lines(used, lines.into_iter().map(|line| Line::styled(line, style)));
            area = rest;
        }
        area
    }

    /// `left`, and the right-hand side on lines that break only between terms.
    fn side(
        &self,
        left: &str,
        factor: &dyn Fn(StateId) -> String,
        indent: &str,
        width: u16,
    ) -> Vec<String> {
        let Equation { constant, terms } = &self.equation;
        let weight = |chance: &RBig| Figure::from(chance.clone()).spell(LONGEST_FRACTION);
        let products =
            terms.iter().map(|(&to, chance)| format!("{}·{}", weight(chance), factor(to)));
        let constant = (!constant.is_zero() || terms.is_empty()).then(|| constant.to_string());
        let mut lines = vec![left.to_owned()];
        for (index, term) in constant.into_iter().chain(products).take(MOST_TERMS + 1).enumerate() {
            let sign = if index == 0 { '=' } else { '+' };
            let term = format!(" {sign} {}", if index < MOST_TERMS { &term } else { "…" });
            match lines.last_mut().filter(|line| line.width() + term.width() <= width.into()) {
                Some(line) => *line += &term,
                None => lines.push(format!("{indent}{term}")),
            }
        }
        lines
    }
}
