//! A game at one moment, and what a step does to it.

use crate::board::{Face, Square};
use crate::chain::race::{Lineup, Seat};
use crate::chain::{Chain, End};
use crate::rules::{self, State, Step, Then};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Marker {
    pub state: State,
    pub misses_turn: bool,
    pub end: Option<End>,
    pub rolls: u64,
    /// The round in which its game ended.
    pub last_round: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Moment {
    pub markers: Vec<Marker>,
    pub mover: usize,
    pub round: u64,
    /// The seats that are home, in order of arrival.
    pub places: Vec<usize>,
    pub steps: u64,
    /// The steps that took a face: all but the rides.
    pub throws: u64,
}

/// What one step did.
#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    pub seat: usize,
    /// `None` for a ride.
    pub face: Option<Face>,
    pub step: Step,
    pub end: Option<End>,
    pub bumped: Vec<usize>,
    /// The seats whose turns were missed straight afterwards.
    pub skipped: Vec<usize>,
}

impl Moment {
    pub fn opening(chain: &Chain, players: usize) -> Self {
        let marker = Marker {
            state: State::on(chain.board.start),
            misses_turn: false,
            end: None,
            rolls: 0,
            last_round: 0,
        };
        Self {
            markers: vec![marker; players],
            mover: 0,
            round: 1,
            places: Vec::new(),
            steps: 0,
            throws: 0,
        }
    }

    pub fn square(&self, seat: usize) -> Square {
        self.markers[seat].state.square
    }

    pub fn playing(&self) -> usize {
        self.markers.iter().filter(|marker| marker.end.is_none()).count()
    }

    pub fn must_ride(&self, chain: &Chain) -> bool {
        rules::must_ride(&chain.board, self.square(self.mover))
    }

    pub fn lineup(&self, chain: &Chain) -> Lineup {
        let seat = |marker: &Marker| Seat {
            state: chain.index(marker.state),
            misses_turn: marker.misses_turn,
        };
        Lineup { seats: self.markers.iter().map(seat).collect(), mover: self.mover }
    }

    /// Someone must still be playing. `face` is `None` exactly when the mover must ride.
    pub fn apply(&mut self, chain: &Chain, face: Option<Face>) -> Event {
        let (board, seat) = (&chain.board, self.mover);
        let step = rules::step(board, self.markers[seat].state, face.unwrap_or_default());
        let end = chain.end(chain.index(step.to));
        let misses_turn = step.then == Then::MissTurn && end.is_none();
        let rolls = self.markers[seat].rolls + 1;
        self.markers[seat] =
            Marker { state: step.to, misses_turn, end, rolls, last_round: self.round };
        self.steps += 1;
        self.throws += u64::from(face.is_some());
        self.places.extend((end == Some(End::Win)).then_some(seat));

        let mut event = Event { seat, face, step, end, bumped: Vec::new(), skipped: Vec::new() };
        for (rival, marker) in self.markers.iter_mut().enumerate() {
            if rival != seat
                && marker.end.is_none()
                && rules::bumps(board, step.moved, step.to.square, marker.state.square)
            {
                marker.state = State::on(board.start);
                event.bumped.push(rival);
            }
        }
        if (step.then != Then::RollAgain || end.is_some()) && self.playing() > 0 {
            self.pass(&mut event.skipped);
        }
        event
    }

    fn pass(&mut self, skipped: &mut Vec<usize>) {
        loop {
            self.mover = (self.mover + 1) % self.markers.len();
            self.round += u64::from(self.mover == 0);
            let marker = &mut self.markers[self.mover];
            if std::mem::take(&mut marker.misses_turn) {
                skipped.push(self.mover);
            } else if marker.end.is_none() {
                return;
            }
        }
    }
}
