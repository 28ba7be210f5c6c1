//! Passing, waiting and bumping: what one marker's step does to the order of play, and to rivals.

use super::step::{End, State, Step, Then};
use crate::board::{Board, Square};

impl Then {
    /// The turns that a step uses up: its own if it ends it, and any that are then missed.
    pub fn turns(self) -> u8 {
        match self {
            Self::RollAgain => 0,
            Self::EndTurn | Self::Wait | Self::End(_) => 1,
            Self::MissTurns(misses) => 1 + misses,
        }
    }

    /// The turns that are missed after this one.
    pub fn misses(self) -> u8 {
        self.turns().saturating_sub(1)
    }

    pub fn passes(self) -> bool {
        self.turns() > 0
    }
}

impl Step {
    /// The square from which it sends rivals to the start, if any.
    pub fn bumps_from(self, board: &Board) -> Option<Square> {
        Some(self.to.square)
            .filter(|&square| board.rules.bump && self.moved && square != board.start)
    }
}

/// One player's part in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Marker {
    pub state: State,
    /// The turns that it is still to miss.
    pub misses: u8,
    pub end: Option<End>,
}

impl Marker {
    pub fn after(step: Step) -> Self {
        Self { state: step.to, misses: step.then.misses(), end: step.then.end() }
    }

    pub fn is_playing(self) -> bool {
        self.end.is_none()
    }

    /// Its square, unless it is out or home and so off the board.
    pub fn occupies(self) -> Option<Square> {
        self.is_playing().then_some(self.state.square)
    }

    /// A turn that it was due to miss is still missed.
    pub fn bumped(self, board: &Board) -> Self {
        Self { state: State::on(board.start), ..self }
    }

    /// What it becomes by missing this turn, if it must.
    pub fn after_missing(self) -> Option<Self> {
        Some(Self { misses: self.misses.checked_sub(1)?, ..self })
    }
}

/// The markers by seat, and whose turn it is. The seats before the mover have played this round.
#[derive(Clone, Debug, PartialEq)]
pub struct Lineup {
    pub markers: Vec<Marker>,
    pub mover: usize,
}

/// What a step brings about, besides moving its own marker.
pub enum Sequel {
    Bumped(usize),
    Skipped(usize),
    NewRound,
}

impl Lineup {
    pub fn moving(&self) -> Marker {
        self.markers[self.mover]
    }

    /// The seats that are neither out nor home.
    pub fn playing(&self) -> impl Iterator<Item = usize> {
        (0..self.markers.len()).filter(|&seat| self.markers[seat].is_playing())
    }

    /// The same race, with those seats alone.
    pub fn of_those_playing(&self) -> Self {
        let markers = self.playing().map(|seat| self.markers[seat]).collect();
        Self { markers, mover: self.playing().filter(|&seat| seat < self.mover).count() }
    }

    /// How many rounds pass before `seat` next rolls.
    pub fn wait(&self, seat: usize) -> usize {
        usize::from(seat < self.mover) + usize::from(self.markers[seat].misses)
    }

    /// Takes the mover's step, and goes on to whoever rolls next.
    #[inline]
    pub fn play(&mut self, board: &Board, step: Step, mut tell: impl FnMut(Sequel)) {
        if let Some(square) = step.bumps_from(board) {
            for (seat, rival) in self.markers.iter_mut().enumerate() {
                if rival.occupies() == Some(square) && seat != self.mover {
                    *rival = rival.bumped(board);
                    tell(Sequel::Bumped(seat));
                }
            }
        }
        self.markers[self.mover] = Marker::after(step);
        if step.then.passes() && self.playing().next().is_some() {
            self.pass(tell);
        }
    }

    fn pass(&mut self, mut tell: impl FnMut(Sequel)) {
        loop {
            self.mover += 1;
            if self.mover == self.markers.len() {
                self.mover = 0;
                tell(Sequel::NewRound);
            }
            if let Some(rested) = self.moving().after_missing() {
                self.markers[self.mover] = rested;
                tell(Sequel::Skipped(self.mover));
            } else if self.moving().is_playing() {
                return;
            }
        }
    }
}
