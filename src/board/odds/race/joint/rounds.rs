//! The round in which a race on the joint chain ends, found by pushing its probability forward.

use super::{JointChain, Next, Strides};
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
        let waiting = self.tokens.waiting;
        let thirds = if self.players == 2 { 1 } else { waiting };
        let own = Strides { first: 0, each: [waiting * thirds, thirds, self.players - 2] };
        let strides = [own, self.passed(own)];
        let descending = self.tokens.descending();
        let mut now = vec![0.0; self.len()];
        let mut next = vec![0.0; self.len()];
        now[own.index(self.state_of(lineup))] = 1.0;
        let mut first_seat = lineup.mover;
        let mut going_on = 1.0;
        Distribution::collect(until, || {
            let mut ended = 0.0;
            for _ in std::mem::take(&mut first_seat)..self.players {
                // Extra rolls that lead down wait for another pass.
                while now.iter().sum::<f64>() > TURN_ROUNDING * going_on {
                    allowance.spend(FORWARD * self.cost())?;
                    for state in
                        descending.iter().rev().flat_map(|&mover| self.with_any_rivals(mover))
                    {
                        let mass = std::mem::take(&mut now[own.index(state)]);
                        if mass > 0.0 {
                            self.for_each_move(state, &strides, |chance, outcome| match outcome {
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
