//! The figures of one position, worked out off the input thread.

use std::sync::Arc;

use crate::chain::effort::Effort;
use crate::chain::joint::{Joint, JointOdds};
use crate::chain::race::Lineup;
use crate::tui::widgets::histogram::REACH;
use crate::tui::worker::{Task, Worker};
use crate::{Distribution, Odds, Race, Result, Unit};

/// The share of the usual effort for a figure that follows every move, and for one that is simulated.
const LIVE: f64 = 0.4;
const SAMPLED: f64 = 0.03;

/// A race with bumping from every position; `None` if it cannot be solved.
pub type JointTask = Task<Option<Arc<JointOdds>>>;

pub fn solve_joint(worker: &Worker, odds: &Arc<Odds>, players: usize) -> Option<JointTask> {
    let odds = odds.clone();
    let solve = |odds: Arc<Odds>| {
        worker.start(move |effort| {
            Joint::new(&odds, players)?.solve(&effort.scaled(0.2)).ok().map(Arc::new)
        })
    };
    (odds.board().rules.bump && (2..=3).contains(&players)).then(|| solve(odds))
}

fn effort_for(odds: &Odds, lineup: &Lineup, effort: &Effort) -> Effort {
    effort.scaled(if odds.is_bumping(lineup) { SAMPLED } else { LIVE })
}

/// The race from `lineup`, read from the joint solution if there is one.
pub fn race(
    odds: &Odds,
    joint: Option<&JointOdds>,
    lineup: &Lineup,
    effort: &Effort,
) -> Result<Race> {
    joint.map_or_else(
        || odds.quick_race(lineup, &effort_for(odds, lineup, effort)),
        |joint| Ok(joint.race(lineup)),
    )
}

pub struct Figures {
    pub race: Task<Result<Race>>,
    /// The mover's turns, or the game's rounds.
    pub lengths: Task<Result<Distribution>>,
    /// Whether the race is read from the joint solution.
    pub had_joint: bool,
}

impl Figures {
    pub fn request(
        worker: &Worker,
        odds: &Arc<Odds>,
        joint: Option<Arc<JointOdds>>,
        lineup: Lineup,
        whole_game: bool,
    ) -> Self {
        let had_joint = joint.is_some();
        let (racing, racers) = (odds.clone(), lineup.clone());
        let race = worker.start(move |effort| race(&racing, joint.as_deref(), &racers, effort));
        let odds = odds.clone();
        let lengths = worker.start(move |effort| match whole_game {
            true => odds.rounds_left(&lineup, REACH, &effort_for(&odds, &lineup, effort)),
            false => odds.distribution_from(
                lineup.seats[lineup.mover].state,
                Unit::Turns,
                REACH,
                &effort.scaled(LIVE),
            ),
        });
        Self { race, lengths, had_joint }
    }
}
