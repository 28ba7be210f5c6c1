//! The players' panel: whose turn it is, and each one's square, rolls left and chance.

use std::collections::BTreeMap;

use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use super::Play;
use crate::Race;
use crate::text::{clip_name, fit, grouped, percent};
use crate::tui::board::view::digits;
use crate::tui::paint::{Painter, row, split_left, split_top};
use crate::tui::widgets::heat::rolls_left;

/// From this width the panel has bars and decimals.
const WIDE: u16 = 42;

impl Play {
    pub(super) fn race(&self) -> Option<&crate::Result<Race>> {
        self.known.figures.as_ref()?.race.get()
    }

    /// The panel's height in a column of this size.
    pub(super) fn players_height(&self, column: Rect) -> u16 {
        let players = self.game().players.len() as u16;
        if column.height >= 21 + players || players <= 4 {
            players + 3
        } else {
            players.div_ceil(2) + 2
        }
    }

    pub(super) fn draw_players(&self, painter: &mut Painter, panel: Rect) {
        let (moment, players) = (self.shown(), &self.game().players);
        let verb = if moment.must_ride(&self.game().model) {
            "ride"
        } else if self.game().board().die.is_coin() {
            "flip"
        } else {
            "roll"
        };
        let title = format!(
            "Round {}",
            grouped(if self.is_over() { self.game().round() } else { moment.round })
        );
        let room = usize::from(panel.width).saturating_sub(title.len() + 8);
        let name = &players[moment.mover()].name;
        let aside = match format!("{name} to {verb}") {
            _ if self.is_over() => "game over".into(),
            turn if turn.width() <= room => turn,
            _ => clip_name(&format!("▶ {name}"), room),
        };
        let inside = painter.panel(panel, &title, &aside);
        let (tally, race) = (
            self.sitting.tally(self.shown()),
            self.race()
                .and_then(|race| race.as_ref().ok())
                .filter(|_| !self.is_over() && !painter.hidden),
        );
        if usize::from(inside.height) > players.len() {
            let (head, rest) = split_top(inside, 1);
            let widths = self.widths(inside, &tally);
            let goal = match (moment.places.is_empty(), inside.width >= WIDE) {
                (true, true) => "chance to win",
                (true, false) => "wins",
                (false, _) if self.is_over() => "place",
                (false, _) => "next",
            };
            let [name, square, rolls] = widths;
            let heading = format!(
                "{:>before$}{:>rolls$} {goal:>4}",
                "square",
                "rolls",
                before = 5 + name + square
            );
            painter.line(head, heading.fg(painter.theme.muted));
            (0..players.len()).for_each(|seat| {
                painter.line(
                    row(rest, seat),
                    self.full_line(painter, seat, race, &tally, widths, inside.width),
                )
            });
        } else {
            let columns = <[Rect; 2]>::from(split_left(inside, inside.width / 2));
            let rows = players.len().div_ceil(2);
            (0..players.len()).for_each(|seat| {
                painter.line(
                    row(columns[seat / rows], seat % rows),
                    self.brief_line(painter, seat, race, columns[0].width),
                )
            });
        }
        let remark = match self.race().filter(|_| !self.is_over() && !painter.hidden) {
            Some(Ok(Race { estimate: Some(estimate), .. })) => {
                format!(" simulated, ±{:.1}% ", (100.0 * estimate.win_error).max(0.1))
            }
            Some(Err(_)) => " too long a race to solve ".into(),
            _ => String::new(),
        };
        let border = row(panel, usize::from(panel.height).saturating_sub(1));
        painter.line(
            split_left(border, border.width.saturating_sub(1)).0,
            Line::from(remark.fg(painter.theme.muted)).right_aligned(),
        );
    }

    fn name_with_wins(&self, seat: usize, tally: &BTreeMap<String, usize>) -> (&str, String) {
        let name = &self.game().players[seat].name;
        (name, tally.get(name).map(|wins| format!(" ★{wins}")).unwrap_or_default())
    }

    /// The columns of the name, the square and the rolls left.
    fn widths(&self, area: Rect, tally: &BTreeMap<String, usize>) -> [usize; 3] {
        let (square, wide) = (usize::from(digits(self.game().board())) + 1, area.width >= WIDE);
        let longest = (0..self.game().players.len())
            .map(|seat| self.name_with_wins(seat, tally))
            .map(|(name, wins)| name.width() + wins.width())
            .max();
        let room = usize::from(area.width).saturating_sub(square + if wide { 26 } else { 16 });
        [
            if wide { longest.unwrap_or(0).max(5).min(room) } else { room },
            square,
            if wide { 7 } else { 6 },
        ]
    }

    fn is_to_move(&self, seat: usize) -> bool {
        seat == self.shown().mover() && !self.is_over()
    }

    /// Whether it is this seat's turn, or its next is to be missed.
    fn pointer(&self, seat: usize) -> &'static str {
        match self.shown().lineup.markers[seat].misses > 0 {
            _ if self.is_to_move(seat) => "▶",
            true => "z",
            false => " ",
        }
    }

    fn rolls_left(&self, painter: &Painter, seat: usize, places: usize, width: usize) -> String {
        let marker = self.shown().lineup.markers[seat];
        let text = rolls_left(self.odds(), self.game().model.id(marker.state), places, width);
        if marker.end.is_some() { text } else { painter.figure(text) }
    }

    fn chance(&self, painter: &Painter, seat: usize, race: Option<&Race>, places: usize) -> String {
        let place = self.shown().places.iter().position(|&home| home == seat);
        match (place, race) {
            (Some(place), _) => {
                format!("{}{}", place + 1, ["st", "nd", "rd"].get(place).unwrap_or(&"th"))
            }
            _ if self.is_over() || self.shown().lineup.markers[seat].end.is_some() => String::new(),
            // A sample cannot show that something is impossible or certain.
            (_, Some(race)) if race.estimate.is_some() => {
                percent(race.wins[seat].clamp(1e-9, 1.0 - 1e-9), 0)
            }
            (_, Some(race)) => percent(race.wins[seat], places),
            _ => painter.figure(if self.race().is_some() { "–" } else { "…" }.into()),
        }
    }

    fn full_line(
        &self,
        painter: &Painter,
        seat: usize,
        race: Option<&Race>,
        tally: &BTreeMap<String, usize>,
        [name_width, square, rolls]: [usize; 3],
        width: u16,
    ) -> Line<'static> {
        let (theme, marker, (name, wins)) =
            (painter.theme, self.shown().lineup.markers[seat], self.name_with_wins(seat, tally));
        let name =
            fit(&(clip_name(name, name_width.saturating_sub(wins.width())) + &wins), name_width);
        let (left, chance) = (
            self.rolls_left(painter, seat, 1, rolls - 1),
            self.chance(painter, seat, race, usize::from(width >= WIDE)),
        );
        let figures = format!(
            "{:>square$}{left:>rolls$}{chance:>room$} ",
            marker.state.square,
            room = rolls.max(6) - usize::from(width < WIDE)
        );
        let pointer = self.pointer(seat);
        let name = if self.is_to_move(seat) {
            format!(" {name}").bold()
        } else {
            format!(" {name}").into()
        };
        let mut line =
            Line::from(vec![pointer.fg(theme.accent), painter.marker(seat), name, figures.into()]);
        let room = usize::from(width).saturating_sub(line.width() + 1);
        line.extend(
            race.filter(|_| room > 2)
                .into_iter()
                .flat_map(|race| painter.gauge(race.wins[seat], room, theme.marker(seat))),
        );
        line
    }

    fn brief_line(
        &self,
        painter: &Painter,
        seat: usize,
        race: Option<&Race>,
        width: u16,
    ) -> Line<'static> {
        let (marker, square) =
            (self.shown().lineup.markers[seat], usize::from(digits(self.game().board())));
        let pointer = self.pointer(seat);
        let room = usize::from(width).saturating_sub(square + 10);
        let name = if room > 3 {
            fit(&format!(" {}", self.game().players[seat].name), room - 2) + " "
        } else {
            " ".repeat(room.min(1))
        };
        let (left, chance) =
            (self.rolls_left(painter, seat, 0, 3), self.chance(painter, seat, race, 0));
        let figures = format!("{name}{:>square$}{left:>4}{chance:>4}", marker.state.square);
        Line::from(vec![
            pointer.fg(painter.theme.accent),
            painter.marker(seat).content((seat + 1).to_string()),
            figures.into(),
        ])
    }
}
