//! The mode and the median of a walk's length, where rounding leaves no doubt about them.

use super::absorbing::Clock;
use super::distribution::{ROUNDING, tie};
use super::effort::Effort;
use super::solution::Solution;
use super::state::StateId;
use super::walk::Stepper;

impl Solution {
    /// `from` must be live. Either is `None` if it is in doubt, or would take too long to find.
    pub fn mode_and_median(
        &self,
        from: StateId,
        clock: Clock,
        effort: &Effort,
    ) -> [Option<u64>; 2] {
        let cost = Stepper::cost(self.chain());
        let Ok(mut allowance) = effort.allow(self.means(clock)[from], cost) else {
            return [None, None];
        };
        let stepper = self.stepper(clock, None);
        let mut walk = stepper.walk(from);
        let mut count = 0;
        // The likeliest count so far, and its chance.
        let mut likeliest = None;
        let mut most = 0.0;
        let mut mode = None;
        let mut median = None;
        let mut before = 1.0;
        while mode.is_none() || median.is_none() {
            let Ok(tick) = walk.advance(&mut allowance) else { break };
            count += 1;
            let ended = tick.ended();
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
        [mode.flatten(), median.flatten()]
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
