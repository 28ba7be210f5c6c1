//! The players' panel: whose turn it is, and each one's square, rolls left and chance.

use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Row, Table};
use unicode_width::UnicodeWidthStr;

use super::Play;
use crate::text::{clip_name, fit, grouped, percent};
use crate::tui::board::view::digits;
use crate::tui::paint::{Painter, row, split_left, split_top};
use crate::tui::widgets::heat::rolls_left;
use crate::{Race, Result};

/// From this width the panel has bars and decimals.
const WIDE: u16 = 42;

impl Play {
    /// `None` while it is on its way, or is not to be shown.
    fn race(&self, painter: &Painter) -> Option<&Result<Race>> {
        self.known.figures.as_ref()?.race.get().filter(|_| !self.is_over() && !painter.hidden)
    }

    /// The panel's height in a column of this size.
    pub(super) fn players_height(&self, column: Rect) -> u16 {
        let players = self.game().players.len() as u16;
        let has_room = column.height >= 21 + players || players <= 4;
        if has_room { players + 3 } else { players.div_ceil(2) + 2 }
    }

    pub(super) fn draw_players(&self, painter: &mut Painter, panel: Rect) {
        let (game, shown) = (self.game(), self.shown());
        let verb = match game.board().die.is_coin() {
            _ if shown.must_ride(&game.model) => "ride",
            true => "flip",
            false => "roll",
        };
        let round = if self.is_over() { game.round() } else { shown.round };
        let title = format!("Round {}", grouped(round));
        let room = usize::from(panel.width).saturating_sub(title.len() + 8);
        let name = &game.players[shown.mover()].name;
        let aside = match format!("{name} to {verb}") {
            _ if self.is_over() => "game over".into(),
            turn if turn.width() <= room => turn,
            _ => clip_name(&format!("▶ {name}"), room),
        };
        let inside = painter.panel(panel, &title, &aside);
        if usize::from(inside.height) > game.players.len() {
            self.draw_table(painter, inside);
        } else {
            let columns = <[Rect; 2]>::from(split_left(inside, inside.width / 2));
            let rows = game.players.len().div_ceil(2);
            for seat in 0..game.players.len() {
                let line = self.brief_line(painter, seat, columns[0].width);
                painter.line(row(columns[seat / rows], seat % rows), line);
            }
        }
        let remark = match self.race(painter) {
            Some(Ok(Race { estimate: Some(estimate), .. })) => {
                format!(" simulated, ±{:.1}% ", (100.0 * estimate.win_error).max(0.1))
            }
            Some(Err(_)) => " too long a race to solve ".into(),
            _ => return,
        };
        let border = row(panel, usize::from(panel.height).saturating_sub(1));
        let border = split_left(border, border.width.saturating_sub(1)).0;
        painter.line(border, remark.fg(painter.theme.muted).into_right_aligned_line());
    }

    fn draw_table(&self, painter: &mut Painter, area: Rect) {
        let (players, theme) = (&self.game().players, painter.theme);
        let is_wide = area.width >= WIDE;
        let tally = self.sitting.tally(self.shown());
        let stars = |name| tally.get(name).map(|wins| format!(" ★{wins}")).unwrap_or_default();
        let longest = players.iter().map(|one| one.name.width() + stars(&one.name).width()).max();
        let square = digits(self.game().board()) + 1;
        let room = area.width.saturating_sub(square + if is_wide { 26 } else { 16 });
        let name = if is_wide { (longest.unwrap_or(0) as u16).max(5).min(room) } else { room };
        let (rolls, chance) = if is_wide { (7, 7) } else { (6, 5) };
        let bar = area.width.saturating_sub(7 + name + square + rolls + chance);
        let right = |text: String| Line::from(text).right_aligned();
        let row = |seat: usize| {
            let (own, stars) = (&players[seat].name, stars(&players[seat].name));
            let shown = clip_name(own, usize::from(name).saturating_sub(stars.width())) + &stars;
            let style = if self.is_to_move(seat) { Style::new().bold() } else { Style::new() };
            let wins = self.race(painter).and_then(|race| Some(race.as_ref().ok()?.wins[seat]));
            let gauge = wins
                .filter(|_| bar > 2)
                .map(|wins| painter.gauge(wins, bar.into(), theme.marker(seat)));
            Row::new([
                self.pointer(painter, seat)
                    + painter.marker(seat)
                    + Span::styled(format!(" {shown}"), style),
                right(self.shown().square(seat).to_string()),
                right(self.rolls_left(painter, seat, 1, usize::from(rolls) - 1)),
                right(self.chance(painter, seat, is_wide.into())),
                Line::from_iter([" ".into()].into_iter().chain(gauge.into_iter().flatten())),
            ])
        };
        let widths = [5 + name, square, rolls, chance, bar + u16::from(bar > 0)];
        let table = Table::new((0..players.len()).map(row), widths).column_spacing(0);
        let goal = match self.shown().places.is_empty() {
            true if is_wide => "chance to win",
            true => "wins",
            false if self.is_over() => "place",
            false => "next",
        };
        let (before, rolls) = (usize::from(5 + name + square), usize::from(rolls));
        let (head, body) = split_top(area, 1);
        painter
            .line(head, format!("{:>before$}{:>rolls$} {goal}", "square", "rolls").fg(theme.muted));
        painter.widget(body, table);
    }

    fn brief_line(&self, painter: &Painter, seat: usize, width: u16) -> Line<'static> {
        let digits = usize::from(digits(self.game().board()));
        let name = match usize::from(width).saturating_sub(digits + 10) {
            room @ ..=3 => " ".repeat(room.min(1)),
            room => fit(&format!(" {}", self.game().players[seat].name), room - 2) + " ",
        };
        let square = self.shown().square(seat);
        let left = self.rolls_left(painter, seat, 0, 3);
        let chance = self.chance(painter, seat, 0);
        let figures = format!("{name}{square:>digits$}{left:>4}{chance:>4}");
        self.pointer(painter, seat)
            + painter.marker(seat).content((seat + 1).to_string())
            + Span::raw(figures)
    }

    fn is_to_move(&self, seat: usize) -> bool {
        seat == self.shown().mover() && !self.is_over()
    }

    /// Whether it is this seat's turn, or its next is to be missed.
    fn pointer(&self, painter: &Painter, seat: usize) -> Span<'static> {
        let idle = if self.shown().lineup.markers[seat].misses > 0 { "z" } else { " " };
        if self.is_to_move(seat) { "▶" } else { idle }.fg(painter.theme.accent)
    }

    fn rolls_left(&self, painter: &Painter, seat: usize, places: usize, width: usize) -> String {
        let marker = self.shown().lineup.markers[seat];
        let text = rolls_left(self.odds(), self.game().model.id(marker.state), places, width);
        if marker.end.is_some() { text } else { painter.figure(text) }
    }

    fn chance(&self, painter: &Painter, seat: usize, places: usize) -> String {
        if let Some(place) = self.shown().places.iter().position(|&home| home == seat) {
            return format!("{}{}", place + 1, ["st", "nd", "rd"].get(place).unwrap_or(&"th"));
        }
        match self.race(painter) {
            _ if self.is_over() || !self.shown().lineup.markers[seat].is_playing() => String::new(),
            // A sample cannot show that something is impossible or certain.
            Some(Ok(race)) if race.estimate.is_some() => {
                percent(race.wins[seat].clamp(1e-9, 1.0 - 1e-9), 0)
            }
            Some(Ok(race)) => percent(race.wins[seat], places),
            Some(Err(_)) => "–".into(),
            None => painter.figure("…".into()),
        }
    }
}
