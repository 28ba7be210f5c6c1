//! A step's question, and what answers it.

use super::Quotation;

#[derive(Clone)]
pub struct Quiz {
    pub text: String,
    pub answer: Answer,
    /// Said once the answer is out.
    pub reveal: String,
}

#[derive(Clone)]
pub enum Answer {
    Figure(Quotation),
    /// With the place of the right one.
    Choice(Vec<String>, usize),
    /// There is nothing to guess: the reveal says it all.
    Told,
}

/// `words` with a full stop, unless they have their own end.
pub fn sentence(words: &str) -> String {
    if words.ends_with(['.', '?', '!']) { words.into() } else { format!("{words}.") }
}

impl Quiz {
    pub fn choices(&self) -> &[String] {
        if let Answer::Choice(choices, _) = &self.answer { choices } else { &[] }
    }

    /// The figure, or the right choice.
    pub fn solution(&self) -> Option<&str> {
        match &self.answer {
            Answer::Figure(figure) => Some(&figure.text),
            Answer::Choice(choices, right) => Some(&choices[*right]),
            Answer::Told => None,
        }
    }

    /// `guess` is what was typed, or the words of a choice.
    pub fn is_matched_by(&self, guess: &str) -> bool {
        match &self.answer {
            Answer::Figure(figure) => figure.is_matched_by(guess),
            _ => self.solution() == Some(guess),
        }
    }

    pub fn is_approached_by(&self, guess: &str) -> bool {
        matches!(&self.answer, Answer::Figure(figure) if figure.is_approached_by(guess))
    }
}
