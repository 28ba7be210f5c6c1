//! Races without bumping. The markers are independent, so their chances multiply.

use std::collections::BTreeMap;

use super::distribution::{Distribution, Until};
use super::effort::{Allowance, Effort};
use super::graph::Unit;
use super::odds::Odds;
use super::walk::{Stepper, Tick, Walk};
use crate::Result;

/// A player at some moment. One whose state is not live is out of the race.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seat {
    pub state: usize,
    pub misses_turn: bool,
}

/// A race at some moment. Round 1 is the round that is being played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lineup {
    pub seats: Vec<Seat>,
    /// Whose turn it is. The seats before it have had their turn in this round.
    pub mover: usize,
}

impl Lineup {
    pub fn of(states: impl IntoIterator<Item = usize>) -> Self {
        Self {
            seats: states.into_iter().map(|state| Seat { state, misses_turn: false }).collect(),
            mover: 0,
        }
    }

    /// How many rounds pass before `seat` next rolls.
    pub fn wait(&self, seat: usize) -> usize {
        usize::from(seat < self.mover) + usize::from(self.seats[seat].misses_turn)
    }
}

/// Who wins a game of several players, and how long it takes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Race {
    /// Each seat's chance to win.
    pub wins: Vec<f64>,
    /// The expected number of the turn on which the game ends.
    pub mean_rounds: f64,
    /// The expected number of turns, all players' added up.
    pub mean_total_turns: f64,
    /// `None` if the figures are exact.
    pub estimate: Option<Estimate>,
}

/// How far a simulated [`Race`] can be trusted.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// How many games were played.
    pub games: u64,
    /// The largest standard error of a seat's chance.
    pub win_error: f64,
    /// The standard error of the mean rounds.
    pub rounds_error: f64,
}

/// One marker's last three ticks, newest first, each with its chance of being out by then.
struct Runner<'a> {
    walk: Walk<'a>,
    recent: [(Tick, f64); 3],
}

struct Rounds<'a> {
    lineup: &'a Lineup,
    runners: Vec<Runner<'a>>,
    /// For each seat that is in the race, its runner.
    racing: Vec<(usize, usize)>,
    /// For each of them, the chances of playing on and of being out, before this round.
    before: Vec<(f64, f64)>,
    allowance: Allowance,
    race: Race,
    going_on: f64,
    round: usize,
}

impl<'a> Rounds<'a> {
    fn new(odds: &Odds, stepper: &'a Stepper, lineup: &'a Lineup, allowance: Allowance) -> Self {
        let (mut runners, mut racing, mut known) = (Vec::new(), Vec::new(), BTreeMap::new());
        for (seat, &Seat { state, .. }) in
            lineup.seats.iter().enumerate().filter(|(_, seat)| odds.chain.graph.live[seat.state])
        {
            let runner = *known.entry(state).or_insert_with(|| {
                runners.push(Runner {
                    walk: stepper.walk(state),
                    recent: [(Tick { going_on: 1.0, ..Tick::default() }, 0.0); 3],
                });
                runners.len() - 1
            });
            racing.push((seat, runner));
        }
        let race = Race {
            wins: vec![0.0; lineup.seats.len()],
            mean_rounds: 0.0,
            mean_total_turns: 0.0,
            estimate: None,
        };
        let (before, going_on) = (vec![(1.0, 0.0); racing.len()], f64::from(!racing.is_empty()));
        Self { lineup, runners, racing, before, allowance, race, going_on, round: 0 }
    }

    /// Plays a round; gives the chances that the game ends in it, and that it goes on.
    fn advance(&mut self) -> Result<(f64, f64)> {
        self.allowance.spend(30.0 * (self.racing.len() + 1) as f64)?;
        for Runner { walk, recent } in &mut self.runners {
            let tick = walk.advance(&mut self.allowance)?;
            *recent = [(tick, recent[0].1 + tick.out), recent[0], recent[1]];
        }
        self.round += 1;
        self.race.mean_rounds += self.going_on;
        let mut later_not_won = vec![1.0; self.racing.len() + 1];
        for (index, (playing, out)) in self.before.iter().enumerate().rev() {
            later_not_won[index] = later_not_won[index + 1] * (playing + out);
        }
        // Of the seats so far: none has won and one plays on; all are out; all were out before
        // this round; all are out, one of them newly. None of these needs a subtraction.
        let (mut playing, mut all_out, mut were_out, mut newly_out) = (0.0, 1.0, 1.0, 0.0);
        let mut won = 0.0;
        for (index, &(seat, runner)) in self.racing.iter().enumerate() {
            let (tick, out) = self.runners[runner].recent[self.lineup.wait(seat)];
            let (was_playing, was_out) =
                std::mem::replace(&mut self.before[index], (tick.going_on, out));
            let no_winner_yet = (playing + all_out) * later_not_won[index + 1];
            self.race.wins[seat] += no_winner_yet * tick.won;
            won += no_winner_yet * tick.won;
            if self.round > 1 || seat >= self.lineup.mover {
                self.race.mean_total_turns += no_winner_yet * was_playing;
            }
            playing = playing * (tick.going_on + out) + all_out * tick.going_on;
            newly_out = newly_out * out + were_out * tick.out;
            (all_out, were_out) = (all_out * out, were_out * was_out);
        }
        self.going_on = playing;
        Ok((won + newly_out, playing))
    }
}

impl Odds {
    /// The seats that are still in the race.
    pub(crate) fn racing<'a>(&'a self, lineup: &'a Lineup) -> impl Iterator<Item = usize> + 'a {
        (0..lineup.seats.len()).filter(|&seat| self.chain.graph.live[lineup.seats[seat].state])
    }

    /// A rough number of rounds, to plan work by.
    pub(crate) fn rough_rounds(&self, lineup: &Lineup) -> f64 {
        let means =
            self.racing(lineup).map(|seat| self.means(Unit::Turns)[lineup.seats[seat].state]);
        means.reduce(f64::min).unwrap_or(0.0)
    }

    fn allow_race(&self, lineup: &Lineup, rounds: f64, effort: &Effort) -> Result<Allowance> {
        let states: std::collections::BTreeSet<_> =
            lineup.seats.iter().map(|seat| seat.state).collect();
        effort.allow(rounds, states.len() as f64 * Stepper::cost(&self.chain.graph))
    }

    pub(crate) fn independent_race(&self, lineup: &Lineup, effort: &Effort) -> Result<Race> {
        let turns = self.means(Unit::Turns);
        if let [seat] = self.racing(lineup).collect::<Vec<_>>()[..] {
            let Seat { state, misses_turn } = lineup.seats[seat];
            let wins = (0..lineup.seats.len())
                .map(|other| if other == seat { self.win(state) } else { 0.0 })
                .collect();
            let (mean_rounds, mean_total_turns) =
                (turns[state] + lineup.wait(seat) as f64, turns[state] + f64::from(misses_turn));
            return Ok(Race { wins, mean_rounds, mean_total_turns, estimate: None });
        }
        let allowance = self.allow_race(lineup, 2.0 * self.rough_rounds(lineup), effort)?;
        let stepper = Stepper::new(&self.chain.graph, Unit::Turns, Some(turns));
        let mut rounds = Rounds::new(self, &stepper, lineup, allowance);
        // The games that are left can add no more than this to any mean.
        let longest = (self.longest(Unit::Turns) + 2.0) * lineup.seats.len() as f64;
        while rounds.going_on > 0.0 && rounds.going_on * longest > 1e-13 {
            rounds.advance()?;
        }
        Ok(rounds.race)
    }

    pub(crate) fn independent_rounds(
        &self,
        lineup: &Lineup,
        until: Until,
        effort: &Effort,
    ) -> Result<Distribution> {
        let allowance = self.allow_race(lineup, until.counts(self.rough_rounds(lineup)), effort)?;
        let stepper = Stepper::new(&self.chain.graph, Unit::Turns, Some(self.means(Unit::Turns)));
        let mut rounds = Rounds::new(self, &stepper, lineup, allowance);
        Distribution::collect(until, || rounds.advance())
    }
}
