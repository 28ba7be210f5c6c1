//! Every move that any choice can lead to, and the chain that one choice for each state makes of them.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::Arc;

use super::ranking::rank;
use crate::board::Board;
use crate::markov::{AbsorbingChain, Law, Link, StateId};

/// What is still to come, the less the better: turns with any penalty, and then rolls.
pub type Cost = [f64; 2];

/// What a plan does in one state.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Policy {
    pub die: usize,
    /// The die's faces by their places on it, from the most wanted. Empty where it is thrown once.
    pub order: Vec<u16>,
}

impl Policy {
    /// The place on its die of the face that takes this branch of a row.
    pub fn place(&self, branch: usize) -> usize {
        self.order.get(branch).map_or(branch, |&place| place.into())
    }
}

#[derive(Debug)]
struct DieOptions {
    law: Law,
    /// For each face: its place among all the board's faces, and the first face with its chance.
    columns: Vec<usize>,
    kinds: Vec<u16>,
}

#[derive(Debug)]
pub struct Options {
    /// It has a link for each of the board's faces. Where there are choices, its chances mean nothing.
    pub every_move: Arc<AbsorbingChain>,
    dice: Vec<DieOptions>,
    throws: usize,
}

impl Options {
    pub fn new(board: &Board, every_move: Arc<AbsorbingChain>) -> Self {
        let dice = board.dice.iter().map(|die| {
            let mut first_with = HashMap::new();
            let kind = |(place, share)| *first_with.entry(share).or_insert(place);
            let column = |face| board.faces.partition_point(|other| other < face);
            DieOptions {
                law: die.law.clone(),
                columns: die.faces.iter().map(column).collect(),
                kinds: (0..).zip(die.law.shares()).map(kind).collect(),
            }
        });
        Self { every_move, dice: dice.collect(), throws: board.rules.pick }
    }

    pub fn dice(&self) -> usize {
        self.dice.len()
    }

    /// Where each of the die's faces leads.
    pub fn links(&self, state: StateId, die: usize) -> impl DoubleEndedIterator<Item = Link> {
        let links = self.every_move.links(state);
        self.dice[die].columns.iter().map(|&column| links[column])
    }

    fn link(&self, state: StateId, die: usize, place: usize) -> Link {
        self.every_move.links(state)[self.dice[die].columns[place]]
    }

    /// The die with its faces in order of `cost`. Of two that tie, the higher comes first.
    #[inline]
    pub fn policy(&self, state: StateId, die: usize, cost: impl Fn(Link) -> Cost) -> Policy {
        if self.throws == 1 {
            return Policy { die, order: Vec::new() };
        }
        let mut faces: Vec<_> = self.links(state, die).map(cost).zip((0..).map(Reverse)).collect();
        rank(&mut faces);
        Policy { die, order: faces.into_iter().map(|(_, Reverse(place))| place).collect() }
    }

    /// The average of `cost` over the moves that `policy` makes.
    #[inline]
    pub fn expect(&self, state: StateId, policy: &Policy, cost: impl Fn(Link) -> Cost) -> Cost {
        let DieOptions { law, columns, .. } = &self.dice[policy.die];
        let links = self.every_move.links(state);
        let mut sum = [0.0; 2];
        let mut worse = 0.0;
        for place in (0..columns.len()).rev().map(|branch| policy.place(branch)) {
            let chance = chance_of_best(law.chances()[place], worse, self.throws);
            let [turns, rolls] = cost(links[columns[place]]);
            sum = [sum[0] + chance * turns, sum[1] + chance * rolls];
            worse += law.chances()[place];
        }
        sum
    }

    /// Fills `dice` with what each die costs, at its best.
    #[inline]
    pub fn weigh(
        &self,
        state: StateId,
        cost: impl Fn(Link) -> Cost,
        dice: &mut Vec<(Cost, usize)>,
    ) {
        let worth = |die| (self.expect(state, &self.policy(state, die, &cost), &cost), die);
        dice.clear();
        dice.extend((0..self.dice()).map(worth));
    }

    /// The chances of the branches of a row.
    pub fn law(&self, policy: &Policy) -> Law {
        let shares = self.dice[policy.die].law.shares();
        Law::of_best((0..shares.len()).map(|branch| &shares[policy.place(branch)]), self.throws)
    }

    /// A state that the policies cut off from every end is not live in it.
    pub fn chain(&self, policies: &[Policy]) -> AbsorbingChain {
        let (laws, law_of) = self.laws(policies);
        let live = self.every_move.states().map(|state| self.every_move.is_live(state));
        let fill = |state, row: &mut [Link]| {
            let policy: &Policy = &policies[state];
            for (branch, link) in row.iter_mut().enumerate() {
                *link = self.link(state, policy.die, policy.place(branch));
            }
        };
        AbsorbingChain::new(laws, live.collect(), |state| law_of[state], fill)
    }

    /// The different laws, and each state's. On a fair die, every order has the same one.
    fn laws(&self, policies: &[Policy]) -> (Vec<Law>, Vec<usize>) {
        if self.throws == 1 {
            let laws = self.dice.iter().map(|die| die.law.clone());
            return (laws.collect(), policies.iter().map(|policy| policy.die).collect());
        }
        let mut laws = Vec::new();
        let mut known = HashMap::new();
        let law_of = |policy: &Policy| {
            let kinds =
                policy.order.iter().map(|&place| self.dice[policy.die].kinds[usize::from(place)]);
            *known.entry((policy.die, Vec::from_iter(kinds))).or_insert_with(|| {
                laws.push(self.law(policy));
                laws.len() - 1
            })
        };
        let law_of = policies.iter().map(law_of).collect();
        (laws, law_of)
    }
}

/// That a face is the best of `throws`: (own + worse)ᵏ − worseᵏ, without the subtraction.
#[inline]
fn chance_of_best(own: f64, worse: f64, throws: usize) -> f64 {
    let mut chance = own;
    let mut all_worse = worse;
    for _ in 1..throws {
        chance = chance * (own + worse) + own * all_worse;
        all_worse *= worse;
    }
    chance
}
