//! What a lesson or the Explore screen shows: a board or a chain, and how it is looked at.

use std::sync::Arc;

use strum::{IntoStaticStr, VariantArray};

use crate::board::Square;
use crate::board::grid::Grid;
use crate::markov::{Part, StateId};
use crate::{MarkovChain, Odds, Question};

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
    Tree,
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

#[derive(Clone)]
pub enum Shown {
    Board(Exhibit),
    Chain(ChainExhibit),
}

impl Shown {
    /// Its squares after the first, or its moves: a measure of the memory that it takes.
    pub fn size(&self) -> usize {
        match self {
            Self::Board(exhibit) => exhibit.odds.board().size() - 1,
            Self::Chain(exhibit) => exhibit.chain.transitions.move_count(),
        }
    }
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
    /// That of P or Q.
    pub power: u64,
    /// The only rows of the matrix that are filled in. Hiding the figures hides the last of them.
    pub rows: Option<Vec<Square>>,
    pub unknown: Unknown,
    /// What a hitting chance is of, unless it is the board's usual one.
    pub question: Option<Question>,
    /// Squares to pick out.
    pub lit: Vec<Square>,
    /// The lengths of a class's own games, in rolls.
    pub played: Vec<u64>,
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
            power: 1,
            rows: None,
            unknown: Unknown::Mean,
            question: None,
            lit: Vec::new(),
            played: Vec::new(),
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
    /// The matrix begins at P, unless a lesson asks for P⁰.
    pub lowest_power: u64,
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
            lowest_power: 1,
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
