//! Advice in words: which option was better, by how much, and why.

use super::reason::{Reason, Side};
use crate::base::text::{capitalised, decimal, percent};
use crate::board::Board;
use crate::board::model::ranking::beats;
use crate::board::model::{Model, Offer};
use crate::board::odds::advice::{Advice, Measure, Prospect};
use crate::board::rules::Lineup;

const MOST_PLACES: usize = 7;

/// One choice, with the advice for it.
pub struct Coach<'a> {
    pub model: &'a Model,
    pub lineup: &'a Lineup,
    pub offer: &'a Offer,
    pub advice: &'a Advice,
}

/// "wild", or "5".
pub fn option_name(board: &Board, offer: &Offer, option: usize) -> String {
    match offer {
        Offer::Dice => board.dice[option].label(),
        Offer::Faces(faces) => board.face_name(faces[option]),
    }
}

/// Whether advice by turns cannot be told without the risk of going out.
fn is_risky(advice: &Advice) -> bool {
    let best = &advice.options[advice.best];
    let tells = |other: &Prospect| {
        (other.home - best.home).abs() >= 0.005 || beats(other.mean_turns, best.mean_turns)
    };
    advice.options.iter().any(tells)
}

/// "41%", "12.3 turns", or with the chance to get home, "12.3 turns, 94%".
pub fn figure(advice: &Advice, option: usize, places: usize) -> String {
    let Prospect { mean_turns, home, .. } = advice.options[option];
    let turns = format!("{} turns", decimal(mean_turns, places + 1));
    match advice.measure {
        Measure::Chance => percent(advice.worth(option), places),
        Measure::Turns if is_risky(advice) => format!("{turns}, {}", percent(home, places)),
        Measure::Turns => turns,
    }
}

/// The fewest places at which the best option's figure differs from those of all that are worse.
pub fn places(advice: &Advice, others: impl Iterator<Item = usize> + Clone) -> usize {
    let tells_apart = |&places: &usize| {
        let mut worse = others.clone().filter(|&other| advice.loss(other) > 0.0);
        worse.all(|other| figure(advice, other, places) != figure(advice, advice.best, places))
    };
    (0..MOST_PLACES).find(tells_apart).unwrap_or(MOST_PLACES)
}

impl Coach<'_> {
    /// Before the choice.
    pub fn hint(&self) -> String {
        let best = self.advice.best;
        match self.runner_up() {
            Some(other) => format!("{} is best: {}.", self.subject(best), self.case(best, other)),
            None => "They are all as good as each other.".into(),
        }
    }

    /// After it.
    pub fn remark(&self, chosen: usize) -> String {
        let best = self.advice.best;
        match self.runner_up() {
            _ if self.advice.loss(chosen) > 0.0 => {
                format!("{} was better: {}.", self.subject(best), self.case(best, chosen))
            }
            Some(other) => format!(
                "Well chosen! {} was best: {}.",
                self.subject(chosen),
                self.case(chosen, other)
            ),
            None => "They were all as good as each other.".into(),
        }
    }

    /// The best of those that are worse than the best.
    fn runner_up(&self) -> Option<usize> {
        let advice = self.advice;
        let worse = (0..advice.options.len()).filter(|&option| advice.loss(option) > 0.0);
        worse.min_by(|&one, &other| advice.loss(one).total_cmp(&advice.loss(other)))
    }

    /// "the wild die", or "the 5".
    pub fn called(&self, option: usize) -> String {
        let name = option_name(self.model.board(), self.offer, option);
        match self.offer {
            Offer::Dice if name != self.model.board().dice[option].spelling() => {
                format!("the {name} die")
            }
            _ => format!("the {name}"),
        }
    }

    fn subject(&self, option: usize) -> String {
        capitalised(&self.called(option))
    }

    fn figures(&self, better: usize, worse: usize) -> String {
        let places = places(self.advice, [worse].into_iter());
        let [better, worse] = [better, worse].map(|option| figure(self.advice, option, places));
        match self.advice.measure {
            Measure::Chance => format!("{better} against {worse} to win"),
            Measure::Turns if is_risky(self.advice) => {
                format!("{better} to get home, against {worse}")
            }
            Measure::Turns => {
                format!("{} against {worse} to go", better.trim_end_matches(" turns"))
            }
        }
    }

    /// The figures, and the outcomes that make most of the difference between them.
    fn case(&self, better: usize, worse: usize) -> String {
        let figures = self.figures(better, worse);
        let Some(reason) = Reason::between(self, better, worse) else { return figures };
        let what = reason.outcomes_in_words();
        let (more, less) = reason.chances_in_words();
        let against = less.map(|less| format!(", against {less}")).unwrap_or_default();
        let other = self.called(worse);
        match (reason.side, more) {
            (Side::Gain, Some(more)) => {
                format!("{figures}, for its {more} chance of {what}{against}")
            }
            (Side::Gain, None) => format!("{figures}, for {what}"),
            (Side::Risk, Some(more)) => {
                format!("{figures}, as {other} has a {more} risk of {what}{against}")
            }
            (Side::Risk, None) => format!("{figures}, as {other} means {what}"),
        }
    }
}
