//! The play screen as a whole: its panels, and what lies over them.

use ratatui::layout::Rect;

use super::known::Known;
use super::layout::{NARROWEST_SIDE, Needs, Places, view_on};
use super::moment::Moment;
use super::question::QuestionCard;
use super::{Looking, Play, log, offer, players, stage, status};
use crate::Unit;
use crate::base::text::clip_name;
use crate::board::Square;
use crate::draw::theme::Theme;
use crate::tui::paint::{Painter, split_left, split_top};
use crate::tui::screen::Screen;
use crate::tui::widgets::heat::Heat;
use crate::tui::widgets::histogram::Histogram;
use crate::tui::widgets::inspector::Inspector;

impl Screen for Play {
    fn draw(&self, painter: &mut Painter, area: Rect) {
        let Self { known, coach, looking: Looking { cursor, zoom, .. }, .. } = self;
        let moment = &self.moment();
        if let Some(celebration) = &self.pacing.celebration {
            return celebration.draw(painter, area, moment.game, self.pacing.now);
        }
        let board = stage::board_panel(moment, *cursor, painter);
        let places =
            Needs { moment, known, coach, zoom: *zoom }.places(area, &board, painter.hidden);
        let view = view_on(places.stage, &board);
        stage::draw_stage(moment, painter, &places, board);
        stage::draw_card(moment, painter, places.card);
        players::draw_players(moment, known, painter, places.players);
        offer::draw_offer(moment, coach, painter, places.offer);
        coach.draw(painter, places.coach, moment.game);
        if coach.is_secret(moment, None) {
            let body = painter.section(places.heat, "Rolls left", &[]);
            painter.placeholder(body, "hidden while you choose");
        } else {
            heat(moment, known.longest, *cursor, painter.theme).draw(painter, places.heat);
        }
        draw_histogram(moment, known, painter, places.histogram);
        log::draw_log(moment, painter, places.log, places.card.is_empty());
        if let Some(square) = *cursor {
            let fractions = known.fractions.as_ref().and_then(|task| task.get());
            let is_secret = coach.is_secret(moment, Some(square));
            let inspector = Inspector { odds: moment.odds, square, fractions, is_secret };
            inspector.draw(painter, place_aside(area, &places, view.row_of(square)));
        } else if let Some(asked) = &moment.question() {
            let aside = place_aside(area, &places, view.row_of(asked.made.step.to.square));
            let card = QuestionCard { game: moment.game, asked, hand: &self.hand };
            card.draw(painter, places.stage, &view, aside, area);
        } else if let Some(review) = self.review() {
            let side = split_left(area, places.stage.width + 1).1;
            let place = if side.width >= 76 && side.height >= 24 { side } else { area };
            review.draw(painter, place, moment.odds, moment.game, self.looking.page);
        }
    }

    fn draw_status(&self, painter: &mut Painter, line: Rect, screen: Rect) {
        let Self { known, coach, hand, looking, .. } = self;
        let moment = &self.moment();
        let board = stage::board_panel(moment, looking.cursor, painter);
        let needs = Needs { moment, known, coach, zoom: looking.zoom };
        let places = needs.places(screen, &board, painter.hidden);
        status::draw_last_line(moment, hand, known, coach, painter, line, &places);
    }

    fn about(&self) -> Vec<String> {
        let model = &self.sitting.game().model;
        let mut about = model.board().voice().help(&model.traps());
        let reach = "The next roll can reach a snake or a ladder whose number is underlined.";
        about.extend(model.board().jumps.first().map(|_| reach.into()));
        about
    }
}

/// Over the panels, where the board leaves any; otherwise away from the square's row.
fn place_aside(area: Rect, places: &Places, squares_row: Option<u16>) -> Rect {
    let side = split_left(area, places.stage.width + 1).1;
    if side.width >= NARROWEST_SIDE {
        return split_top(side, places.players.bottom().min(side.height.saturating_sub(18))).1;
    }
    let (upper, lower) = split_top(area, area.height / 2);
    if squares_row.is_some_and(|row| row < lower.y) { lower } else { upper }
}

fn heat<'a>(moment: &Moment<'a>, longest: f64, cursor: Option<Square>, theme: &Theme) -> Heat<'a> {
    let shown = moment.shown;
    let players = &moment.game.players;
    let seats = (shown.mover()..players.len()).chain(0..shown.mover());
    let pieces = seats.map(|seat| (shown.square(seat), theme.marker(players[seat].hue)));
    let lit = cursor.map(|square| (square, theme.accent)).into_iter().chain(pieces).collect();
    let focus = cursor.unwrap_or(shown.square(shown.mover()));
    Heat { odds: moment.odds, longest, focus, lit }
}

fn draw_histogram(moment: &Moment, known: &Known, painter: &mut Painter, area: Rect) {
    if area.is_empty() {
        return;
    }
    let figures = &known.outlook;
    let shown = moment.shown;
    let odds = moment.odds;
    let is_whole = known.whole_game || moment.is_over();
    let room = usize::from(area.width).saturating_sub("Turn when  gets home".len());
    let name = clip_name(&moment.game.players[shown.mover()].name, room);
    let (title, noun) = match is_whole {
        true if moment.is_over() => ("Round when games end".into(), "round"),
        true => ("Round when this game ends".into(), "round"),
        false => (format!("Turn when {name} gets home"), "turn"),
    };
    let asides = odds.board().provisos(!is_whole);
    let inside = painter.section(area, &title, &Vec::from_iter(asides.iter().map(String::as_str)));
    let Some(distribution) = painter.ready(inside, figures.lengths.get()) else { return };
    let elapsed = if moment.is_over() { 0 } else { shown.round - 1 };
    let mean = if is_whole {
        figures.race.value().map(|race| race.mean_rounds)
    } else {
        Some(odds.means(Unit::Turns)[moment.movers_state()])
    };
    let finished: Vec<_> = moment.sitting.decided(shown).filter_map(|game| game.round).collect();
    let histogram = Histogram::of(distribution, noun, mean.map(|mean| mean + elapsed as f64));
    Histogram { elapsed, finished: &finished, is_for_players: true, ..histogram }
        .draw(painter, inside);
}
