//! One step of one marker.
//!
//! Where a roll meets a card, a chance or a question, [`step`] stops there and says so. The game, the
//! model and the simulator each choose a way, and [`Step::settled`] goes on by it.

use std::fmt;

use strum::{IntoStaticStr, VariantArray};

use super::path::{Halt, Leg};
use crate::board::effects::{Act, Effect, Fork, Shift, Way, Ways, YES};
use crate::board::sums::Throw;
use crate::board::{
    Board, Face, HouseRules, JumpKind, Jumping, Overshoot, Quiz, Special, Square, ThirdAgain,
};

/// The roll again that a rule can punish: the third in a row.
pub const PUNISHED_STREAK: usize = 3;

/// All that the rules need to know about one marker.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct State {
    pub square: Square,
    /// Throws in a row this turn that earned another; 0 wherever a third makes no difference.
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
    /// No rolls lead from its state to another end, which takes the whole chain to tell. In a race,
    /// also one that is held when nobody is left to free it.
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
    /// The step is not over: the marker stands at a fork.
    Fork(Fork),
}

impl Then {
    pub fn end(self) -> Option<End> {
        if let Self::End(end) = self { Some(end) } else { None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub from: Square,
    streak: u8,
    pub throw: Throw,
    pub ways: Ways,
    /// What the throw did, before any repeat or jump.
    pub first: Leg,
    /// Whether it took the jump on which the throw and its repeats ended.
    pub(super) rode: bool,
    /// The square whose action, card or question it took.
    pub acted_on: Option<Square>,
    /// The square on which a rival turned it back.
    pub turned_back_on: Option<Square>,
    pub moved: bool,
    pub to: State,
    pub then: Then,
}

impl Step {
    pub fn fork(self) -> Option<Fork> {
        if let Then::Fork(fork) = self.then { Some(fork) } else { None }
    }

    /// The same step, taken on from its fork by `way`. It may come to another.
    pub fn settled(self, board: &Board, way: Way) -> Self {
        let ways = match self.then {
            Then::Fork(Fork::Quiz) => Ways { quiz: Some(way), ..self.ways },
            _ => Ways { effect: Some((self.to.square, way)), ..self.ways },
        };
        self.retaken(board, ways)
    }

    /// The same throw from the same state, with its forks settled otherwise.
    pub fn retaken(self, board: &Board, ways: Ways) -> Self {
        step(board, State { square: self.from, streak: self.streak }, self.throw, ways)
    }

    /// Shows `visit` every way in which it can end.
    pub fn for_each_way(self, board: &Board, visit: &mut impl FnMut(Self)) {
        if self.fork().is_none() {
            return visit(self);
        }
        for way in 0..board.way_count(self.to.square) {
            self.settled(board, way).for_each_way(board, visit);
        }
    }

    pub(super) fn ending_the_turn(self) -> Self {
        Self { to: State::on(self.to.square), then: Then::EndTurn, ..self }
    }

    /// The move undone, as if the marker had not moved.
    pub(super) fn turned_back(self, board: &Board) -> Self {
        let undone = Self { moved: false, turned_back_on: Some(self.to.square), ..self };
        undone.resting(board, self.from, Act::default())
    }

    #[inline(always)]
    fn earns_roll(&self, board: &Board) -> bool {
        let Throw { face, is_double, .. } = self.throw;
        let is_lucky = is_double || board.rules.again.binary_search(&face).is_ok();
        is_lucky && !must_ride(board, self.from)
    }

    #[inline(always)]
    fn at_fork(self, square: Square, fork: Fork) -> Self {
        Self { to: State::on(square), then: Then::Fork(fork), ..self }
    }

    /// Decides what follows, for a marker that has come to rest on `square` after `act`.
    #[inline(always)]
    fn resting(self, board: &Board, square: Square, act: Act) -> Self {
        let special = if self.moved { board.special(square) } else { None };
        let misses = if special == Some(Special::MissTurn) { board.misses(square) } else { 0 };
        let earns_roll = self.earns_roll(board);
        let then = if square == board.goal {
            Then::End(End::Win)
        } else if special == Some(Special::Lose) {
            Then::End(End::Lose)
        } else if must_ride(board, square) {
            Then::Wait
        } else if misses.max(act.miss) > 0 {
            Then::MissTurns(misses.max(act.miss))
        } else if earns_roll || act.again || special == Some(Special::RollAgain) {
            Then::RollAgain
        } else {
            Then::EndTurn
        };
        let is_counted =
            earns_roll && then == Then::RollAgain && board.rules.third_again != ThirdAgain::Play;
        let streak = if is_counted { self.streak + 1 } else { 0 };
        Self { to: State { square, streak }, then, ..self }
    }
}

/// Whether a marker on `square` rides a jump in place of rolling.
#[inline]
pub fn must_ride(board: &Board, square: Square) -> bool {
    board.rules.jumping == Jumping::NextTurn && board.starts_jump(square)
}

/// How many values a state's streak can take on this board.
pub fn streaks(board: &Board) -> usize {
    let HouseRules { third_again, ref again, doubles, .. } = board.rules;
    if third_again == ThirdAgain::Play || (again.is_empty() && !doubles) {
        1
    } else {
        PUNISHED_STREAK
    }
}

/// One roll, or one ride; a ride ignores `throw`. It stops at the first fork that `ways` leaves open.
#[inline(always)]
pub fn step(board: &Board, state: State, throw: Throw, ways: Ways) -> Step {
    // The compiler makes a second copy of the rules here, without what a plain board cannot meet.
    if board.effects.is_empty() && board.rules.quiz == Quiz::None {
        take_step(board, state, throw, ways, false)
    } else {
        take_step(board, state, throw, ways, true)
    }
}

#[inline(always)]
fn take_step(board: &Board, state: State, throw: Throw, ways: Ways, has_effects: bool) -> Step {
    let effect_on = |square| if has_effects { board.effect(square) } else { None };
    // Naming each field makes the compiler ask what a new rule does. `meet` is a rule for turns,
    // and those on the second line have made the throw already.
    #[rustfmt::skip]
    let HouseRules {
        overshoot: _, enter: _, jumping, again: _, third_again, quiz: _, right: _, meet: _,
        pick: _, doubles: _, one_die_from: _, opening: _,
    } = board.rules;
    let from = state.square;
    let rides = must_ride(board, from);
    let mut step = Step {
        from,
        streak: state.streak,
        throw,
        ways,
        first: if rides {
            Leg::Stay { on: from, why: Halt::Riding }
        } else {
            aim(board, from, effect_on(from), throw)
        },
        rode: false,
        acted_on: None,
        turned_back_on: None,
        moved: false,
        to: State::on(from),
        then: Then::EndTurn,
    };
    if usize::from(state.streak) + 1 >= PUNISHED_STREAK && step.earns_roll(board) {
        let first = match third_again {
            ThirdAgain::Restart => Leg::Place { from, to: board.start },
            _ => Leg::Stay { on: from, why: Halt::Forfeit },
        };
        return Step { first, to: State::on(first.end()), ..step };
    }

    let repeated = if has_effects { step.first.repeats(board, throw.face).last() } else { None };
    let mut square = repeated.unwrap_or(step.first).end();
    step.moved = rides || square != from;
    if !step.moved {
        return step.resting(board, from, Act::default());
    }
    let mut jumps = rides || jumping != Jumping::NextTurn;
    if has_effects && board.asks_on(square) {
        let Some(answer) = ways.quiz else {
            return step.at_fork(square, Fork::Quiz);
        };
        let is_ladder = board.jump_from(square).is_some_and(|jump| jump.kind() == JumpKind::Ladder);
        jumps = is_ladder == (answer == YES);
    }
    if jumps {
        step.rode = board.starts_jump(square);
        square = board.landing(square);
    }

    let Some(effect) = effect_on(square) else {
        return step.resting(board, square, Act::default());
    };
    if let (Some(fork), None) = (effect.fork(), ways.effect) {
        return step.at_fork(square, fork);
    }
    if matches!(effect, Effect::Act { .. } | Effect::Draw(_) | Effect::Ask { .. }) {
        step.acted_on = Some(square);
    }
    let act = step.act(board);
    if let Some(shift) = act.shift {
        let target = shifted(board, square, shift).end();
        square = if jumping == Jumping::NextTurn { target } else { board.landing(target) };
    }
    step.resting(board, square, act)
}

impl Leg {
    /// The hops that `repeat` squares add to this one, which `face` made.
    #[inline(always)]
    pub(super) fn repeats(self, board: &Board, mut face: Face) -> impl Iterator<Item = Self> {
        let mut last = self;
        let has_moved = self.touches().is_some();
        std::iter::from_fn(move || {
            let repeats = matches!(board.effect(last.end()), Some(Effect::Repeat));
            if !repeats || !has_moved || matches!(last, Self::Stay { .. }) {
                return None;
            }
            if matches!(last, Self::Bounce { .. }) {
                face = -face;
            }
            last = walk(board, last.end(), face);
            Some(last)
        })
    }
}

/// Where an action takes a marker, before any jump.
pub(super) fn shifted(board: &Board, from: Square, shift: Shift) -> Leg {
    match shift {
        Shift::To(to) => Leg::Fly { from, to },
        Shift::By(steps) => walk(board, from, steps),
    }
}

/// Where `throw` takes a marker from a square with this `effect`, before any repeat or jump.
#[inline(always)]
fn aim(
    board: &Board,
    from: Square,
    effect: Option<&Effect>,
    Throw { face, opens, .. }: Throw,
) -> Leg {
    let needed = match effect {
        Some(Effect::Needs(faces)) => Some(faces),
        _ if from == board.start => board.rules.enter.as_ref(),
        _ => None,
    };
    if let Some(to) = opens {
        Leg::Fly { from, to }
    } else if needed.is_some_and(|faces| faces.binary_search(&face).is_err()) {
        Leg::Stay { on: from, why: Halt::Barred }
    } else {
        walk(board, from, face)
    }
}

#[inline(always)]
fn walk(board: &Board, from: Square, face: Face) -> Leg {
    let stay = |why| Leg::Stay { on: from, why };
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
        let step = step(&board(description), State::on(from), face.into(), Ways::default());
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
            (0..3).fold(State::on(10), |state, _| step(&board, state, 6.into(), Ways::default()).to)
        };
        assert_eq!(["play", "forfeit", "restart"].map(third), [28, 22, 0].map(State::on));
    }
}
