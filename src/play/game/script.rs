//! All that decides a game: its seed's throws, the faces that were given, every choice and every answer.

use super::dice::Dice;
use super::luck::{self, Stream};
use super::state::{Answer, Decision, GameState, Move};
use crate::board::die::Rolled;
use crate::board::effects::{Fork, Ways, YES};
use crate::board::model::{Model, Offer};
use crate::board::sums::Throw;
use crate::board::{Board, Face, Square};

/// One option that was taken.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Choice {
    pub option: usize,
    /// Whether the player made it. One that does not matter is made for them, as are those of autoplay.
    pub is_own: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Script {
    /// Faces that come before the seed's: given in advance, or typed from real dice.
    pub given: Vec<Rolled>,
    /// For each step: the die if there are several and the face if several are thrown, unless it is a
    /// ride; then the answer to each of its questions.
    pub choices: Vec<Choice>,
}

/// One for the die if there are several, and one for the face if several are thrown.
pub fn choices_in_a_step(board: &Board) -> usize {
    usize::from(board.has_several_dice()) + usize::from(board.rules.pick > 1)
}

impl Script {
    /// One that the die cannot show gives way to the seed's.
    fn given(&self, board: &Board, square: Square, die: usize, throw: u64) -> Option<&Rolled> {
        self.given.get(throw as usize).filter(|rolled| board.die_on(square, die).can_show(rolled))
    }

    fn face(&self, board: &Board, dice: &mut Dice, square: Square, die: usize, throw: u64) -> Face {
        match self.given(board, square, die, throw) {
            Some(rolled) => rolled.face,
            None => dice.face_on(board, square, die, throw),
        }
    }

    /// What `die` shows in the step from `state`.
    pub fn faces(
        &self,
        board: &Board,
        dice: &mut Dice,
        die: usize,
        state: &GameState,
    ) -> Vec<Face> {
        let square = state.square(state.mover());
        let throws = (state.throws..).take(board.rules.pick);
        throws.map(|throw| self.face(board, dice, square, die, throw)).collect()
    }

    /// Each die of a sum that showed `face`: as they were given, or else as the seed splits it.
    pub fn each_die(
        &self,
        board: &Board,
        dice: &Dice,
        square: Square,
        die: usize,
        throw: u64,
        face: Face,
    ) -> Vec<Face> {
        match self.given(board, square, die, throw) {
            Some(rolled) if !rolled.dice.is_empty() => rolled.dice.clone(),
            _ => dice.split(board, die, throw, face),
        }
    }

    /// The step from `state`, which is left as it is. The script's first `known` choices must reach
    /// its throw. It stops at a question that they do not answer.
    pub fn attempt(&self, model: &Model, dice: &mut Dice, state: &GameState, known: usize) -> Move {
        let board = model.board();
        let from = state.lineup.moving().state;
        let mut next = state.choices;
        let mut decisions = Vec::new();
        let mut throw = None;
        if !state.must_ride(model) {
            let mut decide = |offer| {
                let choice = self.choices[next];
                decisions.push(Decision { offer, choice });
                next += 1;
                choice.option
            };
            let die = if board.has_several_dice() { decide(Offer::Dice) } else { 0 };
            let face = if board.rules.pick > 1 {
                let faces = self.faces(board, dice, die, state);
                faces[decide(Offer::Faces(faces.clone()))]
            } else {
                self.face(board, dice, from.square, die, state.throws)
            };
            throw = Some(if board.needs_each_die_on(from.square) {
                let each = self.each_die(board, dice, from.square, die, state.throws, face);
                board.throw_of(from.square, &each)
            } else {
                Throw::from(face)
            });
        }
        let mut step = model.step(from, throw.unwrap_or_default(), Ways::default());
        let mut answers = Vec::new();
        while let Some(fork) = step.fork() {
            let square = step.to.square;
            let way = match fork {
                Fork::Card => luck::card(dice.seed, state.steps, board.deck_on(square)),
                Fork::Chance => {
                    Stream::Chance.way(dice.seed, state.steps, &board.chance_of_way(square, YES))
                }
                Fork::Quiz | Fork::Question => {
                    let Some(&choice) = self.choices[..known].get(next + answers.len()) else {
                        break;
                    };
                    let answer =
                        Answer { number: state.asked + answers.len() as u64, square, choice };
                    answers.push(answer);
                    answer.way()
                }
            };
            step = model.judged(step.settled(board, way));
        }
        Move {
            seat: state.mover(),
            face: throw.map(|throw| throw.face),
            first_throw: state.throws,
            decisions,
            answers,
            step,
            sent: Vec::new(),
            freed: Vec::new(),
            held: Vec::new(),
            skipped: Vec::new(),
        }
    }

    /// Plays the step from `state`, whose choices and answers must be in the script.
    pub fn step(&self, model: &Model, dice: &mut Dice, state: &mut GameState) -> Move {
        let made = self.attempt(model, dice, state, self.choices.len());
        state.apply(model, made)
    }
}
