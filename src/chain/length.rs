//! How long one marker's game is.

use super::distribution::{ROUNDING, tie};
use super::effort::Effort;
use super::graph::{Link, Unit};
use super::odds::Odds;
use super::walk::Stepper;
use crate::Result;
use crate::board::Square;

/// The count until one marker wins, loses or is stuck. What a float cannot hold is infinite.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Length {
    /// The expected length.
    pub mean: f64,
    /// The mean of the games that are won; `None` if there are none, or too few to measure.
    pub mean_if_won: Option<f64>,
    /// The variance.
    pub variance: f64,
    /// The least length that can happen.
    pub min: u64,
    /// The least of the likeliest lengths; `None` if it would take too long to find, or if rounding
    /// leaves it in doubt.
    pub mode: Option<u64>,
    /// The least length by which half the games have ended; `None` as for the mode.
    pub median: Option<u64>,
}

impl Odds {
    /// The length of the game for a marker that starts its turn on `square`.
    pub fn length(&self, square: Square, unit: Unit) -> Result<Length> {
        self.length_from(self.chain.checked(square)?, unit, &Effort::default())
    }

    pub(crate) fn length_from(&self, state: usize, unit: Unit, effort: &Effort) -> Result<Length> {
        if !self.chain.graph.live[state] {
            let mean_if_won = (self.win(state) > 0.0).then_some(0.0);
            return Ok(Length {
                mean: 0.0,
                mean_if_won,
                variance: 0.0,
                min: 0,
                mode: Some(0),
                median: Some(0),
            });
        }
        let (mode, median) = self.mode_and_median(state, unit, effort);
        Ok(Length {
            mean: self.means(unit)[state],
            mean_if_won: self.mean_if_won(state, unit)?,
            variance: self.variance(state, unit)?,
            min: self.chain.graph.shortest(state, unit),
            mode,
            median,
        })
    }

    fn total(&self, from: usize, gain: impl Fn(usize, Link) -> f64) -> Result<f64> {
        let graph = &self.chain.graph;
        Ok(self.solver.solve(graph, &graph.expect(gain))?[from])
    }

    pub(crate) fn mean_if_won(&self, from: usize, unit: Unit) -> Result<Option<f64>> {
        if !self.chain.has_outs {
            return Ok(Some(self.means(unit)[from]));
        }
        if self.win(from) < self.solver.smallest_sure_chance() {
            return Ok(None);
        }
        let won = self.total(from, |_, link| f64::from(link.cost(unit)) * self.win(link.to()))?;
        Ok(Some(won / self.win(from)))
    }

    fn variance(&self, from: usize, unit: Unit) -> Result<f64> {
        let means = self.means(unit);
        let cost = |link: Link| f64::from(link.cost(unit));
        // Adding up each roll's surprise cancels nothing, but needs the differences between
        // means. Where those drown in rounding, the spread is wide and the second moment is safe.
        if self.longest(unit) < 1e9 {
            return self
                .total(from, |state, link| (cost(link) + means[link.to()] - means[state]).powi(2));
        }
        let square =
            self.total(from, |_, link| cost(link) * (cost(link) + 2.0 * means[link.to()]))?;
        Ok(if square.is_finite() { (square - means[from].powi(2)).max(0.0) } else { square })
    }

    fn mode_and_median(
        &self,
        from: usize,
        unit: Unit,
        effort: &Effort,
    ) -> (Option<u64>, Option<u64>) {
        let (graph, means) = (&self.chain.graph, self.means(unit));
        let Ok(mut allowance) = effort.allow(means[from], Stepper::cost(graph)) else {
            return (None, None);
        };
        let stepper = Stepper::new(graph, unit, Some(means));
        let mut walk = stepper.walk(from);
        let (mut count, mut likeliest, mut most) = (0, None, 0.0);
        let (mut mode, mut median, mut before) = (None, None, 1.0);
        while mode.is_none() || median.is_none() {
            let Ok(tick) = walk.advance(&mut allowance) else { break };
            count += 1;
            let ended = tick.won + tick.out;
            if ended > most * (1.0 + tie(count)) {
                // Where the chances creep up by little more than rounding, the top cannot be told.
                likeliest = (ended > most * (1.0 + 20.0 * tie(count))).then_some(count);
                most = ended;
            }
            if tick.going_on <= most || walk.hazard().is_some() {
                mode = Some(likeliest);
            }
            if median.is_none() && tick.going_on <= 0.5 + ROUNDING {
                let margin = (before - 0.5_f64).min(0.5 - tick.going_on);
                let is_sure = count <= SHORT || margin > count as f64 * f64::EPSILON;
                median = Some(is_sure.then_some(count));
            }
            let in_tail = |hazard| median_in_tail(count, tick.going_on, hazard);
            median = median.or_else(|| walk.hazard().map(in_tail));
            before = tick.going_on;
        }
        (mode.flatten(), median.flatten())
    }
}

/// Up to this count, a chance that is one half to within rounding is taken to be one half.
const SHORT: u64 = 2000;
/// The share to which a tail's hazard is known.
const HAZARD_ERROR: f64 = 1e-10;

/// Where a tail halves, if after `count` it has `going_on` left and loses `hazard` of that a count.
fn median_in_tail(count: u64, going_on: f64, hazard: f64) -> Option<u64> {
    let further = ((0.5 + ROUNDING) / going_on).ln() / (-hazard).ln_1p();
    let doubt = HAZARD_ERROR * further + (count as f64 * f64::EPSILON + 2.0 * ROUNDING) / hazard;
    let is_short = count as f64 + further <= SHORT as f64;
    let is_sure = is_short || (further - further.round()).abs() > doubt;
    is_sure.then(|| count + (further.ceil() as u64).max(1))
}
