//! Races of two or three with bumping, on the chain of all the markers together.
//!
//! A joint state lists the markers in order of play, the mover first, so whose turn it is needs
//! no room of its own: the end of a turn rotates the list.

use std::cmp::Reverse;

use super::distribution::{Distribution, Until};
use super::effort::{Effort, too_long};
use super::graph::Unit;
use super::odds::Odds;
use super::race::{Lineup, Race, Seat};
use super::walk::TURN_ROUNDING;
use crate::Result;
use crate::limits::JOINT_STATES;
use crate::rules::{self, State};

/// The certified error of a chance, and the relative error of a mean.
const TOLERANCE: f64 = 5e-10;
/// With less effort than this allows, it is not worth starting.
const FEWEST_SWEEPS: f64 = 30.0;
/// A multiple of 2 and of 3, so that an error that goes round the seats comes back as it was.
const SWEEPS_A_STRIDE: usize = 6;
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

/// A figure for each of the three seats from the mover on, then a count.
type Lanes = nalgebra::Vector4<f64>;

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
        })
    }

    fn len(&self) -> usize {
        self.tokens.len() * self.waiting.pow(self.players as u32 - 1)
    }

    /// The work of visiting every move once.
    fn cost(&self) -> f64 {
        (self.len() * self.chances.len()) as f64 * 2.0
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

    /// One Gauss-Seidel sweep; gives each lane's largest change. With `winners`, the lanes are the
    /// chances to win and the turns taken; otherwise those to move last, and the seats passed.
    fn sweep(&self, order: &[[u16; 3]], winners: bool, values: &mut [Lanes]) -> Lanes {
        let mut change = Lanes::zeros();
        for state in order.iter().rev().map(|state| state.map(usize::from)) {
            let (mut same, mut passed, mut turn) = (Lanes::zeros(), Lanes::zeros(), 1.0);
            self.for_each_move(state, |chance, outcome| match outcome {
                Outcome::Passes(next) => passed += values[next] * chance,
                Outcome::Continues(next) => {
                    (same, turn) = (same + values[next] * chance, turn - chance)
                }
                Outcome::AllOut if winners => {}
                Outcome::Won | Outcome::AllOut => same[0] += chance,
            });
            let [first, second, third, count] = passed.into();
            let count = if winners && self.out == Some(state[0]) { count } else { count + turn };
            same += if self.players == 2 {
                Lanes::new(second, first, 0.0, count)
            } else {
                Lanes::new(third, first, second, count)
            };
            let old = std::mem::replace(&mut values[self.index(state)], same);
            change =
                change.zip_map(
                    &(same - old),
                    |most, step| if step.abs() > most { step.abs() } else { most },
                );
        }
        change
    }

    fn iterate(&self, winners: bool, effort: &Effort) -> Result<Vec<Lanes>> {
        let mut allowance = effort.allow(FEWEST_SWEEPS, self.cost())?;
        let (order, share) = (self.ascending(), 1.0 / self.players as f64);
        let mut values = vec![Lanes::new(share, share, share, 0.0); self.len()];
        let steps = self.rolls_a_turn * if self.out.is_some() { self.players as f64 } else { 1.0 };
        let mut earlier = Vec::new();
        loop {
            earlier.push(values.clone());
            let mut change = Lanes::zeros();
            for _ in 0..SWEEPS_A_STRIDE {
                allowance.spend(self.cost())?;
                change = self.sweep(&order, winners, &mut values);
            }
            // No residual exceeds the last change, and a game meets one residual a step.
            let longest = values.iter().map(|lanes| lanes[3]).fold(0.0, f64::max);
            if change.xyz().max() * longest * steps <= TOLERANCE && change[3] * steps <= TOLERANCE {
                return Ok(values);
            }
            if let [first, second] = &earlier[..] {
                extrapolate(first, second, &mut values);
                earlier.clear();
            }
        }
    }

    /// Solves the race from every position at once.
    pub fn solve(self, effort: &Effort) -> Result<JointOdds> {
        let wins = self.iterate(true, effort)?;
        let lasts = self.out.map(|_| self.iterate(false, effort)).transpose()?;
        Ok(JointOdds { joint: self, wins, lasts })
    }

    /// The distribution of the last round, for a race of about `rounds` rounds.
    pub fn rounds(
        &self,
        lineup: &Lineup,
        until: Until,
        rounds: f64,
        effort: &Effort,
    ) -> Result<Distribution> {
        if until.counts(rounds) * self.players as f64 * self.cost() > effort.work {
            return Err(too_long());
        }
        let (order, mut allowance) = (self.ascending(), effort.allow(1.0, self.cost())?);
        let (mut now, mut next) = (vec![0.0; self.len()], vec![0.0; self.len()]);
        now[self.locate(lineup)] = 1.0;
        let (mut first_seat, mut going_on) = (lineup.mover, 1.0);
        Distribution::collect(until, || {
            let mut ended = 0.0;
            for _ in std::mem::take(&mut first_seat)..self.players {
                // Extra rolls that lead down wait for another pass.
                while now.iter().sum::<f64>() > TURN_ROUNDING * going_on {
                    allowance.spend(self.cost())?;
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

/// Aitken's step: goes straight to where the slowest part of the error is heading.
fn extrapolate(first: &[Lanes], second: &[Lanes], third: &mut [Lanes]) {
    let (mut along, mut length) = (Lanes::zeros(), Lanes::repeat(f64::MIN_POSITIVE));
    for ((first, second), third) in first.iter().zip(second).zip(&*third) {
        let (step, bend) = (third - second, (third - second) - (second - first));
        along -= step.component_mul(&bend);
        length += bend.component_mul(&bend);
    }
    let strides = along.component_div(&length).map(|strides| strides.clamp(0.0, 1e3));
    third
        .iter_mut()
        .zip(second)
        .for_each(|(third, second)| *third += (*third - second).component_mul(&strides));
}

/// A race with bumping, solved for every position.
#[derive(Debug)]
pub struct JointOdds {
    joint: Joint,
    wins: Vec<Lanes>,
    /// `None` where nobody goes out, so that the last move is the winning one.
    lasts: Option<Vec<Lanes>>,
}

impl JointOdds {
    pub fn players(&self) -> usize {
        self.joint.players
    }

    pub fn race(&self, lineup: &Lineup) -> Race {
        let (players, index) = (self.players(), self.joint.locate(lineup));
        let (wins, lasts) = (self.wins[index], self.lasts.as_ref().unwrap_or(&self.wins)[index]);
        let lane = |seat: usize| (seat + players - lineup.mover) % players;
        // The seats before the mover and after the last move fill the first and last rounds.
        let unplayed: f64 =
            (0..players).map(|seat| lasts[lane(seat)] * (players - 1 - seat) as f64).sum();
        Race {
            wins: (0..players).map(|seat| wins[lane(seat)].clamp(0.0, 1.0)).collect(),
            mean_rounds: (lineup.mover as f64 + lasts[3] + unplayed) / players as f64,
            mean_total_turns: wins[3],
            estimate: None,
        }
    }
}
