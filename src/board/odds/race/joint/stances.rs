//! The rules for turns as tables, so that a sweep of the joint chain only looks things up.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::iter::repeat_n;

use crate::base::bulk::Order;
use crate::board::Square;
use crate::board::model::Model;
use crate::board::rules::{End, Lineup, Marker, Meeting, Step};

/// The number of one way in which a marker can stand.
pub type Stance = u16;

/// Two squares that no board has.
const OFF_THE_BOARD: Square = Square::MAX;
const NOWHERE: Square = Square::MAX - 1;

/// What the mover becomes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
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
    rows: Vec<Row>,
}

/// The moves of one token. Those that do the same are merged.
#[derive(Debug)]
pub struct Row {
    pub moves: Vec<TokenMove>,
    /// The plain ones come first. This has them again, in less room: each one's chance and token.
    pub plain: Vec<(f64, usize)>,
    /// By a rival's token, whether any of them meets it.
    pub meets: Vec<bool>,
}

impl Row {
    fn new(mut moves: Vec<TokenMove>, squares: &[Square]) -> Self {
        let effect = |step: &TokenMove| {
            (!step.is_plain, step.alone, step.met, step.meets_on, step.rival, step.wins)
        };
        moves.order_by_key(effect);
        moves.dedup_by(|later, kept| {
            let is_alike = effect(later) == effect(kept);
            kept.chance += if is_alike { later.chance } else { 0.0 };
            is_alike
        });
        let plain = moves.iter().take_while(|step| step.is_plain);
        Self {
            plain: plain.map(|step| (step.chance, step.alone.token.into())).collect(),
            meets: squares
                .iter()
                .map(|&square| moves.iter().any(|step| step.meets_on == square))
                .collect(),
            moves,
        }
    }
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

/// Every way in which a marker can come to stand, from the start or from `lineup`, in [`order`].
fn markers(model: &Model, lineup: &Lineup) -> Vec<Marker> {
    let mut found = BTreeSet::new();
    let mut sent_to = BTreeSet::new();
    let mut waiting = [&lineup.markers[..], &[model.marker(model.start())]].concat();
    while let Some(marker) = waiting.pop() {
        if marker.end.is_some_and(|end| end != End::Win) {
            found.insert(Marker::OUT);
        }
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
    /// `None` unless so many of them `fit`, with so many of those able to wait.
    pub fn new(model: &Model, lineup: &Lineup, fit: impl Fn(usize, usize) -> bool) -> Option<Self> {
        let markers = markers(model, lineup);
        let waiting = markers.partition_point(|marker| marker.state.streak == 0);
        if !fit(markers.len(), waiting) {
            return None;
        }
        let find = |marker| find(&markers, marker);
        let stepped = |chance, step: Step| {
            let both @ [(marker, passes), _] = arrivals(model, step);
            let [alone, met] = both.map(|(marker, passes)| Arrival { token: find(marker), passes });
            let meeting = step.meeting(model.board());
            // To be freed is to be put on the same square.
            let rivals_square = match meeting {
                Some(Meeting::Sends(square)) => Some(square),
                Some(Meeting::Holds) => Some(step.to.square),
                Some(Meeting::TurnsBack) | None => None,
            };
            TokenMove {
                chance,
                meets_on: if meeting.is_some() { step.to.square } else { NOWHERE },
                alone,
                met,
                rival: rivals_square.map(|square| find(model.marker(model.on(square)))),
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
        let squares: Vec<_> =
            markers.iter().map(|marker| marker.occupies().unwrap_or(OFF_THE_BOARD)).collect();
        let mut rows = Vec::new();
        for &marker in &markers {
            let moves = match marker.after_missing().or(marker.end.map(|_| marker)) {
                Some(rested) => vec![idle(find(rested))],
                None => {
                    let ways = model.transitions(model.id(marker.state));
                    ways.map(|way| stepped(way.chance, way.step)).collect()
                }
            };
            rows.push(Row::new(moves, &squares));
        }
        Some(Self { waiting, squares, rows, markers })
    }

    fn moves(&self) -> impl Iterator<Item = &TokenMove> {
        self.rows.iter().flat_map(|row| &row.moves)
    }

    /// The moves of a token, on average.
    pub fn width(&self) -> usize {
        self.moves().count().div_ceil(self.len())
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
    pub fn row(&self, token: Stance) -> &Row {
        &self.rows[usize::from(token)]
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

    /// All of them from the highest square, each before those that can become it on its square.
    pub fn descending(&self) -> Vec<Stance> {
        let mut tokens = Vec::from_iter(0..self.len() as Stance);
        tokens.order_by_key(|&token| {
            (Reverse(self.square(token)), Reverse(self.markers[usize::from(token)].state.streak))
        });
        tokens
    }

    /// `tokens`, with each that mostly stays put so many `times` over.
    pub fn repeating(&self, tokens: &[Stance], times: usize) -> impl Iterator<Item = Stance> {
        let repeated =
            move |&token| repeat_n(token, if self.mostly_stays(token) { times } else { 1 });
        tokens.iter().flat_map(repeated)
    }

    /// Whether most of its moves leave it as it is.
    fn mostly_stays(&self, token: Stance) -> bool {
        let stays =
            self.row(token).moves.iter().filter(|step| step.alone.token == token && !step.wins);
        stays.map(|step| step.chance).sum::<f64>() > 0.5
    }

    /// Whether a move that a rival undoes can earn another roll.
    pub fn can_be_turned_back_again(&self) -> bool {
        self.moves()
            .any(|step| step.meets_on != NOWHERE && step.rival.is_none() && !step.met.passes)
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
