//! A step in plain words.

use std::fmt::Write;

use super::Game;
use super::moment::Event;
use crate::board::{Board, JumpKind};
use crate::chain::End;
use crate::rules::{Motion, Step, Then};
use crate::text::list;

impl Game {
    /// "Ben rolled 3: 44 → 47, snake down to 26".
    pub(crate) fn tell(&self, event: &Event) -> String {
        let (board, name) = (&self.chain.board, |seat: usize| self.players[seat].name.as_str());
        let die = &board.die;
        let mut story = match event.face {
            Some(face) => format!(
                "{} {} {}: ",
                name(event.seat),
                if die.is_coin() { "flipped" } else { "rolled" },
                die.face_name(face)
            ),
            None => format!("{} rides: ", name(event.seat)),
        };
        story += &tell_move(board, event.step);
        if !event.bumped.is_empty() {
            let _ = write!(
                story,
                ", bumps {} to the start",
                list(event.bumped.iter().map(|&seat| name(seat)), "and")
            );
        }
        story += tell_sequel(event.step, event.end);
        for &seat in
            event.skipped.iter().filter(|&&seat| seat != event.seat && event.end != Some(End::Win))
        {
            let _ = write!(story, ". {} misses a turn", name(seat));
        }
        story
    }
}

/// "44 → 47, snake down to 26".
pub fn tell_move(board: &Board, step: Step) -> String {
    let Step { from, target, .. } = step;
    let mut story = match step.motion {
        Motion::Ride => format!("from {from}"),
        Motion::Walk if step.moved => format!("{from} → {target}"),
        Motion::Walk => format!("stays on {from}"),
        Motion::Bounce => format!("{from} → {}, bounces to {target}", board.goal),
        Motion::TooFar => format!("too far, stays on {from}"),
        Motion::NotEntered => format!(
            "needs {} to start",
            board.any_of(board.rules.enter.as_deref().unwrap_or_default())
        ),
        Motion::Forfeit => format!("third in a row, stays on {from}"),
        Motion::Restart => "third in a row, back to the start".into(),
    };
    for jump in step.rides(board).take(4) {
        let way = if jump.kind() == JumpKind::Ladder { "ladder up" } else { "snake down" };
        let _ = write!(story, ", {way} to {}", jump.to);
    }
    if step.rides(board).nth(4).is_some() {
        let _ = write!(story, ", and on to {}", step.to.square);
    }
    story
}

/// "47↓26", or "48".
pub fn destination(board: &Board, step: Step) -> String {
    let jump = step.rides(board).next().map(|jump| format!("{}{}", jump.from, jump.arrow()));
    format!("{}{}", jump.unwrap_or_default(), step.to.square)
}

/// ", goes again".
pub fn tell_sequel(step: Step, end: Option<End>) -> &'static str {
    match (end, step.then) {
        (Some(End::Win), _) => ", home!",
        (Some(End::Lose), _) => ", out of the game",
        (Some(End::Stuck), _) => ", stuck: no roll can ever finish from there",
        (_, Then::Wait) => ", rides next turn",
        (_, Then::MissTurn) => ", misses a turn",
        (_, Then::RollAgain) => ", goes again",
        _ => "",
    }
}
