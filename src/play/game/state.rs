//! A game at one moment, and what a step does to it.

use std::cmp::Reverse;

use super::script::Choice;
use crate::board::effects::{NO, Way, YES};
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
    /// The faces, the choices and answers, and the questions that those have used up.
    pub throws: u64,
    pub choices: usize,
    pub asked: u64,
}

/// What one step did.
#[derive(Clone, Debug, PartialEq)]
pub struct Move {
    pub seat: usize,
    /// `None` for a ride.
    pub face: Option<Face>,
    /// How many throws the game had before it.
    pub first_throw: u64,
    pub decisions: Vec<Decision>,
    pub answers: Vec<Answer>,
    pub step: Step,
    /// The seats that it bumped or swapped with, and those that it freed.
    pub sent: Vec<usize>,
    pub freed: Vec<usize>,
    /// All who are held once it is made.
    pub held: Vec<usize>,
    /// The seats whose turns were missed straight afterwards.
    pub skipped: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Decision {
    pub offer: Offer,
    pub choice: Choice,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Answer {
    /// How many questions the game had before this one.
    pub number: u64,
    pub square: Square,
    /// The first option is the right answer, and the rest are the wrong ones.
    pub choice: Choice,
}

impl Answer {
    pub fn is_right(self) -> bool {
        self.choice.option == 0
    }

    pub fn way(self) -> Way {
        if self.is_right() { YES } else { NO }
    }
}

impl Move {
    pub fn is_held(&self) -> bool {
        self.held.contains(&self.seat)
    }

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
            asked: 0,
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
        let is_out = |seat: usize| {
            let marker = self.lineup.markers[seat];
            !marker.is_held && marker.end.is_some_and(|end| end != End::Win)
        };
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
            // When all are held, they share a place.
            let marker = self.lineup.markers[seat];
            let progress =
                if marker.is_held && !marker.is_playing() { 0 } else { self.progress(seat) };
            (is_out, Reverse(progress), arrival)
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

    /// Takes the mover's step, which must have no fork left. Gives it with what it did to the others.
    pub fn apply(&mut self, model: &Model, mut made: Move) -> Move {
        let seat = made.seat;
        self.rolls[seat] += 1;
        self.last_rounds[seat] = self.round;
        self.steps += 1;
        self.throws += made.face.map_or(0, |_| model.board().rules.pick as u64);
        self.choices += made.decisions.len() + made.answers.len();
        self.asked += made.answers.len() as u64;
        if made.step.then.end() == Some(End::Win) {
            self.places.push(seat);
        }
        let changed = model.play(&mut self.lineup, &made.step, |sequel| match sequel {
            Sequel::Sent(rival) => made.sent.push(rival),
            Sequel::Freed(rival) => made.freed.push(rival),
            Sequel::Skipped(seat) => made.skipped.push(seat),
            Sequel::NewRound => self.round += 1,
        });
        made.step = changed.unwrap_or(made.step);
        made.held.extend((0..self.rolls.len()).filter(|&seat| self.lineup.markers[seat].is_held));
        made
    }
}
