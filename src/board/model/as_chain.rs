//! A board as one marker's chain, in rolls.

use dashu_ratio::RBig;

use crate::Result;
use crate::base::bulk::Order;
use crate::base::limits::CHAIN_STATES;
use crate::board::model::Model;
use crate::board::model::branches::ways_of;
use crate::board::rules::End;
use crate::chain::MarkovChain;
use crate::markov::{Row, StateId};

/// What becomes of a move that ends the game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Absorbs,
    /// It leads to the start.
    Loops,
}

impl MarkovChain {
    pub(crate) fn of_board(model: &Model, ending: Ending) -> Result<Self> {
        let moves = |from| moves(model, from, ending);
        let mut states = vec![model.start()];
        let mut is_found = vec![false; model.chain().len()];
        is_found[model.start()] = true;
        CHAIN_STATES.check(reached(model) as f64)?;
        let mut next = 0;
        while let Some(&from) = states.get(next) {
            let onward = moves(from).into_iter().map(|(to, _)| to);
            states.extend(onward.filter(|&to| !std::mem::replace(&mut is_found[to], true)));
            CHAIN_STATES.check(states.len() as f64)?;
            next += 1;
        }
        states.order_by_key(|&id| model.state(id));
        let own = |id| model.renumbered(&states, id);
        let row = |&from: &StateId| {
            Row::new(moves(from).into_iter().map(|(to, chance)| (own(to), chance)))
        };
        let names = states.iter().map(|&id| model.state(id).to_string()).collect();
        let board = model.board();
        let rows = states.iter().map(row).collect();
        let chain = Self::new(board.name.clone(), names, rows, Row::certain(own(model.start())));
        let marker = if board.has_choices() { "One marker on the best plan" } else { "One marker" };
        let again =
            if ending == Ending::Loops { ", starting again when its game ends" } else { "" };
        let description =
            format!("{marker}, a roll for each step{again}. Rules: {}.", board.rules_text());
        Ok(Self { description, ..chain })
    }
}

/// The live states that a marker can be in.
fn reached(model: &Model) -> usize {
    let reachable = model.reachable();
    model.chain().live_states().filter(|&id| reachable[id]).count()
}

fn moves(model: &Model, from: StateId, ending: Ending) -> Vec<(StateId, RBig)> {
    let board = model.board();
    let lead = |(to, chance)| match model.end(to) {
        Some(_) if ending == Ending::Loops => (model.start(), chance),
        _ => (to, chance),
    };
    if model.end(from) != Some(End::Stuck) {
        return model.chain().exact_row(from).into_iter().map(lead).collect();
    }
    // The game stops at a stuck state, so its moves come from the rules. No plan chooses a die there.
    let state = model.state(from);
    let mut moves = Vec::new();
    for (throw, share) in board.throws_on(state.square, 0) {
        ways_of(board, state, throw, |step| {
            moves.push((model.id(step.to), board.chance_of_ways(step.ways) * &share));
        });
    }
    moves
}
