//! A board's rules in brief, for the program's own lines. Its [`words`](super::words) say them in full.

use super::die::{Die, DieShape};
use super::{
    Board, HouseRules, Jump, JumpKind, Jumping, Meet, Overshoot, Quiz, Square, ThirdAgain,
};
use crate::base::named::Named;
use crate::base::text::{clip, counted, joined, list};

impl Board {
    /// "d6, exact finish".
    pub(crate) fn rules_text(&self) -> String {
        // Naming each field makes the compiler ask for a new rule's words.
        #[rustfmt::skip]
        let HouseRules {
            pick, overshoot, jumping, enter, again: _, third_again, meet, quiz, right: _,
            doubles: _, one_die_from, opening,
        } = &self.rules;
        let dice = joined(self.dice.iter().map(Die::brief), "/");
        let dice = if self.has_several_dice() { format!("a choice of {dice}") } else { dice };
        let throws = if *pick > 1 { format!(", throw {pick} and use one") } else { String::new() };
        let finish = match overshoot {
            Overshoot::Stay => "exact finish",
            Overshoot::Win => "pass to win",
            Overshoot::Bounce => "bounce back",
        };
        let jumps = match jumping {
            Jumping::Chain => "",
            Jumping::Once => ", one jump a move",
            Jumping::NextTurn => ", a jump takes a turn",
        };
        let third = match third_again {
            ThirdAgain::Play => "",
            ThirdAgain::Forfeit => ", third forfeits",
            ThirdAgain::Restart => ", third restarts",
        };
        let parts = [
            Some(format!("{dice}{throws}, {finish}{jumps}")),
            (self.last > self.goal).then(|| format!("goal {} of {}", self.goal, self.last)),
            enter.as_ref().map(|faces| format!("enter on {}", self.english().any_of(faces))),
            self.english().lucky_throws().map(|throws| format!("again on {throws}{third}")),
            one_die_from.map(|first| format!("one die from {first}")),
            (!opening.is_empty()).then(|| counted(opening.len() as u64, "opening throw")),
            meet.in_brief(),
            quiz.in_brief(),
            self.asks().then(|| self.right_in_brief()),
            self.has_choices().then(|| "best plan".into()),
        ];
        joined(parts.into_iter().flatten(), ", ")
    }

    /// What players might not expect, the most surprising first: "bumping, again on 6".
    pub(crate) fn twists(&self) -> String {
        let HouseRules { pick, overshoot, jumping, enter, meet, quiz, .. } = &self.rules;
        let only_die = self.dice.first().filter(|_| !self.has_several_dice());
        let twists = [
            quiz.in_brief(),
            meet.in_brief(),
            self.has_several_dice().then(|| "choose your die".into()),
            (*pick > 1).then(|| format!("use 1 of {pick}")),
            only_die.filter(|die| die.shape != DieShape::default()).map(Die::in_words),
            only_die.filter(|die| die.weights.is_some()).map(|_| "loaded".into()),
            self.english().lucky_throws().map(|throws| format!("again on {throws}")),
            enter.as_ref().map(|faces| format!("{} to start", self.english().any_of(faces))),
            (self.last > self.goal).then(|| format!("stop on {}", self.goal)),
            (*overshoot == Overshoot::Bounce).then(|| "bounce back".into()),
            (*overshoot == Overshoot::Win).then(|| "no exact finish".into()),
            (*jumping == Jumping::NextTurn).then(|| "a ride takes a turn".into()),
        ];
        joined(twists.into_iter().flatten(), ", ")
    }

    /// What one marker's figures leave out: "bumping", or "swapping and being held".
    pub(crate) fn rivals_ignored(&self) -> Option<String> {
        let held = self.has_holds().then(|| "being held".into());
        let rules = list(self.rules.meet.in_brief().into_iter().chain(held), "and");
        (!rules.is_empty()).then_some(rules)
    }

    /// What goes after a mean in a sentence: ", by the best plan", or nothing.
    pub(crate) fn conditions(&self) -> String {
        let plan = if self.has_choices() { ", by the best plan" } else { "" };
        if self.asks() { format!("{plan}, if {}", self.answers_assumed()) } else { plan.into() }
    }

    /// What a figure takes for granted, for beside it: all of it, and then ever less. `is_alone` is
    /// for one marker's.
    pub(crate) fn provisos(&self, is_alone: bool) -> Vec<String> {
        let only_bumps = self.rules.meet == Meet::Bump && !self.has_holds();
        let alone = if only_bumps { "if nobody bumps" } else { "playing alone" };
        let all = [
            self.asks().then(|| format!("if {}", self.right_in_brief())),
            self.has_choices().then(|| "best plan".into()),
            (is_alone && self.markers_meet()).then(|| alone.into()),
        ];
        let all: Vec<_> = all.into_iter().flatten().collect();
        (1..=all.len()).rev().map(|count| all[..count].join(", ")).collect()
    }

    /// "squares 0 to 100, 9 ladders, 10 snakes".
    pub(crate) fn contents(&self) -> String {
        let count = |kind: JumpKind| counted(self.jumps_of(kind).count() as u64, kind.name());
        let [ladders, snakes] = [JumpKind::Ladder, JumpKind::Snake].map(count);
        let squares = format!("squares {} to {}", self.first, self.last);
        joined([squares, ladders, snakes].into_iter().chain(self.extras()), ", ")
    }

    /// What is on a square: "↓26", "miss a turn", or nothing.
    pub(crate) fn mark(&self, square: Square) -> String {
        match self.jump_from(square) {
            Some(jump) => format!("{}{}", jump.arrow(), jump.to),
            None => self.english().caption(square).unwrap_or_default(),
        }
    }
}

impl Meet {
    fn in_brief(self) -> Option<String> {
        match self {
            Self::Share => None,
            Self::Bump => Some("bumping".into()),
            Self::Swap => Some("swapping".into()),
            Self::Return => Some("turning back at rivals".into()),
        }
    }
}

impl Quiz {
    fn in_brief(self) -> Option<String> {
        match self {
            Self::None => None,
            Self::Ladders | Self::Snakes => Some(format!("quiz at {}", self.name())),
            Self::Both => Some("quiz at snakes and ladders".into()),
        }
    }
}

impl Die {
    /// "weighted d6".
    fn brief(&self) -> String {
        let weighted = if self.weights.is_some() { "weighted " } else { "" };
        match (&self.name, &self.shape) {
            (Some(name), _) => name.clone(),
            _ if self.is_coin() => {
                format!("{weighted}coin ({} or {})", self.faces[0], self.faces[1])
            }
            (_, DieShape::Dice { .. }) => format!("{weighted}{}", self.spelling()),
            (_, DieShape::Faces(_)) => {
                format!("{weighted}die [{}]", clip(self.spelling().trim_end_matches(','), 40))
            }
        }
    }
}

impl Jump {
    pub fn arrow(self) -> char {
        if self.kind() == JumpKind::Ladder { '↑' } else { '↓' }
    }
}

/// "the snake from 47 to 26".
impl std::fmt::Display for Jump {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "the {} from {} to {}", self.kind().name(), self.from, self.to)
    }
}
