//! A lesson on guests' phones: its words, and a guess at each question.

use std::collections::BTreeMap;

use super::Learn;
use super::poll::{Guess, GuessRow, Poll};
use crate::Result;
use crate::phones::Guest;
use crate::phones::page::{Button, GUESS, Page, Reply};
use crate::play::game::player::GuestId;
use crate::study::lesson::{Answer, sentence};
use crate::tui::context::Context;
use crate::tui::screen::Host;

impl Learn {
    /// Where the poll of the open step is, if anyone has guessed.
    pub(super) fn poll_place(&self) -> Option<usize> {
        let reading = self.open.as_ref()?;
        let is_it = |poll: &Poll| poll.lesson == reading.lesson.title && poll.step == reading.index;
        self.polls.iter().position(is_it)
    }

    pub(super) fn poll(&self) -> Option<&Poll> {
        self.poll_place().map(|place| &self.polls[place])
    }

    pub fn guesses(&self) -> Vec<GuessRow<'_>> {
        self.polls.iter().flat_map(Poll::rows).collect()
    }

    fn page(&self, guest: GuestId) -> Page {
        let mut page = Page::waiting("The lesson is about to begin.");
        let Some(reading) = &self.open else { return page };
        page.title = reading.lesson.title.clone();
        page.lines = vec![reading.step().text.clone()];
        let Some(quiz) = &reading.step().question else { return page };
        let own = self.poll().and_then(|poll| poll.guesses.get(&guest));
        if reading.is_asking() {
            page.headline = quiz.text.clone();
            page.form.field = matches!(quiz.answer, Answer::Figure(_)).then_some(GUESS);
            page.form.buttons = quiz.choices().iter().map(Button::new).collect();
            page.form.moment = self.steps_opened;
            page.receipt = own.map(|Guess { typed, value }| {
                let sent = match &quiz.answer {
                    Answer::Figure(figure) if figure.spell(*value) != *typed => {
                        format!("{typed}, read as {}", figure.spell(*value))
                    }
                    _ => typed.clone(),
                };
                format!("Sent: {} You can change it until the answer is out.", sentence(&sent))
            });
        } else {
            let told = quiz.solution().map(|solution| format!("The answer is {solution}"));
            page.headline = told.unwrap_or("The answer".into());
            page.lines = vec![quiz.text.clone(), quiz.reveal.clone()];
            page.receipt = own.map(|Guess { typed, .. }| {
                let verdict = match typed {
                    _ if quiz.is_matched_by(typed) => " Right!",
                    _ if quiz.is_approached_by(typed) => " Close!",
                    _ => "",
                };
                format!("You said {}{verdict}", sentence(typed))
            });
        }
        page
    }
}

impl Host for Learn {
    fn pages(&mut self, guests: &[Guest], _is_covered: bool, _context: &Context) -> Vec<Page> {
        guests.iter().map(|guest| self.page(guest.id)).collect()
    }

    fn heed(&mut self, guest: GuestId, reply: Reply, _context: &mut Context) -> Result<()> {
        let Some(reading) = &self.open else { return Ok(()) };
        let Some(quiz) = &reading.step().question else { return Ok(()) };
        let guess = match (reply, &quiz.answer) {
            (Reply::Text(typed), Answer::Figure(figure)) => {
                Guess { value: figure.value_of(&typed)?, typed }
            }
            (Reply::Button(place), Answer::Choice(choices, _)) if place < choices.len() => {
                Guess { typed: choices[place].clone(), value: place as f64 + 1.0 }
            }
            _ => return Ok(()),
        };
        let place = self.poll_place().unwrap_or(self.polls.len());
        if place == self.polls.len() {
            self.polls.push(Poll {
                lesson: reading.lesson.title.clone(),
                step: reading.index,
                quiz: quiz.clone(),
                guesses: BTreeMap::new(),
                is_closed: false,
            });
        }
        self.polls[place].guesses.insert(guest, guess);
        Ok(())
    }
}
