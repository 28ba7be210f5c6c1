//! One equation for each state, and their solution: for mean steps, a hitting chance, or balance.

use strum::{IntoStaticStr, VariantArray};

use super::{Exactness, Figure, Figures, Subject};
use crate::board::odds::fractions::ExactOdds;
use crate::markov::{Effort, Equation, Fractions, Passage, StateId};
use crate::{Error, Question, Result, Unit};

/// What the equations solve for.
#[derive(Clone, Copy, Debug, PartialEq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Unknown {
    Mean,
    Chance,
    /// Only a chain that goes on for ever has it.
    Balance,
}

pub struct Equations {
    subject: Subject,
    pub unknown: Unknown,
    /// The one that was asked, or else the usual one.
    pub question: Question,
    /// For a chance, and for a chain's mean steps.
    passage: Option<Passage>,
    /// By state. A mean is infinite where a walk may never get there.
    pub solution: Figures,
}

pub fn equations(
    subject: &Subject,
    unknown: Unknown,
    asked: Option<&Question>,
    exactness: Exactness,
    effort: &Effort,
) -> Result<Equations> {
    effort.heed()?;
    let question = completed(subject, unknown, asked);
    let is_short = subject.is_short(0);
    let by_state = |values: Vec<f64>, fractions: Option<Fractions>| {
        let states = (0..values.len()).map(StateId::new);
        let fractions = fractions.map(|all| states.map(|state| all.get(state)).collect());
        Figures { values, fractions }
    };
    let mut passage = None;
    let solution = match (subject, unknown) {
        (Subject::Board(..), Unknown::Balance) => return Err(Unknown::no_balance()),
        (Subject::Chain(chain), Unknown::Balance) => Figures {
            fractions: exactness.solve(is_short, || Ok(chain.exact_figures()?.stationary))?,
            values: chain.figures()?.stationary,
        },
        (Subject::Board(odds, _), Unknown::Mean) => {
            let exact = exactness
                .solve(is_short, || ExactOdds::new(odds.model(), 1)?.means(Unit::Rolls))?;
            by_state(odds.means(Unit::Rolls).to_vec(), exact)
        }
        (Subject::Chain(_), Unknown::Mean) => {
            let passage = passage.insert(subject.passage(&question)?);
            let exact = exactness.solve(is_short, || passage.exact_means())?;
            by_state(passage.means()?, exact)
        }
        (_, Unknown::Chance) => {
            let passage = passage.insert(subject.passage(&question)?);
            let exact = exactness.solve(is_short, || passage.exact_chances())?;
            by_state(passage.chances()?.0, exact)
        }
    };
    Ok(Equations { subject: subject.clone(), unknown, question, passage, solution })
}

/// On a board the usual question is to win, or where that is certain, to win without a snake. On a
/// chain it is to come to a closed class, or else to the last recurrent state.
fn completed(subject: &Subject, unknown: Unknown, asked: Option<&Question>) -> Question {
    let mut question = asked.cloned().unwrap_or_default();
    match subject {
        Subject::Board(odds, _) if asked.is_none() && !odds.model().has_outs() => {
            question.avoid = odds.board().snake_heads();
        }
        Subject::Board(..) => {}
        Subject::Chain(chain) => {
            question.avoid.retain(|_| unknown == Unknown::Chance);
            let mut recurrent = subject.sites_of(&chain.recurrent());
            if unknown != Unknown::Mean || recurrent.len() == chain.len() {
                recurrent.retain(|site| !question.avoid.contains(site));
                recurrent = Vec::from_iter(recurrent.pop());
            }
            if question.reach.is_empty() {
                question.reach = recurrent;
            }
        }
    }
    question
}

impl Unknown {
    pub fn no_balance() -> Error {
        Error::refused("a game that ends has no balance; add `loop` to its board")
    }

    pub fn letter(self) -> char {
        match self {
            Self::Mean => 'm',
            Self::Chance => 'h',
            Self::Balance => 'π',
        }
    }
}

impl Equations {
    pub fn value(&self, state: StateId) -> Figure {
        let figure = self.solution.get(state.index());
        if figure.value.is_finite() { figure } else { figure.value.into() }
    }

    /// A board counts from the next roll. On a chain, a walk that begins in a state to reach or to
    /// avoid is already there.
    pub fn of(&self, state: StateId) -> Equation {
        let chain = match (&self.subject, &self.passage) {
            (Subject::Board(..), Some(passage)) => return passage.equation(state),
            (Subject::Board(odds, _), None) => {
                return Equation::for_mean(odds.model().chain(), state);
            }
            (Subject::Chain(chain), _) => chain,
        };
        let site = self.subject.site_of(state);
        let is_there = self.question.reach.contains(&site);
        if self.unknown == Unknown::Balance {
            return chain.transitions.balance(state);
        }
        let is_mean = self.unknown == Unknown::Mean;
        let goes_on = !is_there && !self.question.avoid.contains(&site);
        let is_one = if is_mean { goes_on } else { is_there };
        let terms =
            if goes_on { chain.transitions.row(state).fractions().collect() } else { [].into() };
        Equation { constant: u8::from(is_one).into(), terms }
    }
}
