//! The lessons: a list of them, and one step at a time.

mod guests;
mod poll;
mod reading;

use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use crate::base::named::cycled;
use crate::base::text::fit;
use crate::study::lesson::{Lesson, Listing};
use crate::tui::context::Context;
use crate::tui::dialog::Dialog;
use crate::tui::keys::{Binding, arrows, bind};
use crate::tui::lab::{Lab, LabAction};
use crate::tui::paint::{Click, Painter, centered, row, window};
use crate::tui::screen::{Controls, Screen};
use poll::Poll;
use reading::Reading;

const LIST_WIDTH: u16 = 58;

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
    pub fn new() -> Self {
        Self {
            listings: Listing::all().unwrap_or_default(),
            chosen: 0,
            open: None,
            steps_opened: 0,
            polls: Vec::new(),
            dialog: None,
        }
    }

    pub fn at(lesson: Lesson, context: &Context) -> Self {
        let mut learn = Self::new();
        learn.open(lesson, context);
        learn
    }

    fn open(&mut self, lesson: Lesson, context: &Context) {
        self.chosen = self
            .listings
            .iter()
            .position(|listing| listing.title == lesson.title)
            .unwrap_or(self.chosen);
        self.open_step(lesson, 0, context);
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
        }
    }

    fn choose(&mut self, index: usize, context: &mut Context) {
        let loaded =
            self.listings.get(index).map(|listing| Lesson::load(&listing.source, &context.home));
        if let Some(lesson) = loaded.and_then(|loaded| context.check(loaded)) {
            self.open(lesson, context);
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
            let place = |number| self.listings.iter().position(|listing| listing.number == number);
            let numbers: Vec<_> = (1..=9).filter_map(place).map(Open).collect();
            let own = [
                bind("Enter Space", &[Open(self.chosen)], "open", "open the lesson"),
                bind("1 2 3 4 5 6 7 8 9", &numbers, "", "open a lesson by its number"),
                arrows(|_, down| Choose(down), "choose", "choose a lesson"),
            ];
            return own.into_iter().chain(save).collect();
        };
        let is_asking = reading.is_asking();
        let (next, short) =
            if is_asking { (Reveal(String::new()), "reveal") } else { (Turn(1), "next") };
        let enter = if is_asking { Predict } else { Turn(1) };
        let own = [
            bind("Space n", &[next], short, "show the answer, or the next step"),
            bind("Enter", &[enter], "predict", "type a prediction").in_footer(is_asking),
            bind("b Backspace", &[Turn(-1)], "back", "the step before"),
        ];
        let close = bind("Esc", &[Close], "lessons", "back to the list");
        let guesses = (self.poll().is_some() && !is_asking).then(|| {
            bind("g", &[Guesses], "guesses", "the class's guesses, or the view behind them")
        });
        own.into_iter()
            .chain(guesses)
            .chain(save)
            .chain(reading.lab.bindings(Action::Lab))
            .chain([close])
            .collect()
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
            (Action::Predict, Some(reading)) => {
                let question =
                    reading.step().question.as_ref().map_or("", |question| &question.text);
                self.dialog =
                    Dialog::prompt("Your prediction", question, String::new(), Action::Reveal);
            }
            (Action::Reveal(guess), _) => self.reveal(guess),
            (Action::Lab(action), Some(reading)) => reading.lab.act(action, context),
            (Action::Guesses | Action::Predict | Action::Lab(_), _) => {}
        }
    }

    fn dialog(&mut self) -> &mut Option<Dialog<Action>> {
        &mut self.dialog
    }

    fn tick(&mut self, context: &mut Context) -> Option<Duration> {
        self.open.as_mut()?.lab.tick(context)
    }
}

impl Learn {
    /// Each line, with the lesson that it stands for.
    fn list(&self, painter: &Painter, area: Rect) -> Vec<(Line<'static>, Option<usize>)> {
        let theme = painter.theme;
        let mut lines = Vec::new();
        let is_roomy = usize::from(area.height) >= self.listings.len() + 8;
        for (index, Listing { number, title, minutes, heading, .. }) in
            self.listings.iter().enumerate()
        {
            lines
                .extend(heading.filter(|_| is_roomy && index > 0).map(|_| (Line::default(), None)));
            lines.extend(heading.map(|heading| (heading.fg(theme.good).bold().into(), None)));
            let style =
                if index == self.chosen { painter.chip(theme.accent) } else { Style::new() };
            let title = fit(
                &format!(" {title}"),
                usize::from(area.width.min(LIST_WIDTH)).saturating_sub(11),
            );
            let line = [
                format!("{number:>3} ").fg(theme.accent).bold(),
                Span::styled(title, style),
                format!("{minutes:>3} min").fg(theme.muted),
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
            let hint = "To change a lesson: ladders learn 2 --print > mine.toml";
            painter.line(line, hint.fg(painter.theme.muted));
        } else if let Some(guests) = painter.guests
            && self.open.as_ref().is_some_and(Reading::is_asking)
        {
            let count = self.poll().map_or(0, |poll| poll.guesses.len());
            let words = format!("Guesses from phones: {count} of {}", guests.max(count));
            painter.line(line, words.fg(painter.theme.good).bold());
        }
    }

    fn about(&self) -> Vec<String> {
        let view = self.open.as_ref().map(|reading| reading.lab.about());
        vec![
            view.unwrap_or(
                "Each step of a lesson is a few sentences beside a live view, and often asks for \
                 a prediction first."
                    .into(),
            ),
        ]
    }
}
