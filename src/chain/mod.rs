//! The game as an absorbing Markov chain, and every exact figure that comes from it.

pub(crate) mod chance;
pub(crate) mod distribution;
pub(crate) mod effort;
pub(crate) mod eigen;
pub(crate) mod exact;
pub(crate) mod graph;
pub(crate) mod joint;
pub(crate) mod length;
pub(crate) mod matrix;
pub(crate) mod odds;
pub(crate) mod position;
pub(crate) mod race;
pub(crate) mod solve;
pub(crate) mod spectrum;
pub(crate) mod visits;
mod walk;

#[cfg(test)]
pub(crate) mod tests;

use strum::{IntoStaticStr, VariantArray};

use crate::Result;
use crate::board::{Board, Special, Square};
use crate::rules::{self, State, Step, Then};
use graph::{Graph, Link};

/// How a marker's game ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum End {
    Win,
    Lose,
    Stuck,
}

/// A board's states, numbered so that most moves go up, and the moves between them.
#[derive(Debug)]
pub(crate) struct Chain {
    pub board: Board,
    pub graph: Graph,
    streaks: usize,
    /// Whether some turn is not exactly one roll.
    pub uneven_turns: bool,
    /// Whether some move puts a player out.
    pub has_outs: bool,
}

impl Chain {
    pub fn new(board: Board) -> Self {
        let (die, streaks) = (&board.die, rules::streaks(&board));
        let states = board.size() * streaks;
        let graph = Graph {
            chances: die.chances.clone(),
            strides: die.faces.iter().map(|&face| face as isize * streaks as isize).collect(),
            links: Vec::new(),
            live: Vec::new(),
            passed: Vec::new(),
        };
        let mut chain = Self { board, graph, streaks, uneven_turns: false, has_outs: false };
        let (mut links, mut live) = (
            vec![Link::onward(0, 0, false); states * chain.graph.faces()],
            Vec::with_capacity(states),
        );
        let mut can_end = Vec::with_capacity(states);
        for (index, row) in links.chunks_exact_mut(chain.graph.faces()).enumerate() {
            let (board, state) = (&chain.board, chain.state(index));
            let ends =
                state.square == board.goal || board.special(state.square) == Some(Special::Lose);
            let plays = !ends && board.holds_marker(state.square);
            can_end.push(ends);
            live.push(plays);
            for (link, &face) in row.iter_mut().zip(&board.die.faces) {
                *link = if plays {
                    chain.link(rules::step(board, state, face))
                } else {
                    Link::onward(index, 1, false)
                };
            }
        }
        chain.graph.passed = live.iter().zip(&can_end).map(|(live, ends)| !live && !ends).collect();
        (chain.graph.links, chain.graph.live) = (links, live);
        chain.graph.mark_backwards(&mut can_end);
        chain.absorb_stuck(&can_end);
        let note = |(uneven, outs), link: &Link| {
            (uneven | (link.cost(graph::Unit::Turns) != 1), outs | (link.ends() & !link.wins()))
        };
        (chain.uneven_turns, chain.has_outs) = chain.graph.links.iter().fold((false, false), note);
        chain
    }

    #[inline(always)]
    fn link(&self, step: Step) -> Link {
        let to = self.index(step.to);
        match step.then {
            Then::Win | Then::Lose => Link::ending(to, step.then == Then::Win, step.moved),
            Then::RollAgain => Link::onward(to, 0, step.moved),
            Then::Wait | Then::EndTurn => Link::onward(to, 1, step.moved),
            Then::MissTurn => Link::onward(to, 2, step.moved),
        }
    }

    fn absorb_stuck(&mut self, can_end: &[bool]) {
        let Graph { links, live, .. } = &mut self.graph;
        let stuck: Vec<_> =
            live.iter().zip(can_end).map(|(&live, &can_end)| live && !can_end).collect();
        if stuck.contains(&true) {
            for link in links.iter_mut().filter(|link| stuck[link.to()]) {
                *link = Link::ending(link.to(), false, link.moved());
            }
            live.iter_mut().zip(stuck).for_each(|(live, stuck)| *live &= !stuck);
        }
    }

    /// A square's streaks count down, so that a forfeit is a move up.
    #[inline]
    pub fn index(&self, state: State) -> usize {
        (state.square - self.board.first + 1) as usize * self.streaks
            - 1
            - usize::from(state.streak)
    }

    #[inline]
    pub fn state(&self, index: usize) -> State {
        let (offset, streak) =
            if self.streaks == 1 { (index, 0) } else { (index / 3, 2 - index % 3) };
        State { square: self.board.first + offset as Square, streak: streak as u8 }
    }

    /// The state whose figures `square` shows.
    pub fn on(&self, square: Square) -> usize {
        self.index(State::on(self.board.stands_for(square)))
    }

    /// As [`Self::on`], for a square that a user gave.
    pub fn checked(&self, square: Square) -> Result<usize> {
        self.board.require(square).map(|()| self.on(square))
    }

    pub fn start(&self) -> usize {
        self.on(self.board.start)
    }

    /// How the game has ended for a marker in this state, if it has.
    pub fn end(&self, index: usize) -> Option<End> {
        let square = self.state(index).square;
        match self.board.special(square) {
            _ if self.graph.live[index] || !self.board.holds_marker(square) => None,
            _ if square == self.board.goal => Some(End::Win),
            Some(Special::Lose) => Some(End::Lose),
            _ => Some(End::Stuck),
        }
    }

    /// What the face with this index does from this state.
    pub fn step(&self, index: usize, face: usize) -> Step {
        rules::step(&self.board, self.state(index), self.board.die.faces[face])
    }

    /// Whether some game from the start is won.
    pub fn can_be_won(&self) -> bool {
        // Where no move puts a player out, every live state leads to the goal.
        self.graph.live[self.start()]
            && (!self.has_outs || self.reachable()[self.on(self.board.goal)])
    }

    /// The states that a marker can be in during a game.
    pub fn reachable(&self) -> Vec<bool> {
        self.graph.reach(self.start(), |state| self.graph.live[state])
    }
}
