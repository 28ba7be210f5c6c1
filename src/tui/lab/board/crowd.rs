//! A class's markers on the board, over where the exact flow expects them.

use std::sync::Arc;

use crate::base::bulk::Order;
use crate::board::Square;
use crate::draw::scene::{Badge, Spot};
use crate::draw::theme::{Theme, blend};
use crate::markov::{Effort, Spread};
use crate::play::game::player::{Hue, Sign};
use crate::study::Exhibit;
use crate::tui::lab::Shading;
use crate::tui::worker::{Task, Worker};
use crate::{Odds, Result};

/// How many markers each square holds on average, by its offset, of some that have had these
/// `rolls`, in rising order, and are still playing.
fn expected_markers(odds: &Odds, rolls: &[u64], effort: &Effort) -> Result<Vec<f64>> {
    let model = odds.model();
    let most = rolls.last().copied().unwrap_or(0);
    let mut allowance =
        effort.scaled(0.05).allow(most as f64, 4.0 * model.move_count() as f64 + 100.0)?;
    let mut spread = Spread::new(model.chain(), model.start());
    let mut markers = vec![0.0; model.chain().len()];
    let mut made = 0;
    for alike in rolls.chunk_by(u64::eq) {
        for _ in made..alike[0] {
            spread.step(&mut allowance)?;
        }
        made = alike[0];
        let weight = alike.len() as f64 / spread.going_on().max(f64::MIN_POSITIVE);
        for state in model.chain().live_states() {
            markers[state] += weight * spread.chances[state];
        }
    }
    Ok(model.by_square(|state| markers[state]))
}

#[derive(Default)]
pub struct Crowd {
    /// Those that were last asked about.
    rolls: Vec<u64>,
    coming: Option<Task<Result<Vec<f64>>>>,
    /// The last answer, which stands until the next has come.
    expected: Vec<f64>,
    peak: f64,
}

impl Crowd {
    /// One question at a time, or a class that keeps rolling would cancel every one.
    pub fn follow(&mut self, odds: &Arc<Odds>, exhibit: &Exhibit, worker: &Worker) {
        if let Some(task) = self.coming.take_if(|task| task.is_done()) {
            self.expected = task.value().cloned().unwrap_or_default();
            self.peak = self.expected.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
        }
        let mut rolls: Vec<_> = exhibit.going.iter().map(|&(_, rolls)| rolls).collect();
        rolls.order_by_key(|&rolls| rolls);
        if self.coming.is_none() && rolls != self.rolls {
            self.rolls = rolls.clone();
            self.coming =
                Some(worker.ask(odds, move |odds, effort| expected_markers(odds, &rolls, effort)));
        }
    }

    pub fn count_on(square: Square, exhibit: &Exhibit) -> usize {
        exhibit.going.iter().filter(|&&(on, _)| on == square).count()
    }

    pub fn expected_on(&self, square: Square, exhibit: &Exhibit) -> Option<f64> {
        self.expected.get(exhibit.subject.offset(square)).copied()
    }

    /// The bay has no room for pieces, so there the count is a caption.
    pub fn shade(&self, square: Square, exhibit: &Exhibit, theme: &Theme) -> Shading {
        let share = self.expected_on(square, exhibit).map_or(0.0, |markers| markers / self.peak);
        let count = Self::count_on(square, exhibit);
        let caption = if square == 0 && count > 0 { count.to_string() } else { String::new() };
        Some((blend(theme.square, theme.bar, 0.6 * share.powf(0.7)), caption))
    }

    /// A piece on each square that has markers, with their count on it. A sign holds only two digits.
    pub fn pieces(exhibit: &Exhibit, theme: &Theme) -> Vec<(Badge, Spot)> {
        let mut squares: Vec<_> = exhibit.going.iter().map(|&(square, _)| square).collect();
        squares.retain(|&square| square != 0);
        squares.order_by_key(|&square| square);
        let mut pieces = Vec::new();
        for together in squares.chunk_by(Square::eq).flat_map(|together| together.chunks(99)) {
            let count = together.len().to_string();
            let mut digits = count.chars();
            let sign = Sign { first: digits.next().unwrap_or('?'), second: digits.next() };
            pieces.push((Badge { sign, color: theme.marker(Hue::Orange) }, Spot::On(together[0])));
        }
        pieces
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::arbitrary::odds;

    #[test]
    fn the_markers_that_are_expected_are_each_ones_chances_given_that_it_plays_on() {
        let odds = odds("du-sautoy");
        let given_playing = |rolls| {
            let chances = odds.position(0, rolls).unwrap();
            Vec::from_iter(chances[..9].iter().map(|chance| chance / (1.0 - chances[9])))
        };
        let markers = expected_markers(&odds, &[1, 4, 4], &Effort::default()).unwrap();
        for (square, (one, four)) in given_playing(1).iter().zip(given_playing(4)).enumerate() {
            assert!((markers[square] - one - 2.0 * four).abs() < 1e-12, "{square}");
        }
        assert!(markers[9] == 0.0 && (markers.iter().sum::<f64>() - 3.0).abs() < 1e-12);
    }
}
