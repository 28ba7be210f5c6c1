//! Races of two or three with bumping, on the chain of all the markers together.
//!
//! A joint state lists the markers in order of play, the mover first, so whose turn it is needs
//! no room of its own: the end of a turn rotates the list.

mod solve;

use std::cmp::Reverse;

use super::distribution::{Distribution, Until};
use super::effort::{Allowance, Effort, too_long};
use super::graph::Unit;
use super::odds::Odds;
use super::race::{Lineup, Seat};
use super::walk::TURN_ROUNDING;
use crate::Result;
use crate::limits::JOINT_STATES;
use crate::rules::{self, State};
pub use solve::JointOdds;

/// An exact race is worth this many times the usual effort.
const WORTH: f64 = 4.0;
/// Pushing the chances forward costs this share of a sweep.
const FORWARD: f64 = 0.4;
/// The side of a cube of joint states that fits in the cache.
const TILE: u64 = 12;
const NOWHERE: u32 = u32::MAX;

/// One marker's part of a joint state.
#[derive(Debug)]
struct Token {
    /// `None` for a player who is out.
    seat: Option<Seat>,
    square: u32,
    /// The token that it becomes when it is bumped.
    bumped: usize,
}

#[derive(Clone, Copy, Debug)]
struct Move {
    token: usize,
    /// The square from which it bumps rivals.
    hits: u32,
    wins: bool,
    passes: bool,
    /// The turn passes, and the marker is still in the game.
    is_plain: bool,
}

enum Outcome {
    Won,
    AllOut,
    Continues(usize),
    Passes(usize),
}

/// The joint chain of `players` markers.
#[derive(Debug)]
pub struct Joint {
    players: usize,
    chances: Vec<f64>,
    /// Those that can wait for a turn come first; the rest are in the middle of one.
    tokens: Vec<Token>,
    waiting: usize,
    out: Option<usize>,
    /// A row for each token.
    moves: Vec<Move>,
    /// A bound on the rolls in a turn, on average.
    rolls_a_turn: f64,
    /// Of a lone marker from the start. The sweeps needed grow with it.
    mean_turns: f64,
}

impl Joint {
    /// `None` past the limit.
    pub fn new(odds: &Odds, players: usize) -> Option<Self> {
        let (chain, board) = (&*odds.chain, odds.board());
        let (graph, start) = (&chain.graph, chain.start());
        let mut seats: Vec<_> =
            graph.live_states().map(|state| Some(Seat { state, misses_turn: false })).collect();
        let naps = board.squares_of(crate::board::Special::MissTurn);
        let napping = naps
            .iter()
            .map(|&square| chain.index(State::on(square)))
            .chain(naps.first().map(|_| start));
        seats.extend(
            napping
                .filter(|&state| graph.live[state])
                .map(|state| Some(Seat { state, misses_turn: true })),
        );
        let order = |seat: &Option<Seat>| {
            seat.map(|seat| (chain.state(seat.state).streak, seat.state, seat.misses_turn))
        };
        seats.extend(chain.has_outs.then_some(None));
        seats.sort_by_key(order);
        seats.dedup();
        let waiting =
            seats.partition_point(|seat| order(seat).is_none_or(|(streak, ..)| streak == 0));
        let states = seats.len() as f64 * (waiting as f64).powi(players as i32 - 1);
        if !(2..=3).contains(&players) || JOINT_STATES.excess(states).is_some() {
            return None;
        }

        let find =
            |seat: Option<Seat>| seats.binary_search_by_key(&order(&seat), order).unwrap_or(0);
        let square = |state| chain.state(state).square;
        let token = |&seat: &Option<Seat>| Token {
            seat,
            square: seat.map_or(NOWHERE - 1, |seat| square(seat.state)),
            bumped: find(seat.map(|seat| Seat { state: start, ..seat })),
        };
        let next = |seat: Option<Seat>, face: usize| match seat {
            Some(Seat { state, misses_turn: false }) => {
                let link = graph.row(state)[face];
                let (to, turns) = (square(link.to()), link.cost(Unit::Turns));
                let seat =
                    (!link.ends()).then_some(Seat { state: link.to(), misses_turn: turns == 2 });
                let hits = if rules::bumps(board, link.moved(), to, to) { to } else { NOWHERE };
                Move {
                    token: find(seat),
                    hits,
                    wins: link.wins(),
                    passes: turns > 0,
                    is_plain: turns > 0 && !link.ends(),
                }
            }
            idle => Move {
                token: find(idle.map(|seat| Seat { misses_turn: false, ..seat })),
                hits: NOWHERE,
                wins: false,
                passes: true,
                is_plain: false,
            },
        };
        let moves = seats
            .iter()
            .flat_map(|&seat| (0..graph.faces()).map(move |face| next(seat, face)))
            .collect();
        let ratios = graph
            .live_states()
            .map(|state| odds.means(Unit::Rolls)[state] / odds.means(Unit::Turns)[state]);
        let (tokens, rolls_a_turn) =
            (seats.iter().map(token).collect(), ratios.fold(1.0, f64::max));
        Some(Self {
            players,
            chances: graph.chances.clone(),
            tokens,
            waiting,
            out: chain.has_outs.then_some(0),
            moves,
            rolls_a_turn,
            mean_turns: odds.game_mean(Unit::Turns),
        })
    }

    fn len(&self) -> usize {
        self.tokens.len() * self.waiting.pow(self.players as u32 - 1)
    }

    /// The work of visiting every move once.
    fn cost(&self) -> f64 {
        (self.len() * (4 * self.chances.len() + 40)) as f64
    }

    /// The allowance for about `passes` visits to every move. An endless race uses it up.
    fn allow(&self, passes: f64, effort: &Effort) -> Result<Allowance> {
        let work = passes * self.cost();
        if work > WORTH * effort.work {
            return Err(too_long());
        }
        Effort { work: (WORTH * effort.work).min(50.0 * work), ..effort.clone() }
            .allow(passes, self.cost())
    }

    /// In a race of two, the third token is ignored.
    #[inline(always)]
    fn index(&self, [mover, second, third]: [usize; 3]) -> usize {
        let two = mover * self.waiting + second;
        if self.players == 2 { two } else { two * self.waiting + third }
    }

    fn locate(&self, lineup: &Lineup) -> usize {
        let token = |offset: usize| {
            let seat = lineup.seats[(lineup.mover + offset) % self.players];
            self.tokens.iter().position(|token| token.seat == Some(seat)).unwrap_or(0)
        };
        self.index([0, 1, 2].map(token))
    }

    /// Every joint state, in an order in which any marker's move up is a move on: by the highest
    /// marker, then the next; first coarsely, a tile at a time, and then within the tile.
    fn ascending(&self) -> Vec<[u16; 3]> {
        let thirds = if self.players == 2 { 1 } else { self.waiting as u16 };
        let pairs = (0..self.waiting as u16)
            .flat_map(|second| (0..thirds).map(move |third| (second, third)));
        let mut states: Vec<_> = pairs
            .flat_map(|(second, third)| {
                (0..self.tokens.len() as u16).map(move |mover| [mover, second, third])
            })
            .collect();
        let below = |token: &Token| {
            self.tokens.iter().filter(|other| other.square < token.square).count() as u64
        };
        let height: Vec<_> = self.tokens.iter().map(below).collect();
        states.sort_by_cached_key(|state| {
            let mut heights = state.map(|token| height[usize::from(token)]);
            heights.sort_unstable();
            let digits = heights
                .map(|height| height % TILE)
                .into_iter()
                .chain(heights.map(|height| height / TILE));
            // A marker that stays put keeps the heights, and it is most often the highest.
            (
                digits.rev().fold(0, |key, digit| key << 10 | digit),
                Reverse(height[usize::from(state[0])]),
            )
        });
        states
    }

    #[inline(always)]
    fn for_each_move(
        &self,
        [mover, second, third]: [usize; 3],
        mut visit: impl FnMut(f64, Outcome),
    ) {
        let moves = &self.moves[mover * self.chances.len()..][..self.chances.len()];
        let (two, one, other) = (self.players == 2, &self.tokens[second], &self.tokens[third]);
        let rivals_out = self.out == Some(second) && (two || self.out == Some(third));
        let usual = self.index([second, if two { 0 } else { third }, 0]);
        for (&chance, step) in self.chances.iter().zip(moves) {
            if step.is_plain && step.hits != one.square && step.hits != other.square {
                visit(chance, Outcome::Passes(usual + step.token));
                continue;
            }
            let second = if one.square == step.hits { one.bumped } else { second };
            let third = if other.square == step.hits { other.bumped } else { third };
            let outcome = match step {
                Move { wins: true, .. } => Outcome::Won,
                _ if rivals_out && self.out == Some(step.token) => Outcome::AllOut,
                Move { passes: false, .. } => {
                    Outcome::Continues(self.index([step.token, second, third]))
                }
                _ => Outcome::Passes(self.index([
                    second,
                    if two { step.token } else { third },
                    step.token,
                ])),
            };
            visit(chance, outcome);
        }
    }

    /// The distribution of the last round, for a race of about `rounds` rounds.
    pub fn rounds(
        &self,
        lineup: &Lineup,
        until: Until,
        rounds: f64,
        effort: &Effort,
    ) -> Result<Distribution> {
        let passes = (until.counts(rounds) + 1.0) * self.players as f64;
        let (mut allowance, order) = (self.allow(passes * FORWARD, effort)?, self.ascending());
        let (mut now, mut next) = (vec![0.0; self.len()], vec![0.0; self.len()]);
        now[self.locate(lineup)] = 1.0;
        let (mut first_seat, mut going_on) = (lineup.mover, 1.0);
        Distribution::collect(until, || {
            let mut ended = 0.0;
            for _ in std::mem::take(&mut first_seat)..self.players {
                // Extra rolls that lead down wait for another pass.
                while now.iter().sum::<f64>() > TURN_ROUNDING * going_on {
                    allowance.spend(FORWARD * self.cost())?;
                    for state in order.iter().map(|state| state.map(usize::from)) {
                        let mass = std::mem::take(&mut now[self.index(state)]);
                        if mass > 0.0 {
                            self.for_each_move(state, |chance, outcome| match outcome {
                                Outcome::Won | Outcome::AllOut => ended += mass * chance,
                                Outcome::Continues(state) => now[state] += mass * chance,
                                Outcome::Passes(state) => next[state] += mass * chance,
                            });
                        }
                    }
                }
                now.fill(0.0);
                std::mem::swap(&mut now, &mut next);
                going_on = now.iter().sum();
            }
            Ok((ended, going_on))
        })
    }
}
