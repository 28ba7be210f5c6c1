//! The rules for turns as tables, so that a sweep of the joint chain only looks things up.

use std::collections::BTreeSet;

use crate::board::Square;
use crate::board::model::Model;
use crate::board::rules::{End, Marker, State, Step};

/// The number of one way in which a marker can stand.
pub type Stance = u16;

/// Two squares that no board has.
const OFF_THE_BOARD: Square = Square::MAX;
const NO_BUMP: Square = Square::MAX - 1;

/// All who are out share one token, which is the first where there is one.
const OUT: Marker =
    Marker { state: State { square: 0, streak: 0 }, misses: 0, end: Some(End::Lose) };

#[derive(Clone, Copy, Debug)]
pub struct TokenMove {
    pub chance: f64,
    /// What the mover becomes.
    pub token: Stance,
    pub bumps_from: Square,
    pub wins: bool,
    pub passes: bool,
    /// The turn passes, and the marker is still in the game.
    pub is_plain: bool,
}

#[derive(Debug)]
pub struct Tokens {
    markers: Vec<Marker>,
    /// So many come first and can wait for a turn; the rest are in the middle of one.
    pub waiting: usize,
    squares: Vec<Square>,
    bumped: Vec<Stance>,
    /// A row for each token, with a move for each face. A short row is filled up with moves of no chance.
    moves: Vec<TokenMove>,
    faces: usize,
}

fn order(marker: &Marker) -> (bool, u8, Marker) {
    (marker.is_playing(), marker.state.streak, if marker.is_playing() { *marker } else { OUT })
}

/// Every way in which a marker can stand, in [`order`].
fn markers(model: &Model) -> Vec<Marker> {
    let mut found = BTreeSet::from_iter(model.has_outs().then_some(OUT));
    for id in model.chain().live_states() {
        found.insert(model.marker(id));
        let moved = model.possible_steps(id).map(Marker::after);
        for marker in moved.filter(|marker| marker.misses > 0) {
            let waits = std::iter::successors(Some(marker), |marker| marker.after_missing());
            found.extend(waits.flat_map(|marker| [marker, marker.bumped(model.board())]));
        }
    }
    let mut markers = Vec::from_iter(found);
    markers.sort_by_key(order);
    markers
}

impl Tokens {
    pub fn new(model: &Model) -> Self {
        let board = model.board();
        let markers = markers(model);
        let find = |marker| find(&markers, marker);
        let stepped = |chance, step: Step| TokenMove {
            chance,
            token: find(Marker::after(step)),
            bumps_from: step.bumps_from(board).unwrap_or(NO_BUMP),
            wins: step.then.end() == Some(End::Win),
            passes: step.then.passes(),
            is_plain: step.then.passes() && step.then.end().is_none(),
        };
        let idle = |chance, token| TokenMove {
            chance,
            token,
            bumps_from: NO_BUMP,
            wins: false,
            passes: true,
            is_plain: false,
        };
        let faces = board.dice.iter().map(|die| die.faces.len()).max().unwrap_or(1);
        let mut moves = Vec::new();
        for (row, &marker) in (1..).zip(&markers) {
            match marker.after_missing().or(marker.end.map(|_| marker)) {
                Some(rested) => moves.push(idle(1.0, find(rested))),
                None => moves.extend(
                    model
                        .transitions(model.id(marker.state))
                        .map(|one| stepped(one.chance, one.step)),
                ),
            }
            moves.resize(row * faces, idle(0.0, 0));
        }
        Self {
            waiting: markers.partition_point(|marker| marker.state.streak == 0),
            squares: markers
                .iter()
                .map(|marker| marker.occupies().unwrap_or(OFF_THE_BOARD))
                .collect(),
            bumped: markers.iter().map(|marker| find(marker.bumped(board))).collect(),
            moves,
            faces,
            markers,
        }
    }

    pub fn len(&self) -> usize {
        self.markers.len()
    }

    pub fn find(&self, marker: Marker) -> Stance {
        find(&self.markers, marker)
    }

    #[inline(always)]
    pub fn moves(&self, token: Stance) -> &[TokenMove] {
        &self.moves[usize::from(token) * self.faces..][..self.faces]
    }

    #[inline(always)]
    pub fn square(&self, token: Stance) -> Square {
        self.squares[usize::from(token)]
    }

    #[inline(always)]
    pub fn is_out(&self, token: Stance) -> bool {
        self.square(token) == OFF_THE_BOARD
    }

    /// How many tokens are on lower squares.
    pub fn below(&self, token: Stance) -> usize {
        self.squares.iter().filter(|&&square| square < self.square(token)).count()
    }

    /// What a rival becomes through the mover's step.
    #[inline(always)]
    pub fn after(&self, step: &TokenMove, rival: Stance) -> Stance {
        if self.square(rival) == step.bumps_from { self.bumped[usize::from(rival)] } else { rival }
    }
}

/// A marker that is home has no token, since the race is then over.
fn find(markers: &[Marker], marker: Marker) -> Stance {
    markers.binary_search_by_key(&order(&marker), order).unwrap_or(0) as Stance
}
