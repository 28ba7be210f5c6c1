//! The round in which a race on the joint chain ends, found by pushing its probability forward.

use super::{JointChain, Next};
use crate::Result;
use crate::board::rules::Lineup;
use crate::markov::{Distribution, Effort, TURN_ROUNDING, Until};

/// Pushing the chances forward costs this share of a sweep.
const FORWARD: f64 = 0.4;

impl JointChain {
    /// For a race of about `rounds` rounds.
    pub fn rounds(
        &self,
        lineup: &Lineup,
        until: Until,
        rounds: f64,
        effort: &Effort,
    ) -> Result<Distribution> {
        let passes = (until.counts(rounds) + 1.0) * self.players as f64;
        let mut allowance = self.allow(passes * FORWARD, effort)?;
        let order = self.ascending();
        let mut now = vec![0.0; self.len()];
        let mut next = vec![0.0; self.len()];
        now[self.locate(lineup)] = 1.0;
        let mut first_seat = lineup.mover;
        let mut going_on = 1.0;
        Distribution::collect(until, || {
            let mut ended = 0.0;
            for _ in std::mem::take(&mut first_seat)..self.players {
                // Extra rolls that lead down wait for another pass.
                while now.iter().sum::<f64>() > TURN_ROUNDING * going_on {
                    allowance.spend(FORWARD * self.cost())?;
                    for &state in &order {
                        let mass = std::mem::take(&mut now[self.index(state)]);
                        if mass > 0.0 {
                            self.for_each_move(state, |chance, outcome| match outcome {
                                Next::Won | Next::AllHalted => ended += mass * chance,
                                Next::RollsAgain(index) => now[index] += mass * chance,
                                Next::Passes(index) => next[index] += mass * chance,
                            });
                        }
                    }
                }
                now.fill(0.0);
                std::mem::swap(&mut now, &mut next);
                going_on = now.iter().sum();
            }
            Ok((ended, going_on))
        })
    }
}
