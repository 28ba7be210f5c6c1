//! What each link of a row stands for: a throw, and the ways that its forks go.

use std::collections::HashMap;
use std::ops::Range;

use dashu_int::UBig;
use dashu_ratio::RBig;

use crate::board::effects::Ways;
use crate::board::rules::{self, State, Step};
use crate::board::sums::Throw;
use crate::board::{Board, Square};
use crate::markov::{Law, whole_numbers};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Branch {
    pub throw: Throw,
    pub ways: Ways,
}

/// The branches of a row, in the order of its links. Rows with the same forks share one.
#[derive(Debug)]
pub struct Branching {
    pub branches: Vec<Branch>,
    /// The chance of each once its throw is known, exactly and as a float.
    pub shares: Vec<RBig>,
    pub chances: Vec<f64>,
    /// For each throw, where its branches lie.
    pub spans: Vec<Range<usize>>,
    pub law: Law,
}

/// Every throw from `square`, with its share. With several dice the shares mean nothing.
fn throws_on(board: &Board, square: Square) -> Vec<(Throw, UBig)> {
    if board.has_several_dice() {
        board.faces.iter().map(|&face| (face.into(), UBig::ONE)).collect()
    } else {
        board.throws_on(square, 0)
    }
}

/// Every way in which `throw` can end, from `state`.
pub fn ways_of(board: &Board, state: State, throw: Throw, mut visit: impl FnMut(Step)) {
    rules::step(board, state, throw, Ways::default()).for_each_way(board, &mut visit);
}

impl Branching {
    /// One with no fork.
    fn plain(throws: impl Iterator<Item = Throw>, law: Law) -> Self {
        let branches: Vec<_> =
            throws.map(|throw| Branch { throw, ways: Ways::default() }).collect();
        let count = branches.len();
        let spans = (0..count).map(|place| place..place + 1).collect();
        Self { branches, shares: vec![RBig::ONE; count], chances: vec![1.0; count], spans, law }
    }

    /// `branches` are in the order of `throws`.
    fn new(board: &Board, throws: &[(Throw, UBig)], branches: Vec<Branch>) -> Self {
        let shares: Vec<_> =
            branches.iter().map(|branch| board.chance_of_ways(branch.ways)).collect();
        let mut spans = Vec::new();
        let mut weights = Vec::new();
        for (alike, (_, share)) in
            branches.chunk_by(|one, next| one.throw == next.throw).zip(throws)
        {
            let span = weights.len()..weights.len() + alike.len();
            weights.extend(shares[span.clone()].iter().map(|way| way * share));
            spans.push(span);
        }
        let chances = shares.iter().map(|share| share.to_f64().value()).collect();
        Self { branches, shares, chances, spans, law: Law::new(whole_numbers(&weights).0) }
    }

    /// The different ones, and for each of `states` the place of its own. The first has no fork.
    /// On a board without effects that serves every state, and the places are left out.
    pub fn of_each(
        board: &Board,
        states: impl Iterator<Item = Option<State>>,
    ) -> (Vec<Self>, Vec<u32>) {
        if !board.has_effects() {
            let law = match &board.dice[..] {
                [only] => only.law.clone(),
                _ => Law::new(vec![UBig::ONE; board.faces.len()]),
            };
            let plain = Self::plain(board.faces.iter().map(|&face| face.into()), law);
            return (vec![plain], Vec::new());
        }
        // The throws differ only on the start, and where one die is thrown.
        let other = if board.first == board.start { board.first + 1 } else { board.first };
        let throws = [board.start, other, board.last].map(|square| throws_on(board, square));
        let (first, shares): (Vec<_>, _) = throws[0].iter().cloned().unzip();
        let mut all = vec![Self::plain(first.into_iter(), Law::new(shares))];
        let mut known = HashMap::from([(all[0].branches.clone(), 0)]);
        let mut places = Vec::new();
        for state in states {
            let Some(state) = state else {
                places.push(0);
                continue;
            };
            let throws = match state.square {
                square if square == board.start => &throws[0],
                square if board.throws_one_on(square) => &throws[2],
                _ => &throws[1],
            };
            let mut branches = Vec::with_capacity(throws.len());
            for &(throw, _) in throws {
                ways_of(board, state, throw, |step| {
                    branches.push(Branch { throw, ways: step.ways })
                });
            }
            places.push(*known.entry(branches).or_insert_with_key(|branches| {
                all.push(Self::new(board, throws, branches.clone()));
                all.len() as u32 - 1
            }));
        }
        (all, places)
    }
}
