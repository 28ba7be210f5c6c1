//! The histogram of a game's length, beside a board shaded by the rolls left.

use std::collections::BTreeSet;
use std::sync::Arc;

use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};

use super::crowd::Crowd;
use crate::base::text::{counted, decimal, list, quoted, trimmed};
use crate::board::Square;
use crate::draw::scene::{Badge, Spot};
use crate::draw::theme::Theme;
use crate::study::Exhibit;
use crate::tui::lab::{Lens, Shading};
use crate::tui::paint::{Painter, split_top};
use crate::tui::widgets::heat::{heat_color, rolls_left};
use crate::tui::widgets::histogram::{Histogram, request_rolls};
use crate::tui::worker::{Task, Worker};
use crate::{Distribution, Error, Odds, Result, Unit};

pub struct LengthsView {
    odds: Arc<Odds>,
    distribution: Task<Result<Distribution>>,
    longest: f64,
    crowd: Crowd,
}

impl LengthsView {
    pub fn new(odds: Arc<Odds>, worker: &Worker) -> Self {
        let distribution = request_rolls(worker, &odds, 0.4);
        Self { distribution, longest: odds.longest(Unit::Rolls), odds, crowd: Crowd::default() }
    }

    /// A class's own games, over the exact histogram.
    fn draw_played(&self, painter: &mut Painter, area: Rect, exhibit: &Exhibit) {
        let theme = painter.theme;
        let (played, noun) = (&exhibit.played, exhibit.subject.noun());
        let count = played.len() as f64;
        let mean = played.iter().map(|&length| length as f64).sum::<f64>() / count;
        let squares: f64 = played.iter().map(|&length| (length as f64 - mean).powi(2)).sum();
        let games = counted(played.len() as u64, "game");
        let mut own = format!("{games}: mean {} {noun}s", decimal(mean, 1));
        if played.is_empty() {
            own = "No game has ended yet".into();
        } else if count > 1.0 {
            let error = (squares / (count - 1.0) / count).sqrt();
            own += &format!(", standard error {}", decimal(error, 1));
        }
        let mut area = painter.paragraph(area, &own, Style::new().fg(theme.bar).bold());
        let exact = painter.figure(decimal(self.odds.game_mean(Unit::Rolls), 1));
        area = painter.paragraph(area, &format!("exact mean {exact} {noun}s"), theme.text);
        if !exhibit.going.is_empty() {
            area = self.draw_going(painter, area, exhibit);
        }
        let Some(distribution) = painter.ready(area, self.distribution.get()) else { return };
        let is_impossible =
            |&&length: &&u64| distribution.probabilities.get(length as usize - 1) == Some(&0.0);
        let impossible = BTreeSet::from_iter(played.iter().filter(is_impossible));
        if !impossible.is_empty() {
            let words = format!("No game here has a length of {}.", list(impossible, "or"));
            area = painter.paragraph(area, &words, theme.bad);
        }
        let mut shares = vec![0.0; distribution.probabilities.len()];
        for &length in played {
            if let Some(share) = shares.get_mut(length as usize - 1) {
                *share += 1.0 / count;
            }
        }
        let histogram = Histogram::observed(&shares, distribution, noun);
        Histogram { sample: Some(played.len()), ..histogram }.draw(painter, area);
    }

    /// Gives what is left of `area`.
    fn draw_going(&self, painter: &mut Painter, area: Rect, exhibit: &Exhibit) -> Rect {
        let theme = painter.theme;
        let bias = if exhibit.played.is_empty() {
            ""
        } else {
            " Short games end first, so that mean tends to be too low."
        };
        let going = format!("{} still going.{bias}", counted(exhibit.going.len() as u64, "game"));
        let area = painter.paragraph(area, &going, theme.accent);
        let cursor = exhibit.cursor;
        let legend = match self.crowd.expected_on(cursor, exhibit) {
            Some(expected) if expected > 0.0 => format!(
                "Shade: the exact flow. On {cursor}: {}, {} expected.",
                counted(Crowd::count_on(cursor, exhibit) as u64, "marker"),
                painter.figure(trimmed(expected, 1))
            ),
            _ => "Pieces count the markers. The shade is the exact flow.".into(),
        };
        painter.caption(area, &legend, theme.muted)
    }
}

pub fn shade_by_mean(
    odds: &Odds,
    longest: f64,
    square: Square,
    theme: &Theme,
    width: usize,
) -> Shading {
    let state = odds.model().on(square);
    let caption = if odds.board().holds_marker(square) {
        rolls_left(odds, state, 1, width - 1)
    } else {
        String::new()
    };
    Some((heat_color(odds, state, longest, theme), caption))
}

impl Lens for LengthsView {
    fn title(&self, exhibit: &Exhibit) -> String {
        format!("Lengths, in {}s", exhibit.subject.noun())
    }

    fn about(&self, _exhibit: &Exhibit) -> &'static str {
        "The chance of each length for one marker from the start. The board shows every square's \
         expected rolls left; or while phones play, their markers."
    }

    fn shade(&self, square: Square, exhibit: &Exhibit, theme: &Theme, width: usize) -> Shading {
        if exhibit.going.is_empty() {
            shade_by_mean(&self.odds, self.longest, square, theme, width)
        } else {
            self.crowd.shade(square, exhibit, theme)
        }
    }

    fn pieces(&self, exhibit: &Exhibit, theme: &Theme) -> Vec<(Badge, Spot)> {
        Crowd::pieces(exhibit, theme)
    }

    fn follow(&mut self, exhibit: &Exhibit, worker: &Worker) {
        self.crowd.follow(&self.odds, exhibit, worker);
    }

    fn draw(&self, painter: &mut Painter, area: Rect, exhibit: &Exhibit) {
        if exhibit.has_own_games() {
            return self.draw_played(painter, area, exhibit);
        }
        let (words, chart) = split_top(area, 1);
        let (cursor, noun) = (exhibit.cursor, exhibit.subject.noun());
        let left = painter.figure(rolls_left(&self.odds, exhibit.state(), 4, 12));
        let lead = format!("{noun}s left on {cursor}: ").fg(painter.theme.muted);
        painter.line(words, lead + left.fg(painter.theme.accent));
        if let Some(distribution) = painter.ready(chart, self.distribution.get()) {
            Histogram::of(distribution, noun, Some(self.odds.game_mean(Unit::Rolls)))
                .draw(painter, chart);
        }
    }
}

/// Whole numbers of rolls, as they are typed or pasted from a sheet. A heading above them is skipped.
pub fn read_lengths(text: &str) -> Result<Vec<u64>> {
    let words = text
        .split(|mark: char| mark.is_whitespace() || ",;".contains(mark))
        .filter(|word| !word.is_empty());
    let is_heading =
        |word: &&str| text.contains(char::is_numeric) && !word.contains(char::is_numeric);
    let mut lengths = Vec::new();
    for word in words.skip_while(is_heading) {
        let Ok(length @ 1..) = word.strip_suffix(".0").unwrap_or(word).parse::<u32>() else {
            let why = format!("{} is not a number of rolls, so nothing was added", quoted(word));
            return Err(Error::refused(why));
        };
        lengths.push(length.into());
    }
    Ok(lengths)
}
