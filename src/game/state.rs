//! A game at one moment, and what a step does to it.

use crate::board::{Face, Square};
use crate::model::Model;
use crate::rules::{self, End, Lineup, Sequel, Step};

#[derive(Clone, Debug, PartialEq)]
pub struct GameState {
    pub lineup: Lineup,
    pub round: u64,
    /// The seats that are home, in order of arrival.
    pub places: Vec<usize>,
    /// By seat: its steps, and the round of the last of them.
    pub rolls: Vec<u64>,
    pub last_rounds: Vec<u64>,
    pub steps: u64,
    /// The steps that took a face: all but the rides.
    pub throws: u64,
}

/// What one step did.
#[derive(Clone, Debug, PartialEq)]
pub struct Move {
    pub seat: usize,
    /// `None` for a ride.
    pub face: Option<Face>,
    pub step: Step,
    pub bumped: Vec<usize>,
    /// The seats whose turns were missed straight afterwards.
    pub skipped: Vec<usize>,
}

impl GameState {
    pub fn beginning(lineup: Lineup) -> Self {
        let zeros = vec![0; lineup.markers.len()];
        let (rolls, last_rounds) = (zeros.clone(), zeros);
        Self { lineup, round: 1, places: Vec::new(), rolls, last_rounds, steps: 0, throws: 0 }
    }

    pub fn mover(&self) -> usize {
        self.lineup.mover
    }

    pub fn square(&self, seat: usize) -> Square {
        self.lineup.markers[seat].state.square
    }

    /// How many are neither out nor home.
    pub fn playing(&self) -> usize {
        self.lineup.playing().count()
    }

    pub fn must_ride(&self, model: &Model) -> bool {
        rules::must_ride(model.board(), self.square(self.mover()))
    }

    /// Someone must still be playing. `face` is `None` exactly when the mover must ride.
    pub fn apply(&mut self, model: &Model, face: Option<Face>) -> Move {
        let seat = self.mover();
        let step = model.step(self.lineup.moving().state, face.unwrap_or_default());
        self.rolls[seat] += 1;
        self.last_rounds[seat] = self.round;
        self.steps += 1;
        self.throws += u64::from(face.is_some());
        if step.then.end() == Some(End::Win) {
            self.places.push(seat);
        }
        let mut made = Move { seat, face, step, bumped: Vec::new(), skipped: Vec::new() };
        self.lineup.play(model.board(), step, |sequel| match sequel {
            Sequel::Bumped(rival) => made.bumped.push(rival),
            Sequel::Skipped(seat) => made.skipped.push(seat),
            Sequel::NewRound => self.round += 1,
        });
        made
    }
}
