//! The rules for turns as tables, so that a sweep of the joint chain only looks things up.

use std::collections::BTreeSet;

use crate::board::Square;
use crate::board::model::Model;
use crate::board::rules::{End, Lineup, Marker, Meeting, Step};

/// The number of one way in which a marker can stand.
pub type Stance = u16;

/// Two squares that no board has.
const OFF_THE_BOARD: Square = Square::MAX;
const NOWHERE: Square = Square::MAX - 1;

/// What the mover becomes.
#[derive(Clone, Copy, Debug)]
pub struct Arrival {
    pub token: Stance,
    pub passes: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct TokenMove {
    pub chance: f64,
    /// The square on which a rival makes a difference.
    pub meets_on: Square,
    /// With no rival there, and with one.
    pub alone: Arrival,
    pub met: Arrival,
    /// What such a rival becomes, if it has no turn to miss. Those with more follow that token.
    rival: Option<Stance>,
    pub wins: bool,
    /// With no rival there, the turn passes and the marker plays on.
    pub is_plain: bool,
}

#[derive(Debug)]
pub struct Tokens {
    markers: Vec<Marker>,
    /// So many come first and can wait for a turn; the rest are in the middle of one.
    pub waiting: usize,
    squares: Vec<Square>,
    /// A row for each token, and where each row begins.
    moves: Vec<TokenMove>,
    rows: Vec<usize>,
}

/// All who are out share one token, which is the first where there is one.
fn order(marker: &Marker) -> (bool, u8, Marker) {
    let playing = marker.is_playing();
    if playing { (true, marker.state.streak, *marker) } else { (false, 0, Marker::OUT) }
}

/// What the mover becomes with no rival on its square and with one, and whether the turn then passes.
fn arrivals(model: &Model, step: Step) -> [(Marker, bool); 2] {
    let meeting = step.meeting(model.board());
    [false, true].map(|finds_rival| {
        let met = meeting.map_or(step, |meeting| step.met(model.board(), meeting, finds_rival));
        let met = model.judged(met);
        (Marker::after(&met, meeting), met.then.passes())
    })
}

/// Where a step puts a rival that it finds. To be freed is to be put on the same square.
fn rivals_square(model: &Model, step: &Step) -> Option<Square> {
    match step.meeting(model.board())? {
        Meeting::Sends(square) => Some(square),
        Meeting::Holds => Some(step.to.square),
        Meeting::TurnsBack => None,
    }
}

/// Every way in which a marker can come to stand, from the start or from `lineup`, in [`order`].
fn markers(model: &Model, lineup: &Lineup) -> Vec<Marker> {
    let can_halt = model.has_outs() || model.board().has_holds();
    let mut found = BTreeSet::from_iter(can_halt.then_some(Marker::OUT));
    let mut sent_to = BTreeSet::new();
    let mut waiting = [&lineup.markers[..], &[model.marker(model.start())]].concat();
    while let Some(marker) = waiting.pop() {
        if !marker.is_playing() || !found.insert(marker) {
            continue;
        }
        if marker.is_held || marker.misses > 0 {
            waiting.push(Marker {
                is_held: false,
                misses: marker.misses.saturating_sub(1),
                ..marker
            });
            continue;
        }
        for step in model.possible_steps(model.id(marker.state)) {
            let arrivals = arrivals(model, step).map(|(marker, _)| marker);
            waiting.extend(arrivals.into_iter().filter(|marker| !found.contains(marker)));
            if let Some(Meeting::Sends(square)) = step.meeting(model.board())
                && sent_to.insert(square)
            {
                waiting.push(model.marker(model.on(square)));
            }
        }
    }
    let most_misses = found.iter().map(|marker| marker.misses).max().unwrap_or(0);
    for placed in sent_to.into_iter().map(|square| model.marker(model.on(square))) {
        found.extend((0..=most_misses).map(|misses| Marker { misses, ..placed }));
    }
    found.retain(|marker| marker.is_playing() || *marker == Marker::OUT);
    let mut markers = Vec::from_iter(found);
    markers.sort_by_key(order);
    markers
}

impl Tokens {
    pub fn new(model: &Model, lineup: &Lineup) -> Self {
        let markers = markers(model, lineup);
        let find = |marker| find(&markers, marker);
        let stepped = |chance, step: Step| {
            let [(marker, passes), _] = arrivals(model, step);
            let [alone, met] = arrivals(model, step)
                .map(|(marker, passes)| Arrival { token: find(marker), passes });
            let rival =
                rivals_square(model, &step).map(|square| find(model.marker(model.on(square))));
            TokenMove {
                chance,
                meets_on: if step.meeting(model.board()).is_some() {
                    step.to.square
                } else {
                    NOWHERE
                },
                alone,
                met,
                rival,
                wins: step.then.end() == Some(End::Win),
                is_plain: passes && marker.is_playing() && !marker.is_held,
            }
        };
        let idle = |token| TokenMove {
            chance: 1.0,
            meets_on: NOWHERE,
            alone: Arrival { token, passes: true },
            met: Arrival { token, passes: true },
            rival: None,
            wins: false,
            is_plain: false,
        };
        let mut moves = Vec::new();
        let mut rows = vec![0];
        for &marker in &markers {
            match marker.after_missing().or(marker.end.map(|_| marker)) {
                Some(rested) => moves.push(idle(find(rested))),
                None => moves.extend(
                    model
                        .transitions(model.id(marker.state))
                        .map(|one| stepped(one.chance, one.step)),
                ),
            }
            rows.push(moves.len());
        }
        Self {
            waiting: markers.partition_point(|marker| marker.state.streak == 0),
            squares: markers
                .iter()
                .map(|marker| marker.occupies().unwrap_or(OFF_THE_BOARD))
                .collect(),
            moves,
            rows,
            markers,
        }
    }

    /// The moves of a token, on average.
    pub fn width(&self) -> usize {
        self.moves.len().div_ceil(self.len())
    }

    pub fn len(&self) -> usize {
        self.markers.len()
    }

    pub fn has(&self, marker: Marker) -> bool {
        order(&self.markers[usize::from(self.find(marker))]) == order(&marker)
    }

    pub fn find(&self, marker: Marker) -> Stance {
        find(&self.markers, marker)
    }

    #[inline(always)]
    pub fn moves(&self, token: Stance) -> &[TokenMove] {
        &self.moves[self.rows[usize::from(token)]..self.rows[usize::from(token) + 1]]
    }

    #[inline(always)]
    pub fn square(&self, token: Stance) -> Square {
        self.squares[usize::from(token)]
    }

    #[inline(always)]
    pub fn is_out(&self, token: Stance) -> bool {
        self.square(token) == OFF_THE_BOARD
    }

    /// Whether it cannot roll again by itself: it is out, or held.
    #[inline(always)]
    pub fn is_halted(&self, token: Stance) -> bool {
        self.is_out(token) || self.markers[usize::from(token)].is_held
    }

    /// How many tokens are on lower squares.
    pub fn below(&self, token: Stance) -> usize {
        self.squares.iter().filter(|&&square| square < self.square(token)).count()
    }

    /// What a rival becomes through the mover's step.
    #[inline(always)]
    pub fn after(&self, step: &TokenMove, rival: Stance) -> Stance {
        match step.rival {
            Some(placed) if self.square(rival) == step.meets_on => {
                let misses =
                    if self.is_out(placed) { 0 } else { self.markers[usize::from(rival)].misses };
                placed + Stance::from(misses)
            }
            _ => rival,
        }
    }
}

/// A marker that is home has no token, since the race is then over.
fn find(markers: &[Marker], marker: Marker) -> Stance {
    markers.binary_search_by_key(&order(&marker), order).unwrap_or(0) as Stance
}
