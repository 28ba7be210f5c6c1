//! A board's rules in words.

use std::collections::BTreeMap;

use super::die::{Die, DieShape};
use super::{
    Board, Face, HouseRules, Jump, JumpKind, Jumping, Meet, Overshoot, Quiz, Special, Square,
    ThirdAgain,
};
use crate::base::named::Named;
use crate::base::text::{clip, counted, joined, list, turns};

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
            enter.as_ref().map(|faces| format!("enter on {}", self.any_of(faces))),
            self.lucky_throws().map(|throws| format!("again on {throws}{third}")),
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
            self.lucky_throws().map(|throws| format!("again on {throws}")),
            enter.as_ref().map(|faces| format!("{} to start", self.any_of(faces))),
            (self.last > self.goal).then(|| format!("stop on {}", self.goal)),
            (*overshoot == Overshoot::Bounce).then(|| "bounce back".into()),
            (*overshoot == Overshoot::Win).then(|| "no exact finish".into()),
            (*jumping == Jumping::NextTurn).then(|| "a ride takes a turn".into()),
        ];
        joined(twists.into_iter().flatten(), ", ")
    }

    /// Every rule that matters on this board, a sentence each, for players.
    pub(crate) fn rules_explained(&self) -> Vec<String> {
        let Self { start, goal, first, last, .. } = self;
        let HouseRules {
            pick,
            overshoot,
            jumping,
            enter,
            third_again,
            meet,
            one_die_from,
            opening,
            ..
        } = &self.rules;
        let offered =
            self.dice.iter().map(|die| format!("{} ({})", die.label(), clip(&die.range(), 40)));
        let throw = match &self.dice[..] {
            [only] => only.explained(),
            _ => format!("Choose a die, roll it and move that far: {}.", list(offered, "or")),
        };
        let best = "The figures are for the best plan: the choices that get a player alone home in the fewest turns.";
        let passing = match overshoot {
            Overshoot::Stay => format!("If a roll would pass {last}, you stay where you are."),
            Overshoot::Win => format!("Passing {goal} wins too."),
            Overshoot::Bounce => format!("If a roll passes {last}, you bounce back by the rest."),
        };
        let stopping = format!(
            "You must stop on {goal}: passing it does not win, and the board goes on to {last}."
        );
        let when = match jumping {
            Jumping::Chain => "",
            Jumping::Once => ", one to a move",
            Jumping::NextTurn => ", on your next turn, in place of a roll",
        };
        let third = match third_again {
            ThirdAgain::Play => "",
            ThirdAgain::Forfeit => "; the third in a row does not count and ends your turn",
            ThirdAgain::Restart => "; the third in a row sends you to the start",
        };
        let meeting = match meet {
            Meet::Share => None,
            Meet::Bump => Some("they go back to the start"),
            Meet::Swap => Some("they go to the square that you rolled from"),
            Meet::Return => Some("you go back to the square that you rolled from"),
        };
        let opens =
            opening.iter().map(|(dice, to)| format!("{} takes you to {to}", joined(dice, "+")));
        let sentences = [
            Some(throw),
            self.dice
                .iter()
                .any(|die| die.weights.is_some())
                .then(|| "Some faces are likelier than others.".into()),
            (*pick > 1).then(|| format!("You throw {pick} times, and choose the one to move by.")),
            Some(format!("Start on {start}. The first to reach {goal} wins.")),
            (last > goal).then_some(stopping),
            (last > goal || self.faces.iter().any(|&face| face > 1)).then_some(passing),
            (self.faces[0] < 0).then(|| format!("You never go below {first}.")),
            (!self.jumps.is_empty()).then(|| format!("Ladders take you up and snakes down{when}.")),
            enter
                .as_ref()
                .map(|faces| format!("You need {} to leave the start.", self.any_of(faces))),
            (!opening.is_empty()).then(|| format!("From the start, {}.", list(opens, "and"))),
            one_die_from.map(|first| format!("From {first} on, you roll just one of the dice.")),
            self.lucky_throws().map(|throws| format!("On {throws} you go again{third}.")),
            meeting.map(|what| format!("Land on a rival and {what}.")),
            self.has_choices().then(|| best.into()),
        ];
        sentences
            .into_iter()
            .flatten()
            .chain(self.specials_explained())
            .chain(self.effects_explained())
            .collect()
    }

    /// "6", or "6 or doubles": those that earn another roll.
    fn lucky_throws(&self) -> Option<String> {
        let faces = self.rules.again.iter().map(|&face| self.face_name(face));
        let throws = list(faces.chain(self.rules.doubles.then(|| "doubles".into())), "or");
        (!throws.is_empty()).then_some(throws)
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

    fn specials_explained(&self) -> impl Iterator<Item = String> {
        let mut kinds = BTreeMap::<_, Vec<_>>::new();
        for (&square, &special) in &self.specials {
            kinds.entry((special, self.misses(square))).or_default().push(square);
        }
        kinds.into_iter().map(|((special, misses), squares)| {
            let effect = match special {
                Special::MissTurn => format!("miss {}", turns(misses)),
                Special::RollAgain => "go again".into(),
                Special::Lose => "are out".into(),
            };
            format!("Land on {} and you {effect}.", list(squares, "or"))
        })
    }

    /// What a square does: "miss 2 turns".
    pub(crate) fn caption(&self, square: Square) -> Option<String> {
        if let Some(effect) = self.effect(square) {
            return Some(effect.caption());
        }
        Some(match self.special(square)? {
            Special::MissTurn => format!("miss {}", turns(self.misses(square))),
            Special::RollAgain => "roll again".into(),
            Special::Lose => "out".into(),
        })
    }

    /// For where [`Self::caption`] does not fit.
    pub(crate) fn short_caption(&self, square: Square) -> Option<String> {
        if let Some(effect) = self.effect(square) {
            return Some(effect.short_caption());
        }
        Some(match (self.special(square)?, self.misses(square)) {
            (Special::MissTurn, 1) => "miss".into(),
            (Special::MissTurn, misses) => format!("miss{misses}"),
            (Special::RollAgain, _) => "again".into(),
            (Special::Lose, _) => "out".into(),
        })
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
            None => self.caption(square).unwrap_or_default(),
        }
    }

    pub(crate) fn any_of(&self, faces: &[Face]) -> String {
        list(faces.iter().map(|&face| self.face_name(face)), "or")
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

    fn explained(&self) -> String {
        match (&self.faces[..], &self.shape) {
            ([tails, heads], _) if self.is_coin() => {
                format!("Flip the coin: heads moves {heads:+}, tails {tails:+}.")
            }
            (_, DieShape::Dice { count: 1, sides }) => {
                format!("Roll a die of {sides} sides and move that far.")
            }
            (_, DieShape::Dice { count, sides }) => {
                format!("Roll {count} dice of {sides} sides and move that far.")
            }
            (_, DieShape::Faces(faces)) => {
                format!("Roll a die marked {} and move that far.", list(faces, "and"))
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
