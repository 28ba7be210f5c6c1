//! Words over the board: a square's text, a card, a chance, or a question with its answer.

use std::f64::consts::PI;
use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;

use crate::base::text::{capitalised, in_words};
use crate::board::Square;
use crate::board::effects::{Effect, Fork, Way, Ways, YES};
use crate::phones::page::Card;
use crate::play::game::Game;
use crate::play::game::state::{Answer, Move};
use crate::play::game::story::{Beat, beats};
use crate::tui::board::view::Viewport;
use crate::tui::paint::{Painter, centered, split_top, wrap};

pub const WIDEST: u16 = 60;
/// At normal speed: the time for each character to be read, and for a card to turn over.
const READING: Duration = Duration::from_millis(45);
const TURNING: Duration = Duration::from_millis(600);

pub struct Note {
    seat: usize,
    square: Square,
    title: String,
    /// What follows the player's name.
    head: String,
    text: String,
    /// How it came out, and whether that is good.
    outcome: Option<(String, bool)>,
    unveiling: Unveiling,
    /// Whether it is worth reading again once the move is over.
    stays: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Unveiling {
    AtOnce,
    TurnsOver,
    /// The outcome comes once the text has been read.
    Suspense,
}

impl Note {
    fn plain(seat: usize, square: Square, title: &str, head: &str, text: String) -> Self {
        let unveiling = Unveiling::AtOnce;
        Self {
            seat,
            square,
            title: title.into(),
            head: head.into(),
            text,
            outcome: None,
            unveiling,
            stays: true,
        }
    }

    /// One for each fork of the step, in order.
    pub fn of_forks(game: &Game, made: &Move) -> Vec<Self> {
        if made.step.ways == Ways::default() {
            return Vec::new();
        }
        let mut answers = made.answers.iter();
        let mut notes = Vec::new();
        for beat in beats(game.board(), made.step) {
            let Beat::Fork(fork, square, way) = beat else { continue };
            notes.extend(match fork {
                Fork::Quiz | Fork::Question => {
                    answers.next().map(|&answer| Self::of_answer(game, made.seat, answer))
                }
                Fork::Card | Fork::Chance => Self::of_luck(game, made.seat, square, way),
            });
        }
        notes
    }

    fn of_luck(game: &Game, seat: usize, square: Square, way: Way) -> Option<Self> {
        let board = game.board();
        let note = |title: &str, head, text| Self::plain(seat, square, title, head, text);
        Some(match board.effect(square)? {
            Effect::Draw(deck) => {
                let card = board.voice().card(&board.deck_on(square)[usize::from(way)]);
                Self {
                    unveiling: Unveiling::TurnsOver,
                    ..note(&board.voice().deck(deck), "takes a card", card)
                }
            }
            Effect::Act { act, chance } => {
                let act_words = capitalised(&board.english().act(*act));
                let text = format!("{act_words}? The chance is {}.", in_words(chance));
                let outcome = if way == YES { "It happens!" } else { "Not this time." };
                let is_good = (way == YES) == act.is_welcome(square);
                let title = board.name_of(square).unwrap_or("Chance");
                Self {
                    outcome: Some((outcome.into(), is_good)),
                    unveiling: Unveiling::Suspense,
                    stays: false,
                    ..note(title, "takes a chance", text)
                }
            }
            _ => return None,
        })
    }

    fn of_answer(game: &Game, seat: usize, answer: Answer) -> Self {
        let question = game.question(answer.number);
        let outcome = match (question, answer.is_right()) {
            (None, true) => "Right!".into(),
            (None, false) => "Not this time.".into(),
            (Some(question), true) => format!("Right: {}", question.answer),
            (Some(question), false) => match question.option(answer.choice.option) {
                Some(wrong) => format!("Not {wrong}. The answer is: {}", question.answer),
                None => format!("Not this time. The answer is: {}", question.answer),
            },
        };
        let text = question.map(|question| question.ask.clone()).unwrap_or_default();
        let is_own = answer.choice.is_own;
        Self {
            outcome: Some((outcome, answer.is_right())),
            unveiling: if is_own { Unveiling::AtOnce } else { Unveiling::Suspense },
            stays: is_own && !answer.is_right() && question.is_some(),
            ..Self::plain(seat, answer.square, "Question", "answers", text)
        }
    }

    fn reading(&self) -> Duration {
        READING * self.text.chars().count() as u32
    }

    /// When its outcome shows, at normal speed.
    fn outcome_time(&self) -> Duration {
        match self.unveiling {
            Unveiling::AtOnce => Duration::ZERO,
            Unveiling::TurnsOver => TURNING,
            Unveiling::Suspense => TURNING + self.reading() / 2,
        }
    }

    /// How long the piece waits for it, at normal speed.
    pub fn time(&self) -> Duration {
        let last = self.outcome.as_ref().map_or(&self.text, |(words, _)| words);
        self.outcome_time() + TURNING + READING * last.chars().count().min(80) as u32
    }

    /// For phones, as it is after `elapsed` at normal speed.
    pub fn card(&self, game: &Game, elapsed: Duration) -> Card {
        Card {
            heading: format!("{} {}", game.players[self.seat].name, self.head),
            text: self.text.clone(),
            outcome: self.outcome.clone().filter(|_| elapsed >= self.outcome_time()),
        }
    }

    fn lines(
        &self,
        painter: &Painter,
        game: &Game,
        width: u16,
        shows_outcome: bool,
    ) -> Vec<Line<'static>> {
        let badge = painter.badges(&game.players)[self.seat];
        let head = format!(" {} {}", game.players[self.seat].name, self.head);
        let mut lines = vec![painter.badge(badge, false) + painter.tinted(head, badge).bold()];
        if !self.text.is_empty() {
            lines.extend(wrap(&self.text, width).into_iter().map(Line::from));
        }
        if let Some((words, is_good)) = &self.outcome {
            let color = if *is_good { painter.theme.good } else { painter.theme.bad };
            let line = |words| {
                Line::from(if shows_outcome { words } else { String::new() }).fg(color).bold()
            };
            lines.extend(wrap(words, width).into_iter().map(line));
        }
        lines
    }

    /// As it looks after `elapsed` at normal speed.
    pub fn draw(
        &self,
        painter: &mut Painter,
        stage: Rect,
        view: &Viewport,
        game: &Game,
        elapsed: Duration,
    ) {
        let width = stage.width.saturating_sub(4).min(WIDEST);
        let lines = self.lines(painter, game, width, elapsed >= self.outcome_time());
        let height = lines.len() as u16;
        let place = place(stage, view, height, &[self.square]);
        if self.unveiling == Unveiling::TurnsOver && elapsed < TURNING {
            let facing = (PI * elapsed.div_duration_f64(TURNING)).cos();
            let inside =
                painter.popup(place, (f64::from(width) * facing.abs()) as u16, height, "", "");
            let back = if facing > 0.0 { "▒" } else { " " }.repeat(inside.width.into());
            let back = Line::from(back).fg(painter.theme.accent);
            return painter.lines(inside, vec![back; height.into()]);
        }
        let inside = painter.popup(place, width, height, &self.title, "");
        painter.lines(inside, lines);
    }
}

/// For a pop-up with `height` rows inside: clear of the squares that are `watched`, the first above all.
pub fn place(stage: Rect, view: &Viewport, height: u16, watched: &[Square]) -> Rect {
    view.clear_of(centered(split_top(stage, 1).1, stage.width, height + 2), watched)
}

/// What stays after a move. A person's stay until the next person rolls, and a bot's give way to the
/// next move's.
#[derive(Default)]
pub struct Notes(Vec<Note>);

impl Notes {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn cards(&self, game: &Game) -> Vec<Card> {
        self.0.iter().map(|note| note.card(game, Duration::MAX)).collect()
    }

    /// With the texts of the square that was landed on, and of the one where the marker rests. Gives
    /// the time to read those.
    pub fn deal(&mut self, game: &Game, made: &Move) -> Duration {
        let board = game.board();
        self.0.retain(|note| !game.players[note.seat].bot);
        self.0.extend(Note::of_forks(game, made).into_iter().filter(|note| note.stays));
        let mut reading = Duration::ZERO;
        for (square, text) in made.step.texts(board) {
            // The first one's name is the title.
            let place = if self.0.is_empty() { square.to_string() } else { board.titled(square) };
            let title = board.name_of(square).unwrap_or("Read this");
            let note =
                Note::plain(made.seat, square, title, &format!("lands on {place}"), text.into());
            reading += note.reading();
            self.0.push(note);
        }
        reading
    }

    /// Clear of the first one's player and of the goal, and if it can be, of the next player.
    pub fn draw(&self, painter: &mut Painter, stage: Rect, view: &Viewport, game: &Game) {
        let Some(first) = self.0.first() else { return };
        let width = stage.width.saturating_sub(4).min(WIDEST);
        let lines: Vec<_> =
            self.0.iter().flat_map(|note| note.lines(painter, game, width, true)).collect();
        let height = lines.len() as u16;
        let watched =
            [game.now.square(first.seat), game.board().goal, game.now.square(game.now.mover())];
        let inside =
            painter.popup(place(stage, view, height, &watched), width, height, &first.title, "Esc");
        painter.lines(inside, lines);
    }
}
