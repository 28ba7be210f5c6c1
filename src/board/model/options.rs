//! Every move that any choice can lead to, and the chain that one choice for each state makes of them.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use dashu_ratio::RBig;

use super::branches::Branching;
use super::ranking::rank;
use crate::board::Board;
use crate::markov::{AbsorbingChain, Law, Link, StateId, whole_numbers};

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
    /// The place on its die of the face that has this rank.
    pub fn place(&self, rank: usize) -> usize {
        self.order.get(rank).map_or(rank, |&place| place.into())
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
    /// It has the links of each of the board's faces. Where there are choices, its chances mean nothing.
    pub every_move: Arc<AbsorbingChain>,
    /// For each of its laws.
    branchings: Arc<[Branching]>,
    dice: Vec<DieOptions>,
    throws: usize,
}

impl Options {
    pub fn new(
        board: &Board,
        every_move: Arc<AbsorbingChain>,
        branchings: Arc<[Branching]>,
    ) -> Self {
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
        Self { every_move, branchings, dice: dice.collect(), throws: board.rules.pick }
    }

    pub fn dice(&self) -> usize {
        self.dice.len()
    }

    /// Whether every face has just one link, so that a face's column is its link's place.
    #[inline(always)]
    fn is_plain(&self) -> bool {
        self.branchings.len() == 1
    }

    /// The places, in the state's row, of the links of the face in `column`.
    fn span(&self, state: StateId, column: usize) -> Range<usize> {
        self.branchings[self.every_move.row(state).0].spans[column].clone()
    }

    /// Those of the links that `policy` makes, in the order of its own row.
    fn places(&self, state: StateId, policy: &Policy) -> impl Iterator<Item = usize> {
        let columns = &self.dice[policy.die].columns;
        (0..columns.len()).flat_map(move |rank| self.span(state, columns[policy.place(rank)]))
    }

    /// One of those.
    #[inline(always)]
    pub fn place(&self, state: StateId, policy: &Policy, link: usize) -> usize {
        if self.is_plain() {
            return self.dice[policy.die].columns[policy.place(link)];
        }
        self.places(state, policy).nth(link).unwrap_or_default()
    }

    /// Everywhere that the die can lead.
    pub fn links(&self, state: StateId, die: usize) -> impl Iterator<Item = Link> {
        let links = self.every_move.links(state);
        let columns = self.dice[die].columns.iter();
        columns.flat_map(move |&column| &links[self.span(state, column)]).copied()
    }

    /// By a face's column, the average of `cost` over what can follow it.
    #[inline(always)]
    pub fn worths(&self, state: StateId, cost: impl Fn(Link) -> Cost) -> impl Fn(usize) -> Cost {
        let (law, links) = self.every_move.row(state);
        #[inline(always)]
        move |column| {
            if law == 0 {
                return cost(links[column]);
            }
            let Branching { spans, chances, .. } = &self.branchings[law];
            let mut sum = [0.0; 2];
            for place in spans[column].clone() {
                let [turns, rolls] = cost(links[place]);
                sum = [sum[0] + chances[place] * turns, sum[1] + chances[place] * rolls];
            }
            sum
        }
    }

    /// The die with its faces in order of `cost`. Of two that tie, the higher comes first.
    #[inline]
    pub fn policy(&self, state: StateId, die: usize, cost: impl Fn(Link) -> Cost) -> Policy {
        if self.throws == 1 {
            return Policy { die, order: Vec::new() };
        }
        let worths = self.dice[die].columns.iter().copied().map(self.worths(state, cost));
        let mut faces: Vec<_> = worths.zip((0..).map(Reverse)).collect();
        rank(&mut faces);
        Policy { die, order: faces.into_iter().map(|(_, Reverse(place))| place).collect() }
    }

    /// The average of `cost` over the moves that `policy` makes.
    #[inline]
    pub fn expect(&self, state: StateId, policy: &Policy, cost: impl Fn(Link) -> Cost) -> Cost {
        let DieOptions { law, columns, .. } = &self.dice[policy.die];
        let worth = self.worths(state, cost);
        let mut sum = [0.0; 2];
        let mut worse = 0.0;
        for place in (0..columns.len()).rev().map(|rank| policy.place(rank)) {
            let chance = chance_of_best(law.chances()[place], worse, self.throws);
            let [turns, rolls] = worth(columns[place]);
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

    /// The chances of the faces, from the most wanted.
    pub fn law(&self, policy: &Policy) -> Law {
        let shares = self.dice[policy.die].law.shares();
        Law::of_best((0..shares.len()).map(|rank| &shares[policy.place(rank)]), self.throws)
    }

    /// The same, with each face parted into its ways.
    fn law_of_links(&self, state: StateId, policy: &Policy) -> Law {
        let shares = &self.branchings[self.every_move.row(state).0].shares;
        let columns = &self.dice[policy.die].columns;
        let mut weights: Vec<RBig> = Vec::new();
        for (rank, share) in self.law(policy).shares().iter().enumerate() {
            let span = self.span(state, columns[policy.place(rank)]);
            weights.extend(shares[span].iter().map(|way| way * share));
        }
        Law::new(whole_numbers(&weights).0)
    }

    /// A state that the policies cut off from every end is not live in it.
    pub fn chain(&self, policies: &[Policy]) -> AbsorbingChain {
        let (laws, law_of) = self.laws(policies);
        let live = self.every_move.states().map(|state| self.every_move.is_live(state));
        let fill = |state, row: &mut [Link]| {
            let policy: &Policy = &policies[state];
            let links = self.every_move.links(state);
            if self.is_plain() {
                for (place, link) in row.iter_mut().enumerate() {
                    *link = links[self.place(state, policy, place)];
                }
            } else {
                for (link, place) in row.iter_mut().zip(self.places(state, policy)) {
                    *link = links[place];
                }
            }
        };
        AbsorbingChain::new(laws, live.collect(), |state| law_of[state], fill)
    }

    /// The different laws, and each state's. On a fair die, every order has the same one.
    fn laws(&self, policies: &[Policy]) -> (Vec<Law>, Vec<usize>) {
        if self.throws == 1 && self.is_plain() {
            let laws = self.dice.iter().map(|die| die.law.clone());
            return (laws.collect(), policies.iter().map(|policy| policy.die).collect());
        }
        let mut laws = Vec::new();
        let mut known = HashMap::new();
        let mut law_of = Vec::new();
        for (state, policy) in self.every_move.states().zip(policies) {
            let branching = self.every_move.row(state).0;
            // Where no face forks, those with the same chance can stand for each other.
            let kinds = &self.dice[policy.die].kinds;
            let kind =
                |&place: &u16| if branching == 0 { kinds[usize::from(place)] } else { place };
            let key = (policy.die, branching, Vec::from_iter(policy.order.iter().map(kind)));
            law_of.push(*known.entry(key).or_insert_with(|| {
                laws.push(self.law_of_links(state, policy));
                laws.len() - 1
            }));
        }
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
