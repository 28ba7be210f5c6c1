//! A board's rules in words.

use super::die::Shape;
use super::{Board, Face, Jump, JumpKind, Jumping, Named, Overshoot, Special, Square, ThirdAgain};
use crate::text::{clip, counted, list};

impl Board {
    /// "d6, exact finish".
    pub(crate) fn rules_text(&self) -> String {
        let rules = &self.rules;
        let weighted = if rules.die.weights.is_some() { "weighted " } else { "" };
        let die = match rules.die.shape {
            _ if rules.die.is_coin() => {
                format!("coin ({} or {})", rules.die.faces[0], rules.die.faces[1])
            }
            Shape::Dice { .. } => rules.die.spelling(),
            Shape::Faces(_) => {
                format!("die [{}]", clip(rules.die.spelling().trim_end_matches(','), 40))
            }
        };
        let finish = match rules.overshoot {
            Overshoot::Stay => "exact finish",
            Overshoot::Win => "pass to win",
            Overshoot::Bounce => "bounce back",
        };
        let repeats = !rules.again.is_empty();
        let parts = [
            Some(format!("{weighted}{die}, {finish}")),
            (rules.jumping == Jumping::Once).then(|| "one jump a move".into()),
            (rules.jumping == Jumping::NextTurn).then(|| "a jump takes a turn".into()),
            rules.enter.as_ref().map(|faces| format!("enter on {}", self.any_of(faces))),
            repeats.then(|| format!("again on {}", self.any_of(&rules.again))),
            (repeats && rules.third_again == ThirdAgain::Forfeit).then(|| "third forfeits".into()),
            (repeats && rules.third_again == ThirdAgain::Restart).then(|| "third restarts".into()),
            rules.bump.then(|| "bumping".into()),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    /// Every rule that matters on this board, a sentence each, for players.
    pub(crate) fn rules_explained(&self) -> Vec<String> {
        let Self { rules, start, goal, first, .. } = self;
        let mut sentences = vec![match rules.die.faces[..] {
            [tails, heads] => format!("Flip the coin: heads moves {heads:+}, tails {tails:+}."),
            _ => format!(
                "Roll {} and move that far.",
                match rules.die.shape {
                    Shape::Dice { count: 1, sides } => format!("a die of {sides} sides"),
                    Shape::Dice { count, sides } => format!("{count} dice of {sides} sides"),
                    Shape::Faces(ref faces) => format!("a die marked {}", list(faces, "and")),
                }
            ),
        }];
        let mut say =
            |applies: bool, sentence: String| sentences.extend(applies.then_some(sentence));
        say(rules.die.weights.is_some(), "Some faces are likelier than others.".into());
        say(true, format!("Start on {start}. The first to reach {goal} wins."));
        say(
            rules.die.faces.iter().any(|&face| face > 1),
            match rules.overshoot {
                Overshoot::Stay => format!("If a roll would pass {goal}, you stay where you are."),
                Overshoot::Win => format!("Passing {goal} wins too."),
                Overshoot::Bounce => {
                    format!("If a roll passes {goal}, you bounce back by the rest.")
                }
            },
        );
        say(rules.die.faces[0] < 0, format!("You never go below {first}."));
        say(
            !self.jumps.is_empty(),
            format!(
                "Ladders take you up and snakes down{}.",
                match rules.jumping {
                    Jumping::Chain => "",
                    Jumping::Once => ", one to a move",
                    Jumping::NextTurn => ", on your next turn, in place of a roll",
                }
            ),
        );
        let enter = rules.enter.as_deref();
        say(
            enter.is_some(),
            format!("You need {} to leave the start.", self.any_of(enter.unwrap_or_default())),
        );
        say(
            !rules.again.is_empty(),
            format!(
                "On {} you go again{}.",
                self.any_of(&rules.again),
                match rules.third_again {
                    ThirdAgain::Play => "",
                    ThirdAgain::Forfeit => "; the third in a row does not count and ends your turn",
                    ThirdAgain::Restart => "; the third in a row sends you to the start",
                }
            ),
        );
        say(rules.bump, "Land on a rival and they go back to the start.".into());
        for (special, effect) in [
            (Special::MissTurn, "miss a turn"),
            (Special::RollAgain, "go again"),
            (Special::Lose, "are out"),
        ] {
            let squares = self.squares_of(special);
            say(
                !squares.is_empty(),
                format!("Land on {} ({}) and you {effect}.", list(squares, "or"), special.sign()),
            );
        }
        sentences
    }

    /// "squares 0 to 100, 9 ladders, 10 snakes".
    pub(crate) fn contents(&self) -> String {
        let count = |kind: JumpKind| counted(self.jumps_of(kind).count() as u64, kind.name());
        format!(
            "squares {} to {}, {}, {}",
            self.first,
            self.goal,
            count(JumpKind::Ladder),
            count(JumpKind::Snake)
        )
    }

    /// What is on a square: "↓26", "miss a turn", or nothing.
    pub(crate) fn mark(&self, square: Square) -> String {
        match self.jump_from(square) {
            Some(jump) => format!("{}{}", jump.arrow(), jump.to),
            None => self.special(square).map_or("", Special::words).into(),
        }
    }

    pub(crate) fn any_of(&self, faces: &[Face]) -> String {
        list(faces.iter().map(|&face| self.rules.die.face_name(face)), "or")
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

impl Special {
    /// The mark on such a square.
    pub fn sign(self) -> char {
        match self {
            Self::MissTurn => 'z',
            Self::RollAgain => '+',
            Self::Lose => '×',
        }
    }

    pub fn words(self) -> &'static str {
        match self {
            Self::MissTurn => "miss a turn",
            Self::RollAgain => "roll again",
            Self::Lose => "out",
        }
    }
}
