//! The play screen as a whole: its panels, and what lies over them.

use ratatui::layout::Rect;

use super::Play;
use super::layout::{NARROWEST_SIDE, Places, view_on};
use crate::Unit;
use crate::base::text::clip_name;
use crate::board::Square;
use crate::tui::paint::{Painter, split_left, split_top};
use crate::tui::screen::Screen;
use crate::tui::widgets::heat::Heat;
use crate::tui::widgets::histogram::Histogram;
use crate::tui::widgets::inspector::Inspector;

impl Screen for Play {
    fn draw(&self, painter: &mut Painter, area: Rect) {
        if let Some(celebration) = &self.pacing.celebration {
            return celebration.draw(painter, area, self.game(), self.now);
        }
        let board = self.board_panel(painter);
        let places = self.places(area, &board, painter.hidden);
        self.draw_stage(painter, &places, board);
        self.draw_card(painter, places.card);
        self.draw_players(painter, places.players);
        self.draw_offer(painter, places.offer);
        self.draw_coach(painter, places.coach);
        self.draw_heat(painter, places.heat);
        self.draw_histogram(painter, places.histogram);
        self.draw_log(painter, places.log, places.card.is_empty());
        if let Some(square) = self.looking.cursor {
            let fractions = self.known.fractions.as_ref().and_then(|task| task.get());
            let place = self.inspectors_place(painter, area, &places, square);
            let is_secret = self.is_secret(Some(square));
            Inspector { odds: self.odds(), square, fractions, is_secret }.draw(painter, place);
        } else if let Some(review) = self.review() {
            let side = split_left(area, places.stage.width + 1).1;
            let place = if side.width >= 76 && side.height >= 24 { side } else { area };
            review.draw(painter, place, self.odds(), self.game(), self.looking.page);
        }
    }

    fn draw_status(&self, painter: &mut Painter, line: Rect, screen: Rect) {
        let places = self.places(screen, &self.board_panel(painter), painter.hidden);
        self.draw_last_line(painter, line, &places);
    }

    fn about(&self) -> Vec<String> {
        let board = self.game().board();
        let mut about = self.game().model.rules_explained();
        let reach = "The next roll can reach a snake or a ladder whose number is underlined.";
        about.extend(board.jumps.first().map(|_| reach.into()));
        about
    }
}

impl Play {
    /// Over the panels, where the board leaves any; otherwise away from the square.
    fn inspectors_place(
        &self,
        painter: &Painter,
        area: Rect,
        places: &Places,
        square: Square,
    ) -> Rect {
        let side = split_left(area, places.stage.width + 1).1;
        let (upper, lower) = split_top(area, area.height / 2);
        match view_on(places.stage, &self.board_panel(painter)).row_of(square) {
            _ if side.width >= NARROWEST_SIDE => {
                split_top(side, places.players.bottom().min(side.height.saturating_sub(18))).1
            }
            Some(row) if row < lower.y => lower,
            _ => upper,
        }
    }

    fn draw_heat(&self, painter: &mut Painter, area: Rect) {
        if self.is_secret(None) {
            let body = painter.section(area, "Rolls left", &[]);
            return painter.placeholder(body, "hidden while you choose");
        }
        let shown = self.shown();
        let players = &self.game().players;
        let theme = painter.theme;
        let seats = (shown.mover()..players.len()).chain(0..shown.mover());
        let pieces = seats.map(|seat| (shown.square(seat), theme.marker(players[seat].hue)));
        let cursor = self.looking.cursor;
        let lit = cursor.map(|square| (square, theme.accent)).into_iter().chain(pieces).collect();
        let focus = cursor.unwrap_or(shown.square(shown.mover()));
        Heat { odds: self.odds(), longest: self.known.longest, focus, lit }.draw(painter, area);
    }

    fn draw_histogram(&self, painter: &mut Painter, area: Rect) {
        let Some(figures) = self.known.figures.as_ref().filter(|_| !area.is_empty()) else {
            return;
        };
        let shown = self.shown();
        let odds = self.odds();
        let is_whole = self.looking.whole_game || self.is_over();
        let room = usize::from(area.width).saturating_sub("Turn when  gets home".len());
        let name = clip_name(&self.game().players[shown.mover()].name, room);
        let (title, noun) = match is_whole {
            true if self.is_over() => ("Round when games end".into(), "round"),
            true => ("Round when this game ends".into(), "round"),
            false => (format!("Turn when {name} gets home"), "turn"),
        };
        let aside = (odds.board().rules.bump && !is_whole).then_some("if nobody bumps");
        let aside = aside.or(odds.board().has_choices().then_some("best plan"));
        let inside = painter.section(area, &title, aside.as_slice());
        let Some(distribution) = painter.ready(inside, figures.lengths.get()) else { return };
        let elapsed = if self.is_over() { 0 } else { shown.round - 1 };
        let mean = if is_whole {
            figures.race.value().map(|race| race.mean_rounds)
        } else {
            Some(odds.means(Unit::Turns)[self.movers_state()])
        };
        let finished: Vec<_> = self.sitting.decided(shown).filter_map(|game| game.round).collect();
        let histogram = Histogram::of(distribution, noun, mean.map(|mean| mean + elapsed as f64));
        Histogram { elapsed, finished: &finished, is_for_players: true, ..histogram }
            .draw(painter, inside);
    }
}
