//! The moves of a small joint chain, written out in the order of a sweep.
//!
//! GMRES sweeps dozens of times, and reading the moves is quicker than working them out again. A large
//! chain's would take too much memory.

use super::solve::Figures;

const MOST_MOVES: usize = 400_000;

pub struct Listing {
    /// Each state's index, and how many moves it has.
    states: Vec<(u32, u32)>,
    /// For each move that does not end the race.
    targets: Vec<u32>,
    chances: Vec<f64>,
    /// The moves that belong to the states so far.
    closed: usize,
}

impl Listing {
    /// An empty one, with room for repeats; `None` if about so many `moves` are too many.
    pub fn for_about(moves: usize) -> Option<Self> {
        (moves <= MOST_MOVES).then(|| Self {
            states: Vec::new(),
            targets: Vec::with_capacity(2 * moves),
            chances: Vec::with_capacity(2 * moves),
            closed: 0,
        })
    }

    pub fn add_move(&mut self, chance: f64, target: usize) {
        self.targets.push(target as u32);
        self.chances.push(chance);
    }

    /// Its moves are those that were added since the last state.
    pub fn add_state(&mut self, index: usize) {
        self.states.push((index as u32, (self.targets.len() - self.closed) as u32));
        self.closed = self.targets.len();
    }

    /// A sweep in which no move gains anything.
    pub fn sweep(&self, values: &mut [Figures]) {
        let mut moves = self.targets.iter().zip(&self.chances);
        for &(index, count) in &self.states {
            let mut sum = Figures::zeros();
            for (&target, &chance) in moves.by_ref().take(count as usize) {
                sum += values[target as usize] * chance;
            }
            values[index as usize] = sum;
        }
    }
}
