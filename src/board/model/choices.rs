//! What a mover can choose, and what the best plan makes of each option.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::options::{Cost, Options, Policy};
use super::plan::{Costs, Plan, UNCERTAIN};
use super::ranking::rank;
use super::{Branching, Model, Transition};
use crate::base::bulk::Order;
use crate::board::Face;
use crate::board::rules::{self, End, Lineup, State, Step};
use crate::markov::{Law, Link, StateId};
use crate::{Error, Result};

/// A choice that is before the mover. An option is known by its place in the board's dice, or in the faces.
#[derive(Clone, Debug, PartialEq)]
pub enum Offer {
    Dice,
    /// In the order in which they were thrown.
    Faces(Vec<Face>),
}

#[derive(Debug)]
pub struct Planned {
    pub options: Options,
    pub plan: Plan,
}

impl Model {
    pub fn with_best_plan(self) -> Result<Self> {
        if !self.board.has_choices() {
            return Ok(self);
        }
        let options = Options::new(&self.board, self.chain.clone(), self.branchings.clone());
        let (plan, chain) = Plan::best(&options, self.goal(), |link| self.nearness(link))?;
        Ok(Self { chain: Arc::new(chain), planned: Some(Planned { options, plan }), ..self })
    }

    /// Refuses a position that a user gave, if its mover has no decision to make.
    pub fn require_choice(&self, lineup: &Lineup) -> Result<()> {
        let mover = lineup.moving();
        let square = mover.state.square;
        let reason = match mover.end {
            _ if !self.board.has_choices() => "this board has no choices".into(),
            _ if lineup.markers.iter().any(|marker| marker.end == Some(End::Win)) => {
                "a marker is on the goal already".into()
            }
            Some(End::Stuck) => format!("a marker on {square} is stuck"),
            Some(_) => format!("a marker on {square} is out"),
            None if rules::must_ride(&self.board, square) => {
                format!("a marker on {square} rides in place of rolling")
            }
            None => return Ok(()),
        };
        Err(Error::refused(format!("there is nothing to choose, since {reason}")))
    }

    /// `None` on a board without choices.
    pub fn planned(&self) -> Option<&Planned> {
        self.planned.as_ref()
    }

    /// Why the plan may not be the best. It goes with every figure of the board.
    pub fn doubt(&self) -> Option<&'static str> {
        self.planned().is_some_and(|planned| !planned.plan.is_certain).then_some(UNCERTAIN)
    }

    /// The squares from the goal after any jump. Going out is further than any.
    fn nearness(&self, link: Link) -> Cost {
        let board = &self.board;
        let square = self.square(link.to());
        let rest = if rules::must_ride(board, square) { board.landing(square) } else { square };
        let is_out = link.ends() && self.end(link.to()) != Some(End::Win);
        [if is_out { board.size() as f64 } else { board.goal.abs_diff(rest).into() }, 0.0]
    }

    /// The place of `face` among those of any die.
    fn column(&self, face: Face) -> usize {
        self.board.faces.partition_point(|&other| other < face)
    }

    /// The turns that the best plan expects from there, with any penalty.
    pub fn planned_turns(&self, from: StateId) -> f64 {
        self.planned().map_or(0.0, |planned| planned.plan.costs.turns(from))
    }

    /// The die that the best plan throws, where there are several and one is thrown.
    pub fn planned_die(&self, from: StateId) -> Option<usize> {
        let rolls = self.chain.is_live(from) && !rules::must_ride(&self.board, self.square(from));
        let planned = self.planned().filter(|_| rolls && self.board.has_several_dice())?;
        Some(planned.plan.policies[from].die)
    }

    /// How the best plan would use `die`.
    fn policy(&self, from: StateId, die: usize) -> Option<(&Options, Policy)> {
        let Planned { options, plan } = self.planned()?;
        if plan.policies[from].die == die {
            return Some((options, plan.policies[from].clone()));
        }
        Some((options, options.policy(from, die, |link| plan.costs.by(link))))
    }

    pub fn option_count(&self, offer: &Offer) -> usize {
        match offer {
            Offer::Dice => self.board.dice.len(),
            Offer::Faces(faces) => faces.len(),
        }
    }

    /// The faces that an option can end in, and their chances, if the best plan picks among them.
    pub fn faces_of(&self, from: StateId, offer: &Offer, option: usize) -> (Vec<Face>, Law) {
        if let Offer::Faces(faces) = offer {
            return (vec![faces[option]], Law::new(vec![1_u8.into()]));
        }
        let die = &self.board.dice[option];
        match self.policy(from, option).filter(|(_, policy)| !policy.order.is_empty()) {
            Some((options, policy)) => {
                let faces = (0..die.faces.len()).map(|rank| die.faces[policy.place(rank)]);
                (faces.collect(), options.law(&policy))
            }
            None => (die.faces.clone(), die.law.clone()),
        }
    }

    /// Every way in which each of those faces can go, from the lowest face.
    pub fn outcomes(&self, from: StateId, offer: &Offer, option: usize) -> Vec<Transition> {
        if !self.chain.is_live(from) || !self.board.has_choices() {
            return self.transitions(from).collect();
        }
        let (faces, law) = self.faces_of(from, offer, option);
        let Branching { branches, chances, spans, .. } = self.branching(from);
        let mut outcomes = Vec::new();
        for (face, chance) in faces.into_iter().zip(law.chances()) {
            for place in spans[self.column(face)].clone() {
                let step = self.step(self.state(from), face.into(), branches[place].ways);
                outcomes.push(self.transition(step, chance * chances[place]));
            }
        }
        outcomes.order_by_key(|outcome| outcome.face);
        outcomes
    }

    /// Whether the options do not all do the same.
    pub fn matters(&self, from: StateId, offer: &Offer) -> bool {
        let effect = |step: Step| (step.to, step.then.turns(), step.meeting(&self.board));
        let effects = |option| {
            let mut chances = BTreeMap::<(State, _, _), f64>::new();
            for Transition { step, chance, .. } in self.outcomes(from, offer, option) {
                *chances.entry(effect(step)).or_default() += chance;
            }
            chances
        };
        let first = effects(0);
        let is_alike = |other: BTreeMap<_, f64>| {
            let is_near = |(one, other): (&f64, &f64)| (one - other).abs() <= 1e-12 * one;
            first.keys().eq(other.keys()) && first.values().zip(other.values()).all(is_near)
        };
        !(1..self.option_count(offer)).map(effects).all(is_alike)
    }

    /// The options from the best by `cost`. Ties go to the die `favoured`, and then to the first; or to the higher face.
    fn ranked_by(
        &self,
        from: StateId,
        offer: &Offer,
        favoured: usize,
        cost: impl Fn(Link) -> Cost,
    ) -> Vec<(Cost, usize)> {
        let worth = |option: usize| match (offer, self.planned()) {
            (Offer::Faces(faces), Some(Planned { options, .. })) => {
                let average = options.worths(from, &cost)(self.column(faces[option]));
                (average, (Reverse(faces[option]), option))
            }
            (Offer::Dice, Some(Planned { options, .. })) => {
                let average = options.expect(from, &options.policy(from, option, &cost), &cost);
                (average, (Reverse((option == favoured).into()), option))
            }
            (_, None) => (Cost::default(), (Reverse(0), option)),
        };
        let mut options: Vec<_> = (0..self.option_count(offer)).map(worth).collect();
        rank(&mut options);
        options.into_iter().map(|(cost, (_, option))| (cost, option)).collect()
    }

    /// The options from the best by these costs, each with its own.
    pub fn ranked_with(&self, from: StateId, offer: &Offer, costs: &Costs) -> Vec<(Cost, usize)> {
        self.ranked_by(from, offer, self.planned_die(from).unwrap_or(0), |link| costs.by(link))
    }

    /// The options as the best plan ranks them.
    pub fn ranked(&self, from: StateId, offer: &Offer) -> Vec<(Cost, usize)> {
        self.planned()
            .map_or_else(Vec::new, |planned| self.ranked_with(from, offer, &planned.plan.costs))
    }

    /// What the best plan chooses.
    pub fn planned_option(&self, from: StateId, offer: &Offer) -> usize {
        let die = self.planned_die(from).filter(|_| *offer == Offer::Dice);
        die.or_else(|| Some(self.ranked(from, offer).first()?.1)).unwrap_or(0)
    }

    /// The option that ends nearest the goal, on average. A die that cannot move is never it.
    pub fn nearest_option(&self, from: StateId, offer: &Offer) -> usize {
        let ranked = self.ranked_by(from, offer, 0, |link| self.nearness(link));
        let moves = |option| self.outcomes(from, offer, option).iter().any(|one| one.step.moved);
        let mut options = ranked.iter().map(|&(_, option)| option);
        options.find(|&option| *offer != Offer::Dice || moves(option)).unwrap_or(ranked[0].1)
    }
}
