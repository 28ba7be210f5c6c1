//! A board made to order.

use super::search::Search;
use crate::board::{Board, Jump};
use crate::limits::GENERATED_JUMPS;
use crate::markov::Effort;
use crate::odds::check::Checked;
use crate::text::counted;
use crate::{Odds, Result};

/// What a board is to be like.
#[derive(Clone, Debug)]
pub struct Commission {
    pub ladders: usize,
    pub snakes: usize,
    /// In rolls; or, with `players`, in rounds.
    pub mean: f64,
    pub players: Option<usize>,
    pub tolerance: f64,
    pub seed: u64,
    /// By default, as many as the effort allows.
    pub tries: Option<u64>,
}

/// `base` with these jumps in place of its own.
pub fn with_jumps(base: &Board, jumps: &[Jump]) -> Result<Board> {
    base.edited(|draft| draft.replace_jumps(jumps))
}

/// `None` if the board is unfit: someone can get stuck, or a jump is never ridden.
pub fn fit_odds(board: &Board) -> Option<Odds> {
    let checked = Checked::new(board.draft()).ok()?;
    let is_fit = checked.traps().is_empty() && !checked.ridden().contains(&false);
    is_fit.then(|| checked.solve().ok())?
}

impl Commission {
    /// How many ladders, and how many snakes, suit a board of this size.
    pub fn usual_jumps(base: &Board) -> usize {
        (base.size() / 12).clamp(1, 100)
    }

    /// The rules, size and special squares are those of `base`. Gives the board and its mean.
    pub fn generate(&self, base: &Board, effort: &Effort) -> Result<(Board, f64)> {
        GENERATED_JUMPS.check(self.ladders as f64 + self.snakes as f64)?;
        Search::begin(self, base, effort)?.run()
    }

    /// "9 ladders and 10 snakes".
    pub(super) fn jumps_in_words(&self) -> String {
        let ladders = counted(self.ladders as u64, "ladder");
        format!("{ladders} and {}", counted(self.snakes as u64, "snake"))
    }
}
