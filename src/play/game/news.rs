//! What in a move is worth calling out.

use super::Player;
use super::state::{GameState, Move};
use crate::base::text::{counted, list, turns};
use crate::board::rules::{End, Halt, Leg, Then};
use crate::board::{Board, Square};

#[derive(Clone, Debug, PartialEq)]
pub enum News {
    Out,
    /// With the seats that are sent back.
    Bump(Vec<usize>),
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
        let all = [
            step.then.end().map(|_| Self::Out),
            (!made.bumped.is_empty()).then(|| Self::Bump(made.bumped.clone())),
            (to > landed).then_some(Self::Ladder { to }),
            (to < landed).then_some(Self::Snake { to }),
            matches!(step.first, Leg::Restart { .. }).then_some(Self::Restart),
            (step.then.misses() > 0).then_some(Self::MissTurns(step.then.misses())),
            goal,
            (step.then == Then::RollAgain).then_some(Self::Again),
            leader.map(Self::Lead),
        ];
        all.into_iter().flatten().collect()
    }

    pub fn cry(&self) -> &'static str {
        match self {
            Self::Out => "Out!",
            Self::Bump(_) => "Bump!",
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
    pub fn sentence(&self, players: &[Player], mover: usize) -> String {
        let name_of = |&seat: &usize| players[seat].name.as_str();
        let name = name_of(&mover);
        match self {
            Self::Out => format!("{name} is out of the game"),
            Self::Bump(seats) => {
                format!("{name} sends {} to the start", list(seats.iter().map(name_of), "and"))
            }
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
            Self::Lead(seat) => format!("{} is in front", name_of(seat)),
        }
    }
}
