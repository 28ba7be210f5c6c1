//! Plays whole games on the chain's table of moves.

use std::collections::BTreeMap;

use rand::Rng;
use rand::rngs::Xoshiro256PlusPlus;

use super::alias::{self, Column};
use crate::chain::Chain;
use crate::chain::graph::{Graph, Link, Unit};
use crate::chain::race::Lineup;
use crate::rules;

/// The most columns in a table of leaps: it should stay in the processor's cache.
const MOST_COLUMNS: usize = 1 << 15;
const MOST_ROLLS_A_LEAP: usize = 12;

#[derive(Clone, Copy, Debug)]
pub struct Outcome {
    pub winner: Option<usize>,
    pub rounds: u64,
    pub total_turns: u64,
}

/// Where several rolls take a marker, and in how many turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Leap {
    to: u16,
    turns: u16,
}

/// A marker during a simulated game.
#[derive(Clone, Copy)]
pub struct Runner {
    state: usize,
    /// Without bumping, the rounds that it has used up; with it, whether it misses a turn.
    turns: u64,
}

pub struct Tables<'a> {
    chain: &'a Chain,
    faces: Vec<Column<u16>>,
    face_bits: u32,
    /// A table for each state; none where they would not pay.
    leaps: Vec<Column<Leap>>,
    leap_bits: u32,
}

fn bits_for(outcomes: usize) -> u32 {
    outcomes.next_power_of_two().ilog2()
}

impl<'a> Tables<'a> {
    /// Leaps are worth working out for many `rolls` on a small board.
    pub fn new(chain: &'a Chain, rolls: f64) -> Self {
        let graph = &chain.graph;
        let faces: Vec<_> = (0..).zip(graph.chances.iter().copied()).collect();
        let face_bits = bits_for(faces.len());
        let (leaps, leap_bits) = if rolls > 1e7 && graph.len() < MOST_COLUMNS {
            leap_tables(graph)
        } else {
            (Vec::new(), 0)
        };
        Self { chain, faces: alias::columns(&faces, face_bits), face_bits, leaps, leap_bits }
    }

    #[inline(always)]
    fn roll(&self, state: usize, rng: &mut Xoshiro256PlusPlus) -> Link {
        self.chain.graph.row(state)
            [usize::from(alias::draw(&self.faces, 0, self.face_bits, rng.next_u64()))]
    }

    #[inline(always)]
    fn leap(&self, runner: &mut Runner, rng: &mut Xoshiro256PlusPlus) {
        let (to, turns) = if self.leaps.is_empty() {
            let link = self.roll(runner.state, rng);
            (link.to(), link.cost(Unit::Turns))
        } else {
            let leap = alias::draw(&self.leaps, runner.state, self.leap_bits, rng.next_u64());
            (leap.to.into(), leap.turns.into())
        };
        *runner = Runner { state: to, turns: runner.turns + u64::from(turns) };
    }

    /// Plays one game. Now and then it asks whether to `give_up`, telling it the steps so far.
    #[inline]
    pub fn play(
        &self,
        lineup: &Lineup,
        runners: &mut Vec<Runner>,
        rng: &mut Xoshiro256PlusPlus,
        give_up: impl Fn(u64) -> bool,
    ) -> Option<Outcome> {
        let mut steps = 0_u64;
        let go_on = || {
            steps += 1;
            (!steps.is_multiple_of(1 << 16) || !give_up(steps)).then_some(())
        };
        runners.clear();
        if self.chain.board.rules.bump && lineup.seats.len() > 1 {
            runners.extend(
                lineup
                    .seats
                    .iter()
                    .map(|seat| Runner { state: seat.state, turns: seat.misses_turn.into() }),
            );
            self.play_in_turn(lineup.mover, runners, rng, go_on)
        } else {
            runners.extend(lineup.seats.iter().enumerate().map(|(index, seat)| Runner {
                state: seat.state,
                turns: lineup.wait(index) as u64,
            }));
            self.play_apart(lineup, runners, rng, go_on)
        }
    }

    /// Markers that cannot meet run one at a time, each only as far as could matter.
    #[inline(always)]
    fn play_apart(
        &self,
        lineup: &Lineup,
        runners: &mut [Runner],
        rng: &mut Xoshiro256PlusPlus,
        mut go_on: impl FnMut() -> Option<()>,
    ) -> Option<Outcome> {
        let (live, goal) = (&self.chain.graph.live[..], self.chain.on(self.chain.board.goal));
        let (mut best, mut winner) = (u64::MAX, None);
        let mut horizon = if runners.len() == 1 { u64::MAX } else { 16 };
        loop {
            let mut playing = false;
            for (seat, runner) in
                runners.iter_mut().enumerate().filter(|(_, runner)| live[runner.state])
            {
                while live[runner.state] && runner.turns < horizon.min(best) {
                    self.leap(runner, rng);
                    go_on()?;
                }
                if runner.state == goal && (runner.turns, Some(seat)) < (best, winner) {
                    (best, winner) = (runner.turns, Some(seat));
                }
                playing |= live[runner.state];
            }
            if best <= horizon || !playing {
                break;
            }
            horizon += horizon / 2;
        }
        let (mut rounds, mut total_turns) = (0, 0);
        for (seat, runner) in
            runners.iter().enumerate().filter(|&(seat, _)| live[lineup.seats[seat].state])
        {
            let last_round =
                runner.turns.min(best - u64::from(winner.is_some_and(|winner| seat > winner)));
            rounds = rounds.max(last_round);
            total_turns += last_round.saturating_sub(u64::from(seat < lineup.mover));
        }
        Some(Outcome { winner, rounds, total_turns })
    }

    fn play_in_turn(
        &self,
        mover: usize,
        runners: &mut [Runner],
        rng: &mut Xoshiro256PlusPlus,
        mut go_on: impl FnMut() -> Option<()>,
    ) -> Option<Outcome> {
        let (chain, live) = (self.chain, &self.chain.graph.live);
        let mut playing = runners.iter().filter(|runner| live[runner.state]).count();
        let mut outcome = Outcome { winner: None, rounds: 1, total_turns: 0 };
        let mut seat = mover;
        while playing > 0 {
            if seat == runners.len() {
                (seat, outcome.rounds) = (0, outcome.rounds + 1);
            }
            outcome.total_turns += u64::from(live[runners[seat].state]);
            let mut rolls =
                live[runners[seat].state] && std::mem::take(&mut runners[seat].turns) == 0;
            while rolls {
                go_on()?;
                let link = self.roll(runners[seat].state, rng);
                if link.wins() {
                    return Some(Outcome { winner: Some(seat), ..outcome });
                }
                let square = chain.state(link.to()).square;
                if rules::bumps(&chain.board, link.moved(), square, square) {
                    let shared = chain.index(rules::State::on(square));
                    runners
                        .iter_mut()
                        .filter(|rival| rival.state == shared && live[shared])
                        .for_each(|rival| rival.state = chain.start());
                }
                runners[seat] =
                    Runner { state: link.to(), turns: u64::from(link.cost(Unit::Turns) == 2) };
                playing -= usize::from(link.ends());
                rolls = link.cost(Unit::Turns) == 0;
            }
            seat += 1;
        }
        Some(outcome)
    }
}

/// For each state, what as many rolls as fit can do, with each table's size in bits.
fn leap_tables(graph: &Graph) -> (Vec<Column<Leap>>, u32) {
    let stay = |state: usize| vec![(Leap { to: state as u16, turns: 0 }, 1.0)];
    let mut leaps: Vec<_> = (0..graph.len()).map(stay).collect();
    let bits = |leaps: &[Vec<(Leap, f64)>]| bits_for(leaps.iter().map(Vec::len).max().unwrap_or(1));
    for rolls in 0..MOST_ROLLS_A_LEAP {
        let longer = |state: usize| {
            let mut merged = BTreeMap::new();
            for (chance, link) in graph.moves(state) {
                for &(Leap { to, turns }, rest) in &leaps[link.to()] {
                    *merged
                        .entry(Leap { to, turns: turns + link.cost(Unit::Turns) as u16 })
                        .or_default() += chance * rest;
                }
            }
            merged.into_iter().collect()
        };
        let next: Vec<_> = (0..graph.len())
            .map(|state| if graph.live[state] { longer(state) } else { stay(state) })
            .collect();
        match graph.len() << bits(&next) {
            ..=MOST_COLUMNS => leaps = next,
            _ if rolls < 2 => return (Vec::new(), 0),
            _ => break,
        }
    }
    let bits = bits(&leaps);
    (leaps.iter().flat_map(|leaps| alias::columns(leaps, bits)).collect(), bits)
}
