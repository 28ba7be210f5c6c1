//! What a question is asked of, and what its parts are called.

use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::base::text::{counted, folded, list, quoted};
use crate::board::Square;
use crate::markov::{Passage, Row, StateId};
use crate::{Error, MarkovChain, Odds, Question, Result};

/// Where a walker can be, as a person names it: a square's number, or a state's place in its chain.
/// A square has several states where the rules count a streak of rolls.
pub type Site = u32;

#[derive(Clone)]
pub enum Subject {
    /// One marker, which starts its turn on that square.
    Board(Arc<Odds>, Square),
    Chain(Arc<MarkovChain>),
}

/// Fractions can be short enough for a view on a board of so many moves, on a chain of so many
/// states, and after so many steps.
const SHORT_MOVES: usize = 5000;
pub const SHORT_STATES: usize = 40;
pub const SHORT_STEPS: u64 = 16;

pub fn means_the_snakes(word: &str) -> bool {
    ["snakes", "chutes"].contains(&folded(word).as_str())
}

impl Subject {
    pub fn board(odds: impl Into<Arc<Odds>>) -> Self {
        let odds = odds.into();
        let start = odds.board().start;
        Self::Board(odds, start)
    }

    pub fn odds(&self) -> Option<&Arc<Odds>> {
        if let Self::Board(odds, _) = self { Some(odds) } else { None }
    }

    /// For a question that only a chain has. `what` names it, in a refusal.
    pub fn chain(&self, what: &str) -> Result<&MarkovChain> {
        let Self::Chain(chain) = self else {
            return Err(Error::refused(format!(
                "{what} goes with a chain; `--chain` or `--loop` makes one of a board"
            )));
        };
        Ok(chain)
    }

    pub fn is_board(&self) -> bool {
        self.odds().is_some()
    }

    /// Whichever of two things is for its kind.
    pub fn either<T>(&self, for_a_board: T, for_a_chain: T) -> T {
        if self.is_board() { for_a_board } else { for_a_chain }
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Board(odds, _) => &odds.board().name,
            Self::Chain(chain) => &chain.name,
        }
    }

    /// What its steps are called: "roll", with a coin "flip", and on a chain "step".
    pub fn noun(&self) -> &'static str {
        match self.odds().map(|odds| &odds.board().dice[..]) {
            Some([die]) if die.is_coin() => "flip",
            Some(_) => "roll",
            None => "step",
        }
    }

    /// "3 rolls", or "3 steps".
    pub fn steps(&self, count: u64) -> String {
        counted(count, self.noun())
    }

    /// Whether its fractions after `steps` steps may be short enough for a view.
    pub fn is_short(&self, steps: u64) -> bool {
        let is_small = match self {
            Self::Board(odds, _) => odds.model().move_count() <= SHORT_MOVES,
            Self::Chain(chain) => chain.len() <= SHORT_STATES,
        };
        is_small && steps <= SHORT_STEPS
    }

    pub fn started_on(self, site: Site) -> Self {
        match self {
            Self::Board(odds, _) => Self::Board(odds, site),
            Self::Chain(mut chain) => {
                Arc::make_mut(&mut chain).start = Row::certain(StateId::new(site as usize));
                Self::Chain(chain)
            }
        }
    }

    /// On a chain, from a state or from chances, as in `rain=0.2,fine=4/5`.
    pub fn started_by(self, law: &str) -> Result<Self> {
        let chain = self.chain("a start with chances")?;
        Ok(Self::Chain(MarkovChain { start: chain.law(law)?, ..chain.clone() }.into()))
    }

    /// The first site that its walk can start on.
    pub fn start(&self) -> Site {
        match self {
            Self::Board(odds, from) => odds.board().stands_for(*from),
            Self::Chain(chain) => self.site_of(chain.start.states()[0]),
        }
    }

    pub fn sites(&self) -> RangeInclusive<Site> {
        match self {
            Self::Board(odds, _) => odds.board().squares(),
            Self::Chain(chain) => 0..=chain.len() as Site - 1,
        }
    }

    /// The place of `site` in a list that has an entry for each.
    pub fn offset(&self, site: Site) -> usize {
        (site - self.sites().start()) as usize
    }

    /// The state whose figures `site` shows.
    pub fn state_on(&self, site: Site) -> StateId {
        self.odds().map_or(StateId::new(site as usize), |odds| odds.model().on(site))
    }

    pub fn site_of(&self, state: StateId) -> Site {
        self.odds().map_or(state.index() as Site, |odds| odds.model().square(state))
    }

    pub fn state_name(&self, state: StateId) -> String {
        match self {
            Self::Board(odds, _) => odds.model().state(state).to_string(),
            Self::Chain(chain) => chain.names[state].clone(),
        }
    }

    /// "3, 5 or 8", or "rain or snow".
    pub fn any_of(&self, sites: &[Site]) -> String {
        match self {
            Self::Board(..) => list(sites, "or"),
            Self::Chain(chain) => chain.named(&self.states_on(sites), "or"),
        }
    }

    pub fn states_on(&self, sites: &[Site]) -> Vec<StateId> {
        sites.iter().map(|&site| self.state_on(site)).collect()
    }

    pub fn sites_of(&self, states: &[StateId]) -> Vec<Site> {
        states.iter().map(|&state| self.site_of(state)).collect()
    }

    /// The sites in a user's list with commas. On a board, `snakes` stands for their heads.
    pub fn listed(&self, text: &str) -> Result<Vec<Site>> {
        let board = match self {
            Self::Board(odds, _) => odds.board(),
            Self::Chain(chain) => return Ok(self.sites_of(&chain.listed(text)?)),
        };
        if means_the_snakes(text) {
            return Ok(board.snake_heads());
        }
        let square = |word: &str| {
            let unknown = |_| Error::refused(format!("{} is not a square", quoted(word)));
            let square = word.trim().parse().map_err(unknown)?;
            board.require(square).map(|()| square)
        };
        text.split(',').map(square).collect()
    }

    pub fn absorbs(&self, state: StateId) -> bool {
        match self {
            Self::Board(odds, _) => odds.model().end(state).is_some(),
            Self::Chain(chain) => chain.classes.is_absorbing(state),
        }
    }

    /// Its chain, stopped where `question` is decided. The count begins with the first step.
    pub fn passage(&self, question: &Question) -> Result<Passage> {
        match self {
            Self::Board(odds, from) => question.passage(odds, odds.model().on(*from)),
            Self::Chain(chain) => {
                chain.passage(&self.states_on(&question.reach), &self.states_on(&question.avoid))
            }
        }
    }
}
