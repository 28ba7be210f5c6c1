//! The lessons: a list of them, and one step at a time.

mod guests;
mod poll;
mod reading;

use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::digits;
use crate::base::named::cycled;
use crate::base::text::fit;
use crate::play::store::Home;
use crate::study::lesson::{Answer, Lesson, Listing, Venue};
use crate::tui::context::Context;
use crate::tui::dialog::Dialog;
use crate::tui::keys::{Binding, arrows, bind};
use crate::tui::lab::{Lab, LabAction};
use crate::tui::launch::OpenLesson;
use crate::tui::paint::{Click, Painter, centered, row, window};
use crate::tui::screen::{Controls, Screen};
use poll::Poll;
use reading::Reading;

const LIST_WIDTH: u16 = 66;
/// The columns for a lesson's name, and for its minutes.
const NAME: usize = 13;
const MINUTES: usize = 7;

pub struct Learn {
    /// In teaching order.
    listings: Vec<Listing>,
    chosen: usize,
    open: Option<Reading>,
    /// It tells one asking of a question from the next.
    steps_opened: u64,
    /// One for each question at which a guest has guessed.
    polls: Vec<Poll>,
    dialog: Option<Dialog<Action>>,
}

impl Learn {
    pub fn new(home: &Home) -> Self {
        Self {
            listings: Listing::all(home),
            chosen: 0,
            open: None,
            steps_opened: 0,
            polls: Vec::new(),
            dialog: None,
        }
    }

    /// A lesson from elsewhere joins the list.
    pub fn at(OpenLesson { listing, lesson, step }: OpenLesson, context: &Context) -> Self {
        let mut learn = Self::new(&context.home);
        let listings = &mut learn.listings;
        let place = listings.iter().position(|known| known.source.text == listing.source.text);
        learn.chosen = place.unwrap_or(listings.len());
        listings.extend(place.is_none().then_some(listing));
        learn.open_step(lesson, step, context);
        learn
    }

    fn open_step(&mut self, lesson: Lesson, index: usize, context: &Context) {
        self.open = Some(Reading::at(lesson, index, context));
        self.steps_opened += 1;
        if self.poll().is_some_and(|poll| poll.is_closed) {
            self.reveal(String::new());
        }
    }

    fn reveal(&mut self, guess: String) {
        if let Some(place) = self.poll_place() {
            self.polls[place].is_closed = true;
        }
        if let Some(reading) = &mut self.open {
            reading.guess = Some(guess);
            // The answer comes last.
            reading.scrolled = usize::MAX;
        }
    }

    fn choose(&mut self, index: usize, context: &mut Context) {
        let Some(listing) = self.listings.get(index) else { return };
        let loaded = Lesson::load(&listing.source, &context.home, Venue::Screen);
        self.chosen = index;
        if let Some(lesson) = context.check(loaded) {
            self.open_step(lesson, 0, context);
        }
    }

    fn turn_to(&mut self, step: i32, context: &mut Context) {
        let Some(Reading { lesson, index, .. }) = self.open.take() else { return };
        match index.saturating_add_signed(step as isize) {
            index if index < lesson.steps.len() => self.open_step(lesson, index, context),
            _ => {
                context.say(format!("That is the end of \"{}\".", lesson.title));
                self.chosen = (self.chosen + 1).min(self.listings.len() - 1);
            }
        }
    }
}

#[derive(Clone)]
pub enum Action {
    Choose(i32),
    Open(usize),
    Predict,
    Reveal(String),
    Turn(i32),
    More,
    Guesses,
    SaveGuesses,
    Lab(LabAction),
    Close,
}

impl Controls for Learn {
    type Action = Action;

    fn bindings(&self) -> Vec<Binding<Action>> {
        use Action::*;
        let save = (!self.polls.is_empty()).then(|| {
            bind("w", &[SaveGuesses], "save", "write all of the class's guesses to a CSV file")
        });
        let Some(reading) = &self.open else {
            let place =
                |number| self.listings.iter().position(|listing| listing.number == Some(number));
            let numbers: Vec<_> = (1..=9).filter_map(place).map(Open).collect();
            let own = [
                bind("Enter Space PgDn", &[Open(self.chosen)], "open", "open the lesson"),
                bind(digits(9), &numbers, "", "open a lesson by its number"),
                arrows(|_, down| Choose(down), "choose", "choose a lesson"),
            ];
            return own.into_iter().chain(save).collect();
        };
        let is_asking = reading.is_asking();
        let (next, short) = match reading.next_page.get() {
            0 if is_asking => (Reveal(String::new()), "reveal"),
            0 => (Turn(1), "next"),
            _ => (More, "more"),
        };
        let quiz = reading.step().question.as_ref().filter(|_| is_asking);
        let takes_figure = quiz.is_some_and(|quiz| matches!(quiz.answer, Answer::Figure(_)));
        let choices = quiz.map_or(&[][..], |quiz| quiz.choices());
        let picks: Vec<_> = choices.iter().cloned().map(Reveal).collect();
        let guess = match choices {
            _ if takes_figure => Some(bind("Enter", &[Predict], "predict", "type a prediction")),
            [] => None,
            _ => Some(bind(digits(picks.len()), &picks, "", "choose an answer")),
        };
        let onward = if takes_figure { "Space n PgDn" } else { "Space n PgDn Enter" };
        let onward = bind(onward, &[next], short, "show the answer, or the next step");
        let back = bind("b Backspace PgUp", &[Turn(-1)], "back", "the step before");
        let own = [Some(onward), guess, Some(back)].into_iter().flatten();
        // A clicker sends PageDown and PageUp, so a view gives those up.
        let mut views = reading.lab.as_ref().map(|lab| lab.bindings(Lab)).unwrap_or_default();
        views.retain(|binding| !binding.hint.label.starts_with("PgDn"));
        let close = bind("Esc", &[Close], "lessons", "back to the list");
        let guesses = (self.poll().is_some() && !is_asking).then(|| {
            bind("g", &[Guesses], "guesses", "the class's guesses, or the view behind them")
        });
        own.chain(guesses).chain(save).chain(views).chain([close]).collect()
    }

    fn clicked(&self, click: Click) -> Option<Action> {
        match click {
            Click::Row(index) => Some(Action::Open(index)),
            other => Lab::clicked(other).map(Action::Lab),
        }
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        match (action, &mut self.open) {
            (Action::Choose(down), _) => {
                self.chosen = cycled(self.chosen, down, self.listings.len())
            }
            (Action::Open(index), _) => self.choose(index, context),
            (Action::Turn(step), _) => self.turn_to(step, context),
            (Action::Close, _) => self.open = None,
            (Action::SaveGuesses, _) => context.save_csv("guesses", &self.guesses()),
            (Action::Guesses, Some(reading)) => reading.hides_guesses ^= true,
            (Action::More, Some(reading)) => {
                reading.scrolled = reading.scrolled.saturating_add(reading.next_page.take())
            }
            (Action::Predict, Some(reading)) => {
                let question =
                    reading.step().question.as_ref().map_or("", |question| &question.text);
                self.dialog =
                    Dialog::prompt("Your prediction", question, String::new(), Action::Reveal);
            }
            (Action::Reveal(guess), _) => self.reveal(guess),
            (Action::Lab(action), Some(Reading { lab: Some(lab), .. })) => lab.act(action, context),
            (Action::Guesses | Action::More | Action::Predict | Action::Lab(_), _) => {}
        }
    }

    fn dialog(&mut self) -> &mut Option<Dialog<Action>> {
        &mut self.dialog
    }

    fn tick(&mut self, context: &mut Context) -> Option<Duration> {
        self.open.as_mut()?.lab.as_mut()?.tick(context)
    }
}

impl Learn {
    /// Each line, with the lesson that it stands for.
    fn list(&self, painter: &Painter, area: Rect) -> Vec<(Line<'static>, Option<usize>)> {
        let theme = painter.theme;
        let mut lines = Vec::new();
        let is_roomy = usize::from(area.height) >= self.listings.len() + 9;
        for (index, listing) in self.listings.iter().enumerate() {
            if let Some(heading) = listing.new_heading(&self.listings[..index]) {
                lines.extend((is_roomy && index > 0).then(|| (Line::default(), None)));
                lines.push((heading.fg(theme.good).bold().into(), None));
            }
            let style =
                if index == self.chosen { painter.chip(theme.accent) } else { Style::new() };
            let width = usize::from(area.width.min(LIST_WIDTH)).saturating_sub(NAME + MINUTES + 1);
            let minutes = listing.minutes.map(|minutes| format!("{minutes:>3} min"));
            let line = [
                fit(&format!("  {}", listing.name), NAME).fg(theme.accent).bold(),
                " ".into(),
                Span::styled(fit(&format!(" {}", listing.title), width), style),
                minutes.unwrap_or_default().fg(theme.muted),
            ];
            lines.push((Line::from_iter(line), Some(index)));
        }
        lines
    }
}

impl Screen for Learn {
    fn draw(&self, painter: &mut Painter, area: Rect) {
        if let Some(reading) = &self.open {
            return reading.draw(painter, area, self.poll());
        }
        let inside = painter.panel(area, "Learn", "Markov chains, in teaching order");
        let lines = self.list(painter, inside);
        let place = centered(inside, LIST_WIDTH, lines.len() as u16);
        let focus = lines.iter().position(|(_, lesson)| *lesson == Some(self.chosen)).unwrap_or(0);
        let top = window(focus, lines.len(), place.height.into());
        for (index, (line, lesson)) in lines.into_iter().skip(top).enumerate() {
            painter.line(row(place, index), line);
            painter.target(row(place, index), lesson.map_or(Click::Nothing, Click::Row));
        }
    }

    fn draw_status(&self, painter: &mut Painter, line: Rect, _screen: Rect) {
        if self.open.is_none() {
            let hint = "To change a lesson: ladders learn mean --print > mine.toml";
            painter.line(line, hint.fg(painter.theme.muted));
        } else if let Some(guests) = painter.guests
            && self.open.as_ref().is_some_and(Reading::takes_guesses)
        {
            let count = self.poll().map_or(0, |poll| poll.guesses.len());
            let words = format!("Guesses from phones: {count} of {}", guests.max(count));
            painter.line(line, words.fg(painter.theme.good).bold());
        }
    }

    fn about(&self) -> Vec<String> {
        let view = self.open.as_ref().and_then(|reading| reading.lab.as_ref()).map(Lab::about);
        let lessons = "Each step of a lesson is a few sentences beside a live view, and often asks \
                       for a prediction first.";
        vec![view.unwrap_or(lessons.into())]
    }
}
