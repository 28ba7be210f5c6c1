//! The best plan for a lone marker, found by policy iteration.

use super::options::{Cost, Options, Policy};
use super::ranking::{beats, best, tie};
use crate::base::text::counted;
use crate::markov::{AbsorbingChain, Clock, Link, Solver, StateId};
use crate::{Error, Result};

/// An end other than the goal counts as this many turns more. To put safety before all else would
/// turn on differences that a float cannot tell.
pub const PENALTY: f64 = 1000.0;

/// The share by which a certain plan's turns may be above the best.
const CERTAIN: f64 = 1e-6;
pub const UNCERTAIN: &str =
    "the plan is not certain to be the best: in so long a game, rounding can hide a better choice";

const MOST_IMPROVEMENTS: usize = 300;
const TURNS: usize = 0;
const ROLLS: usize = 1;

const TOO_LONG: &str = "this board's game is too long for a float to tell its choices apart";

pub fn penalty_told() -> String {
    format!("Going out counts as {}.", counted(PENALTY as u64, "turn"))
}

/// What each state costs from there on.
#[derive(Clone, Debug)]
pub struct Costs(Vec<Cost>);

impl Costs {
    /// Before anything is known: only the ends have theirs.
    pub fn of_ends(options: &Options, goal: StateId) -> Self {
        let moves = &options.every_move;
        let penalty = |state| if moves.is_live(state) || state == goal { 0.0 } else { PENALTY };
        Self(moves.states().map(|state| [penalty(state), 0.0]).collect())
    }

    pub fn turns(&self, state: StateId) -> f64 {
        self.0[state][TURNS]
    }

    /// Of a move, and of all that follows it.
    #[inline]
    pub fn by(&self, link: Link) -> Cost {
        let [turns, rolls] = self.0[link.to()];
        [turns + f64::from(link.cost(Clock::Time)), rolls + 1.0]
    }

    /// One sweep of value iteration: the costs of looking one roll further ahead.
    pub fn swept(&self, options: &Options) -> Self {
        let mut next = self.clone();
        let mut dice = Vec::new();
        for state in options.every_move.live_states() {
            options.weigh(state, |link| self.by(link), &mut dice);
            next.0[state] = best(&mut dice).0;
        }
        next
    }
}

#[derive(Debug)]
pub struct Plan {
    /// By state.
    pub policies: Vec<Policy>,
    pub costs: Costs,
    /// Whether its turns are within [`CERTAIN`] of the best, from every state.
    pub is_certain: bool,
}

impl Plan {
    /// With the chain that it makes. `nearness` is a first guess at the cost of a move.
    pub fn best(
        options: &Options,
        goal: StateId,
        nearness: impl Fn(Link) -> Cost,
    ) -> Result<(Self, AbsorbingChain)> {
        let mut search = PolicyIteration::begin(options, Costs::of_ends(options, goal), nearness);
        search.settle(TURNS)?;
        let is_uneven =
            |link: Link| link.cost(Clock::Time) != 1 || (link.ends() && link.to() != goal);
        let rolls = if options.every_move.has_link(is_uneven) { ROLLS } else { TURNS };
        if rolls == ROLLS {
            search.settle(ROLLS)?;
        }
        // Options that only seem to tie keep the first guess, whatever the order of the dice.
        search.plan.is_certain = search.ties_cost_little(rolls);
        if search.plan.is_certain {
            search.break_ties();
        }
        Ok((search.plan, search.chain))
    }
}

/// Under its plan, every live state leads to an end.
struct PolicyIteration<'a> {
    options: &'a Options,
    plan: Plan,
    chain: AbsorbingChain,
}

/// For each state, the best by `cost`.
fn greedy(options: &Options, cost: impl Fn(Link) -> Cost) -> Vec<Policy> {
    let mut dice = Vec::new();
    let policy = |state| {
        options.weigh(state, &cost, &mut dice);
        options.policy(state, best(&mut dice).1, &cost)
    };
    options.every_move.states().map(policy).collect()
}

/// The chain of `policies`. Each state that they cut off from every end first gets its `fallback`.
fn connect(
    options: &Options,
    policies: &mut [Policy],
    mut fallback: impl FnMut(StateId) -> Policy,
) -> AbsorbingChain {
    let chain = options.chain(policies);
    let cut_off: Vec<_> =
        options.every_move.live_states().filter(|&state| !chain.is_live(state)).collect();
    for &state in &cut_off {
        policies[state] = fallback(state);
    }
    if cut_off.is_empty() { chain } else { options.chain(policies) }
}

impl<'a> PolicyIteration<'a> {
    fn begin(options: &'a Options, costs: Costs, nearness: impl Fn(Link) -> Cost) -> Self {
        let mut policies = greedy(options, &nearness);
        let mut ways_out = None;
        let chain = connect(options, &mut policies, |state| {
            let next = ways_out.get_or_insert_with(|| options.every_move.ways_out())[state];
            let leads_on = |&die: &usize| options.links(state, die).any(|link| link.to() == next);
            options.policy(state, (0..options.dice()).find(leads_on).unwrap_or(0), &nearness)
        });
        Self { options, plan: Plan { policies, costs, is_certain: false }, chain }
    }

    fn settle(&mut self, criterion: usize) -> Result<()> {
        for _ in 0..MOST_IMPROVEMENTS {
            self.evaluate(criterion)?;
            if !self.improve(criterion) {
                let is_finite = self.plan.costs.0.iter().all(|cost| cost[criterion].is_finite());
                return is_finite.then_some(()).ok_or_else(|| Error::refused(TOO_LONG));
            }
        }
        Err(Error::refused(TOO_LONG))
    }

    fn evaluate(&mut self, criterion: usize) -> Result<()> {
        let chain = &self.chain;
        let costs = &mut self.plan.costs;
        for state in chain.live_states() {
            costs.0[state][criterion] = 0.0;
        }
        let first_steps = chain.expect(|_, link| costs.by(link)[criterion]);
        let totals = Solver::new(chain)?.solve(chain, &first_steps)?;
        for state in chain.live_states() {
            costs.0[state][criterion] = totals[state];
        }
        Ok(())
    }

    /// Changes a policy only for a strict gain, so that none comes to loop for ever. Gives whether any changed.
    fn improve(&mut self, criterion: usize) -> bool {
        let (options, Plan { policies, costs, .. }) = (self.options, &mut self.plan);
        let mut better = None;
        let mut dice = Vec::new();
        // From the goal down, so that each state already sees the gains above it.
        for state in self.chain.live_states().rev() {
            let cost = |link| costs.by(link);
            let mut own = options.expect(state, &policies[state], cost)[criterion];
            options.weigh(state, cost, &mut dice);
            let (least, die) = best(&mut dice);
            if beats(least[criterion], own) {
                better.get_or_insert_with(|| policies.clone())[state] =
                    options.policy(state, die, cost);
                own = least[criterion];
            }
            if better.is_some() {
                costs.0[state][criterion] = own;
            }
        }
        better.is_some_and(|better| self.adopt(better))
    }

    /// No choice is more than a tie from the best, and a game makes one choice for each roll.
    /// `rolls` is the criterion that counts them.
    fn ties_cost_little(&self, rolls: usize) -> bool {
        let costs = || self.chain.live_states().map(|state| self.plan.costs.0[state]);
        let loss = tie(costs().map(|cost| cost[TURNS]).fold(0.0, f64::max));
        costs().all(|cost| loss * cost[rolls] <= CERTAIN * cost[TURNS])
    }

    fn break_ties(&mut self) {
        self.adopt(greedy(self.options, |link| self.plan.costs.by(link)));
    }

    /// Gives whether anything changed.
    fn adopt(&mut self, mut policies: Vec<Policy>) -> bool {
        let old = &self.plan.policies;
        if policies == *old {
            return false;
        }
        self.chain = connect(self.options, &mut policies, |state| old[state].clone());
        std::mem::replace(&mut self.plan.policies, policies) != self.plan.policies
    }
}
