//! Every square's expected rolls left: a heat map in the board's shape, or else a list.

use ratatui::layout::Rect;
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span};

use crate::board::Square;
use crate::markov::StateId;
use crate::rules::End;
use crate::scene::Grid;
use crate::text::{decimal, within};
use crate::theme::{Theme, blend};
use crate::tui::board::view::digits;
use crate::tui::paint::{Click, Painter, centered, row, split_bottom, window};
use crate::{Odds, Unit};

pub struct Heat<'a> {
    pub odds: &'a Odds,
    /// The largest mean, which sets the scale.
    pub longest: f64,
    pub focus: Square,
    pub cursor: Option<Square>,
    /// Each seat that is on the board, with its square; the mover comes first.
    pub markers: Vec<(usize, Square)>,
}

/// A state's expected rolls left in `width` columns, or a word where its game is over.
pub fn rolls_left(odds: &Odds, state: StateId, places: usize, width: usize) -> String {
    match odds.model().end(state) {
        Some(End::Win) => if width < 4 { "win" } else { "home" }.into(),
        Some(End::Lose) => "out".into(),
        Some(End::Stuck) => if width < 5 { "stk" } else { "stuck" }.into(),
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
    /// The height of the panel that holds the whole map, if it is not too wide.
    pub fn height(odds: &Odds, width: u16) -> Option<u16> {
        let grid = Grid::of(odds.board());
        (grid.columns * 4 + 2 <= width.into() && grid.rows < 200).then_some(grid.rows as u16 + 3)
    }

    pub fn draw(&self, painter: &mut Painter, panel: Rect) {
        let aside =
            if self.odds.board().rules.bump { "ignoring rivals" } else { "exact, by square" };
        let inside = painter.panel(panel, "Expected rolls left", aside);
        if painter.ready(inside, Some(&Ok(()))).is_none() {
            return;
        }
        match Self::height(self.odds, panel.width) {
            Some(height) if height <= panel.height => self.map(painter, inside),
            _ => self.list(painter, inside),
        }
    }

    fn share(&self, square: Square) -> f64 {
        self.odds.means(Unit::Rolls)[self.odds.model().on(square)] / self.longest
    }

    fn style(&self, painter: &Painter, square: Square) -> Style {
        let marker = self.markers.iter().find(|&&(_, on)| on == square);
        let cursor = (self.cursor == Some(square)).then_some(painter.theme.accent);
        let color = cursor.or(marker.map(|&(seat, _)| painter.theme.marker(seat)));
        color.map(|color| painter.chip(color)).unwrap_or_default()
    }

    fn map(&self, painter: &mut Painter, area: Rect) {
        let odds = self.odds;
        let theme = painter.theme;
        let board = self.odds.board();
        let (grid, (area, foot)) = (Grid::of(board), split_bottom(area, 1));
        let (columns, rows) = (grid.columns as u16, grid.rows as u16);
        let (width, height) = ((area.width / columns).min(14), (area.height / rows).min(4));
        let area = centered(area, width * columns, height * rows);
        for square in board.squares().filter(|&square| !grid.is_bay(square)) {
            let (column, line) = grid.cell(square);
            let cell = Rect::new(
                area.x + column as u16 * width,
                area.y + line as u16 * height,
                width,
                height,
            );
            let state = odds.model().on(square);
            let room = usize::from(width) - 1;
            let text = rolls_left(odds, state, if width > 6 { 2 } else { 1 }, room);
            painter.fill(cell, heat_color(odds, state, self.longest, theme));
            painter.target(cell, Click::Square(square));
            let figure = Line::styled(format!("{text:>room$} "), self.style(painter, square));
            painter.line(row(cell, (height / 2).into()), figure);
            if height > 1 {
                painter.line(row(cell, 0), square.to_string().fg(theme.muted));
            }
        }
        let value = |square| match odds.model().on(square) {
            state if odds.model().end(state).is_some() => rolls_left(odds, state, 0, 9),
            state => decimal(odds.means(Unit::Rolls)[state], 4),
        };
        let start = format!(" from the start: {}", value(board.start));
        let both = format!("{start} · from {}: {}", self.focus, value(self.focus));
        let has_both = self.focus != board.start && both.chars().count() <= foot.width.into();
        painter.line(foot, if has_both { both } else { start }.fg(theme.muted));
    }

    fn list(&self, painter: &mut Painter, area: Rect) {
        let odds = self.odds;
        let theme = painter.theme;
        let board = self.odds.board();
        // The squares ahead matter most, unless the die also goes back.
        let looks_ahead = board.die.faces[0] >= 0 && self.cursor.is_none();
        let height = usize::from(area.height);
        let focus = (self.focus - board.first) as usize + if looks_ahead { height / 2 } else { 0 };
        let squares = board.squares().skip(window(focus, board.size(), height)).take(height);
        let width = usize::from(digits(board));
        for (index, square) in squares.enumerate() {
            let color = board.jump_from(square).map_or(theme.bar, |jump| theme.jump_ink(jump));
            let mark = board.special(square).map_or(board.mark(square), |one| one.sign().into());
            let mut line = Line::from(vec![
                Span::styled(format!(" {square:>width$}"), self.style(painter, square)),
                format!("{mark:<room$}", room = width + 1).fg(color),
                format!(" {:>6} ", rolls_left(odds, odds.model().on(square), 2, 6)).into(),
            ]);
            let room = usize::from(area.width).saturating_sub(line.width() + 1);
            line.extend(painter.gauge(self.share(square), room, color).into_iter().take(1));
            painter.line(row(area, index), line);
            painter.target(row(area, index), Click::Square(square));
        }
    }
}
