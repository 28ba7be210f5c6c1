//! What each option is worth to the mover, if everyone follows the best plan from then on.

use super::race::{Precision, Race};
use super::{Odds, Unit};
use crate::Result;
use crate::base::bulk::{self, Order};
use crate::board::model::ranking::{beats, rank};
use crate::board::model::{Offer, Transition};
use crate::board::rules::{End, Lineup, Marker, Step};
use crate::markov::Effort;

/// What a player's standing is measured in. A higher standing is better.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Measure {
    /// The chance to win.
    Chance,
    /// The turns still to come, with the plan's penalty, as a negative number.
    Turns,
}

#[derive(Clone, Debug)]
pub struct Advice {
    pub measure: Measure,
    pub mover: usize,
    /// In the order of the offer.
    pub options: Vec<Prospect>,
    pub best: usize,
    /// What the best plan chooses, which pays no heed to rivals.
    pub planned: usize,
}

/// What one option leads to.
#[derive(Clone, Debug)]
pub struct Prospect {
    /// By seat.
    pub standings: Vec<f64>,
    /// The mover's, with this turn and with no penalty.
    pub mean_turns: f64,
    /// The mover's chance to reach the goal, with nobody in the way.
    pub home: f64,
    /// The mover's standing after each of the option's outcomes.
    pub after: Vec<f64>,
}

impl Measure {
    /// As a cost to be ranked. A chance is known to so many places, and not to so many digits.
    fn cost(self, standing: f64) -> f64 {
        match self {
            Self::Chance => 2.0 - standing,
            Self::Turns => -standing,
        }
    }
}

impl Advice {
    pub fn worth(&self, option: usize) -> f64 {
        self.options[option].standings[self.mover]
    }

    /// How far it falls short of the best; 0 for one that ties with that.
    pub fn loss(&self, option: usize) -> f64 {
        let [best, own] = [self.best, option].map(|option| self.measure.cost(self.worth(option)));
        if beats(best, own) { own - best } else { 0.0 }
    }
}

pub struct Adviser<'a> {
    odds: &'a Odds,
    pub measure: Measure,
    effort: Effort,
}

impl<'a> Adviser<'a> {
    /// It measures by the chance to win where there are rivals and the race is exact.
    pub fn new(odds: &'a Odds, lineup: &Lineup, effort: &Effort) -> Self {
        // Where markers meet, one solve serves every face. Otherwise each takes a race of its own.
        let races = if odds.board().markers_meet() { 1 } else { odds.board().faces.len() };
        let effort = effort.scaled(1.0 / races as f64);
        let by_chance = Self { odds, measure: Measure::Chance, effort };
        let is_exact = lineup.markers.len() > 1 && by_chance.standings(lineup).is_ok();
        if is_exact { by_chance } else { by_chance.by_turns() }
    }

    pub fn by_turns(self) -> Self {
        Self { measure: Measure::Turns, ..self }
    }

    /// By seat.
    pub fn standings(&self, lineup: &Lineup) -> Result<Vec<f64>> {
        let model = self.odds.model();
        let standing = |marker: &Marker| match model.planned() {
            Some(_) => -model.planned_turns(model.id(marker.state)),
            None => -self.odds.means(Unit::Turns)[model.id(marker.state)],
        };
        match self.measure {
            Measure::Chance => {
                Ok(self.odds.contest(lineup, Precision::Exact, &self.effort).race()?.wins)
            }
            Measure::Turns => Ok(lineup.markers.iter().map(standing).collect()),
        }
    }

    /// The standings once the mover has taken `step`.
    pub fn after(&self, lineup: &Lineup, step: Step) -> Result<Vec<f64>> {
        if self.measure == Measure::Chance && step.then.end() == Some(End::Win) {
            return Ok(Race::won_by(lineup.mover, lineup.markers.len()).wins);
        }
        let mut next = lineup.clone();
        let step = self.odds.model().play(&mut next, &step, |_| {}).unwrap_or(step);
        let mut standings = self.standings(&next)?;
        if self.measure == Measure::Turns {
            standings[lineup.mover] -= f64::from(step.then.turns());
        }
        Ok(standings)
    }

    /// The same for a step that may stand at a fork: the average over its ways.
    pub fn expected_after(&self, lineup: &Lineup, step: Step) -> Result<Vec<f64>> {
        let model = self.odds.model();
        let board = model.board();
        if step.fork().is_none() {
            return self.after(lineup, model.judged(step));
        }
        let mut sums = vec![0.0; lineup.markers.len()];
        for way in 0..board.way_count(step.to.square) {
            let chance = board.chance_of_way(step.to.square, way).to_f64().value();
            for (sum, standing) in
                sums.iter_mut().zip(self.expected_after(lineup, step.settled(board, way))?)
            {
                *sum += chance * standing;
            }
        }
        Ok(sums)
    }

    /// The mover must be about to roll.
    pub fn advise(&self, lineup: &Lineup, offer: &Offer) -> Result<Advice> {
        let model = self.odds.model();
        let mover = lineup.mover;
        let from = model.mover(lineup);
        let outcomes =
            (0..model.option_count(offer)).map(|option| model.outcomes(from, offer, option));
        let outcomes: Vec<_> = outcomes.collect();
        // A face leads to the same races whichever option gave it.
        let key = |step: &Step| (step.throw, step.ways);
        let mut steps = Vec::from_iter(outcomes.iter().flatten().map(|one| one.step));
        steps.order_by_key(key);
        steps.dedup();
        let afters = bulk::try_map(&steps, |&step| self.after(lineup, step))?;
        let prospect = |outcomes: Vec<Transition>| {
            let mut prospect = Prospect {
                standings: vec![0.0; lineup.markers.len()],
                mean_turns: 0.0,
                home: 0.0,
                after: Vec::new(),
            };
            for outcome in outcomes {
                let index = steps.partition_point(|step| key(step) < key(&outcome.step));
                prospect.add(self.odds, outcome, &afters[index], mover);
            }
            prospect
        };
        let options: Vec<_> = outcomes.into_iter().map(prospect).collect();
        let by_plan = model.ranked(from, offer).into_iter().map(|(_, option)| option);
        let planned = model.planned_option(from, offer);
        let cost = |option: usize| [self.measure.cost(options[option].standings[mover])];
        let mut ranked: Vec<_> = by_plan
            .enumerate()
            .map(|(place, option)| (cost(option), (option != planned, place, option)))
            .collect();
        rank(&mut ranked);
        let best = ranked
            .first()
            .filter(|_| self.measure == Measure::Chance)
            .map_or(planned, |&(_, (.., option))| option);
        Ok(Advice { measure: self.measure, mover, options, best, planned })
    }
}

impl Prospect {
    fn add(&mut self, odds: &Odds, outcome: Transition, after: &[f64], mover: usize) {
        let Transition { chance, step, to, .. } = outcome;
        for (sum, standing) in self.standings.iter_mut().zip(after) {
            *sum += chance * standing;
        }
        self.mean_turns += chance * (f64::from(step.then.turns()) + odds.means(Unit::Turns)[to]);
        self.home += chance * odds.win(to);
        self.after.push(after[mover]);
    }
}
