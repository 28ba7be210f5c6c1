//! The histogram of a game's length, beside a board shaded by the rolls left.

use ratatui::layout::Rect;
use ratatui::style::{Color, Stylize};

use super::Lens;
use crate::board::Square;
use crate::lesson::Exhibit;
use crate::theme::Theme;
use crate::tui::paint::{Painter, split_top};
use crate::tui::widgets::heat::{heat_color, rolls_left};
use crate::tui::widgets::histogram::{Histogram, request_rolls};
use crate::tui::worker::{Task, Worker};
use crate::{Distribution, Odds, Result, Unit};

pub struct Lengths {
    distribution: Task<Result<Distribution>>,
    longest: f64,
}

impl Lengths {
    pub fn new(exhibit: &Exhibit, worker: &Worker) -> Self {
        let distribution = request_rolls(worker, &exhibit.odds, 0.4);
        Self { distribution, longest: exhibit.odds.longest(Unit::Rolls) }
    }
}

pub fn shade_by_mean(
    odds: &Odds,
    longest: f64,
    square: Square,
    theme: &Theme,
    width: usize,
) -> Option<(Color, String)> {
    let state = odds.model().on(square);
    let caption = if odds.board().holds_marker(square) {
        rolls_left(odds, state, 1, width - 1)
    } else {
        String::new()
    };
    Some((heat_color(odds, state, longest, theme), caption))
}

impl Lens for Lengths {
    fn title(&self, _exhibit: &Exhibit) -> String {
        "Lengths, in rolls".into()
    }

    fn about(&self) -> &'static str {
        "The chance of each length for one marker from the start. The board shows every square's expected rolls left."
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

    fn draw(&self, painter: &mut Painter, area: Rect, exhibit: &Exhibit) {
        let (words, chart) = split_top(area, 1);
        let Exhibit { odds, cursor, .. } = exhibit;
        let left = painter.figure(rolls_left(odds, odds.model().on(*cursor), 4, 12));
        let lead = format!("rolls left on {cursor}: ").fg(painter.theme.muted);
        painter.line(words, lead + left.fg(painter.theme.accent));
        if let Some(distribution) = painter.ready(chart, self.distribution.get()) {
            Histogram::of(distribution, "roll", Some(exhibit.odds.game_mean(Unit::Rolls)))
                .draw(painter, chart);
        }
    }
}
