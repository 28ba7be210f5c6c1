//! A game's questions: their order, the one that is open, a bot's answer, and the scores.

use super::Game;
use super::luck::Stream;
use super::script::Choice;
use super::state::Move;
use crate::base::limits::ANSWERS;
use crate::board::effects::{QuizQuestion, YES};

/// A question that waits for its answer.
#[derive(Clone, Debug)]
pub struct Asked<'a> {
    /// The step so far.
    pub made: Move,
    /// `None` where the players bring their own.
    pub question: Option<&'a QuizQuestion>,
    /// The options in the order in which they are shown; empty where the players judge.
    pub order: Vec<usize>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Score {
    pub right: u64,
    pub asked: u64,
}

/// How a game's questions went.
#[derive(Debug)]
pub struct Marks {
    /// By seat.
    pub scores: Vec<Score>,
    /// Those that a person got wrong, each once, with the seats that did.
    pub missed: Vec<(QuizQuestion, Vec<usize>)>,
}

impl QuizQuestion {
    /// The words of an option: the answer, and then the wrong ones.
    pub fn option(&self, option: usize) -> Option<&str> {
        let words = if option == 0 { &self.answer } else { self.others.get(option - 1)? };
        Some(words)
    }
}

impl Game {
    /// The one that comes after `number` others. None comes twice until all have been asked.
    pub(crate) fn question(&self, number: u64) -> Option<&QuizQuestion> {
        let questions = &self.board().questions;
        let count = questions.len();
        let round = number.checked_div(count as u64)?;
        let order = Stream::QuestionOrder.shuffled(self.seed, round, count, count);
        Some(&questions[order[(number % count as u64) as usize]])
    }

    /// The step under way, if it has come to a question.
    pub(crate) fn step_to_question(&self) -> Option<Move> {
        if !self.board().has_effects()
            || self.is_over()
            || self.needs_face()
            || self.offer().is_some()
        {
            return None;
        }
        let made =
            self.script.attempt(&self.model, &mut self.dice.clone(), &self.now, self.settled);
        made.step.fork().is_some().then_some(made)
    }

    /// The number of the question at which `made` has stopped.
    fn number_after(&self, made: &Move) -> u64 {
        self.now.asked + made.answers.len() as u64
    }

    /// The question that the players have been shown.
    pub(crate) fn asked(&self) -> Option<Asked<'_>> {
        let made = self.is_thrown.then(|| self.step_to_question())??;
        let number = self.number_after(&made);
        let question = self.question(number);
        let order = match question.map_or(0, |question| question.others.len()) {
            0 => Vec::new(),
            others => {
                Stream::AnswerOrder.shuffled(self.seed, number, ANSWERS.most as usize, others + 1)
            }
        };
        Some(Asked { made, question, order })
    }

    /// Whether the question at which `made` has stopped has this option.
    pub(crate) fn has_answer(&self, made: &Move, option: usize) -> bool {
        let question = || self.question(self.number_after(made));
        option < 2 || question().is_some_and(|question| question.option(option).is_some())
    }

    /// What a bot answers there.
    pub(crate) fn guess(&self, made: &Move) -> Choice {
        let number = self.number_after(made);
        if Stream::Guess.way(self.seed, number, &self.board().rules.right) == YES {
            return Choice { option: 0, is_own: false };
        }
        let others = self.question(number).map_or(0, |question| question.others.len());
        let wrong = Stream::WrongGuess.below(self.seed, number, others.max(1));
        Choice { option: 1 + wrong, is_own: false }
    }

    pub(crate) fn marks(&self) -> Marks {
        let mut marks =
            Marks { scores: vec![Score::default(); self.players.len()], missed: Vec::new() };
        self.retrace(|made, _| {
            for answer in &made.answers {
                marks.scores[made.seat].asked += 1;
                marks.scores[made.seat].right += u64::from(answer.is_right());
                if answer.choice.is_own && !answer.is_right() {
                    marks.miss(self.question(answer.number), made.seat);
                }
            }
        });
        marks
    }
}

impl Marks {
    fn miss(&mut self, question: Option<&QuizQuestion>, seat: usize) {
        let Some(question) = question else { return };
        match self.missed.iter_mut().find(|(missed, _)| missed == question) {
            Some((_, seats)) if seats.contains(&seat) => {}
            Some((_, seats)) => seats.push(seat),
            None => self.missed.push((question.clone(), vec![seat])),
        }
    }
}
