//! Passing, waiting and meeting: what one marker's step does to the order of play, and to rivals.

use super::step::{End, State, Step, Then};
use crate::board::{Board, Meet, Square};

impl Then {
    /// The turns that a step uses up: its own if it ends it, and any that are then missed.
    pub fn turns(self) -> u8 {
        match self {
            Self::RollAgain | Self::Fork(_) => 0,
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

/// What a step does in a race, on the square where it ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Meeting {
    /// Any rivals there are put on this square: by a bump, or by a swap.
    Sends(Square),
    /// With a rival there, the move is undone.
    TurnsBack,
    /// The mover is held, and whoever was held there is free.
    Holds,
}

impl Step {
    #[inline]
    pub fn meeting(&self, board: &Board) -> Option<Meeting> {
        let square = self.to.square;
        if !self.moved || matches!(self.then, Then::End(_) | Then::Fork(_)) {
            return None;
        }
        match board.rules.meet {
            _ if board.holds(square) => Some(Meeting::Holds),
            Meet::Bump if square != board.start => Some(Meeting::Sends(board.start)),
            Meet::Swap if square != self.from => Some(Meeting::Sends(self.from)),
            Meet::Return => Some(Meeting::TurnsBack),
            Meet::Share | Meet::Bump | Meet::Swap => None,
        }
    }

    /// What it becomes through its `meeting`, with or without a rival there.
    #[inline]
    pub fn met(self, board: &Board, meeting: Meeting, finds_rival: bool) -> Self {
        match meeting {
            Meeting::Holds => self.ending_the_turn(),
            Meeting::TurnsBack if finds_rival => self.turned_back(board),
            Meeting::TurnsBack | Meeting::Sends(_) => self,
        }
    }
}

/// One player's part in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Marker {
    pub state: State,
    pub is_held: bool,
    /// The turns that it is still to miss.
    pub misses: u8,
    pub end: Option<End>,
}

impl Marker {
    /// One that stands for any that is out of the game.
    pub const OUT: Self = Self {
        state: State { square: 0, streak: 0 },
        is_held: false,
        misses: 0,
        end: Some(End::Lose),
    };

    pub fn after(step: &Step, meeting: Option<Meeting>) -> Self {
        let is_held = meeting == Some(Meeting::Holds);
        Self { state: step.to, is_held, misses: step.then.misses(), end: step.then.end() }
    }

    pub fn is_playing(self) -> bool {
        self.end.is_none()
    }

    /// Its square, unless it is out or home and so off the board.
    pub fn occupies(self) -> Option<Square> {
        self.is_playing().then_some(self.state.square)
    }

    /// Put on `square`, where it is not held. A turn that it was due to miss is still missed.
    pub fn placed(self, square: Square) -> Self {
        Self { state: State::on(square), is_held: false, ..self }
    }

    /// What it becomes by missing this turn, if it must.
    pub fn after_missing(self) -> Option<Self> {
        if self.is_held {
            return Some(self);
        }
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
    /// By a bump, or by a swap.
    Sent(usize),
    Freed(usize),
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

    /// Takes the mover's step, and goes on to whoever rolls next. Gives the step as it then is, if
    /// the rules for rivals can have changed it. `is_stuck` knows the states that lead to no end.
    #[inline]
    pub fn play(
        &mut self,
        board: &Board,
        step: &Step,
        is_stuck: impl Fn(State) -> bool,
        mut tell: impl FnMut(Sequel),
    ) -> Option<Step> {
        // A game alone has no rules for rivals.
        let meeting = step.meeting(board).filter(|_| self.markers.len() > 1);
        let mut changed = None;
        if let Some(meeting) = meeting {
            let square = step.to.square;
            let mut finds_rival = false;
            for (seat, rival) in self.markers.iter_mut().enumerate() {
                if rival.state.square != square || !rival.is_playing() || seat == self.mover {
                    continue;
                }
                finds_rival = true;
                if let Meeting::Sends(there) = meeting {
                    *rival = rival.placed(there);
                    rival.end = is_stuck(rival.state).then_some(End::Stuck);
                    tell(Sequel::Sent(seat));
                } else if rival.is_held {
                    *rival = rival.placed(square);
                    tell(Sequel::Freed(seat));
                }
            }
            if !matches!(meeting, Meeting::Sends(_)) {
                let met = changed.insert(step.met(board, meeting, finds_rival));
                if is_stuck(met.to) {
                    met.then = Then::End(End::Stuck);
                }
            }
        }
        let step = changed.as_ref().unwrap_or(step);
        let moved = Marker::after(step, meeting);
        self.markers[self.mover] = moved;
        if step.then.passes() {
            let can_go_on = |marker: &Marker| marker.is_playing() && !marker.is_held;
            if can_go_on(&moved) || self.markers.iter().any(can_go_on) {
                self.pass(tell);
            } else {
                for marker in &mut self.markers {
                    marker.end.get_or_insert(End::Stuck);
                }
            }
        }
        changed
    }

    #[inline]
    fn pass(&mut self, mut tell: impl FnMut(Sequel)) {
        loop {
            self.mover += 1;
            if self.mover == self.markers.len() {
                self.mover = 0;
                tell(Sequel::NewRound);
            }
            let marker = self.moving();
            if !marker.is_playing() {
                continue;
            }
            let Some(rested) = marker.after_missing() else { return };
            self.markers[self.mover] = rested;
            tell(Sequel::Skipped(self.mover));
        }
    }
}
