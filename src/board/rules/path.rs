//! Where a step takes a marker. The animation, the log and `chance` all read these legs.

use std::iter::once;

use super::step::{Step, Then, shifted};
use crate::board::effects::{Act, YES};
use crate::board::{Board, Jump, Jumping, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leg {
    Walk {
        from: Square,
        to: Square,
    },
    /// Up to `off`, and back.
    Bounce {
        from: Square,
        off: Square,
        to: Square,
    },
    Stay {
        on: Square,
        why: Halt,
    },
    /// Straight there, by an opening throw or an action.
    Fly {
        from: Square,
        to: Square,
    },
    /// The marker is picked up and put down: on the start, or back where it rolled from.
    Place {
        from: Square,
        to: Square,
    },
    Ride(Jump),
}

/// Why a marker does not walk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    /// The face is 0, or would go below the first square.
    Nowhere,
    /// The face would pass the goal.
    TooFar,
    /// The face may not leave the start, or a square with a `hold` list.
    Barred,
    Forfeit,
    /// It rides the jump that it was waiting on, in place of rolling.
    Riding,
}

/// What sets a marker going.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Throw,
    Repeat,
    Act,
    /// It landed on a rival, and so goes back.
    Rival,
}

/// A leg that is no jump.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hop {
    pub cause: Cause,
    pub leg: Leg,
    /// Whether the jumps from its end follow.
    pub rides: bool,
}

impl Hop {
    pub fn jumps(self, board: &Board) -> impl Iterator<Item = Jump> {
        self.rides.then(|| board.ride_from(self.leg.end())).into_iter().flatten()
    }

    pub fn legs(self, board: &Board) -> impl Iterator<Item = Leg> {
        once(self.leg).chain(self.jumps(board).map(Leg::Ride))
    }
}

impl Step {
    #[inline(always)]
    pub fn hops(self, board: &Board) -> impl Iterator<Item = Hop> {
        let mut repeats = self.first.repeats(board, self.throw.face);
        let mut thrown = Some((Cause::Throw, self.first));
        let mut acted_on = self.acted_on;
        let mut turned_back_on = self.turned_back_on;
        std::iter::from_fn(
            #[inline(always)]
            move || {
                if let Some((cause, leg)) = thrown {
                    thrown = repeats.next().map(|leg| (Cause::Repeat, leg));
                    return Some(Hop { cause, leg, rides: self.rode && thrown.is_none() });
                }
                if let Some(square) = acted_on.take()
                    && let Some(shift) = self.act(board).shift
                {
                    let leg = shifted(board, square, shift);
                    let rides =
                        board.rules.jumping != Jumping::NextTurn && board.starts_jump(leg.end());
                    return Some(Hop { cause: Cause::Act, leg, rides });
                }
                let leg = Leg::Place { from: turned_back_on.take()?, to: self.from };
                Some(Hop { cause: Cause::Rival, leg, rides: false })
            },
        )
    }

    pub fn legs(self, board: &Board) -> impl Iterator<Item = Leg> {
        self.hops(board).flat_map(|hop| hop.legs(board))
    }

    /// Every jump that it takes.
    pub fn rides(self, board: &Board) -> impl Iterator<Item = Jump> {
        self.hops(board).flat_map(|hop| hop.jumps(board))
    }

    /// The first jump that it takes, or the one that it has come to wait on.
    pub fn first_jump(self, board: &Board) -> Option<Jump> {
        let waits = self.moved && self.then == Then::Wait;
        self.rides(board).next().or_else(|| board.jump_from(self.to.square).filter(|_| waits))
    }

    /// The texts that it has a player read: of each square that it lands on, and of the one where it rests.
    pub fn texts(self, board: &Board) -> impl Iterator<Item = (Square, &str)> {
        let mut squares = Vec::new();
        for square in self.hops(board).map(|hop| hop.leg.end()).chain([self.to.square]) {
            if self.moved && square != self.from && !squares.contains(&square) {
                squares.push(square);
            }
        }
        squares.into_iter().filter_map(|square| Some((square, board.text_of(square)?)))
    }

    /// The action that it took, which may be none at all.
    pub fn act(self, board: &Board) -> Act {
        let way = self.ways.effect.map_or(YES, |(_, way)| way);
        self.acted_on.map_or_else(Act::default, |square| board.act(square, way))
    }
}

impl Leg {
    pub fn end(self) -> Square {
        match self {
            Self::Walk { to, .. } | Self::Bounce { to, .. } => to,
            Self::Fly { to, .. } | Self::Place { to, .. } => to,
            Self::Stay { on, .. } => on,
            Self::Ride(jump) => jump.to,
        }
    }

    /// The square that it lands on. Being placed on one, or not moving, touches nothing.
    pub fn touches(self) -> Option<Square> {
        match self {
            Self::Walk { from, to } | Self::Bounce { from, to, .. } | Self::Fly { from, to } => {
                (to != from).then_some(to)
            }
            Self::Stay { .. } | Self::Place { .. } => None,
            Self::Ride(jump) => Some(jump.to),
        }
    }
}
