//! The first-step equation of the square under the cursor.

use ratatui::layout::Rect;
use ratatui::style::{Color, Style};

use super::Lens;
use super::lengths::shade_by_mean;
use crate::Unit;
use crate::board::Square;
use crate::lesson::Exhibit;
use crate::markov::Equation;

use crate::theme::Theme;
use crate::tui::paint::Painter;
use crate::tui::widgets::inspector::{ExactRolls, exact_rolls};
use crate::tui::widgets::working::Working;
use crate::tui::worker::Worker;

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
        let equation = equation(exhibit);
        if equation.terms.is_empty() {
            let words = format!("{} = {}: the game is over here.", name(from), equation.constant);
            painter.paragraph(area, &words, Style::new().bold());
            return;
        }
        let fractions = self.fractions.value().filter(|fractions| fractions.are_short());
        let value = &|state| {
            (odds.means(Unit::Rolls)[state], fractions.map(|fractions| fractions.get(state)))
        };
        area = Working { state: from, equation, unknown: &name, value }.draw(painter, area);
        if area.height >= 3 {
            painter.caption(area, MEANING, theme.muted);
        }
    }
}
