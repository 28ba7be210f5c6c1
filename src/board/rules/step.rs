//! One step of one marker.

use std::fmt;
use std::iter::{once, successors};

use strum::{IntoStaticStr, VariantArray};

use super::path::{Halt, Leg};
use crate::board::{
    Board, Face, HouseRules, Jump, Jumping, Overshoot, Special, Square, ThirdAgain,
};

/// The roll again that a rule can punish: the third in a row.
pub const PUNISHED_STREAK: usize = 3;

/// All that the rules need to know about one marker.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct State {
    pub square: Square,
    /// Faces from `again` in a row this turn; 0 wherever a third makes no difference.
    pub streak: u8,
}

impl State {
    /// A marker that begins its turn on `square`.
    pub fn on(square: Square) -> Self {
        Self { square, streak: 0 }
    }
}

impl fmt::Display for State {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.streak {
            0 => write!(formatter, "{}", self.square),
            streak => write!(formatter, "{}+{streak}", self.square),
        }
    }
}

/// How a marker's game ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum End {
    Win,
    Lose,
    /// No rolls lead from its state to another end. It takes the whole chain to tell.
    Stuck,
}

/// What follows a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Then {
    End(End),
    /// The turn ends on a jump's start, to ride it next turn.
    Wait,
    /// With how many.
    MissTurns(u8),
    RollAgain,
    EndTurn,
}

impl Then {
    pub fn end(self) -> Option<End> {
        if let Self::End(end) = self { Some(end) } else { None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub from: Square,
    /// What the face did, before any jump.
    pub first: Leg,
    pub moved: bool,
    pub to: State,
    pub then: Then,
}

impl Step {
    pub fn legs(self, board: &Board) -> impl Iterator<Item = Leg> {
        once(self.first).chain(self.rides(board).map(Leg::Ride))
    }

    /// The jumps that follow the first leg.
    pub fn rides(self, board: &Board) -> impl Iterator<Item = Jump> {
        let onward = move |square| {
            (self.moved && square != self.to.square).then(|| board.jump_from(square)).flatten()
        };
        successors(onward(self.first.end()), move |jump| onward(jump.to))
    }
}

/// Whether a marker on `square` rides a jump in place of rolling.
#[inline]
pub fn must_ride(board: &Board, square: Square) -> bool {
    board.rules.jumping == Jumping::NextTurn && board.starts_jump(square)
}

/// How many values a state's streak can take on this board.
pub fn streaks(board: &Board) -> usize {
    if board.rules.third_again == ThirdAgain::Play || board.rules.again.is_empty() {
        1
    } else {
        PUNISHED_STREAK
    }
}

/// One roll, or one ride; a ride ignores `face`.
#[inline(always)]
pub fn step(board: &Board, state: State, face: Face) -> Step {
    // Naming each field makes the compiler ask what a new rule does. Bumping is a rule for turns,
    // and the face has been picked already.
    let HouseRules { pick: _, overshoot: _, enter: _, jumping, ref again, third_again, bump: _ } =
        board.rules;
    let from = state.square;
    let rides = must_ride(board, from);
    let earns_roll = !rides && again.binary_search(&face).is_ok();
    let penalty = match third_again {
        _ if !earns_roll || usize::from(state.streak) + 1 < PUNISHED_STREAK => None,
        ThirdAgain::Play => None,
        ThirdAgain::Forfeit => Some(Leg::Stay { on: from, why: Halt::Forfeit }),
        ThirdAgain::Restart => Some(Leg::Restart { from, to: board.start }),
    };
    if let Some(first) = penalty {
        return Step { from, first, moved: false, to: State::on(first.end()), then: Then::EndTurn };
    }

    let first =
        if rides { Leg::Stay { on: from, why: Halt::Riding } } else { aim(board, from, face) };
    let target = first.end();
    let moved = rides || target != from;
    let jumps = rides || (moved && jumping != Jumping::NextTurn);
    let square = if jumps { board.landing(target) } else { target };
    let then = match board.special(square).filter(|_| moved) {
        _ if square == board.goal => Then::End(End::Win),
        Some(Special::Lose) => Then::End(End::Lose),
        _ if must_ride(board, square) => Then::Wait,
        Some(Special::MissTurn) => Then::MissTurns(board.misses(square)),
        Some(Special::RollAgain) => Then::RollAgain,
        None if earns_roll => Then::RollAgain,
        None => Then::EndTurn,
    };
    let counts = earns_roll && then == Then::RollAgain && third_again != ThirdAgain::Play;
    let streak = if counts { state.streak + 1 } else { 0 };
    Step { from, first, moved, to: State { square, streak }, then }
}

/// Where `face` takes a marker, before any jump.
#[inline(always)]
fn aim(board: &Board, from: Square, face: Face) -> Leg {
    let stay = |why| Leg::Stay { on: from, why };
    let barred = |enter: &Vec<Face>| enter.binary_search(&face).is_err();
    if from == board.start && board.rules.enter.as_ref().is_some_and(barred) {
        return stay(Halt::NotEntered);
    }
    let on_board = |square: i64| square.max(board.first.into()) as Square;
    let reach = i64::from(from) + i64::from(face);
    let last = i64::from(board.last);
    match board.rules.overshoot {
        _ if reach <= last && on_board(reach) == from => stay(Halt::Nowhere),
        _ if reach <= last => Leg::Walk { from, to: on_board(reach) },
        Overshoot::Stay => stay(Halt::TooFar),
        Overshoot::Win => Leg::Walk { from, to: board.goal },
        Overshoot::Bounce => Leg::Bounce { from, off: board.last, to: on_board(2 * last - reach) },
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::arbitrary::board;

    fn rest(description: &str, from: Square, face: Face) -> (Square, Then) {
        let step = step(&board(description), State::on(from), face);
        (step.to.square, step.then)
    }

    #[test]
    fn passing_the_goal_follows_the_overshoot_rule() {
        assert_eq!(rest("classic", 97, 5), (97, Then::EndTurn));
        assert_eq!(rest("classic overshoot=bounce", 97, 5), (78, Then::EndTurn));
        assert_eq!(rest("classic overshoot=win", 97, 5), (100, Then::End(End::Win)));
    }

    #[test]
    fn beyond_the_goal_a_marker_goes_on_to_the_last_square() {
        assert_eq!(rest("blank goal=68 last=72", 66, 2), (68, Then::End(End::Win)));
        assert_eq!(rest("blank goal=68 last=72", 66, 5), (71, Then::EndTurn));
        assert_eq!(
            rest("blank goal=68 last=72 overshoot=bounce", 71, 5),
            (68, Then::End(End::Win))
        );
    }

    #[test]
    fn a_marker_that_has_not_moved_rides_nothing() {
        assert_eq!(rest("classic start=98", 98, 5), (98, Then::EndTurn));
        assert_eq!(rest("classic start=98 overshoot=bounce", 98, 4), (98, Then::EndTurn));
    }

    #[test]
    fn a_ladder_can_win() {
        assert_eq!(rest("classic", 79, 1), (100, Then::End(End::Win)));
    }

    #[test]
    fn chained_jumps_follow_the_jumping_rule() {
        let chained = "blank goal=36 first=1 add=2:15,15:36";
        assert_eq!(rest(chained, 1, 1), (36, Then::End(End::Win)));
        assert_eq!(rest(&format!("{chained} jumping=once"), 1, 1), (15, Then::EndTurn));
        assert_eq!(rest(&format!("{chained} jumping=next-turn"), 1, 1), (2, Then::Wait));
        assert_eq!(rest(&format!("{chained} jumping=next-turn"), 2, 6), (15, Then::Wait));
    }

    #[test]
    fn a_third_six_forfeits_or_restarts() {
        let third = |rule| {
            let board = board(&format!("blank again=6 third_again={rule}"));
            (0..3).fold(State::on(10), |state, _| step(&board, state, 6).to)
        };
        assert_eq!(["play", "forfeit", "restart"].map(third), [28, 22, 0].map(State::on));
    }
}
