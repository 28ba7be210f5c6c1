//! Plays one whole game after another.

use rand::Rng;

use super::leaps::{self, Leap};
use super::tally::Outcome;
use crate::base::alias::Alias;
use crate::board::model::Model;
use crate::board::rules::{End, Lineup, Sequel, Step};
use crate::markov::{Clock, Law, StateId};

/// Leaps are worth working out for this many rolls.
const MANY_ROLLS: f64 = 1e7;
/// Up to this many steps are listed, and looked up.
const FEW_MOVES: usize = 1 << 14;

/// A marker that runs by itself.
#[derive(Clone, Copy)]
pub struct Runner {
    state: StateId,
    /// The rounds that it has used up.
    turns: u64,
}

pub struct GamePlayer<'a> {
    model: &'a Model,
    lineup: &'a Lineup,
    pub markers_meet: bool,
    starts: Vec<Runner>,
    /// For each of the chain's laws, draws a branch of a row.
    branches: Alias<u32>,
    leaps: Option<Alias<Leap>>,
    /// Where markers meet on a small board, the step of each link.
    steps: Vec<Vec<Step>>,
}

impl<'a> GamePlayer<'a> {
    /// For about `rolls` rolls in all.
    pub fn new(model: &'a Model, lineup: &'a Lineup, rolls: f64) -> Self {
        let board = model.board();
        let markers_meet = board.markers_meet() && lineup.markers.len() > 1;
        let runner = |seat: usize| Runner {
            state: model.id(lineup.markers[seat].state),
            turns: lineup.wait(seat) as u64,
        };
        let starts = lineup.playing().map(runner).collect();
        let numbered = |law: &Law| (0..).zip(law.chances().iter().copied()).collect();
        let branches = Alias::new(&Vec::from_iter(model.chain().laws().iter().map(numbered)));
        let leaps = (rolls > MANY_ROLLS && !markers_meet).then(|| leaps::tables(model.chain()));
        let listed =
            model.chain().states().filter(|_| markers_meet && model.move_count() <= FEW_MOVES);
        let steps = listed.map(|id| model.transitions(id).map(|one| one.step).collect()).collect();
        Self { model, lineup, markers_meet, starts, branches, leaps: leaps.flatten(), steps }
    }

    /// Now and then it asks whether to `give_up`, telling it the steps so far.
    #[inline]
    pub fn play(
        &self,
        runners: &mut Vec<Runner>,
        rng: &mut impl Rng,
        give_up: impl Fn(u64) -> bool,
    ) -> Option<Outcome> {
        let mut steps = 0_u64;
        let next_word = || {
            steps += 1;
            (!steps.is_multiple_of(1 << 16) || !give_up(steps)).then(|| rng.next_u64())
        };
        if self.markers_meet {
            return self.play_in_turn(next_word);
        }
        runners.clone_from(&self.starts);
        self.play_apart(runners, next_word)
    }

    fn play_in_turn(&self, mut next_word: impl FnMut() -> Option<u64>) -> Option<Outcome> {
        let mut lineup = self.lineup.clone();
        let mut outcome = Outcome { winner: None, rounds: 1, total_turns: 0 };
        while lineup.moving().is_playing() {
            let from = self.model.mover(&lineup);
            let branch = self.branches.draw(self.model.chain().row(from).0, next_word()?) as usize;
            let step = match self.steps.get(from.index()) {
                Some(steps) => &steps[branch],
                None => &self.model.step_of_link(from, branch),
            };
            if step.then.end() == Some(End::Win) {
                let total_turns = outcome.total_turns + 1;
                return Some(Outcome { winner: Some(lineup.mover), total_turns, ..outcome });
            }
            let changed = self.model.play(&mut lineup, step, |sequel| match sequel {
                Sequel::Sent(_) | Sequel::Freed(_) => {}
                Sequel::Skipped(_) => outcome.total_turns += 1,
                Sequel::NewRound => outcome.rounds += 1,
            });
            outcome.total_turns += u64::from(changed.map_or(step.then, |step| step.then).passes());
        }
        Some(outcome)
    }

    #[inline(always)]
    fn leap(&self, runner: Runner, word: u64) -> Runner {
        if let Some(leaps) = &self.leaps {
            let Leap { to, turns } = leaps.draw(runner.state.index(), word);
            return Runner {
                state: StateId::new(to.into()),
                turns: runner.turns + u64::from(turns),
            };
        }
        let (law, links) = self.model.chain().row(runner.state);
        let link = links[self.branches.draw(law, word) as usize];
        Runner { state: link.to(), turns: runner.turns + u64::from(link.cost(Clock::Time)) }
    }

    /// Markers that cannot meet run one at a time, each only as far as could matter.
    #[inline(always)]
    fn play_apart(
        &self,
        runners: &mut [Runner],
        mut next_word: impl FnMut() -> Option<u64>,
    ) -> Option<Outcome> {
        let chain = &**self.model.chain();
        let goal = self.model.goal();
        // The round of the earliest win so far, and its seat.
        let mut best = u64::MAX;
        let mut winner = None;
        let mut horizon = if runners.len() == 1 { u64::MAX } else { 16 };
        loop {
            for (seat, runner) in runners.iter_mut().enumerate() {
                while chain.is_live(runner.state) && runner.turns < horizon.min(best) {
                    *runner = self.leap(*runner, next_word()?);
                }
                if runner.state == goal && (runner.turns, Some(seat)) < (best, winner) {
                    best = runner.turns;
                    winner = Some(seat);
                }
            }
            if best <= horizon || !runners.iter().any(|runner| chain.is_live(runner.state)) {
                break;
            }
            horizon += horizon / 2;
        }
        let mut outcome = Outcome { winner, rounds: 0, total_turns: 0 };
        for (seat, runner) in runners.iter().enumerate() {
            let comes_after = winner.is_some_and(|winner| seat > winner);
            let last_round = runner.turns.min(best - u64::from(comes_after));
            outcome.rounds = outcome.rounds.max(last_round);
            outcome.total_turns += last_round.saturating_sub(u64::from(seat < self.lineup.mover));
        }
        Some(outcome)
    }
}
