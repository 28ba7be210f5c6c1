//! The players' panel: where each one is, with their rolls left and chance, or else their place.

use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::known::Known;
use super::moment::Moment;
use crate::base::text::{clip_name, fit, grouped, ordinal, percent};
use crate::board::rules::End;
use crate::draw::scene::Badge;
use crate::play::game::state::GameState;
use crate::tui::paint::{Painter, row};
use crate::tui::widgets::heat::rolls_left;
use crate::tui::worker::Task;
use crate::{Race, Result, Square};

/// From this width the panel has bars and decimals.
const WIDE: usize = 44;

/// "on 38", or a word of at most five letters.
pub fn whereabouts(state: &GameState, seat: usize) -> String {
    let marker = state.lineup.markers[seat];
    match marker.end {
        _ if marker.is_held => "held".into(),
        Some(End::Win) => "home".into(),
        Some(End::Lose) => "out".into(),
        Some(End::Stuck) => "stuck".into(),
        None if marker.misses > 0 && !state.is_decided() => "waits".into(),
        None => format!("on {}", state.square(seat)),
    }
}

/// `None` while it is on its way, and once the game is over.
fn race<'a>(moment: &Moment, known: &'a Known) -> Option<&'a Result<Race>> {
    known.outlook.race.get().filter(|_| !moment.is_over())
}

/// The opening decides whether there is a row for a remark, so that it does not come and go.
pub fn players_height(moment: &Moment, known: &Known) -> u16 {
    // Unless markers meet it is rarely inexact, so the first frame's board does not wait for it.
    let is_awaited =
        |task: &&Task<Result<Race>>| task.is_done() || moment.game.board().markers_meet();
    let opening = known.opening.as_ref().filter(is_awaited).and_then(Task::get);
    let is_inexact =
        opening.is_some_and(|race| !race.as_ref().is_ok_and(|race| race.estimate.is_none()));
    let remarks =
        u16::from(is_inexact || moment.game.for_places) + u16::from(moment.game.board().asks());
    1 + moment.game.players.len() as u16 + remarks
}

fn remark(moment: &Moment, known: &Known) -> Option<String> {
    Some(match race(moment, known)? {
        Err(_) => "too long a race to solve".into(),
        Ok(_) if !moment.shown.places.is_empty() => "the chance to be home next".into(),
        Ok(race) => {
            format!("≈ is simulated, ±{:.1}%", (100.0 * race.estimate?.win_error).max(0.1))
        }
    })
}

pub fn draw_players(moment: &Moment, known: &Known, painter: &mut Painter, area: Rect) {
    let round = if moment.is_over() { moment.game.round() } else { moment.shown.round };
    let body = painter.section(area, &format!("Round {}", grouped(round)), &[]);
    let badges = painter.badges(&moment.game.players);
    if painter.hidden {
        draw_standings(moment, painter, body, &badges);
    } else {
        draw_figures(moment, known, painter, area, &badges);
    }
}

/// The columns that the longest of the [`whereabouts`] takes, with a space before it.
fn square_width(moment: &Moment) -> usize {
    let board = moment.game.board();
    format!(" on {}", board.last - Square::from(board.last == board.goal)).len().max(" stuck".len())
}

/// The width for names where `room` is free.
fn name_width(moment: &Moment, room: usize) -> usize {
    let seats = 0..moment.game.players.len();
    let full = |seat: usize| moment.game.players[seat].name.width() + stars(moment, seat).width();
    (seats.map(full).max().unwrap_or(0) + 1).min(room)
}

fn stars(moment: &Moment, seat: usize) -> String {
    let tally = moment.sitting.tally(moment.shown);
    tally.get(&moment.game.players[seat].name).map(|wins| format!(" ★{wins}")).unwrap_or_default()
}

/// A piece, a name in `width` columns, and its whereabouts.
fn who(
    moment: &Moment,
    painter: &Painter,
    seat: usize,
    badge: Badge,
    width: usize,
) -> Line<'static> {
    let is_mover = seat == moment.shown.mover() && !moment.is_over();
    let own = &moment.game.players[seat].name;
    let starred =
        Some(format!("{own}{}", stars(moment, seat))).filter(|name| name.width() <= width);
    let name = format!(" {}", fit(&starred.unwrap_or_else(|| clip_name(own, width)), width));
    let name = if is_mover { painter.tinted(name, badge).bold() } else { Span::raw(name) };
    let square = format!(" {:<1$}", whereabouts(moment.shown, seat), square_width(moment) - 1);
    painter.badge(badge, is_mover) + name + Span::raw(square)
}

fn draw_standings(moment: &Moment, painter: &mut Painter, area: Rect, badges: &[Badge]) {
    let board = moment.game.board();
    let shown = moment.shown;
    let name = name_width(moment, usize::from(area.width).saturating_sub(8 + square_width(moment)));
    for (index, (place, seat)) in shown.standings().into_iter().enumerate() {
        let mut line = Line::from(format!("{} ", ordinal(place)).fg(painter.theme.muted));
        line.extend(who(moment, painter, seat, badges[seat], name));
        let way = f64::from(shown.progress(seat).saturating_sub(board.first))
            / f64::from(board.goal - board.first);
        if let bar @ 4.. = usize::from(area.width).saturating_sub(line.width() + 1) {
            line.push_span(" ");
            line.extend(painter.gauge(way, bar, badges[seat].color));
        }
        painter.line(row(area, index), line);
    }
}

/// The figures' headings go in the first row of `area`, after the round.
fn draw_figures(
    moment: &Moment,
    known: &Known,
    painter: &mut Painter,
    area: Rect,
    badges: &[Badge],
) {
    let width = usize::from(area.width);
    let muted = painter.theme.muted;
    let blue = painter.theme.bar;
    let is_wide = width >= WIDE;
    let (rolls, chance) = if is_wide { (7, 8) } else { (5, 7) };
    let room = width.saturating_sub(4 + square_width(moment) + rolls + chance);
    let name = if is_wide { name_width(moment, room).max(9).min(room) } else { room };
    let bar = room - name;
    for (seat, &badge) in badges.iter().enumerate() {
        let mut line = who(moment, painter, seat, badge, name);
        line.push_span(format!("{:>rolls$}", rolls_to_go(moment, seat, rolls - 1)).fg(blue));
        line.push_span(format!(
            "{:>chance$}",
            chance_or_place(moment, known, seat, is_wide.into())
        ));
        if let (Some(Ok(race)), 4..) = (race(moment, known), bar) {
            line.push_span(" ");
            line.extend(painter.gauge(race.wins[seat], bar - 1, badge.color));
        }
        painter.line(row(area, 1 + seat), line);
    }
    let goal = match moment.shown.places.is_empty() {
        true if bar >= 7 => "chance to win",
        false if moment.is_over() => " place",
        _ => "chance",
    };
    let heads = " rolls left ".fg(blue) + format!(" {goal} ").fg(muted);
    let left = (width - bar).saturating_sub(" rolls left  chance".len());
    let heads_place = Rect { x: area.x + left as u16, ..row(area, 0) }.intersection(area);
    if left >= format!("Round {}", grouped(moment.shown.round)).len() {
        painter.line(heads_place, heads);
    }
    let board = moment.game.board();
    let assumed = board.asks().then(|| format!("if {}", board.answers_assumed()));
    for (index, remark) in assumed.into_iter().chain(remark(moment, known)).enumerate() {
        painter
            .line(row(area, 1 + badges.len() + index), remark.fg(muted).into_right_aligned_line());
    }
}

fn rolls_to_go(moment: &Moment, seat: usize, width: usize) -> String {
    let marker = moment.shown.lineup.markers[seat];
    let state = moment.game.model.id(marker.state);
    if marker.is_playing() { rolls_left(moment.odds, state, 1, width) } else { String::new() }
}

pub fn chance_or_place(moment: &Moment, known: &Known, seat: usize, places: usize) -> String {
    if let Some(index) = moment.shown.places.iter().position(|&home| home == seat) {
        return ordinal(index + 1);
    }
    match race(moment, known) {
        _ if moment.is_over() || !moment.shown.lineup.markers[seat].is_playing() => String::new(),
        // A sample cannot show that something is impossible or certain.
        Some(Ok(race)) if race.estimate.is_some() => {
            format!("≈{}", percent(race.wins[seat].clamp(1e-9, 1.0 - 1e-9), 0))
        }
        Some(Ok(race)) => percent(race.wins[seat], places),
        Some(Err(_)) => "–".into(),
        None => "…".into(),
    }
}
