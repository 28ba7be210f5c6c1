//! The histogram and the spy plot as pictures.

use std::collections::BTreeMap;

use super::{HEADING, MARGIN, Picture};
use crate::base::text::{decimal, grouped, percent, round_step};
use crate::board::model::Transition;
use crate::board::{Jump, JumpKind};
use crate::draw::art::{Anchor, Paint};
use crate::draw::scene::Point;
use crate::draw::theme::Theme;
use crate::{Odds, Result, Unit, Until};

const BAR: Paint = Paint::hex(0x4a7fd6);
const GRID: Paint = Paint::hex(0xdfe2ea);
const DASHES: u8 = 42;
const MOST_BARS: u64 = 160;
/// The most dots along a spy plot's side; past that, neighbouring states share one.
const MOST_DOTS: usize = 300;

pub fn histogram(odds: &Odds) -> Result<Picture> {
    let board = odds.board();
    let mean = odds.game_mean(Unit::Turns);
    let lengths = odds.distribution(board.start, Unit::Turns, Until::Remaining(0.005))?;
    let span = round_step((lengths.probabilities.len() as u64).div_ceil(MOST_BARS));
    let right = (lengths.probabilities.len() as u64).next_multiple_of(span);
    let lengths = odds.distribution(board.start, Unit::Turns, Until::Count(right))?;
    let bars: Vec<f64> =
        lengths.probabilities.chunks(span as usize).map(|chances| chances.iter().sum()).collect();
    // The scale's steps are round numbers of millionths.
    let tallest = (bars.iter().copied().fold(0.0, f64::max) * 1e6).ceil() as u64;
    let step = round_step(tallest.div_ceil(6));
    let top = tallest.next_multiple_of(step);

    let subtitle = format!("The turn on which one marker's game ends; {}", board.rules_text());
    let mut picture =
        Picture::new(Point::new(1280.0, 720.0), &Theme::paper()?, &board.name, &subtitle);
    let origin = Point::new(100.0, 630.0);
    let size = Point::new(1140.0, 490.0);
    let place = |turn: f64, chance: f64| {
        origin
            + Point::new(size.x * turn / (right as f64 + 0.5), -size.y * chance * 1e6 / top as f64)
    };
    for level in (0..=top).step_by(step as usize) {
        let at = place(0.0, level as f64 / 1e6);
        picture.line(at, at + Point::new(size.x, 0.0), GRID, 1.0);
        let share = format!("{}%", level as f64 / 1e4);
        picture.label(&share, at + Point::new(-10.0, 6.0), 18.0, Anchor::End, Paint::INK);
    }
    for (index, &chance) in bars.iter().enumerate() {
        let corner = place((index as u64 * span) as f64 + 0.5, chance);
        let foot = place(((index as u64 + 1) * span) as f64 + 0.5, 0.0);
        picture.rectangle(corner, (foot - corner).component_mul(&Point::new(0.88, 1.0)), BAR);
    }
    for turn in (0..=right).step_by(round_step(right.div_ceil(12)) as usize) {
        let at = place(turn as f64, 0.0) + Point::new(0.0, 26.0);
        picture.label(&grouped(turn), at, 18.0, Anchor::Middle, Paint::INK);
    }
    let median = lengths.quantile(0.5).unwrap_or(0);
    let marks = [
        (median as f64, format!("median {}", grouped(median)), Paint::hex(0x156e3d), 2.0),
        (mean, format!("mean {}", decimal(mean, 2)), Paint::hex(0xa35a00), -22.0),
    ];
    for (turn, words, color, rise) in marks {
        let foot = place(turn.min(right as f64), 0.0);
        let is_shown = turn <= right as f64;
        let head = foot + Point::new(0.0, rise - size.y - 8.0);
        let is_left = turn > 0.8 * right as f64 || (turn < mean && turn > 0.1 * right as f64);
        for dash in (0..DASHES).filter(|_| is_shown).map(f64::from) {
            let along = |dashes: f64| foot.lerp(&head, dashes / f64::from(DASHES));
            picture.line(along(dash), along(dash + 0.5), color, 2.0);
        }
        let side = if is_left { Anchor::End } else { Anchor::Start };
        picture.label(&words, head + Point::new(0.0, -5.0), 18.0, side, color);
    }
    let each = if span > 1 { format!(", {} to a bar", grouped(span)) } else { String::new() };
    let win = odds.game_win();
    let won = if win < 1.0 { format!("; {} are won", percent(win, 1)) } else { String::new() };
    let remaining = percent(lengths.remaining, 1);
    let last = grouped(right);
    let footing = format!("turns{each}; {remaining} of games go on past turn {last}{won}");
    let below = origin + Point::new(size.x / 2.0, 62.0);
    picture.label(&footing, below, 18.0, Anchor::Middle, Paint::FAINT);
    Ok(picture)
}

/// A dot for each move of P, between the states that can be reached.
pub fn spy(odds: &Odds) -> Result<Picture> {
    let model = odds.model();
    let board = odds.board();
    let reached = model.reachable();
    let dots = board.size().min(MOST_DOTS);
    let side = 800.0;
    let dot = |square| board.offset(square) * dots / board.size();
    let mut moves = BTreeMap::new();
    for state in model.chain().states().filter(|&state| reached[state]) {
        let from = dot(model.square(state));
        if model.end(state).is_some() {
            moves.insert((from, from), BAR);
        }
        for Transition { step, .. } in model.transitions(state) {
            let color = match step.rides(board).next().map(Jump::kind) {
                None => BAR,
                Some(JumpKind::Ladder) => Paint::hex(0xc98410),
                Some(JumpKind::Snake) => Paint::hex(0xc8305f),
            };
            moves.insert((from, dot(step.to.square)), color);
        }
    }
    let corner = Point::new(3.5 * MARGIN, HEADING + 56.0);
    let whose = if board.has_choices() { "the best plan" } else { "P" };
    let subtitle =
        format!("The moves of {whose}, by square: walks in blue, ladders in amber, snakes in red");
    let mut picture =
        Picture::new(corner.add_scalar(side + MARGIN), &Theme::paper()?, &board.name, &subtitle);
    let each = side / dots as f64;
    picture.rectangle(corner.add_scalar(-1.0), Point::repeat(side + 2.0), Paint::FAINT);
    picture.rectangle(corner, Point::repeat(side), Paint::hex(0xf7f8fb));
    let step =
        round_step((board.size() as u64).div_ceil(if board.last > 9999 { 6 } else { 12 })) as u32;
    for square in board.squares().filter(|square| square.is_multiple_of(step)) {
        let along = (dot(square) as f64 + 0.5) * each;
        let (top, left) = (corner + Point::x() * along, corner + Point::y() * along);
        picture.line(top, top + Point::y() * side, GRID, 1.0);
        picture.line(left, left + Point::x() * side, GRID, 1.0);
        let number = square.to_string();
        picture.label(&number, top + Point::new(0.0, -9.0), 16.0, Anchor::Middle, Paint::INK);
        picture.label(&number, left + Point::new(-9.0, 6.0), 16.0, Anchor::End, Paint::INK);
    }
    picture.label("to →", corner + Point::new(0.0, -34.0), 17.0, Anchor::Start, Paint::FAINT);
    picture.label("from ↓", Point::new(MARGIN, corner.y - 12.0), 17.0, Anchor::Start, Paint::FAINT);
    for ((from, to), color) in moves {
        let dot = corner + Point::new(to as f64 + 0.06, from as f64 + 0.06) * each;
        picture.rectangle(dot, Point::repeat(each * 0.88), color);
    }
    Ok(picture)
}
