//! Questions about all the paths on a board, which follow each chain of jumps only once.

use std::collections::HashMap;

use super::{Branch, Model};
use crate::board::Square;
use crate::board::rules::{Hop, Leg, Step};
use crate::markov::{Passage, StateId};

impl Model {
    /// The question that is decided by the first leg for which `verdict` has an answer.
    pub fn passage(&self, start: StateId, verdict: impl Fn(Leg) -> Option<bool>) -> Passage {
        // By a jump's start, what a ride from there decides.
        let mut decided = HashMap::new();
        let mut ride = |hop: Hop| {
            let mut ridden = Vec::new();
            let found = hop.jumps(&self.board).find_map(|jump| {
                ridden.push(jump.from);
                decided.get(&jump.from).copied().or(verdict(Leg::Ride(jump)).map(Some))
            });
            decided.extend(ridden.into_iter().map(|from| (from, found.flatten())));
            found.flatten()
        };
        Passage::by_links(&self.chain, start, |from, link| {
            let mut hops = self.step_of_link(from, link).hops(&self.board);
            hops.find_map(|hop| verdict(hop.leg).or_else(|| hop.rides.then(|| ride(hop))?))
        })
    }

    /// The starts of the jumps that the next step can ride, or wait on.
    pub fn jumps_in_reach(&self, from: StateId) -> Vec<Square> {
        // No one follows a longer chain of jumps by eye.
        let starts = |step: Step| {
            step.rides(&self.board).take(8).map(|jump| jump.from).chain([step.first.end()])
        };
        let squares = self.possible_steps(from).flat_map(starts);
        squares.filter(|&square| self.board.starts_jump(square)).collect()
    }

    /// For each jump, whether some game rides it.
    pub fn ridden(&self) -> Vec<bool> {
        let board = &self.board;
        let has_effects = board.has_effects();
        let mut ridden = vec![false; board.size()];
        let reached = self.reachable_somehow();
        for from in self.chain.live_states().filter(|&from| reached[from]) {
            let state = self.state(from);
            let links = self.every_move().links(from);
            for (link, &Branch { throw, ways }) in links.iter().zip(&self.branching(from).branches)
            {
                let only_walks = !has_effects
                    && state.square.checked_add_signed(throw.face) == Some(self.square(link.to()))
                    && !board.starts_jump(state.square);
                if only_walks {
                    continue;
                }
                for hop in self.step(state, throw, ways).hops(board) {
                    for jump in hop.jumps(board) {
                        // Past a jump that is marked, the rest of its chain is marked too.
                        if std::mem::replace(&mut ridden[board.offset(jump.from)], true) {
                            break;
                        }
                    }
                }
            }
        }
        board.jumps.iter().map(|jump| ridden[board.offset(jump.from)]).collect()
    }
}
