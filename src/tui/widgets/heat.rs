//! Every square's expected rolls left: a heat map in the board's shape, or else a list.

use std::ops::Range;

use ratatui::layout::Rect;
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::Span;

use crate::base::text::{decimal, within};
use crate::board::Square;
use crate::board::grid::Grid;
use crate::board::rules::End;
use crate::draw::theme::{Theme, blend};
use crate::markov::StateId;
use crate::tui::board::view::digits;
use crate::tui::paint::{Click, Painter, centered, row, split_bottom, split_top, window};
use crate::{Odds, Unit};

const WIDEST_CELL: u16 = 14;
const TALLEST_CELL: u16 = 4;

pub struct Heat<'a> {
    pub odds: &'a Odds,
    /// The largest mean, which sets the scale.
    pub longest: f64,
    pub focus: Square,
    /// Squares to pick out, each in a colour. A square's first colour counts.
    pub lit: Vec<(Square, Color)>,
}

/// A state's expected rolls left in `width` columns, or a word where its game is over.
pub fn rolls_left(odds: &Odds, state: StateId, places: usize, width: usize) -> String {
    match odds.model().end(state) {
        Some(End::Win) => if width < 4 { "★" } else { "home" }.into(),
        Some(End::Lose) if width >= 3 => "out".into(),
        Some(End::Stuck) if width >= 5 => "stuck".into(),
        Some(End::Lose | End::Stuck) => "×".into(),
        None => within(odds.means(Unit::Rolls)[state], places, width),
    }
}

/// A state's background. One where the game is lost must not look as near as the goal.
pub fn heat_color(odds: &Odds, state: StateId, longest: f64, theme: &Theme) -> Color {
    match odds.model().end(state) {
        Some(End::Lose | End::Stuck) => blend(theme.background, theme.bad, 0.3),
        _ => theme.heat(odds.means(Unit::Rolls)[state] / longest),
    }
}

impl Heat<'_> {
    /// The rows of the whole map, if it fits in `width` columns. Its last needs no gap after it.
    pub fn map_rows(odds: &Odds, longest: f64, width: u16) -> Option<u16> {
        let grid = Grid::of(odds.board());
        let narrowest = if longest < 99.5 { 3 } else { 4 };
        let fits = grid.columns.saturating_mul(narrowest) <= u32::from(width) + 1;
        fits.then_some(grid.rows.min(1000) as u16)
    }

    pub fn draw(&self, painter: &mut Painter, area: Rect) {
        if area.height < 2 {
            return;
        }
        let body = split_top(area, 1).1;
        let shown = match Self::map_rows(self.odds, self.longest, area.width) {
            Some(_) => self.map(painter, body),
            None => self.list(painter, body),
        };
        let board = self.odds.board();
        let [low, high] =
            [shown.iter().min(), shown.iter().max()].map(|end| *end.unwrap_or(&self.focus));
        let title = if low <= board.first + 1 && high == board.last {
            "Rolls left from each square".into()
        } else {
            format!("Rolls left, squares {low}–{high}")
        };
        let mut asides = board.provisos(true);
        asides.extend(asides.is_empty().then(|| "on average".into()));
        painter.section(area, &title, &Vec::from_iter(asides.iter().map(String::as_str)));
    }

    fn style(&self, painter: &Painter, square: Square) -> Style {
        let lit = self.lit.iter().find(|&&(lit, _)| lit == square);
        lit.map(|&(_, color)| painter.chip(color)).unwrap_or_default()
    }

    /// The squares ahead matter most, unless the die also goes back.
    fn looks_ahead(&self) -> bool {
        self.odds.board().faces[0] >= 0
    }

    /// As many of the board's rows as fit in `room`.
    fn rows(&self, grid: &Grid, room: u16) -> Range<u32> {
        let count = grid.rows.min(room.into()) as usize;
        let (_, focus) = grid.cell(self.focus);
        let ahead =
            if self.looks_ahead() && !grid.is_calendar() { count.saturating_sub(3) / 2 } else { 0 };
        let first = window((focus as usize).saturating_sub(ahead), grid.rows as usize, count);
        first as u32..(first + count) as u32
    }

    /// Gives the squares that show, as does the list.
    fn map(&self, painter: &mut Painter, area: Rect) -> Vec<Square> {
        let odds = self.odds;
        let theme = painter.theme;
        let grid = Grid::of(odds.board());
        let (room, foot) = split_bottom(area, (u32::from(area.height) > grid.rows).into());
        let rows = self.rows(&grid, room.height);
        let columns = grid.columns as u16;
        let count = rows.len() as u16;
        let width = ((room.width + 1) / columns).min(WIDEST_CELL);
        let height = (room.height / count).min(TALLEST_CELL);
        let map = centered(room, width * columns, height * count);
        let places =
            rows.clone().flat_map(|line| (0..grid.columns).map(move |column| (column, line)));
        let squares: Vec<_> =
            places.filter_map(|(column, line)| grid.square_at(column, line)).collect();
        for &square in &squares {
            let (column, line) = grid.cell(square);
            let (x, y) = (column as u16 * width, (line - rows.start) as u16 * height);
            let cell = Rect::new(map.x + x, map.y + y, width, height).intersection(map);
            let state = odds.model().on(square);
            let room = usize::from(width) - 1;
            let text = rolls_left(odds, state, if width > 6 { 2 } else { 1 }, room);
            painter.fill(cell, heat_color(odds, state, self.longest, theme));
            painter.target(cell, Click::Square(square));
            let figure = format!("{text:>room$}{}", " ".repeat(usize::from(cell.width == width)));
            painter.put(cell.x, cell.y + height / 2, &figure, self.style(painter, square));
            if height > 1 {
                let number: String = square.to_string().chars().take(cell.width.into()).collect();
                painter.put(cell.x, cell.y, &number, theme.muted);
            }
        }
        painter.line(foot, self.foot(foot.width).fg(theme.muted));
        squares
    }

    fn foot(&self, width: u16) -> String {
        let odds = self.odds;
        let start = self.odds.board().start;
        let value = |square| match odds.model().on(square) {
            state if odds.model().end(state).is_some() => rolls_left(odds, state, 0, 9),
            state => decimal(odds.means(Unit::Rolls)[state], 4),
        };
        let first = format!("from the start: {}", value(start));
        let both = format!("{first} · from {}: {}", self.focus, value(self.focus));
        if self.focus != start && both.chars().count() <= width.into() { both } else { first }
    }

    fn list(&self, painter: &mut Painter, area: Rect) -> Vec<Square> {
        let odds = self.odds;
        let theme = painter.theme;
        let board = self.odds.board();
        let digits = usize::from(digits(board));
        let width = digits as u16 + 8;
        let height = usize::from(area.height);
        let room = height * usize::from((area.width + 1) / width).max(1);
        let ahead = if self.looks_ahead() { room / 3 } else { 0 };
        let first = window(board.offset(self.focus) + ahead, board.size(), room);
        let squares: Vec<_> = board.squares().skip(first).take(room).collect();
        for (index, &square) in squares.iter().enumerate() {
            let x = area.x + (index / height) as u16 * width;
            let cell = Rect { x, width: width - 1, ..row(area, index % height) }.intersection(area);
            let state = odds.model().on(square);
            let number = format!("{square:>digits$}:").fg(theme.muted);
            let figure = format!("{:>6}", rolls_left(odds, state, 1, 5));
            painter.fill(cell, heat_color(odds, state, self.longest, theme));
            painter.line(cell, number + Span::styled(figure, self.style(painter, square)));
            painter.target(cell, Click::Square(square));
        }
        squares
    }
}
