//! A move's news, in colour over the board for a moment.

use std::time::{Duration, Instant};

use ratatui::layout::Rect;
use ratatui::style::{Color, Stylize};
use ratatui::text::{Line, Span};

use crate::base::text::clip;
use crate::board::Square;
use crate::draw::theme::Theme;
use crate::play::game::Game;
use crate::play::game::news::News;
use crate::play::game::state::{GameState, Move};
use crate::tui::board::view::Viewport;
use crate::tui::paint::{Painter, centered, row};

const SHOWN_FOR: Duration = Duration::from_millis(1600);
const MOST_NEWS: usize = 2;
/// On a board with fewer rows, a plate would hide too much.
const LEAST_ROWS: u16 = 9;

pub struct Callout {
    seat: usize,
    news: Vec<News>,
    /// Where the mover landed, and where the next one stands.
    watched: [Square; 2],
    pub ends: Instant,
}

impl Callout {
    /// For the move that has just brought `game` from `before`, if it is news.
    pub fn of(game: &Game, before: &GameState, made: &Move, now: Instant) -> Option<Self> {
        let mut news = News::of(game.board(), before, made, &game.now);
        news.truncate(MOST_NEWS);
        let watched = [made.seat, game.now.mover()].map(|seat| game.now.square(seat));
        let is_told = !news.is_empty() && !game.is_over();
        is_told.then_some(Self { seat: made.seat, news, watched, ends: now + SHOWN_FOR })
    }

    /// Over the board, or else in `line`.
    pub fn draw(&self, painter: &mut Painter, view: &Viewport, line: Rect, game: &Game) {
        let has_plate = view.area.height >= LEAST_ROWS;
        let room = if has_plate { view.area.width.saturating_sub(2) } else { line.width };
        let words = |news: &News| {
            let whole = format!("{} {}", news.cry(), news.sentence(game, self.seat));
            let fits = has_plate || whole.len() + 3 <= room.into();
            if fits { clip(&whole, room.saturating_sub(2).into()) } else { news.cry().into() }
        };
        let told: Vec<_> =
            self.news.iter().map(|news| (words(news), color(news, game, painter.theme))).collect();
        if !has_plate {
            let (words, color) = &told[0];
            let chip = Span::styled(format!(" {words} "), painter.chip(*color));
            return painter.line(line, chip.into_right_aligned_line());
        }
        let widest = told.iter().map(|(words, _)| Line::from(words.as_str()).width()).max();
        let plate = self.place(view, widest.unwrap_or(0) as u16 + 4, told.len() as u16 + 2);
        painter.clear(plate);
        if !painter.ascii {
            let (width, last) = (usize::from(plate.width), told.len() - 1);
            painter.line(row(plate, 0), "▄".repeat(width).fg(told[0].1));
            painter.line(row(plate, last + 2), "▀".repeat(width).fg(told[last].1));
        }
        for (index, (words, color)) in (1..).zip(told) {
            painter.buffer.set_style(row(plate, index), painter.chip(color));
            painter.line(row(plate, index), Line::from(words).centered());
        }
    }

    /// As near the middle as keeps clear of the squares that are watched.
    fn place(&self, view: &Viewport, width: u16, height: u16) -> Rect {
        // It covers whole squares, since a part of a number is a wrong one.
        let spare = view.area.width.saturating_sub(width) / 2 / view.cell.width * view.cell.width;
        let middle = centered(view.area, view.area.width - 2 * spare, height);
        view.clear_of(middle, &self.watched)
    }
}

fn color(news: &News, game: &Game, theme: &Theme) -> Color {
    match news {
        News::Ladder { .. } | News::Again | News::Flies(_) | News::Freed(_) => theme.good,
        News::Answered(true) | News::Sent { is_forward: true, .. } => theme.good,
        News::Answered(false) | News::Sent { .. } | News::Taken(_) | News::Held => theme.bad,
        News::Snake { .. } | News::Out | News::Restart | News::Bump(_) => theme.bad,
        News::MissTurns(_) => theme.bar,
        News::Swap(_) | News::TooFar(_) | News::Past | News::OneShort => theme.accent,
        News::Lead(seat) => theme.marker(game.players[*seat].hue),
    }
}
