//! The faults and warnings that only the chain can show, and the ways to load a board.

use std::sync::{Arc, OnceLock};

use crate::board::Board;
use crate::board::draft::Draft;
use crate::chain::graph::Unit;
use crate::chain::odds::Odds;
use crate::chain::{Chain, End};
use crate::report::{Fault, MOST_SHOWN, Report};
use crate::source::Source;
use crate::text::{decimal, list, percent};
use crate::{Error, Result};

/// A mean above this many rolls earns a warning.
const VERY_LONG: f64 = 10_000.0;

/// A board that can be won, with where it was written.
pub struct Checked {
    pub draft: Draft,
    pub chain: Arc<Chain>,
    reached: OnceLock<Vec<bool>>,
}

impl Checked {
    pub fn new(draft: Draft) -> Result<Self> {
        let chain = Arc::new(Chain::new(draft.build()?));
        if chain.can_be_won() {
            return Ok(Self { draft, chain, reached: OnceLock::new() });
        }
        let within = chain
            .graph
            .reach(chain.start(), |state| chain.end(state).is_none_or(|end| end == End::Stuck));
        let furthest = chain.state(within.iter().rposition(|&reached| reached).unwrap_or(0)).square;
        let message = format!(
            "the goal, {}, cannot be reached: no marker gets past square {furthest}",
            chain.board.goal
        );
        let help = "look at the snakes and `lose` squares just above it, and at the die and the `overshoot` rule";
        Err(Error::Invalid(Report::errors(
            &draft.source,
            vec![Fault::new(draft.goal_place(), message, help)],
        )))
    }

    pub fn read(source: Source) -> Result<Self> {
        Self::new(Draft::read(source)?)
    }

    pub fn solve(&self) -> Result<Odds> {
        Odds::solve(self.chain.clone())
    }

    /// The states that a marker can be in.
    pub fn reached(&self) -> impl Iterator<Item = usize> {
        let reached = self.reached.get_or_init(|| self.chain.reachable());
        (0..reached.len()).filter(|&state| reached[state])
    }

    pub fn warnings(&self, odds: &Odds) -> Report {
        let (chain, board, draft) = (&*self.chain, &self.chain.board, &self.draft);
        let mut warnings = Vec::new();
        let states = self.reached().take_while(|_| chain.has_outs);
        let mut stuck: Vec<_> = states
            .filter(|&state| chain.end(state) == Some(End::Stuck))
            .map(|state| chain.state(state).square)
            .collect();
        stuck.dedup();
        if let Some(Ok(fate)) = (!stuck.is_empty()).then(|| odds.fate(board.start)) {
            let message = format!(
                "a lone marker gets stuck in {} of games, on {}",
                percent(fate.stuck.max(f64::MIN_POSITIVE), 1),
                list(stuck, "or")
            );
            let help = "no rolls lead from there to the goal, so a player who lands there is out";
            warnings.push(Fault::new(draft.goal_place(), message, help));
        }
        let ridden = self.ridden();
        for (jump, ridden) in board.jumps.iter().zip(ridden) {
            let (message, help) = match ridden {
                _ if jump.from == board.start => (
                    format!("{jump} begins on the start square"),
                    "a marker placed there does not ride it at once; start on a square before it",
                ),
                false => (format!("no marker can reach {jump}"), "move it, or remove it"),
                true => continue,
            };
            // Looking up a place takes a search, and only the first are shown.
            let place = if warnings.len() < MOST_SHOWN {
                draft.jump_place(jump.from)
            } else {
                Default::default()
            };
            warnings.push(Fault::new(place, message, help));
        }
        let mean = odds.game_mean(Unit::Rolls);
        if mean > VERY_LONG {
            let message = format!("a game takes {} rolls on average", decimal(mean, 0));
            warnings.push(Fault::new(
                draft.goal_place(),
                message,
                "for a game that people can finish, add ladders or lower `goal`",
            ));
        }
        Report::warnings(&draft.source, warnings)
    }

    /// For each jump, whether some game rides it.
    pub fn ridden(&self) -> Vec<bool> {
        let (chain, board) = (&*self.chain, &self.chain.board);
        let mut ridden = vec![false; board.size()];
        for state in self.reached().filter(|&state| chain.graph.live[state]) {
            let waits = board.starts_jump(chain.state(state).square);
            for (face, link) in chain.graph.row(state).iter().enumerate() {
                if waits || link.to() as isize - state as isize != chain.graph.strides[face] {
                    // Past a jump that is marked, the rest of its chain is marked too.
                    let mut rides = chain.step(state, face).rides(board);
                    rides.any(|jump| {
                        std::mem::replace(&mut ridden[(jump.from - board.first) as usize], true)
                    });
                }
            }
        }
        board.jumps.iter().map(|jump| ridden[(jump.from - board.first) as usize]).collect()
    }
}

impl Odds {
    /// Solves `board`. A board whose goal cannot be reached is refused.
    pub fn new(board: &Board) -> Result<Self> {
        let chain = Chain::new(board.clone());
        if chain.can_be_won() {
            Self::solve(Arc::new(chain))
        } else {
            Checked::new(board.draft())?.solve()
        }
    }
}
