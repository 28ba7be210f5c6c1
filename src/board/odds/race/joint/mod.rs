//! Races of two or three whose markers meet, on the chain of all the markers together.
//!
//! A joint state lists the markers in order of play, the mover first. The end of a turn rotates the list.

mod listing;
mod rounds;
mod solve;
mod stances;

use crate::Result;
use crate::base::limits::JOINT_STATES;
use crate::board::odds::{Odds, Unit};
use crate::board::rules::Lineup;
use crate::markov::{Allowance, Effort, too_long};
pub use solve::JointOdds;
use stances::{Arrival, Stance, Tokens};

/// An exact race is worth this many times the usual effort.
const WORTH: f64 = 4.0;

/// The mover's token, then those of the next two. In a race of two, the third is ignored.
type JointState = [Stance; 3];

/// How joint states are numbered in some list of figures.
#[derive(Clone, Copy)]
struct Strides {
    first: usize,
    /// What one more adds, for each stance of a state.
    each: [usize; 3],
}

impl Strides {
    #[inline(always)]
    fn index(&self, [mover, second, third]: JointState) -> usize {
        let [mover, second, third] = [mover, second, third].map(usize::from);
        self.first + mover * self.each[0] + second * self.each[1] + third * self.each[2]
    }
}

/// Where a move leads. A joint state is given by its index.
enum Next {
    Won,
    /// All are out, or held.
    AllHalted,
    RollsAgain(usize),
    Passes(usize),
}

#[derive(Debug)]
pub struct JointChain {
    players: usize,
    tokens: Tokens,
    /// A bound on the rolls in a turn, on average.
    rolls_a_turn: f64,
    /// Of a lone marker from the start. The sweeps needed grow with it.
    mean_turns: f64,
}

impl JointChain {
    /// For all that can follow the start or `lineup`; `None` past the limit.
    pub fn new(odds: &Odds, lineup: &Lineup) -> Option<Self> {
        let players = lineup.markers.len();
        let fits = |movers: usize, rivals: usize| {
            JOINT_STATES.excess(movers as f64 * (rivals as f64).powi(players as i32 - 1)).is_none()
        };
        let live = || odds.model.chain().live_states();
        let resting = live().filter(|&id| odds.model.state(id).streak == 0).count();
        if !(2..=3).contains(&players) || !fits(resting, resting) {
            return None;
        }
        let tokens = Tokens::new(&odds.model, lineup, fits)?;
        let ratios = live().map(|id| odds.means(Unit::Rolls)[id] / odds.means(Unit::Turns)[id]);
        let rolls_a_turn = ratios.fold(1.0, f64::max);
        Some(Self { players, tokens, rolls_a_turn, mean_turns: odds.game_mean(Unit::Turns) })
    }

    fn len(&self) -> usize {
        self.tokens.len() * self.tokens.waiting.pow(self.players as u32 - 1)
    }

    /// The work of visiting every move once.
    fn cost(&self) -> f64 {
        (self.len() * (4 * self.tokens.width() + 40)) as f64
    }

    /// The allowance for about `passes` visits to every move. An endless race uses it up.
    fn allow(&self, passes: f64, effort: &Effort) -> Result<Allowance> {
        let work = passes * self.cost();
        if work > WORTH * effort.work {
            return Err(too_long());
        }
        let effort = Effort { work: (WORTH * effort.work).min(50.0 * work), ..effort.clone() };
        effort.allow(passes, self.cost())
    }

    /// The same numbering, for a state whose mover has yet to pass the turn.
    fn passed(&self, mut strides: Strides) -> Strides {
        strides.each[..self.players].rotate_right(1);
        strides
    }

    fn state_of(&self, lineup: &Lineup) -> JointState {
        let marker = |offset: usize| lineup.markers[(lineup.mover + offset) % self.players];
        [0, 1, 2].map(|offset| self.tokens.find(marker(offset)))
    }

    /// Every state with this mover.
    fn with_any_rivals(&self, mover: Stance) -> impl Iterator<Item = JointState> {
        let waiting = self.tokens.waiting as Stance;
        let thirds = if self.players == 2 { 1 } else { waiting };
        (0..waiting).flat_map(move |second| (0..thirds).map(move |third| [mover, second, third]))
    }

    /// The first strides number the states in which the mover rolls again, and the second the others.
    #[inline(always)]
    fn for_each_move(
        &self,
        [mover, second, third]: JointState,
        [again, passed]: &[Strides; 2],
        mut visit: impl FnMut(f64, Next),
    ) {
        let tokens = &self.tokens;
        let row = tokens.row(mover);
        // In a race of two, the third is no rival.
        let rivals = [second, if self.players == 2 { second } else { third }];
        let usual = passed.index([0, second, third]);
        let mut moves = &row.moves[..];
        if !(row.meets[usize::from(rivals[0])] | row.meets[usize::from(rivals[1])]) {
            for &(chance, token) in &row.plain {
                visit(chance, Next::Passes(usual + token * passed.each[0]));
            }
            moves = &moves[row.plain.len()..];
        }
        let occupied = rivals.map(|rival| tokens.square(rival));
        for step in moves {
            let finds_rival = step.meets_on == occupied[0] || step.meets_on == occupied[1];
            if step.is_plain && !finds_rival {
                visit(
                    step.chance,
                    Next::Passes(usual + usize::from(step.alone.token) * passed.each[0]),
                );
                continue;
            }
            let Arrival { token, passes } = if finds_rival { step.met } else { step.alone };
            let all = [token, tokens.after(step, rivals[0]), tokens.after(step, rivals[1])];
            let next = if step.wins {
                Next::Won
            } else if all.iter().all(|&token| tokens.is_halted(token)) {
                Next::AllHalted
            } else if passes {
                Next::Passes(passed.index(all))
            } else {
                Next::RollsAgain(again.index(all))
            };
            visit(step.chance, next);
        }
    }
}
