//! The line below the play screen's panels.

use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::coaching::Coaching;
use super::hand::Hand;
use super::known::Known;
use super::layout::Places;
use super::log::recap;
use super::moment::Moment;
use super::offer::draw_offer_line;
use crate::Unit;
use crate::base::named::Named;
use crate::base::text::{clip, decimal, grouped, ordinal, turns};
use crate::board::model::{Offer, Transition};
use crate::board::rules::{End, Then};
use crate::tui::paint::{Click, Painter, split_bottom, split_left, window, wrap};

/// The faces of a real die; else what the next roll may bring, if the log is on show; else the log.
pub fn draw_last_line(
    moment: &Moment,
    hand: &Hand,
    known: &Known,
    coach: &Coaching,
    painter: &mut Painter,
    line: Rect,
    places: &Places,
) {
    let mut rest = line;
    if let Some(offer) = moment.asked().filter(|_| places.offer.is_empty()) {
        rest = draw_offer_line(moment, painter, line, &offer);
    } else if moment.sitting.takes_faces() && moment.animation.is_none() {
        rest = draw_faces(moment, hand, painter, line);
    } else if let Some(steps) = moment.sitting.replayed() {
        let progress =
            format!("Replay: roll {} of {}  ", grouped(moment.shown.steps), grouped(steps));
        rest = split_left(line, progress.len() as u16).1;
        painter.line(line, progress.fg(painter.theme.accent));
    }
    // A move with choices takes more lines to tell.
    let least_log = if moment.game.board().has_choices() { 6 } else { 3 };
    let words = if places.log.height >= least_log && rest == line && !moment.is_over() {
        prospects(moment, known, painter, rest.width.into())
    } else {
        recap(moment, painter, rest.width.into())
    };
    painter.line(rest, words);
    if let Some(counsel) = coach.words().filter(|_| places.coach.is_empty() && !moment.is_over()) {
        let above = Rect { y: 0, height: line.y, ..line };
        let place = split_bottom(above, wrap(&counsel, line.width).len() as u16).1;
        painter.clear(place);
        painter.paragraph(place, &counsel, painter.theme.accent);
    }
}

/// Gives what is left of the line.
fn draw_faces(moment: &Moment, hand: &Hand, painter: &mut Painter, line: Rect) -> Rect {
    let game = moment.game;
    let accent = painter.theme.accent;
    let (die, count) = game.real_dice_asked();
    let name = clip(&game.players[game.now.mover()].name, 12);
    let which = match count {
        1 => String::new(),
        _ => format!("{} ", ordinal(hand.faces.len() + 1)),
    };
    let with = die.name.as_ref().map(|die| format!(" of {}", clip(die, 10))).unwrap_or_default();
    let what = if count > game.board().rules.pick { "die".into() } else { format!("throw{with}") };
    let lead = format!("{name}'s {which}{what}: {}", hand.typed).bold();
    let (head, mut rest) = split_left(line, lead.width() as u16 + 1);
    painter.line(head, lead);
    let each = die.faces.iter().map(|&face| die.face_name(face).len()).max().unwrap_or(1) + 3;
    let room = usize::from(rest.width) / each;
    let first = window(hand.picked.unwrap_or(0), die.faces.len(), room);
    for (index, &face) in die.faces.iter().enumerate().skip(first).take(room) {
        let style = if hand.picked == Some(index) { painter.chip(accent) } else { accent.into() };
        let (place, after) = split_left(rest, each as u16);
        painter.line(place, Span::styled(format!("[{}]", die.face_name(face)), style));
        painter.target(place, Click::Face(face));
        rest = after;
    }
    rest
}

/// The faces that would do more than walk.
fn prospects(moment: &Moment, known: &Known, painter: &Painter, width: usize) -> Line<'static> {
    let model = moment.odds.model();
    let board = moment.odds.board();
    let muted = painter.theme.muted;
    let from = moment.movers_state();
    let name = &moment.game.players[moment.shown.mover()].name;
    if moment.sitting.question().is_some() {
        return Line::default();
    }
    if moment.shown.must_ride(model) {
        let to = board.landing(model.square(from));
        return format!("{name} rides to {to} in place of a roll.").fg(muted).into();
    }
    let mut line = Line::default();
    let die = match moment.asked() {
        Some(offer) => moment.pointed(&offer).filter(|_| offer == Offer::Dice),
        None => Some(0).filter(|_| !board.has_several_dice()),
    };
    for transition in die.into_iter().flat_map(|die| moment.outcomes(&Offer::Dice, die)) {
        let Some(outcome) = outcome(moment, known, painter, &transition) else { continue };
        let lead = if line.spans.is_empty() { format!("If {name} gets") } else { " · if".into() };
        let prospect =
            format!("{lead} {}: ", board.throw_name(transition.step.throw)).fg(muted) + outcome;
        if line.width() + prospect.width() > width {
            break;
        }
        line.extend(prospect);
    }
    line
}

/// "ladder to 38, saves 3.3 rolls".
fn outcome(
    moment: &Moment,
    known: &Known,
    painter: &Painter,
    &Transition { step, to, .. }: &Transition,
) -> Option<Span<'static>> {
    let odds = moment.odds;
    let theme = painter.theme;
    let board = odds.board();
    let jump = match (step.then, step.rides(board).next()) {
        (Then::Fork(fork), _) => return Some(fork.noun().fg(theme.accent)),
        _ if board.holds(step.to.square) && step.moved && moment.game.players.len() > 1 => {
            return Some("held".fg(theme.bad));
        }
        (Then::End(End::Win), _) => return Some("home!".fg(theme.good)),
        (Then::End(End::Lose), _) => return Some("out".fg(theme.bad)),
        (Then::End(End::Stuck), _) => return Some("stuck".fg(theme.bad)),
        (Then::MissTurns(misses), None) => {
            return Some(format!("miss {}", turns(misses)).fg(theme.bar));
        }
        (_, None) if step.to.square != step.first.end() || step.throw.opens.is_some() => {
            let ink = if step.to.square >= step.first.end() { theme.good } else { theme.bad };
            return Some(format!("to {}", step.to.square).fg(ink));
        }
        (_, jump) => jump?,
    };
    // An average roll leaves one roll fewer to go.
    let means = odds.means(Unit::Rolls);
    let saved = means[moment.movers_state()] - 1.0 - means[to];
    let worth = match saved {
        // Where there is a choice, this would give it away.
        _ if odds.board().has_choices() => String::new(),
        _ if painter.hidden || known.longest > 1e9 || saved.abs() < 0.05 => String::new(),
        0.0.. => format!(", saves {} rolls", decimal(saved, 1)),
        _ => format!(", costs {} rolls", decimal(-saved, 1)),
    };
    Some(format!("{} to {}{worth}", jump.kind().name(), step.to.square).fg(theme.jump_ink(jump)))
}
