//! Races of two or three whose markers meet, on the chain of all the markers together.
//!
//! A joint state lists the markers in order of play, the mover first, so whose turn it is needs
//! no room of its own: the end of a turn rotates the list.

mod rounds;
mod solve;
mod stances;

use std::cmp::Reverse;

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
        let tokens = Some(Tokens::new(&odds.model, lineup))
            .filter(|tokens| fits(tokens.len(), tokens.waiting))?;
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

    #[inline(always)]
    fn index(&self, [mover, second, third]: JointState) -> usize {
        let two = usize::from(mover) * self.tokens.waiting + usize::from(second);
        if self.players == 2 { two } else { two * self.tokens.waiting + usize::from(third) }
    }

    /// The joint state after the mover has become `moved`, and passed the turn.
    #[inline(always)]
    fn rotated(&self, moved: Stance, second: Stance, third: Stance) -> usize {
        self.index(if self.players == 2 { [second, moved, 0] } else { [second, third, moved] })
    }

    fn locate(&self, lineup: &Lineup) -> usize {
        let marker = |offset: usize| lineup.markers[(lineup.mover + offset) % self.players];
        self.index([0, 1, 2].map(|offset| self.tokens.find(marker(offset))))
    }

    /// Every joint state, in an order in which any marker's move up is a move on: by the highest
    /// marker, then the next, then the lowest.
    fn ascending(&self) -> Vec<JointState> {
        let movers = self.tokens.len() as Stance;
        let seconds = self.tokens.waiting as Stance;
        let thirds = if self.players == 2 { 1 } else { seconds };
        let mut states = Vec::with_capacity(self.len());
        for second in 0..seconds {
            for third in 0..thirds {
                states.extend((0..movers).map(|mover| [mover, second, third]));
            }
        }
        let height: Vec<_> = (0..movers).map(|token| self.tokens.below(token) as u16).collect();
        states.sort_by_cached_key(|state| {
            let mut heights = state.map(|token| height[usize::from(token)]);
            // A marker that stays put keeps the heights, and it is most often the highest.
            let tie_break = Reverse(heights[0]);
            heights.sort_unstable();
            heights.reverse();
            (heights, tie_break)
        });
        states
    }

    #[inline(always)]
    fn for_each_move(&self, [mover, second, third]: JointState, mut visit: impl FnMut(f64, Next)) {
        let tokens = &self.tokens;
        let occupied =
            [tokens.square(second), tokens.square(if self.players == 2 { second } else { third })];
        let usual = self.rotated(0, second, third);
        for step in tokens.moves(mover) {
            let finds_rival = step.meets_on == occupied[0] || step.meets_on == occupied[1];
            if step.is_plain && !finds_rival {
                visit(step.chance, Next::Passes(usual + usize::from(step.alone.token)));
                continue;
            }
            let Arrival { token, passes } = if finds_rival { step.met } else { step.alone };
            let second = tokens.after(step, second);
            let third = tokens.after(step, third);
            let all = [token, second, third];
            let next = if step.wins {
                Next::Won
            } else if all[..self.players].iter().all(|&token| tokens.is_halted(token)) {
                Next::AllHalted
            } else if passes {
                Next::Passes(self.rotated(token, second, third))
            } else {
                Next::RollsAgain(self.index(all))
            };
            visit(step.chance, next);
        }
    }
}
