//! The set-up screen's form, forecast and preview.

use ratatui::layout::{Margin, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;

use super::boards::BoardList;
use super::{Setup, SetupRow};
use crate::Result;
use crate::base::named::Named;
use crate::base::text::{clip, clip_name, counted, decimal, grouped, joined, percent};
use crate::board::Board;
use crate::board::odds::timing::{Timing, rounded};
use crate::play::game::Player;
use crate::play::game::dice::RealDice;
use crate::play::store::settings::{CoachMode, Graphics};
use crate::tui::board::BoardPanel;
use crate::tui::paint::{Medium, Painter, split_bottom, split_left, wrap};
use crate::tui::screen::Screen;
use crate::tui::widgets::house_rules;

impl Setup {
    fn forecast(&self) -> Option<&Result<Timing>> {
        self.list.as_ref().map_or(self.forecast.as_ref(), BoardList::forecast)?.get()
    }

    fn warning(&self) -> Option<&str> {
        if self.list.is_some() { None } else { self.warning.as_ref()?.get()?.as_deref() }
    }

    /// What the forecast takes for granted, and whether the chances fall short of 100%.
    fn provisos(&self) -> String {
        let Some(Ok(board)) = self.previewed() else { return String::new() };
        let game = self.forecast().and_then(|game| game.as_ref().ok());
        let nobody = game.map_or(0.0, |game| game.race.no_winner());
        let sentences = [
            board.asks().then(|| format!("If {}.", board.answers_assumed())),
            (nobody > 0.0).then(|| format!("Nobody wins {} of games.", percent(nobody, 0))),
        ];
        joined(sentences.into_iter().flatten(), " ")
    }

    /// The board that is looked at in the list, or else the chosen one.
    fn previewed(&self) -> Option<&Result<Board>> {
        self.list.as_ref().map_or(Some(&self.board), |list| list.preview.as_ref())
    }

    fn draw_form(&self, painter: &mut Painter, panel: Rect) {
        let inside = painter.panel(panel, "New game", "Esc goes back");
        let rows = self.rows();
        for (index, place) in painter.list_rows(inside, self.chosen_row, rows.len()) {
            self.draw_row(painter, place, rows[index]);
        }
    }

    fn draw_row(&self, painter: &mut Painter, area: Rect, shown: SetupRow) {
        let (name, value): (Line, _) = match shown {
            SetupRow::Board => (" board".into(), self.boards[self.chosen_board].name.clone()),
            SetupRow::Player(seat) => {
                let Player { name, bot, level, .. } = &self.players[seat];
                let name = format!(" {}", clip_name(name, 11)).fg(painter.theme.text);
                let badge = painter.badge(painter.badges(&self.players)[seat], false);
                let as_bot = if self.has_choices() { level.name() } else { "bot" };
                (vec![" ".into(), badge, name].into(), if *bot { as_bot } else { "person" }.into())
            }
            SetupRow::RealDice => (" real dice".into(), self.real_dice.name().into()),
            SetupRow::Questions => {
                let count = self.board.as_ref().map_or(0, |board| board.questions.len());
                let count = if count == 0 { "none".into() } else { grouped(count as u64) };
                (" questions".into(), count)
            }
            SetupRow::Rule(key) => (
                format!(" {}", key.declaration().label).into(),
                self.board.as_ref().map(|board| key.of(board).shown()).unwrap_or_default(),
            ),
            SetupRow::Coach => {
                let when = match self.coach {
                    CoachMode::Off => "off",
                    CoachMode::Ask => "when asked",
                    CoachMode::Always => "every choice",
                };
                (" coach".into(), when.into())
            }
            SetupRow::Theme => (" theme".into(), self.theme.clone()),
            SetupRow::Graphics => (" graphics".into(), self.graphics.name().into()),
            SetupRow::Ascii => {
                (" ASCII only".into(), if painter.ascii { "on" } else { "off" }.into())
            }
        };
        house_rules::draw_row(painter, area, name, &value, shown == self.chosen());
        if let (SetupRow::Player(seat), Some(Ok(Timing { race, .. }))) = (shown, self.forecast()) {
            let (about, places) = if race.estimate.is_some() { ("≈", 0) } else { ("", 1) };
            let chance = format!("{about}{} ", percent(race.wins[seat], places));
            let color = painter.theme.ink(painter.theme.marker(self.players[seat].hue));
            painter.line(area, chance.fg(color).into_right_aligned_line());
        }
    }
}

impl Screen for Setup {
    fn about(&self) -> Vec<String> {
        self.board.as_ref().map(|board| board.voice().help(&[])).unwrap_or_default()
    }

    fn draw(&self, painter: &mut Painter, area: Rect) {
        // A family that hides the figures still wants to know how long a game takes.
        painter.hidden = false;
        let (left, preview) =
            split_left(area, if area.width < 56 { area.width } else { 36.max(area.width / 4) });
        let warning = self.warning().unwrap_or_default();
        let provisos = self.provisos();
        let height = |words: &str| match words {
            "" => 0,
            _ => wrap(words, left.width.saturating_sub(4)).len().min(4) as u16,
        };
        let (form, forecast) = split_bottom(left, 5 + height(&provisos) + height(warning));
        match &self.list {
            Some(list) => list.draw(painter, form),
            None => self.draw_form(painter, form),
        }
        let inside = painter.panel(forecast, "This game", "").inner(Margin::new(1, 0));
        match self.previewed() {
            _ if self.generating.is_some() => painter.placeholder(preview, "Looking for a board…"),
            Some(Ok(_)) if preview.is_empty() => {}
            Some(Ok(board)) => BoardPanel::of(board, board.start).draw(painter, preview),
            Some(Err(error)) => {
                let reason = format!("This board cannot be played: {}.", error.brief());
                return painter.placeholder(preview, &reason);
            }
            None => {
                let offer = "Say how many minutes you have, and a board is made for it.";
                return painter.placeholder(preview, offer);
            }
        }
        let Some(timing) = painter.ready(inside, self.forecast()) else { return };
        let Some(Ok(board)) = self.previewed() else { return };
        let method = match (board.has_choices(), timing.race.estimate) {
            (true, Some(_)) => "(best plan, simulated)",
            (true, None) => "by the best plan",
            (false, Some(_)) => "on average (simulated)",
            (false, None) => "on average",
        };
        let minutes = format!("About {} minutes", rounded(timing.minutes));
        let rest = painter.paragraph(inside, &minutes, Style::new().bold());
        let rounds = decimal(timing.race.mean_rounds, 1);
        let turn = counted(board.pace.turn.into(), "second");
        let more = if timing.questions + timing.cards > 0.0 { ", and reading" } else { "" };
        let time = format!("{rounds} rounds {method}, at {turn} a turn{more}.");
        let mut rest = painter.paragraph(rest, &time, painter.theme.muted);
        if !provisos.is_empty() {
            rest = painter.paragraph(rest, &provisos, painter.theme.muted);
        }
        painter.paragraph(rest, warning, painter.theme.bad);
    }

    fn draw_status(&self, painter: &mut Painter, line: Rect, _screen: Rect) {
        let hint = match self.chosen() {
            SetupRow::Board => match self.previewed() {
                Some(Ok(board)) => &board.description,
                _ => "",
            },
            SetupRow::Player(seat) if self.players[seat].bot && self.has_choices() => {
                self.players[seat].level.explained()
            }
            SetupRow::Coach => {
                "The coach gives a hint when you press c, and can also speak after each choice."
            }
            SetupRow::Player(_) => {
                "Space types their name · ← → person or bot · the % is their chance to win"
            }
            SetupRow::RealDice => match self.real_dice {
                RealDice::No => {
                    "The die is on the screen. With real dice, you throw and type what came up."
                }
                RealDice::NotForBots => {
                    "People throw a real die and type what came up. Bots throw their own."
                }
                RealDice::ForEveryone => {
                    "You throw a real die for everyone, bots too, and type what came up."
                }
            },
            SetupRow::Questions => {
                "Space makes a quiz of this board, with the questions in a spreadsheet."
            }
            SetupRow::Rule(key) => key.declaration().hint,
            SetupRow::Graphics => match (painter.medium, self.graphics) {
                (Medium::Pixels(_), _) => "The board is a picture, in pixels.",
                (Medium::Lines, _) => "The board is line art, since pixels and blocks need colour.",
                (Medium::Blocks, Graphics::Cells) => "The board is made of characters.",
                (Medium::Blocks, _) => {
                    "The board is made of characters: no picture can be shown here."
                }
            },
            SetupRow::Theme | SetupRow::Ascii => "This is remembered at once.",
        };
        painter.line(line, clip(hint, line.width.into()).fg(painter.theme.muted));
    }
}
