//! What a lesson or the Explore screen shows: a board or a chain, and how it is looked at.

use strum::{IntoStaticStr, VariantArray};

use super::{Site, Subject, Unknown};
use crate::Question;
use crate::base::named::{Named, cycled};
use crate::board::grid::Grid;
use crate::markov::{Part, StateId};

/// A way of looking at a subject.
#[derive(Clone, Copy, Debug, PartialEq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum View {
    Walk,
    Flow,
    Series,
    Matrix,
    Equations,
    Spectrum,
    Simulate,
    Lengths,
    Plan,
    Tree,
    Distance,
    Classes,
}

impl View {
    /// Those that `subject` has, in the order of their keys.
    pub fn of(subject: &Subject) -> Vec<Self> {
        let has = |view: &Self| match view {
            Self::Flow | Self::Matrix | Self::Equations | Self::Spectrum | Self::Simulate => true,
            Self::Series | Self::Lengths | Self::Plan | Self::Tree => subject.is_board(),
            Self::Walk | Self::Distance | Self::Classes => !subject.is_board(),
        };
        Self::all().filter(has).collect()
    }
}

#[derive(Clone)]
pub struct Exhibit {
    pub subject: Subject,
    pub view: View,
    pub cursor: Site,
    /// The matrix column to begin on.
    pub column: Option<Site>,
    /// From the start. The plan counts its sweeps here.
    pub steps: u64,
    pub part: Part,
    /// That of P or Q.
    pub power: u64,
    /// Whether a spy plot stands in for the matrix.
    pub spies: bool,
    pub unknown: Unknown,
    /// What the equations reach and avoid, unless it is the subject's usual question.
    pub question: Option<Question>,
    /// What a walk or a pile of games is drawn from, where it must come out the same each time.
    pub seed: Option<u64>,
    /// Whether a view says what follows from it. A lesson keeps that for later.
    pub looks_ahead: bool,
    // The rest are for a board.
    pub players: usize,
    /// The only rows of the matrix that are filled in. Hiding the figures hides the last of them.
    pub rows: Option<Vec<Site>>,
    /// Squares to pick out.
    pub lit: Vec<Site>,
    /// The squares of those who race the marker on the cursor.
    pub rivals: Vec<Site>,
    /// The lengths of a class's own games, in rolls.
    pub played: Vec<u64>,
    /// Those that are still going: the marker's square, and its rolls so far.
    pub going: Vec<(Site, u64)>,
}

impl Exhibit {
    pub fn of(subject: Subject) -> Self {
        let is_closed = matches!(&subject, Subject::Chain(chain) if chain.starts_closed());
        Self {
            view: View::of(&subject)[0],
            cursor: subject.odds().map_or(subject.start(), |odds| odds.board().start),
            column: None,
            steps: 0,
            part: Part::P,
            power: 1,
            spies: false,
            unknown: if is_closed { Unknown::Balance } else { Unknown::Mean },
            question: None,
            seed: None,
            looks_ahead: true,
            players: 1,
            rows: None,
            lit: Vec::new(),
            rivals: Vec::new(),
            played: Vec::new(),
            going: Vec::new(),
            subject,
        }
    }

    /// The cursor's.
    pub fn state(&self) -> StateId {
        self.subject.state_on(self.cursor)
    }

    pub fn has_own_games(&self) -> bool {
        !self.played.is_empty() || !self.going.is_empty()
    }

    pub fn move_cursor(&mut self, right: i32, down: i32) {
        self.cursor = match &self.subject {
            Subject::Board(odds, _) => Grid::of(odds.board()).beside(self.cursor, right, down),
            Subject::Chain(chain) => {
                cycled(self.cursor as usize, right + down, chain.len()) as Site
            }
        };
    }

    /// A board's parts are those up to NR, and a chain with no transient state has none of those but P.
    pub fn take_next_part(&mut self) {
        self.spies = false;
        self.part = match (self.part.cycled(1), &self.subject) {
            (Part::Limit | Part::Reversed, Subject::Board(..)) => Part::P,
            (Part::Q, Subject::Chain(chain)) if !chain.classes.has_transients() => Part::Limit,
            (next, _) => next,
        };
    }

    pub fn take_next_unknown(&mut self) {
        self.unknown = self.unknown.cycled(1);
        if self.unknown == Unknown::Balance && self.subject.is_board() {
            self.unknown = Unknown::Mean;
        }
    }

    /// Puts the cursor on the list to reach, or to avoid, and takes it off the other. If it is there
    /// already, takes it off.
    pub fn toggle_cursor(&mut self, is_to_reach: bool) {
        let Question { reach, avoid, .. } = self.question.get_or_insert_default();
        let (own, other) = if is_to_reach { (reach, avoid) } else { (avoid, reach) };
        let was_listed = own.contains(&self.cursor);
        own.retain(|&site| site != self.cursor);
        other.retain(|&site| site != self.cursor);
        if !was_listed {
            own.push(self.cursor);
        }
        self.question.take_if(|question| *question == Question::default());
        self.unknown = self.subject.either(Unknown::Chance, self.unknown);
    }

    pub fn show(&mut self, view: View) {
        if (view == View::Plan) != (self.view == View::Plan) {
            self.steps = 0;
        }
        // A chain's views are all about the same moment.
        if !self.subject.is_board() {
            self.power = self.steps.max(1);
        }
        self.view = view;
        self.spies = false;
    }

    /// The same view of a board or a chain that has been edited. States are kept by their names.
    pub fn on(&self, subject: Subject) -> Self {
        let kept = |&site: &Site| match &subject {
            Subject::Board(..) => {
                Some(site.clamp(*subject.sites().start(), *subject.sites().end()))
            }
            Subject::Chain(chain) => {
                let state = chain.state(&self.subject.any_of(&[site])).ok()?;
                Some(subject.site_of(state))
            }
        };
        let mut exhibit =
            Self { cursor: kept(&self.cursor).unwrap_or(subject.start()), ..self.clone() };
        exhibit.column = self.column.as_ref().filter(|_| !subject.is_board()).and_then(kept);
        exhibit.question.take_if(|_| subject.is_board());
        exhibit.going.clear();
        if let Some(Question { reach, avoid, .. }) = &mut exhibit.question {
            *reach = reach.iter().filter_map(kept).collect();
            *avoid = avoid.iter().filter_map(kept).collect();
        }
        Self { subject, ..exhibit }
    }
}
