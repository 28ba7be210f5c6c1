//! Every rule that matters on a board, a sentence each, for players.

use std::collections::BTreeMap;

use super::{Phrase, Voice};
use crate::base::text::{clip, joined};
use crate::board::die::{Die, DieShape};
use crate::board::effects::Effect;
use crate::board::{
    Board, HouseRules, Jumping, Meet, Overshoot, Quiz, Special, Square, ThirdAgain,
};

impl Voice<'_> {
    /// `traps` are the squares that a marker can get stuck on, which only the chain can tell.
    pub fn rules(&self, traps: &[Square]) -> Vec<String> {
        let mut rules = [self.throwing(), self.moving(), self.turns(), self.landing()].concat();
        if !traps.is_empty() {
            rules.push(self.say(Phrase::Stuck, &[&self.list(traps, Phrase::Or)]));
        }
        rules.retain(|rule| !rule.is_empty());
        rules
    }

    /// The rules, and what the figures beside them take for granted.
    pub fn help(&self, traps: &[Square]) -> Vec<String> {
        [self.rules(traps), self.assumptions()].concat()
    }

    /// What the figures take for granted.
    pub fn assumptions(&self) -> Vec<String> {
        let plan = self.board.has_choices().then(|| self.word(Phrase::BestPlan));
        plan.into_iter().chain(self.right_answers()).collect()
    }

    pub fn right_answers(&self) -> Option<String> {
        let board = self.board;
        board.asks().then(|| self.say(Phrase::RightAnswers, &[&board.share_right()]))
    }

    fn throwing(&self) -> Vec<String> {
        let Board { dice, rules, .. } = self.board;
        let offer = |die: &Die| format!("{} ({})", die.label(), clip(&self.range(die), 40));
        let mut said = vec![match &dice[..] {
            [only] => self.throw(only),
            _ => self.say(Phrase::ChooseADie, &[&self.list(dice.iter().map(offer), Phrase::Or)]),
        }];
        if dice.iter().any(|die| die.weights.is_some()) {
            said.push(self.word(Phrase::Loaded));
        }
        if rules.pick > 1 {
            said.push(self.say(Phrase::Pick, &[&rules.pick]));
        }
        said
    }

    fn throw(&self, die: &Die) -> String {
        match (&die.faces[..], &die.shape) {
            ([tails, heads], _) if die.is_coin() => {
                self.say(Phrase::FlipTheCoin, &[&format!("{heads:+}"), &format!("{tails:+}")])
            }
            (_, DieShape::Dice { count: 1, sides }) => self.say(Phrase::RollADie, &[sides]),
            (_, DieShape::Dice { count, sides }) => self.say(Phrase::RollDice, &[count, sides]),
            (_, DieShape::Faces(faces)) => {
                self.say(Phrase::RollFaces, &[&self.list(faces, Phrase::And)])
            }
        }
    }

    /// "1 to 3", or "0, 4, 9".
    pub fn range(&self, die: &Die) -> String {
        match die.faces[..] {
            [low, _, .., high] if high.abs_diff(low) as usize + 1 == die.faces.len() => {
                self.say(Phrase::Range, &[&low, &high])
            }
            _ => self.list(&die.faces, Phrase::Comma),
        }
    }

    fn moving(&self) -> Vec<String> {
        let Board { start, goal, first, last, faces, rules, jumps, .. } = self.board;
        let mut said = vec![self.say(Phrase::Race, &[start, goal])];
        if last > goal {
            said.push(self.say(Phrase::MustStop, &[goal, last]));
        }
        if last > goal || faces.iter().any(|&face| face > 1) {
            let passing = match rules.overshoot {
                Overshoot::Stay => Phrase::PassStay,
                Overshoot::Win => Phrase::PassWin,
                Overshoot::Bounce => Phrase::PassBounce,
            };
            said.push(self.say(passing, &[last]));
        }
        if faces[0] < 0 {
            said.push(self.say(Phrase::NeverBelow, &[first]));
        }
        if !jumps.is_empty() {
            said.push(self.word(match rules.jumping {
                Jumping::Chain => Phrase::Jumps,
                Jumping::Once => Phrase::JumpsOnce,
                Jumping::NextTurn => Phrase::JumpsNextTurn,
            }));
        }
        said
    }

    fn turns(&self) -> Vec<String> {
        let HouseRules { enter, opening, one_die_from, third_again, meet, .. } = &self.board.rules;
        let mut said = Vec::new();
        said.extend(enter.as_ref().map(|faces| self.say(Phrase::Enter, &[&self.any_of(faces)])));
        if !opening.is_empty() {
            let throw = |(dice, to)| self.say(Phrase::OpeningThrow, &[&joined(dice, "+"), &to]);
            let throws = self.list(opening.iter().map(throw), Phrase::And);
            said.push(self.say(Phrase::Opening, &[&throws]));
        }
        said.extend(one_die_from.map(|first| self.say(Phrase::OneDieFrom, &[&first])));
        let again = match third_again {
            ThirdAgain::Play => Phrase::Again,
            ThirdAgain::Forfeit => Phrase::AgainForfeit,
            ThirdAgain::Restart => Phrase::AgainRestart,
        };
        said.extend(self.lucky_throws().map(|throws| self.say(again, &[&throws])));
        match meet {
            Meet::Share => {}
            Meet::Bump => said.push(self.word(Phrase::Bump)),
            Meet::Swap => said.push(self.word(Phrase::Swap)),
            Meet::Return => said.push(self.word(Phrase::Return)),
        }
        said
    }

    /// "6", or "6 or doubles": those that earn another roll.
    pub fn lucky_throws(&self) -> Option<String> {
        let HouseRules { again, doubles, .. } = &self.board.rules;
        let faces = again.iter().map(|&face| self.face(face));
        let throws =
            self.list(faces.chain(doubles.then(|| self.word(Phrase::Doubles))), Phrase::Or);
        (!throws.is_empty()).then_some(throws)
    }

    fn landing(&self) -> Vec<String> {
        let board = self.board;
        let special = |(&square, special): (&Square, &Special)| match special {
            Special::MissTurn => (square, self.misses(board.misses(square))),
            Special::RollAgain => (square, self.word(Phrase::GoAgain)),
            Special::Lose => (square, self.word(Phrase::AreOut)),
        };
        let mut said = self.land_on(board.specials.iter().map(special));
        if matches!(board.rules.quiz, Quiz::Ladders | Quiz::Both) {
            said.push(self.word(Phrase::QuizAtLadders));
        }
        if matches!(board.rules.quiz, Quiz::Snakes | Quiz::Both) {
            said.push(self.word(Phrase::QuizAtSnakes));
        }
        said.extend(self.land_on(board.effects.iter().map(|(&at, it)| (at, self.effect(it)))));
        if board.effects.values().any(|effect| matches!(effect, Effect::Draw(_))) {
            said.push(self.word(Phrase::CardGoesBack));
        }
        let shifts =
            |&at: &Square| (0..board.way_count(at)).any(|way| board.act(at, way).shift.is_some());
        if board.effects.keys().any(shifts) {
            said.push(self.word(Phrase::ActsOnce));
        }
        if board.has_holds() {
            said.push(self.word(Phrase::AllHeld));
        }
        said
    }

    /// One sentence for all the squares that have the same action, in the order of their first.
    fn land_on(&self, actions: impl Iterator<Item = (Square, String)>) -> Vec<String> {
        let mut alike = BTreeMap::<String, Vec<Square>>::new();
        for (square, action) in actions {
            alike.entry(action).or_default().push(square);
        }
        let in_order = BTreeMap::from_iter(alike.iter().map(|(action, squares)| (squares, action)));
        let sentence = |(squares, action): (&Vec<_>, _)| {
            self.say(Phrase::LandOn, &[&self.list(squares, Phrase::Or), &action])
        };
        in_order.into_iter().map(sentence).collect()
    }
}
