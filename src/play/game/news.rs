//! What in a move is worth calling out.

use super::Game;
use super::state::{GameState, Move};
use crate::base::text::{counted, turns};
use crate::board::rules::{Cause, End, Halt, Leg, Step, Then};
use crate::board::{Board, Meet, Square};

#[derive(Clone, Debug, PartialEq)]
pub enum News {
    Out,
    /// With the seats that are sent back.
    Bump(Vec<usize>),
    Swap(Vec<usize>),
    /// A rival has the square, so it goes back to this one.
    Taken(Square),
    Held,
    Freed(Vec<usize>),
    /// With whether the answer was right.
    Answered(bool),
    /// An opening throw or repeats took it on to this square.
    Flies(Square),
    /// An action, or repeats after a bounce, moved it on or back.
    Sent {
        to: Square,
        is_forward: bool,
    },
    Ladder {
        to: Square,
    },
    Snake {
        to: Square,
    },
    Restart,
    MissTurns(u8),
    /// The roll went past the goal, which is this many squares away.
    TooFar(u32),
    OneShort,
    /// Onto the squares beyond the goal.
    Past,
    Again,
    /// This seat is now further on than any other.
    Lead(usize),
}

impl News {
    /// The greatest comes first. A win has a celebration in place of news.
    pub fn of(board: &Board, before: &GameState, made: &Move, after: &GameState) -> Vec<Self> {
        let step = made.step;
        let landed = step.first.end();
        let to = step.to.square;
        if step.then == Then::End(End::Win) {
            return Vec::new();
        }
        let is_too_far =
            matches!(step.first, Leg::Bounce { .. } | Leg::Stay { why: Halt::TooFar, .. });
        let goal = match board.goal.saturating_sub(to) {
            _ if step.then.end().is_some() => None,
            0 => (step.from < board.goal).then_some(Self::Past),
            away if is_too_far && to == landed => Some(Self::TooFar(away)),
            away => (away == 1 && step.moved).then_some(Self::OneShort),
        };
        // In the first round nearly every roll passes someone who has not begun.
        let is_race = before.round > 1 && after.places.is_empty();
        let leader = after.leader().filter(|&seat| is_race && before.leader() != Some(seat));
        let sent = if board.rules.meet == Meet::Swap { Self::Swap } else { Self::Bump };
        let all = [
            step.then.end().map(|_| Self::Out),
            (!made.sent.is_empty()).then(|| sent(made.sent.clone())),
            step.turned_back_on.map(|_| Self::Taken(to)),
            made.is_held().then_some(Self::Held),
            (!made.freed.is_empty()).then(|| Self::Freed(made.freed.clone())),
            made.answers.last().map(|answer| Self::Answered(answer.is_right())),
            Self::of_path(board, step),
            (step.then.misses() > 0).then_some(Self::MissTurns(step.then.misses())),
            goal,
            (step.then == Then::RollAgain).then_some(Self::Again),
            leader.map(Self::Lead),
        ];
        all.into_iter().flatten().collect()
    }

    /// The last thing that moved the marker, other than a plain walk.
    fn of_path(board: &Board, step: Step) -> Option<Self> {
        let hop = step
            .hops(board)
            .filter(|hop| hop.rides || hop.leg.touches().is_some() || hop.cause != Cause::Act)
            .last()?;
        let landed = hop.leg.end();
        let to = step.to.square;
        match (hop.cause, hop.leg) {
            (Cause::Rival, _) => None,
            _ if to > landed => Some(Self::Ladder { to }),
            _ if to < landed => Some(Self::Snake { to }),
            (Cause::Throw, Leg::Place { .. }) => Some(Self::Restart),
            (Cause::Throw, Leg::Fly { .. }) => Some(Self::Flies(to)),
            (Cause::Throw, _) => None,
            (Cause::Repeat, _) if to > step.first.end() => Some(Self::Flies(to)),
            (Cause::Repeat, _) => {
                (to < step.first.end()).then_some(Self::Sent { to, is_forward: false })
            }
            (Cause::Act, _) => Some(Self::Sent { to, is_forward: Some(to) > step.acted_on }),
        }
    }

    pub fn cry(&self) -> &'static str {
        match self {
            Self::Out => "Out!",
            Self::Bump(_) => "Bump!",
            Self::Swap(_) => "Swap!",
            Self::Taken(_) => "Taken!",
            Self::Held => "Held!",
            Self::Freed(_) => "Free!",
            Self::Answered(true) => "Right!",
            Self::Answered(false) => "Not this time!",
            Self::Flies(_) => "Whoosh!",
            Self::Sent { is_forward: true, .. } => "Lucky!",
            Self::Sent { .. } => "Oh no!",
            Self::Ladder { .. } => "Ladder!",
            Self::Snake { .. } => "Snake!",
            Self::Restart => "Three in a row!",
            Self::MissTurns(_) => "Zzz!",
            Self::TooFar(_) | Self::Past => "Too far!",
            Self::OneShort => "So close!",
            Self::Again => "Again!",
            Self::Lead(_) => "New leader!",
        }
    }

    /// `mover` is the seat that made the move.
    pub fn sentence(&self, game: &Game, mover: usize) -> String {
        let name = &game.players[mover].name;
        match self {
            Self::Out => format!("{name} is out of the game"),
            Self::Bump(seats) => format!("{name} sends {} to the start", game.names(seats)),
            Self::Swap(seats) => format!("{name} swaps with {}", game.names(seats)),
            Self::Taken(to) | Self::Sent { to, is_forward: false } => {
                format!("{name} goes back to {to}")
            }
            Self::Held => format!("{name} waits to be freed"),
            Self::Freed(seats) => format!("{name} frees {}", game.names(seats)),
            Self::Answered(true) => format!("{name} knew it"),
            Self::Answered(false) => format!("{name} missed that one"),
            Self::Flies(to) => format!("{name} flies to {to}"),
            Self::Sent { to, .. } => format!("{name} goes on to {to}"),
            Self::Ladder { to } => format!("{name} climbs to {to}"),
            Self::Snake { to } => format!("{name} slides down to {to}"),
            Self::Restart => format!("{name} goes back to the start"),
            Self::MissTurns(misses) => format!("{name} misses {}", turns(*misses)),
            Self::Past => format!("{name} has gone past the goal"),
            Self::TooFar(away) => {
                format!("{name} is {} from home", counted((*away).into(), "square"))
            }
            Self::OneShort => format!("{name} is 1 square from home"),
            Self::Again => format!("{name} has another go"),
            Self::Lead(seat) => format!("{} is in front", game.players[*seat].name),
        }
    }
}
