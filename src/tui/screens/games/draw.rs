//! The list of games, the wins, and the chosen game's board.

use std::time::Duration;

use ratatui::layout::{Margin, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;

use super::{Games, SavedGame};
use crate::base::text::{clip, counted, fit, grouped, list};
use crate::draw::scene::{Overlay, Spot};
use crate::play::game::Game;
use crate::play::store::save::LAST_FINISHED;
use crate::tui::board::BoardPanel;
use crate::tui::paint::{Click, Painter, split_bottom, split_left, split_top, window};
use crate::tui::screen::Screen;
use crate::tui::widgets::wins;

/// Beside a narrower list there is no room for a board.
const LIST_WIDTH: u16 = 46;
const BOARD_WIDTH: u16 = 52;

fn ago(age: Duration) -> String {
    let units = [(86_400, "day"), (3600, "hour"), (60, "minute")];
    match units.into_iter().find(|&(seconds, _)| age.as_secs() >= seconds) {
        Some((seconds, unit)) => format!("{} ago", counted(age.as_secs() / seconds, unit)),
        None => "just now".into(),
    }
}

/// "Classic · round 7 · Ada and Ben".
fn summary(game: &Game) -> String {
    let state = match game.winner() {
        Some(seat) => format!("{} won", game.players[seat].name),
        None if game.is_over() => "nobody won".into(),
        None => format!("round {}", grouped(game.round())),
    };
    let names = list(game.players.iter().map(|player| &player.name), "and");
    format!("{} · {state} · {names}", game.board().name)
}

impl SavedGame {
    /// Two lines.
    fn draw(&self, painter: &mut Painter, area: Rect, is_chosen: bool) {
        let theme = painter.theme;
        let width = usize::from(area.width);
        let name = match &self.name {
            _ if self.is_being_played => "being played",
            Some(_) if self.path.ends_with(LAST_FINISHED) => "the last that was finished",
            Some(name) => name,
            None => "unfinished",
        };
        let age = self.age.map(ago).unwrap_or_default();
        let head = format!(" {} {age} ", fit(name, width.saturating_sub(age.len() + 3)));
        let (about, color) = match self.game.as_ref().and_then(|task| task.get()) {
            Some(Ok(game)) => (summary(game), theme.muted),
            Some(Err(error)) => (format!("cannot be opened: {}", error.brief()), theme.bad),
            None => ("…".into(), theme.muted),
        };
        let style = if is_chosen { painter.chip(theme.accent) } else { Style::new().bold() };
        painter.lines(
            area,
            [Line::styled(head, style), Line::from(clip(&format!(" {about}"), width).fg(color))],
        );
    }
}

impl Games {
    fn draw_list(&self, painter: &mut Painter, panel: Rect) {
        let mut rest = painter.panel(panel, "Games", "Esc goes back");
        if self.entries.is_empty() {
            painter.placeholder(rest, "No games yet. Each game is kept here from its first roll.");
        }
        let room = usize::from(rest.height / 2);
        let first = window(self.chosen, self.entries.len(), room);
        for (index, entry) in self.entries.iter().enumerate().skip(first).take(room) {
            let (place, below) = split_top(rest, 2);
            entry.draw(painter, place, index == self.chosen);
            painter.target(place, Click::Row(index));
            rest = below;
        }
    }

    fn draw_wins(&self, painter: &mut Painter, panel: Rect) {
        let inside = painter.panel(panel, "Wins", "").inner(Margin::new(1, 0));
        match &self.wins {
            Ok(wins) if wins.is_empty() => painter.placeholder(inside, "Nobody has won yet."),
            Ok(wins) => wins::draw(painter, inside, wins),
            Err(error) => painter.placeholder(inside, &format!("Not shown: {}.", error.brief())),
        }
    }

    fn draw_board(&self, painter: &mut Painter, panel: Rect) {
        let chosen = self.entries.get(self.chosen).and_then(|entry| entry.game.as_ref()?.value());
        let Some(game) = chosen.filter(|_| !panel.is_empty()) else { return };
        let spots = game.squares().into_iter().map(Spot::On);
        let markers = painter.badges(&game.players).into_iter().zip(spots).collect();
        let focus = game.now.square(game.winner().unwrap_or(game.now.mover()));
        let bare = BoardPanel::of(game.board(), focus);
        let overlay = Overlay { markers, ..Overlay::default() };
        BoardPanel { is_playable: true, overlay, ..bare }.draw(painter, panel);
    }
}

impl Screen for Games {
    fn draw(&self, painter: &mut Painter, area: Rect) {
        let has_board = area.width >= LIST_WIDTH + BOARD_WIDTH && !self.entries.is_empty();
        let (left, board) =
            split_left(area, if has_board { LIST_WIDTH.max(area.width / 3) } else { area.width });
        let rows = self.wins.as_ref().map_or(3, |wins| wins.len().min(100) as u16 + 1);
        let (list, wins) = split_bottom(left, (rows + 2).min(area.height / 2));
        self.draw_list(painter, list);
        self.draw_wins(painter, wins);
        self.draw_board(painter, board);
    }

    fn draw_status(&self, painter: &mut Painter, line: Rect, _screen: Rect) {
        let hint = "Expected wins add up each player's chance to win at the start of each game.";
        painter.line(line, clip(hint, line.width.into()).fg(painter.theme.muted));
    }

    fn about(&self) -> Vec<String> {
        vec!["A game that is left unfinished is kept here, with those saved under a name and the last that was finished.".into()]
    }
}
