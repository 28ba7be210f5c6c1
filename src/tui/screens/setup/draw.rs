//! The set-up screen's form, forecast and preview.

use ratatui::layout::{Margin, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;

use super::{Row, Setup};
use crate::board::Board;
use crate::design::timed::SECONDS_A_TURN;
use crate::game::Player;
use crate::named::Named;
use crate::store::settings::Graphics;
use crate::text::{clip, decimal, percent};
use crate::tui::board::BoardPanel;
use crate::tui::paint::{Click, Medium, Painter, row, split_bottom, split_left, window};
use crate::tui::screen::Screen;
use crate::tui::widgets::house_rules;
use crate::{Race, Result};

impl Setup {
    fn race(&self) -> Option<&Result<Race>> {
        self.forecast.as_ref()?.get()
    }

    fn draw_row(&self, painter: &mut Painter, area: Rect, shown: Row) {
        let switch = |on: bool, yes: &str, no: &str| if on { yes } else { no }.to_owned();
        let (name, value): (Line, _) = match shown {
            Row::Board => (" board".into(), self.boards[self.chosen_board].name.clone()),
            Row::Player(seat) => {
                let Player { name, bot } = &self.players[seat];
                let name = format!(" {}", clip(name, 11)).fg(painter.theme.text);
                (vec![" ".into(), painter.marker(seat), name].into(), switch(*bot, "bot", "person"))
            }
            Row::Generate => (" or a new one".into(), "by minutes…".into()),
            Row::RealDice => (" dice".into(), switch(self.real_dice, "real ones", "on screen")),
            Row::Rule(key) => (
                format!(" {}", key.declaration().label).into(),
                self.board.as_ref().map(|board| key.of(board).typed).unwrap_or_default(),
            ),
            Row::Theme => (" theme".into(), self.theme.clone()),
            Row::Graphics => (" graphics".into(), self.graphics.name().into()),
            Row::Ascii => (" ASCII only".into(), switch(self.ascii, "on", "off")),
        };
        house_rules::draw_row(painter, area, name, &value, shown == self.chosen());
        if let (Row::Player(seat), Some(Ok(race))) = (shown, self.race()) {
            let (about, places) = if race.estimate.is_some() { ("≈", 0) } else { ("", 1) };
            let chance = painter.figure(format!("{about}{} ", percent(race.wins[seat], places)));
            painter.line(area, chance.fg(painter.theme.marker(seat)).into_right_aligned_line());
        }
    }
}

impl Screen for Setup {
    fn about(&self) -> Vec<String> {
        self.board.as_ref().map(Board::rules_explained).unwrap_or_default()
    }

    fn draw(&self, painter: &mut Painter, area: Rect) {
        let (left, preview) =
            split_left(area, if area.width < 56 { area.width } else { 36.max(area.width / 4) });
        let (form, forecast) = split_bottom(left, 5);
        let (inside, rows) = (painter.panel(form, "New game", "Esc goes back"), self.rows());
        let first = window(self.chosen_row, rows.len(), inside.height.into());
        for (index, &shown) in rows.iter().enumerate().skip(first) {
            self.draw_row(painter, row(inside, index - first), shown);
            painter.target(row(inside, index - first), Click::Row(index));
        }
        let inside = painter.panel(forecast, "This game", "").inner(Margin::new(1, 0));
        match &self.board {
            _ if self.generating.is_some() => painter.placeholder(preview, "Looking for a board…"),
            Ok(_) if preview.is_empty() => {}
            Ok(board) => BoardPanel::of(board, board.start).draw(painter, preview),
            Err(error) => {
                let reason = format!("This board cannot be played: {}.", error.brief());
                return painter.placeholder(preview, &reason);
            }
        }
        let Some(race) = painter.ready(inside, self.race()) else { return };
        let method = if race.estimate.is_some() { " (simulated)" } else { "" };
        let length = format!("{} rounds{method}", decimal(race.mean_rounds, 1));
        let rest = painter.paragraph(inside, &length, Style::new().bold());
        let minutes = race.mean_total_turns * SECONDS_A_TURN / 60.0;
        let minutes = decimal(minutes, usize::from(minutes < 10.0));
        let time = format!("About {minutes} minutes on average, at ten seconds a turn.");
        painter.paragraph(rest, &time, painter.theme.muted);
    }

    fn draw_status(&self, painter: &mut Painter, line: Rect, _screen: Rect) {
        let hint = match self.chosen() {
            Row::Board => self.board.as_ref().map_or("", |board| &board.description),
            Row::Player(_) => {
                "Space renames; ← → makes a person or a bot. The figure is the chance to win."
            }
            Row::Generate => {
                "A new board for a game of about N minutes, with these players and rules."
            }
            Row::RealDice => "With real dice, players throw their own and type what came up.",
            Row::Rule(key) => key.declaration().hint,
            Row::Graphics => match (painter.medium, self.graphics) {
                (Medium::Pixels(_), _) => "The board is a picture, in pixels.",
                (Medium::Lines, _) => "The board is line art, since pixels and blocks need colour.",
                (Medium::Blocks, Graphics::Cells) => "The board is made of characters.",
                (Medium::Blocks, _) => {
                    "The board is made of characters: no picture can be shown here."
                }
            },
            Row::Theme | Row::Ascii => "This is remembered at once.",
        };
        painter.line(line, clip(hint, line.width.into()).fg(painter.theme.muted));
    }
}
