//! The rules of the game. Play, the chain and the simulator all come from [`step`].

use std::fmt;
use std::iter::successors;

use crate::board::{Board, Face, Jump, Jumping, Overshoot, Special, Square, ThirdAgain};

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

/// How a step began.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    /// It rode the jump that it was waiting on, in place of rolling.
    Ride,
    Walk,
    Bounce,
    /// The face would have passed the goal.
    TooFar,
    /// The face may not leave the start.
    NotEntered,
    Forfeit,
    Restart,
}

/// What follows a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Then {
    Win,
    Lose,
    /// The turn ends on a jump's start, to ride it next turn.
    Wait,
    MissTurn,
    RollAgain,
    EndTurn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub from: Square,
    pub motion: Motion,
    /// Where the face took the marker, before any jump.
    pub target: Square,
    pub moved: bool,
    pub to: State,
    pub then: Then,
}

/// Whether a marker on `square` rides a jump in place of rolling.
#[inline]
pub fn must_ride(board: &Board, square: Square) -> bool {
    board.rules.jumping == Jumping::NextTurn && board.starts_jump(square)
}

/// How many values a state's streak can take on this board.
pub fn streaks(board: &Board) -> usize {
    if board.rules.third_again == ThirdAgain::Play || board.rules.again.is_empty() { 1 } else { 3 }
}

/// One roll, or one ride; a ride ignores `face`.
#[inline(always)]
pub fn step(board: &Board, state: State, face: Face) -> Step {
    let (rules, from) = (&board.rules, state.square);
    let placed = |motion, square| Step {
        from,
        motion,
        target: from,
        moved: false,
        to: State::on(square),
        then: Then::EndTurn,
    };
    let rides = must_ride(board, from);
    let again = !rides && rules.again.binary_search(&face).is_ok();
    match rules.third_again {
        ThirdAgain::Forfeit if again && state.streak == 2 => return placed(Motion::Forfeit, from),
        ThirdAgain::Restart if again && state.streak == 2 => {
            return placed(Motion::Restart, board.start);
        }
        _ => {}
    }

    let (motion, target) = if rides { (Motion::Ride, from) } else { aim(board, from, face) };
    let moved = rides || target != from;
    let jumps = rides || (moved && rules.jumping != Jumping::NextTurn);
    let square = if jumps { board.landing(target) } else { target };
    let then = match board.special(square).filter(|_| moved) {
        _ if square == board.goal => Then::Win,
        Some(Special::Lose) => Then::Lose,
        _ if must_ride(board, square) => Then::Wait,
        Some(Special::MissTurn) => Then::MissTurn,
        Some(Special::RollAgain) => Then::RollAgain,
        None if again => Then::RollAgain,
        None => Then::EndTurn,
    };
    let counts = again && then == Then::RollAgain && rules.third_again != ThirdAgain::Play;
    let streak = if counts { state.streak + 1 } else { 0 };
    Step { from, motion, target, moved, to: State { square, streak }, then }
}

/// Where `face` takes a marker, before any jump.
#[inline(always)]
fn aim(board: &Board, from: Square, face: Face) -> (Motion, Square) {
    let barred = |enter: &Vec<Face>| enter.binary_search(&face).is_err();
    if from == board.start && board.rules.enter.as_ref().is_some_and(barred) {
        return (Motion::NotEntered, from);
    }
    let (reach, goal) = (i64::from(from) + i64::from(face), i64::from(board.goal));
    let (motion, target) = match board.rules.overshoot {
        _ if reach <= goal => (Motion::Walk, reach),
        Overshoot::Stay => (Motion::TooFar, from.into()),
        Overshoot::Win => (Motion::Walk, goal),
        Overshoot::Bounce => (Motion::Bounce, 2 * goal - reach),
    };
    (motion, target.max(board.first.into()) as Square)
}

/// Whether a marker that `moved` to `square` sends a rival on `rival` to the start.
#[inline]
pub fn bumps(board: &Board, moved: bool, square: Square, rival: Square) -> bool {
    rival == square && moved && board.rules.bump && square != board.start
}

impl Step {
    /// The jumps that this step rode, in order.
    pub fn rides(self, board: &Board) -> impl Iterator<Item = Jump> {
        let onward = move |square| {
            (self.moved && square != self.to.square).then(|| board.jump_from(square)).flatten()
        };
        successors(onward(self.target), move |jump| onward(jump.to))
    }

    /// The square that the face took the marker to, before any jump.
    pub fn landed_on(self) -> Option<Square> {
        (self.moved && self.motion != Motion::Ride).then_some(self.target)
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
        assert_eq!(rest("classic overshoot=win", 97, 5), (100, Then::Win));
    }

    #[test]
    fn a_marker_that_has_not_moved_rides_nothing() {
        assert_eq!(rest("classic start=98", 98, 5), (98, Then::EndTurn));
        assert_eq!(rest("classic start=98 overshoot=bounce", 98, 4), (98, Then::EndTurn));
    }

    #[test]
    fn a_ladder_can_win() {
        assert_eq!(rest("classic", 79, 1), (100, Then::Win));
    }

    #[test]
    fn chained_jumps_follow_the_jumping_rule() {
        let chained = "blank goal=36 first=1 add=2:15,15:36";
        assert_eq!(rest(chained, 1, 1), (36, Then::Win));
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
