//! The chance to come to one site before another.

use dashu_ratio::RBig;

use super::subject::SHORT_STATES;
use super::{Exactness, Figure, SHORT_STEPS, Subject};
use crate::markov::{Effort, Success};
use crate::{Error, Question, Result};

pub struct Hitting {
    pub chance: Figure,
    /// How far off the chance's float may be, beyond the rounding of its last digits.
    pub error: f64,
    /// Of the walks that succeed, on a chain; `None` if they are too few to measure.
    pub mean_steps: Option<Figure>,
}

pub fn hitting(
    subject: &Subject,
    question: &Question,
    exactness: Exactness,
    effort: &Effort,
) -> Result<Hitting> {
    effort.heed()?;
    if let Some(odds) = subject.odds().filter(|_| exactness == Exactness::Fractions) {
        odds.model().require_detailed()?;
    }
    let passage = subject.passage(question)?;
    let is_short = subject.is_short(question.within.unwrap_or(0));
    let exact = exactness.solve(is_short, || passage.exact_success(question.within))?;
    Ok(Hitting::new(passage.success(question.within, effort)?, exact))
}

/// By state of a chain. As in the textbooks it counts from step 0, so a state to reach has a chance of 1.
pub fn hitting_from_each(
    subject: &Subject,
    question: &Question,
    exactness: Exactness,
    effort: &Effort,
) -> Result<Vec<Hitting>> {
    effort.heed()?;
    let count = subject.chain("hitting from every start")?.len();
    let mut passage = subject.passage(question)?;
    let is_short = subject.is_short(question.within.unwrap_or(0));
    if exactness == Exactness::Fractions && question.within.is_some() && !is_short {
        return Err(Error::refused(format!(
            "fractions within some steps from every start go up to {SHORT_STATES} states and {SHORT_STEPS} steps; ask for one start"
        )));
    }
    let exact = exactness.solve(is_short, || passage.exact_successes(count, question.within))?;
    let mut exact = exact.into_iter().flatten();
    let floats = passage.successes(count, question.within, effort)?;
    Ok(floats.into_iter().map(|success| Hitting::new(success, exact.next())).collect())
}

impl Hitting {
    fn new(floats: Success<f64>, exact: Option<Success<RBig>>) -> Self {
        let exact_mean = exact.as_ref().and_then(|exact| exact.mean_steps.clone());
        let mean_steps = match floats.mean_steps {
            Some(value) => Some(Figure { value, exact: exact_mean }),
            None => exact_mean.map(Figure::from),
        };
        let chance = Figure { value: floats.chance, exact: exact.map(|exact| exact.chance) };
        Self { chance, error: floats.error, mean_steps }
    }
}
