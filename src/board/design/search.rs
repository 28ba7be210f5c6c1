//! Searches for a board with a given mean, moving one jump at a time.
//!
//! Bumping is slow to solve, so each try leaves it out. A board that comes close is then checked
//! with it, and the search aims off by what it added.

use super::generate::{Commission, fit_odds, with_jumps};
use super::place::Placer;
use crate::base::text::decimal;
use crate::board::model::Model;
use crate::board::odds::race::Precision;
use crate::board::{Board, Jump};
use crate::markov::{Effort, elimination_work};
use crate::{Error, Odds, Race, Result, Unit};

/// Within this share of the aim, any change is kept.
const WANDER: f64 = 0.003;

pub struct Search<'a> {
    commission: &'a Commission,
    base: &'a Board,
    effort: &'a Effort,
    placer: Placer<'a>,
    tries: u64,
    /// The mean to look for, without bumping.
    aim: f64,
    /// Where the search stands, and how far that is from its aim.
    jumps: Vec<Jump>,
    miss: f64,
    nearest: Option<Candidate>,
    bumping: Option<Bumping>,
}

struct Candidate {
    odds: Odds,
    /// Without bumping.
    mean: f64,
}

struct Bumping {
    players: usize,
    checks_left: u32,
    /// Of the means that were checked.
    nearest: Option<f64>,
}

impl<'a> Search<'a> {
    pub fn begin(commission: &'a Commission, base: &'a Board, effort: &'a Effort) -> Result<Self> {
        let mut placer = Placer::new(base, commission.ladders, commission.snakes, commission.seed);
        let jumps = placer.begin().ok_or_else(|| {
            let wanted = commission.jumps_in_words();
            Error::refused(format!(
                "{wanted} do not fit on this board, with no two sharing a square"
            ))
        })?;
        let first = Model::new(with_jumps(base, &jumps)?)?;
        let affordable = (effort.work / work_a_try(commission, &first)) as u64;
        let bumpers = commission.players.filter(|&players| players > 1 && base.markers_meet());
        let bumping = bumpers.map(|players| Bumping {
            players,
            checks_left: checks_allowed(&first, players),
            nearest: None,
        });
        Ok(Self {
            commission,
            base,
            effort,
            placer,
            tries: commission.tries.unwrap_or(affordable).max(1),
            aim: commission.mean,
            jumps,
            miss: f64::INFINITY,
            nearest: None,
            bumping,
        })
    }

    /// Gives the board and its mean.
    pub fn run(mut self) -> Result<(Board, f64)> {
        for attempt in 0..self.tries {
            let is_spent = self.bumping.as_ref().is_some_and(|bumping| bumping.checks_left == 0);
            if is_spent || self.effort.is_cancelled() {
                break;
            }
            self.placer.neat &= attempt < self.tries / 2;
            let Some(candidate) = self.try_a_change()? else { continue };
            let miss = self.miss_of(&candidate);
            if miss <= self.commission.tolerance
                && let Some(mean) = self.confirm(&candidate)?
            {
                return Ok((candidate.odds.board().clone(), mean));
            }
            if self.nearest.as_ref().is_none_or(|nearest| self.miss_of(nearest) > miss) {
                self.nearest = Some(candidate);
            }
        }
        Err(self.failure())
    }

    fn miss_of(&self, candidate: &Candidate) -> f64 {
        (candidate.mean - self.aim).abs()
    }

    /// Moves one jump, and stays there if that helps. `None` if the board is then unfit.
    fn try_a_change(&mut self) -> Result<Option<Candidate>> {
        let jumps = self.placer.changed(&self.jumps);
        let candidate = self.solve(&with_jumps(self.base, &jumps)?);
        let miss = candidate.as_ref().map_or(f64::INFINITY, |candidate| self.miss_of(candidate));
        // Wandering near the aim, and a rare step back, keep the search from sticking.
        let is_no_worse = miss <= self.miss.max(WANDER * self.aim);
        if is_no_worse || (miss < 1.5 * self.miss && self.placer.picker.pick(0..=99) == 0) {
            self.jumps = jumps;
            self.miss = miss;
        }
        Ok(candidate)
    }

    fn solve(&self, board: &Board) -> Option<Candidate> {
        let odds = fit_odds(board)?;
        let Some(players) = self.commission.players else {
            return Some(Candidate { mean: odds.game_mean(Unit::Rolls), odds });
        };
        let race = odds.game_of(players, Precision::Rough, self.effort).ok()?.race().ok()?;
        // Boards with one mean must tie, or the order of a sum would steer the search.
        Some(Candidate { mean: (race.mean_rounds * 1e9).round() / 1e9, odds })
    }

    /// The true mean of a board that is near the aim, if that is near enough too.
    fn confirm(&mut self, candidate: &Candidate) -> Result<Option<f64>> {
        let Commission { mean: wanted, tolerance, .. } = *self.commission;
        let Some(bumping) = &mut self.bumping else { return Ok(Some(candidate.mean)) };
        let actual = sure_mean(&bumping.race(&candidate.odds, self.effort)?, tolerance)?;
        let miss = (actual - wanted).abs();
        if miss <= tolerance {
            return Ok(Some(actual));
        }
        if bumping.nearest.is_none_or(|nearest| miss <= (nearest - wanted).abs()) {
            bumping.nearest = Some(actual);
        }
        bumping.checks_left -= 1;
        self.aim = wanted * candidate.mean / actual;
        self.miss = miss;
        Ok(None)
    }

    fn nearest_mean(&self) -> Option<f64> {
        let Some(bumping) = &self.bumping else { return Some(self.nearest.as_ref()?.mean) };
        let checked_now = || bumping.race(&self.nearest.as_ref()?.odds, self.effort).ok();
        bumping.nearest.or_else(|| Some(checked_now()?.mean_rounds))
    }

    fn failure(&self) -> Error {
        let Commission { tolerance, mean, players, .. } = self.commission;
        let unit = if players.is_some() { "rounds" } else { "rolls" };
        let lack = match self.nearest_mean().map(|nearest| decimal(nearest, 4)) {
            Some(nearest) => {
                format!("within {tolerance} of {mean} {unit}; the nearest mean was {nearest}")
            }
            None => "on which every game can be finished; try other rules".into(),
        };
        let wanted = self.commission.jumps_in_words();
        Error::refused(format!("no board with {wanted} was found {lack}"))
    }
}

impl Bumping {
    fn race(&self, odds: &Odds, effort: &Effort) -> Result<Race> {
        odds.game_of(self.players, Precision::Best, &effort.scaled(0.3))?.race()
    }
}

/// Refuses a mean that is simulated too roughly for `tolerance`.
fn sure_mean(race: &Race, tolerance: f64) -> Result<f64> {
    let error = race.estimate.map_or(0.0, |estimate| estimate.rounds_error);
    if 2.0 * error > tolerance {
        let enough = decimal(3.0 * error + 0.005, 2);
        return Err(Error::refused(format!(
            "with bumping this race is simulated, so its mean is not known to within {tolerance}; \
             allow a tolerance of {enough} or more"
        )));
    }
    Ok(race.mean_rounds)
}

/// About the work of trying a board like this one.
fn work_a_try(commission: &Commission, model: &Model) -> f64 {
    let mean = commission.mean.min(1e4);
    let racing = if commission.players > Some(1) { 1.0 + mean / 8.0 } else { 1.0 };
    let players = commission.players.unwrap_or(0) as f64 * mean * 100.0;
    let compiling = model.move_count() as f64 * 70.0 + 15_000.0;
    let solving = elimination_work(model.chain());
    let planning = (compiling + solving) * model.planning_solves() as f64;
    compiling * racing + players + solving + planning
}

/// How many races with bumping can be solved in a few seconds.
fn checks_allowed(model: &Model, players: usize) -> u32 {
    let rivals = (model.chain().len() as f64).powi(players.min(3) as i32 - 1);
    (3e7 / (rivals * model.move_count() as f64)).clamp(6.0, 300.0) as u32
}
