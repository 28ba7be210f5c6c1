//! Advice in words: which option was better, by how much, and why.

use dashu_int::UBig;
use dashu_ratio::RBig;

use crate::board::{Board, Face};
use crate::model::ranking::beats;
use crate::model::{Model, Offer, Transition};
use crate::named::Named;
use crate::odds::advice::{Advice, Measure, Prospect};
use crate::rules::{End, Lineup, Step, Then};
use crate::text::{capitalised, decimal, percent, turns};

/// A chance with a larger denominator is given in percent.
const PLAINEST: u8 = 36;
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
        match self.runner_up() {
            Some(other) => {
                format!("{} is best: {}.", self.subject(self.advice.best), self.case_against(other))
            }
            None => "They are all as good as each other.".into(),
        }
    }

    /// After it.
    pub fn remark(&self, chosen: usize) -> String {
        let best = self.advice.best;
        match self.runner_up() {
            _ if self.advice.loss(chosen) > 0.0 => {
                format!("{} was better: {}.", self.subject(best), self.case_against(chosen))
            }
            Some(other) => format!(
                "Well chosen! {} was best: {}.",
                self.subject(chosen),
                self.figures(chosen, other)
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

    /// The figures, and whichever says more: what the best could gain, or what `other` could lose.
    fn case_against(&self, other: usize) -> String {
        let advice = self.advice;
        let figures = self.figures(self.advice.best, other);
        // It is no reason if the other die has as much of the same.
        let has_more = |one, other, omen| {
            *self.offer != Offer::Dice
                || self.exposure(one, omen) > self.exposure(other, omen) + 1e-9
        };
        let best = advice.best;
        let gain = self.greatest(best, Omen::Good, advice.worth(other));
        let gain = gain.filter(|_| has_more(best, other, Omen::Good));
        let risk = self.greatest(other, Omen::Bad, advice.worth(best));
        let risk = risk.filter(|_| has_more(other, best, Omen::Bad));
        let weight = |event: &Option<Event>| event.as_ref().map_or(0.0, |event| event.weight);
        match (weight(&gain) >= weight(&risk), gain, risk) {
            (true, Some(Event { chance: Some(chance), what, .. }), _) => {
                format!("{figures}, for its {chance} at {what}")
            }
            (true, Some(Event { what, .. }), _) => format!("{figures}, for {what}"),
            (_, _, Some(Event { chance: Some(chance), what, .. })) => {
                format!("{figures}, as {} has a {chance} risk of {what}", self.called(other))
            }
            (_, _, Some(Event { what, .. })) => {
                format!("{figures}, as {} means {what}", self.called(other))
            }
            _ if self.mean_square(advice.best) > self.mean_square(other) => {
                format!("{figures}, for going further")
            }
            _ => format!("{figures}, for a better place to roll from"),
        }
    }

    fn outcomes(&self, option: usize) -> Vec<Transition> {
        self.model.outcomes(self.model.mover(self.lineup), self.offer, option)
    }

    /// The chance of something that looks good, or of something that looks bad.
    fn exposure(&self, option: usize, omen: Omen) -> f64 {
        let is_such =
            |outcome: &Transition| self.event(outcome.step).is_some_and(|(_, own)| own == omen);
        self.outcomes(option).into_iter().filter(is_such).map(|outcome| outcome.chance).sum()
    }

    fn mean_square(&self, option: usize) -> f64 {
        self.outcomes(option)
            .iter()
            .map(|outcome| outcome.chance * f64::from(outcome.step.to.square))
            .sum()
    }

    /// Of the good things that an option can lead to, the one that adds most above the standing
    /// `level`; or of the bad things, most below it.
    fn greatest(&self, option: usize, omen: Omen, level: f64) -> Option<Event> {
        let outcomes = self.outcomes(option);
        let afters = &self.advice.options[option].after;
        let event = |(outcome, &after): (&Transition, &f64)| {
            let (what, _) = self.event(outcome.step).filter(|&(_, own)| own == omen)?;
            let change = if omen == Omen::Good { after - level } else { level - after };
            Some((outcome.chance * change, what))
        };
        let events =
            outcomes.iter().zip(afters).filter_map(event).filter(|&(weight, _)| weight > 0.0);
        let (weight, what) = events.max_by(|(one, _), (other, _)| one.total_cmp(other))?;
        let is_it = |outcome: &&Transition| {
            self.event(outcome.step).is_some_and(|(other, _)| other == what)
        };
        let faces: Vec<_> = outcomes.iter().filter(is_it).map(|outcome| outcome.face).collect();
        Some(Event { weight, chance: self.chance_of(option, &faces), what })
    }

    /// What is worth naming in a step, and whether it looks good.
    fn event(&self, step: Step) -> Option<(String, Omen)> {
        let board = self.model.board();
        let rivals = self.lineup.playing().filter(|&seat| seat != self.lineup.mover);
        let squares: Vec<_> = rivals.map(|seat| self.lineup.markers[seat].state.square).collect();
        let bumps = step.bumps_from(board).filter(|square| squares.contains(square));
        let jump = board.jump_from(step.first.end()).filter(|_| step.moved);
        Some(match (step.then, jump, bumps) {
            (Then::End(End::Win), ..) => ("getting home".into(), Omen::Good),
            (Then::End(_), ..) => (format!("going out on {}", step.to.square), Omen::Bad),
            (_, _, Some(square)) => (format!("a bump on {square}"), Omen::Good),
            (_, Some(jump), _) => {
                let omen = if jump.to > jump.from { Omen::Good } else { Omen::Bad };
                (format!("the {} on {}", jump.kind().name(), jump.from), omen)
            }
            (Then::MissTurns(misses), ..) => (format!("missing {}", turns(misses)), Omen::Bad),
            (Then::RollAgain, ..) => ("another go".into(), Omen::Good),
            _ if !step.moved => ("staying put".into(), Omen::Bad),
            _ => return None,
        })
    }

    /// "1 in 3", that the option ends in one of `faces`; `None` if it is sure to.
    fn chance_of(&self, option: usize, faces: &[Face]) -> Option<String> {
        let from = self.model.mover(self.lineup);
        let (all, law) = self.model.faces_of(from, self.offer, option);
        let shares = all.iter().zip(law.shares()).filter(|(face, _)| faces.contains(face));
        let chance = RBig::from_parts(
            shares.map(|(_, share)| share).sum::<UBig>().into(),
            law.total().clone(),
        );
        (!chance.is_one()).then(|| {
            if *chance.denominator() <= PLAINEST.into() {
                format!("{} in {}", chance.numerator(), chance.denominator())
            } else {
                percent(chance.to_f64().value(), 0)
            }
        })
    }
}

/// How something looks to a player, whatever the figures make of it.
#[derive(Clone, Copy, PartialEq)]
enum Omen {
    Good,
    Bad,
}

/// Something that an option can lead to.
struct Event {
    weight: f64,
    chance: Option<String>,
    what: String,
}
