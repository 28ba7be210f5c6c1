//! Every figure of a board. All the methods of [`Odds`] are in this file; the work is in the others.

pub(crate) mod advice;
pub(crate) mod chance;
pub(crate) mod check;
pub(crate) mod fractions;
pub(crate) mod length;
pub(crate) mod race;
pub(crate) mod timing;
pub(crate) mod visits;

#[cfg(test)]
mod tests;

use std::sync::Arc;

use crate::Result;
use crate::base::limits::require_players;
use crate::board::model::{Model, Offer};
use crate::board::rules::{End, Lineup};
use crate::board::simulate::Simulation;
use crate::board::{Board, Square};
use crate::markov::{Distribution, Effort, Fraction, Solution, StateId, Until};
use advice::{Advice, Adviser};
use chance::Question;
use check::Checked;
use fractions::ExactOdds;
use length::{Length, Unit};
use race::{Contest, Precision, Race, RaceCache};
use timing::Timing;
use visits::Visits;

/// A board's Markov chain, solved. Every question about the board is a method of this.
///
/// A square on which no marker can rest stands for the square that it leads to. Where players
/// choose a die or a face, every figure is that of the best plan. In a game of over about 10⁸
/// turns, rounding can hide a better plan than the one that is found.
#[derive(Debug)]
pub struct Odds {
    model: Arc<Model>,
    solution: Solution,
    /// By state; `None` where every game is won.
    wins: Option<Vec<f64>>,
    races: RaceCache,
}

/// The chances of the three ways in which one marker's game can end.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fate {
    /// It reaches the goal.
    pub win: f64,
    /// It lands on a `lose` square.
    pub lose: f64,
    /// It comes to where it can never finish.
    pub stuck: f64,
}

impl Odds {
    /// Solves `board`. A board whose goal cannot be reached is refused.
    pub fn new(board: &Board) -> Result<Self> {
        let model = Model::new(board.clone())?;
        if model.can_be_won() {
            Self::solve(Arc::new(model))
        } else {
            Checked::new(board.draft())?.solve()
        }
    }

    /// The board that these odds describe.
    pub fn board(&self) -> &Board {
        self.model.board()
    }

    /// The expected length left to a marker that starts its turn on `square`.
    /// It is infinite if a float cannot hold it.
    pub fn mean(&self, square: Square, unit: Unit) -> Result<f64> {
        Ok(self.means(unit)[self.model.checked(square)?])
    }

    /// [`Self::mean`] as a fraction.
    pub fn exact_mean(&self, square: Square, unit: Unit) -> Result<Fraction> {
        let from = self.model.checked(square)?;
        Ok(Fraction(ExactOdds::new(&self.model, 1)?.means(unit)?.get(from)))
    }

    /// The same for every square, from the lowest, in little more time than one takes.
    pub fn exact_means(&self, unit: Unit) -> Result<Vec<Fraction>> {
        let means = ExactOdds::new(&self.model, 1)?.means(unit)?;
        let mean = |square| Fraction(means.get(self.model.on(square)));
        Ok(self.board().squares().map(mean).collect())
    }

    /// How the game ends for a marker that starts its turn on `square`.
    pub fn fate(&self, square: Square) -> Result<Fate> {
        let from = self.model.checked(square)?;
        let chance = |end| {
            if self.model.has_outs() {
                Ok(self.solution.endings(|id| self.model.end(id) == Some(end))?[from])
            } else {
                Result::Ok(f64::from(self.model.end(from) == Some(end)))
            }
        };
        Ok(Fate { win: self.win(from), lose: chance(End::Lose)?, stuck: chance(End::Stuck)? })
    }

    /// The length of the game for a marker that starts its turn on `square`.
    pub fn length(&self, square: Square, unit: Unit) -> Result<Length> {
        Length::of(self, self.model.checked(square)?, unit, &Effort::default())
    }

    /// The distribution of one marker's length from `square`.
    pub fn distribution(&self, square: Square, unit: Unit, until: Until) -> Result<Distribution> {
        self.distribution_from(self.model.checked(square)?, unit, until, &Effort::default())
    }

    /// The chance of each square, from the lowest, after a marker on `from` has made `rolls` rolls.
    pub fn position(&self, from: Square, rolls: u64) -> Result<Vec<f64>> {
        visits::position(self, self.model.checked(from)?, rolls, &Effort::default())
    }

    /// The visits to each square, from the lowest, of a marker that starts on `from`.
    pub fn visits(&self, from: Square) -> Result<Vec<Visits>> {
        Visits::of_each_square(&self.model, self.model.checked(from)?)
    }

    /// The chance of a yes to `question`, for a marker on `from`.
    pub fn chance(&self, from: Square, question: &Question) -> Result<f64> {
        let passage = question.passage(self, self.model.checked(from)?)?;
        Ok(passage.success(question.within, &Effort::default())?.chance)
    }

    /// [`Self::chance`] as a fraction.
    pub fn exact_chance(&self, from: Square, question: &Question) -> Result<Fraction> {
        self.model.require_detailed()?;
        let passage = question.passage(self, self.model.checked(from)?)?;
        Ok(Fraction(passage.exact_success(question.within)?.chance))
    }

    /// The race between markers on `squares`, in order of play.
    ///
    /// Where markers can meet, as by bumping, it is exact for two or three players on a board of moderate size, and
    /// otherwise simulated; [`Race::estimate`] says which.
    pub fn race(&self, squares: &[Square]) -> Result<Race> {
        let lineup = self.model.lineup(squares)?;
        match squares.iter().position(|&square| self.model.on(square) == self.model.goal()) {
            Some(winner) => Ok(Race::won_by(winner, squares.len())),
            None => self.contest(&lineup, Precision::Best, &Effort::default()).race(),
        }
    }

    /// The distribution of the round in which that race ends.
    pub fn rounds(&self, squares: &[Square], until: Until) -> Result<Distribution> {
        let lineup = self.model.lineup(squares)?;
        if lineup.markers.iter().any(|marker| marker.end == Some(End::Win)) {
            Ok(Distribution::default())
        } else {
            self.contest(&lineup, Precision::Best, &Effort::default()).rounds(until)
        }
    }

    /// Plays `games` games from the start on all cores. A seed gives one result within a release.
    pub fn simulate(&self, players: usize, games: u64, seed: u64) -> Result<Simulation> {
        let contest = self.game_of(players, Precision::Best, &Effort::default())?;
        contest.simulate(games, seed, |_| {})
    }
}

/// For the rest of the crate, by state.
impl Odds {
    fn solve(model: Arc<Model>) -> Result<Self> {
        let solution = Solution::new(model.chain().clone())?;
        let goal = model.goal();
        let wins = model.has_outs().then(|| solution.endings(|end| end == goal)).transpose()?;
        Ok(Self { model, solution, wins, races: RaceCache::default() })
    }

    pub(crate) fn model(&self) -> &Arc<Model> {
        &self.model
    }

    /// Whether some turn is not exactly one roll.
    pub(crate) fn has_uneven_turns(&self) -> bool {
        self.solution.clocks_differ()
    }

    /// Whether it was solved by iteration, and so to nine digits.
    pub(crate) fn is_iterated(&self) -> bool {
        self.solution.error_of_a_chance() > 0.0
    }

    pub(crate) fn means(&self, unit: Unit) -> &[f64] {
        self.solution.means(unit.clock())
    }

    /// The mean from the start.
    pub(crate) fn game_mean(&self, unit: Unit) -> f64 {
        self.means(unit)[self.model.start()]
    }

    /// The longest mean from any state.
    pub(crate) fn longest(&self, unit: Unit) -> f64 {
        self.solution.longest(unit.clock())
    }

    /// The fewest rolls from the start.
    pub(crate) fn fewest_rolls(&self) -> u64 {
        self.model.chain().shortest(self.model.start(), Unit::Rolls.clock())
    }

    /// A lone marker's chance to reach the goal.
    pub(crate) fn win(&self, from: StateId) -> f64 {
        match (&self.wins, self.model.end(from)) {
            (Some(wins), _) => wins[from],
            (None, end) => f64::from(end.is_none_or(|end| end == End::Win)),
        }
    }

    pub(crate) fn game_win(&self) -> f64 {
        self.win(self.model.start())
    }

    /// For a marker from the start.
    pub(crate) fn chance_to_end_on(&self, square: Square) -> Result<f64> {
        Ok(self.solution.endings(|end| self.model.square(end) == square)?[self.model.start()])
    }

    /// `None` if no games are won, or too few to measure.
    pub(crate) fn mean_if_won(&self, from: StateId, unit: Unit) -> Result<Option<f64>> {
        match &self.wins {
            Some(wins) => self.solution.mean_given(from, unit.clock(), wins),
            None => Ok(Some(self.means(unit)[from])),
        }
    }

    pub(crate) fn distribution_from(
        &self,
        from: StateId,
        unit: Unit,
        until: Until,
        effort: &Effort,
    ) -> Result<Distribution> {
        self.solution.distribution(from, unit.clock(), until, effort)
    }

    /// The one way to any race's figures. Seats that are out or home take no part.
    pub(crate) fn contest(
        &self,
        lineup: &Lineup,
        precision: Precision,
        effort: &Effort,
    ) -> Contest<'_> {
        Contest::new(self, lineup, precision, effort)
    }

    /// For the mover, who must be about to roll. It is in turns where chances would take too long.
    pub(crate) fn advice(&self, lineup: &Lineup, offer: &Offer, effort: &Effort) -> Result<Advice> {
        let adviser = Adviser::new(self, lineup, effort);
        adviser.advise(lineup, offer).or_else(|_| adviser.by_turns().advise(lineup, offer))
    }

    /// How long a whole game takes at the board's pace.
    pub(crate) fn timing(
        &self,
        players: usize,
        precision: Precision,
        effort: &Effort,
    ) -> Result<Timing> {
        Timing::new(self, players, precision, effort)
    }

    /// The race of a whole game, with `players` markers on the start.
    pub(crate) fn game_of(
        &self,
        players: usize,
        precision: Precision,
        effort: &Effort,
    ) -> Result<Contest<'_>> {
        require_players(players)?;
        Ok(self.contest(&self.model.opening(players), precision, effort))
    }
}
