//! All that decides a game: its seed's throws, the faces that were given, and every choice.

use super::dice::Dice;
use super::state::{Decision, GameState, Move};
use crate::board::model::{Model, Offer};
use crate::board::{Board, Face};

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
    pub given: Vec<Face>,
    /// For each step but a ride: the die if there are several, then the face if several are thrown.
    pub choices: Vec<Choice>,
}

/// For each choice in a step, how many options it has.
pub fn options_in_a_step(board: &Board) -> impl Iterator<Item = usize> + Clone {
    [board.dice.len(), board.rules.pick].into_iter().filter(|&options| options > 1)
}

impl Script {
    /// A given face that the die lacks gives way to the seed's.
    pub fn face(&self, board: &Board, dice: &mut Dice, die: usize, throw: u64) -> Face {
        let given =
            self.given.get(throw as usize).copied().filter(|&face| board.dice[die].has(face));
        given.unwrap_or_else(|| dice.face(die, throw))
    }

    /// What `die` shows in the step from `state`.
    pub fn faces(
        &self,
        board: &Board,
        dice: &mut Dice,
        die: usize,
        state: &GameState,
    ) -> Vec<Face> {
        let throws = (state.throws..).take(board.rules.pick);
        throws.map(|throw| self.face(board, dice, die, throw)).collect()
    }

    /// Plays the step from `state`, whose choices must be in the script.
    pub fn step(&self, model: &Model, dice: &mut Dice, state: &mut GameState) -> Move {
        if state.must_ride(model) {
            return state.apply(model, None, Vec::new());
        }
        let board = model.board();
        let mut decisions = Vec::new();
        let mut decide = |offer| {
            let choice = self.choices[state.choices + decisions.len()];
            decisions.push(Decision { offer, choice });
            choice.option
        };
        let die = if board.has_several_dice() { decide(Offer::Dice) } else { 0 };
        let face = if board.rules.pick > 1 {
            let faces = self.faces(board, dice, die, state);
            faces[decide(Offer::Faces(faces.clone()))]
        } else {
            self.face(board, dice, die, state.throws)
        };
        state.apply(model, Some(face), decisions)
    }
}
