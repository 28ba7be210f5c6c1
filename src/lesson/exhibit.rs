//! What a lesson or the Explore screen shows: a board or a chain, and how it is looked at.

use std::sync::Arc;

use strum::{IntoStaticStr, VariantArray};

use crate::board::Square;
use crate::markov::StateId;
use crate::odds::matrix::Part;
use crate::scene::Grid;
use crate::{MarkovChain, Odds};

/// The ways of looking at a board.
#[derive(Clone, Copy, Debug, PartialEq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum View {
    Flow,
    Series,
    Matrix,
    Equations,
    Spectrum,
    Simulate,
    Lengths,
    Plan,
}

/// The ways of looking at a chain.
#[derive(Clone, Copy, Debug, PartialEq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum ChainView {
    Walk,
    Flow,
    Matrix,
    Equations,
    Spectrum,
    Simulate,
    Distance,
    Classes,
}

/// What the equations solve for.
#[derive(Clone, Copy, Debug, PartialEq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Unknown {
    Mean,
    Chance,
    Balance,
}

/// A board, and how to look at it.
#[derive(Clone)]
pub struct Exhibit {
    pub odds: Arc<Odds>,
    pub view: View,
    pub part: Part,
    pub cursor: Square,
    /// The matrix column to begin on.
    pub column: Option<Square>,
    pub rolls: u64,
    pub players: usize,
    /// Whether a spy plot stands in for the matrix.
    pub spies: bool,
}

impl Exhibit {
    pub fn of(odds: Arc<Odds>) -> Self {
        Self {
            cursor: odds.board().start,
            odds,
            view: View::Flow,
            part: Part::P,
            column: None,
            rolls: 0,
            players: 1,
            spies: false,
        }
    }

    pub fn move_cursor(&mut self, right: i32, down: i32) {
        self.cursor = Grid::of(self.odds.board()).beside(self.cursor, right, down);
    }
}

/// A chain, and how to look at it.
#[derive(Clone)]
pub struct ChainExhibit {
    pub chain: Arc<MarkovChain>,
    pub view: ChainView,
    pub part: Part,
    pub unknown: Unknown,
    pub cursor: StateId,
    /// The matrix column to begin on.
    pub column: Option<StateId>,
    /// The state that the equations lead to, and one that they keep clear of.
    pub reach: Option<StateId>,
    pub avoid: Option<StateId>,
    /// From the start; in the matrix, its power.
    pub steps: u64,
}

impl ChainExhibit {
    pub fn of(chain: Arc<MarkovChain>) -> Self {
        Self {
            view: ChainView::Walk,
            part: Part::P,
            unknown: if chain.starts_closed() { Unknown::Balance } else { Unknown::Mean },
            cursor: chain.start.states()[0],
            column: None,
            reach: None,
            avoid: None,
            steps: 0,
            chain,
        }
    }

    /// The same view of a chain that has been edited. States are kept by their names.
    pub fn on(&self, chain: Arc<MarkovChain>) -> Self {
        let kept = |state: Option<StateId>| chain.state(&self.chain.names[state?]).ok();
        Self {
            cursor: kept(Some(self.cursor)).unwrap_or(chain.start.states()[0]),
            column: kept(self.column),
            reach: kept(self.reach),
            avoid: kept(self.avoid),
            chain,
            ..*self
        }
    }
}
