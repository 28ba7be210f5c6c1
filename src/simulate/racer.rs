//! A race's figures, by the best method that the rules and the effort allow.

use crate::board::Square;
use crate::chain::End;
use crate::chain::distribution::{Distribution, Until};
use crate::chain::effort::{Effort, too_long};
use crate::chain::joint::Joint;
use crate::chain::odds::Odds;
use crate::chain::race::{Lineup, Race};
use crate::game::require_players;
use crate::{Error, Result};

use super::tally::Simulation;
use super::{Simulator, WORK_A_ROLL};

/// An estimate rests on at least and at most this many games.
const GAMES: (u64, u64) = (200, 1_000_000);

impl Odds {
    /// The race between markers on `squares`, in order of play.
    ///
    /// With bumping it is exact for two or three players on a board of moderate size, and
    /// otherwise simulated; [`Race::estimate`] says which.
    pub fn race(&self, squares: &[Square]) -> Result<Race> {
        self.best_race(&self.lineup(squares)?, &Effort::default())
    }

    /// The distribution of the round in which that race ends.
    pub fn rounds(&self, squares: &[Square], until: Until) -> Result<Distribution> {
        self.best_rounds(&self.lineup(squares)?, until, &Effort::default())
    }

    pub(crate) fn lineup(&self, squares: &[Square]) -> Result<Lineup> {
        require_players(squares.len())?;
        squares
            .iter()
            .map(|&square| self.chain.checked(square))
            .collect::<Result<Vec<_>>>()
            .map(Lineup::of)
    }

    /// The first seat that is already home, if any.
    fn home(&self, lineup: &Lineup) -> Option<usize> {
        lineup.seats.iter().position(|seat| self.chain.end(seat.state) == Some(End::Win))
    }

    /// Whether one marker can affect another.
    pub(crate) fn is_bumping(&self, lineup: &Lineup) -> bool {
        self.board().rules.bump && self.racing(lineup).count() > 1
    }

    pub(crate) fn best_race(&self, lineup: &Lineup, effort: &Effort) -> Result<Race> {
        if let Some(winner) = self.home(lineup) {
            let wins = (0..lineup.seats.len()).map(|seat| f64::from(seat == winner)).collect();
            return Ok(Race { wins, mean_rounds: 0.0, mean_total_turns: 0.0, estimate: None });
        }
        match self.exact_race(lineup, effort) {
            Err(_) if self.is_bumping(lineup) => self.quick_race(lineup, effort),
            race => race,
        }
    }

    /// As [`Self::best_race`], for a screen that asks again at every key.
    pub(crate) fn brisk_race(&self, lineup: &Lineup, effort: &Effort) -> Result<Race> {
        self.best_race(lineup, &effort.scaled(if self.is_bumping(lineup) { 0.03 } else { 0.4 }))
    }

    pub(crate) fn exact_race(&self, lineup: &Lineup, effort: &Effort) -> Result<Race> {
        if !self.is_bumping(lineup) {
            return self.independent_race(lineup, effort);
        }
        let too_large = || {
            Error::refused(
                "with bumping, only two or three players on up to 3,000,000 joint states are solved exactly",
            )
        };
        Ok(Joint::new(self, lineup.seats.len()).ok_or_else(too_large)?.solve(effort)?.race(lineup))
    }

    /// Exact without bumping, and simulated with it. A seat that is home is left out of the race.
    pub(crate) fn quick_race(&self, lineup: &Lineup, effort: &Effort) -> Result<Race> {
        match self.is_bumping(lineup) {
            true => Ok(self.sample(lineup, effort)?.race()),
            false => self.independent_race(lineup, effort),
        }
    }

    pub(crate) fn best_rounds(
        &self,
        lineup: &Lineup,
        until: Until,
        effort: &Effort,
    ) -> Result<Distribution> {
        match self.home(lineup) {
            Some(_) => Ok(Distribution::default()),
            None => self.rounds_left(lineup, until, effort),
        }
    }

    /// A seat that is home is left out of the race.
    pub(crate) fn rounds_left(
        &self,
        lineup: &Lineup,
        until: Until,
        effort: &Effort,
    ) -> Result<Distribution> {
        if !self.is_bumping(lineup) {
            return self.independent_rounds(lineup, until, effort);
        }
        let exact = Joint::new(self, lineup.seats.len())
            .and_then(|joint| joint.rounds(lineup, until, self.rough_rounds(lineup), effort).ok());
        exact.map_or_else(|| self.sample(lineup, effort)?.distribution(until), Ok)
    }

    /// As many games as the effort allows, always with the same seed.
    fn sample(&self, lineup: &Lineup, effort: &Effort) -> Result<Simulation> {
        let affordable =
            |rolls: f64| (effort.work / (rolls * (WORK_A_ROLL + lineup.seats.len() as f64))) as u64;
        if affordable(self.rough_rounds(lineup)) < GAMES.0 {
            return Err(too_long());
        }
        let simulator = Simulator::new(self, lineup, 0, GAMES.1, effort)?;
        let games = Some(affordable(simulator.rolls).min(GAMES.1))
            .filter(|&games| games >= GAMES.0)
            .ok_or_else(too_long)?;
        let round = 10_u64.pow(games.ilog10() - 1);
        let simulation = simulator.run(0..games / round * round, &effort.cancelled, |_| {})?;
        if effort.is_cancelled() { Err(too_long()) } else { Ok(simulation) }
    }
}
