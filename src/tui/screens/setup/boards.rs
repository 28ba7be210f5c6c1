//! The boards as a list to choose from, each with the length of a game on it.

use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;

use super::{forecast, load};
use crate::Result;
use crate::base::named::cycled;
use crate::base::text::fit;
use crate::board::Board;
use crate::board::odds::timing::{Timing, rounded};
use crate::play::store::boards::Listed;
use crate::tui::paint::Painter;
use crate::tui::worker::{Task, Worker};

pub struct BoardList {
    boards: Vec<Listed>,
    forecasts: Vec<Task<Result<Timing>>>,
    /// The row after the last board's is for a new one.
    pub cursor: usize,
    /// The board at the cursor.
    pub preview: Option<Result<Board>>,
}

impl BoardList {
    pub fn new(boards: &[Listed], cursor: usize, players: usize, worker: &Worker) -> Self {
        let game =
            |listed: Listed| worker.start(move |effort| forecast(&load(&listed)?, players, effort));
        let forecasts = boards.iter().cloned().map(game).collect();
        let mut list = Self { boards: boards.to_vec(), forecasts, cursor, preview: None };
        list.go_to(cursor);
        list
    }

    pub fn go_to(&mut self, index: usize) {
        self.cursor = index.min(self.boards.len());
        self.preview = self.boards.get(self.cursor).map(load);
    }

    pub fn step(&mut self, down: i32) {
        self.go_to(cycled(self.cursor, down, self.boards.len() + 1));
    }

    pub fn forecast(&self) -> Option<&Task<Result<Timing>>> {
        self.forecasts.get(self.cursor)
    }

    pub fn draw(&self, painter: &mut Painter, panel: Rect) {
        let area = painter.panel(panel, "Boards", "a game takes about");
        let length = |game: &Task<Result<Timing>>| match game.get() {
            Some(Ok(game)) => format!("{} minutes", rounded(game.minutes)),
            Some(Err(_)) => "–".into(),
            None => "…".into(),
        };
        let names = self.boards.iter().map(|listed| listed.name.as_str());
        let mut rows: Vec<_> = names.zip(self.forecasts.iter().map(length)).collect();
        rows.push(("make a new board", "as you like".into()));
        for (index, place) in painter.list_rows(area, self.cursor, rows.len()) {
            let (name, length) = &rows[index];
            let room = usize::from(area.width).saturating_sub(length.chars().count() + 3);
            let style = if index == self.cursor {
                painter.chip(painter.theme.accent)
            } else {
                Style::new()
            };
            let line = Line::styled(format!(" {} {length} ", fit(name, room)), style);
            painter.line(place, line.not_bold());
        }
    }
}
