//! Which state of the chain is which square.

use crate::board::rules::{self, PUNISHED_STREAK, State};
use crate::board::{Board, Square};
use crate::markov::StateId;

/// Squares count up, and a square's streaks count down, so that even a forfeit is a move up.
#[derive(Clone, Copy, Debug)]
pub struct Numbering {
    first: Square,
    squares: usize,
    streaks: usize,
}

impl Numbering {
    pub fn of(board: &Board) -> Self {
        Self { first: board.first, squares: board.size(), streaks: rules::streaks(board) }
    }

    pub fn states(self) -> impl Iterator<Item = State> {
        (0..self.squares * self.streaks).map(move |index| self.state(StateId::new(index)))
    }

    #[inline(always)]
    pub fn id(self, State { square, streak }: State) -> StateId {
        StateId::new((square - self.first + 1) as usize * self.streaks - 1 - usize::from(streak))
    }

    #[inline(always)]
    pub fn state(self, id: StateId) -> State {
        // Dividing by a constant is quicker than dividing by `self.streaks`.
        let (offset, streak) = match self.streaks {
            1 => (id.index(), 0),
            _ => (id.index() / PUNISHED_STREAK, PUNISHED_STREAK - 1 - id.index() % PUNISHED_STREAK),
        };
        State { square: self.first + offset as Square, streak: streak as u8 }
    }
}
