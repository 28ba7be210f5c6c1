//! A game at one moment, and what a step does to it.

use std::cmp::Reverse;

use super::script::Choice;
use crate::board::model::{Model, Offer};
use crate::board::rules::{self, End, Lineup, Sequel, Step};
use crate::board::{Face, Square};
use crate::markov::StateId;

#[derive(Clone, Debug, PartialEq)]
pub struct GameState {
    pub lineup: Lineup,
    goal: Square,
    pub round: u64,
    /// The seats that are home, in order of arrival.
    pub places: Vec<usize>,
    /// By seat: its steps, and the round of the last of them.
    pub rolls: Vec<u64>,
    pub last_rounds: Vec<u64>,
    pub steps: u64,
    /// The faces and the choices that those have used up.
    pub throws: u64,
    pub choices: usize,
}

/// What one step did.
#[derive(Clone, Debug, PartialEq)]
pub struct Move {
    pub seat: usize,
    /// `None` for a ride.
    pub face: Option<Face>,
    pub decisions: Vec<Decision>,
    pub step: Step,
    pub bumped: Vec<usize>,
    /// The seats whose turns were missed straight afterwards.
    pub skipped: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Decision {
    pub offer: Offer,
    pub choice: Choice,
}

impl Move {
    pub fn die(&self) -> usize {
        let chosen = self.decisions.iter().find(|decision| decision.offer == Offer::Dice);
        chosen.map_or(0, |decision| decision.choice.option)
    }

    /// Every face that was thrown for it.
    pub fn thrown(&self) -> &[Face] {
        match self.decisions.last() {
            Some(Decision { offer: Offer::Faces(faces), .. }) => faces,
            _ => self.face.as_slice(),
        }
    }
}

impl GameState {
    pub fn beginning(model: &Model, players: usize) -> Self {
        Self {
            lineup: model.opening(players),
            goal: model.board().goal,
            round: 1,
            places: Vec::new(),
            rolls: vec![0; players],
            last_rounds: vec![0; players],
            steps: 0,
            throws: 0,
            choices: 0,
        }
    }

    pub fn mover(&self) -> usize {
        self.lineup.mover
    }

    pub fn square(&self, seat: usize) -> Square {
        self.lineup.markers[seat].state.square
    }

    /// Their square, where one beyond the goal counts as one as far before it.
    pub fn progress(&self, seat: usize) -> Square {
        self.goal.saturating_sub(self.goal.abs_diff(self.square(seat)))
    }

    /// How many are neither out nor home.
    pub fn playing(&self) -> usize {
        self.lineup.playing().count()
    }

    /// Whether someone has won, or all are out.
    pub fn is_decided(&self) -> bool {
        !self.places.is_empty() || self.playing() == 0
    }

    /// The seats that are not out.
    pub fn contenders(&self) -> impl Iterator<Item = usize> {
        let is_out = |seat: usize| self.lineup.markers[seat].end.is_some_and(|end| end != End::Win);
        (0..self.lineup.markers.len()).filter(move |&seat| !is_out(seat))
    }

    /// The seat that is further on than all its rivals, if it has any.
    pub fn leader(&self) -> Option<usize> {
        let front = self.contenders().max_by_key(|&seat| self.progress(seat))?;
        let behind =
            self.contenders().filter(|&seat| self.progress(seat) < self.progress(front)).count();
        (behind > 0 && behind + 1 == self.contenders().count()).then_some(front)
    }

    /// Places from 1, each with its seat: those home, then the rest by square, then those out.
    pub fn standings(&self) -> Vec<(usize, usize)> {
        let rank = |seat: usize| {
            let arrival = self.places.iter().position(|&home| home == seat);
            let is_out = self.contenders().all(|other| other != seat);
            (is_out, Reverse(self.progress(seat)), arrival)
        };
        let seats = || 0..self.lineup.markers.len();
        let place = |seat| 1 + seats().filter(|&other| rank(other) < rank(seat)).count();
        let mut standings: Vec<_> = seats().map(|seat| (place(seat), seat)).collect();
        standings.sort();
        standings
    }

    pub fn movers_state(&self, model: &Model) -> StateId {
        model.mover(&self.lineup)
    }

    pub fn must_ride(&self, model: &Model) -> bool {
        rules::must_ride(model.board(), self.square(self.mover()))
    }

    /// Someone must still be playing. `face` is `None` exactly when the mover must ride.
    pub fn apply(&mut self, model: &Model, face: Option<Face>, decisions: Vec<Decision>) -> Move {
        let seat = self.mover();
        let step = model.step(self.lineup.moving().state, face.unwrap_or_default());
        self.rolls[seat] += 1;
        self.last_rounds[seat] = self.round;
        self.steps += 1;
        self.throws += face.map_or(0, |_| model.board().rules.pick as u64);
        self.choices += decisions.len();
        if step.then.end() == Some(End::Win) {
            self.places.push(seat);
        }
        let mut made =
            Move { seat, face, decisions, step, bumped: Vec::new(), skipped: Vec::new() };
        self.lineup.play(model.board(), step, |sequel| match sequel {
            Sequel::Bumped(rival) => made.bumped.push(rival),
            Sequel::Skipped(seat) => made.skipped.push(seat),
            Sequel::NewRound => self.round += 1,
        });
        made
    }
}
