//! The chance to come to one site before another.

use super::{Exactness, Figure, Subject};
use crate::markov::{Effort, Success};
use crate::{Question, Result};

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
    let (exact_chance, exact_mean) = exact.map(|exact| (exact.chance, exact.mean_steps)).unzip();
    let Success { chance, error, mean_steps } = passage.success(question.within, effort)?;
    let exact_mean = exact_mean.flatten();
    let mean_steps = match mean_steps {
        Some(value) => Some(Figure { value, exact: exact_mean }),
        None => exact_mean.map(Figure::from),
    };
    Ok(Hitting { chance: Figure { value: chance, exact: exact_chance }, error, mean_steps })
}
