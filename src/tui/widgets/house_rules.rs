//! A board's rules as rows of a form, for setting up, exploring and editing.

use std::collections::BTreeMap;

use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use crate::Result;
use crate::base::named::cycled;
use crate::base::text::clip;
use crate::board::Board;
use crate::board::file::declaration::Declaration;
use crate::board::file::key::Key;
use crate::board::odds::check::Winnable;
use crate::tui::dialog::Dialog;
use crate::tui::keys::{Binding, arrows, bind};
use crate::tui::paint::{Painter, split_left};

/// Steps through each key's usual values. One that a board had of its own joins them, and so is not lost.
#[derive(Default)]
pub struct Dial {
    own: BTreeMap<Key, String>,
}

impl Dial {
    /// The board with the next value of `key` that it can take.
    pub fn turn(&mut self, board: &Board, key: Key, step: i32) -> Result<Winnable> {
        let setting = key.of(board);
        if !setting.choices.contains(&setting.typed) && board.heeds(key) {
            self.own.insert(key, setting.typed.clone());
        }
        let own = self.own.get(&key).filter(|own| !setting.choices.contains(own));
        let choices: Vec<_> = setting.choices.iter().chain(own).collect();
        let present = choices.iter().position(|choice| **choice == setting.typed);
        let stepped = |times| {
            let index = present.map_or(0, |index| cycled(index, times * step, choices.len()));
            changed(board, key, choices.get(index).unwrap_or(&&setting.typed))
        };
        let further = || (2..9).find_map(|times| stepped(times).ok());
        let is_die = matches!(key, Key::Die | Key::Dice);
        stepped(1).or_else(|refusal| is_die.then(further).flatten().ok_or(refusal))
    }
}

/// `board` with a key changed. Rules that name faces give way to a new die.
pub fn changed(board: &Board, key: Key, text: &str) -> Result<Winnable> {
    let with = |changes: &[(Key, &str)]| {
        let mut draft = board.draft();
        for &(key, text) in changes {
            draft.change(key, text);
        }
        Winnable::new(draft)
    };
    match with(&[(key, text)]) {
        Err(_) if matches!(key, Key::Die | Key::Dice) => {
            with(&[(key, text), (Key::Enter, "any"), (Key::Again, "none")])
        }
        result => result,
    }
}

/// A prompt for a key's value.
pub fn ask<A: Clone>(
    board: &Board,
    key: Key,
    set: impl Fn(Key, String) -> A + 'static,
) -> Option<Dialog<A>> {
    let Declaration { label, hint, .. } = key.declaration();
    Dialog::prompt(label, hint, key.of(board).typed, move |text| set(key, text))
}

/// One row of a form.
pub fn draw_row(painter: &mut Painter, area: Rect, name: Line, value: &str, chosen: bool) {
    let value = clip(value, usize::from(area.width.saturating_sub(20)));
    let theme = painter.theme;
    painter.line(area, name.fg(if chosen { theme.text } else { theme.muted }));
    let value = if chosen {
        Line::from(vec![
            "◂".fg(theme.accent),
            Span::styled(format!(" {value} "), painter.chip(theme.accent)),
            "▸".fg(theme.accent),
        ])
    } else {
        Line::from(format!("  {value}"))
    };
    painter.line(split_left(area, 16).1, value);
}

#[derive(Clone)]
pub enum FormAction {
    Arrow(i32, i32),
    Pick(usize),
    Type,
    Set(Key, String),
}

/// A list of keys, one of them chosen.
pub struct Form {
    title: &'static str,
    keys: Vec<Key>,
    chosen: usize,
    dial: Dial,
}

impl Form {
    pub fn new(title: &'static str, keys: impl Iterator<Item = Key>) -> Self {
        Self { title, keys: keys.collect(), chosen: 0, dial: Dial::default() }
    }

    pub fn bindings<A: Clone>(&self, wrap: fn(FormAction) -> A, close: A) -> Vec<Binding<A>> {
        vec![
            arrows(FormAction::Arrow, "choose, change", "choose a row; change its value").map(wrap),
            bind("Enter Space", &[wrap(FormAction::Type)], "type", "type a value"),
            bind("Esc r", &[close], "done", "close the form"),
        ]
    }

    /// Gives the changed board, if the action changes it.
    pub fn act<A: Clone + 'static>(
        &mut self,
        action: FormAction,
        board: &Board,
        dialog: &mut Option<Dialog<A>>,
        wrap: fn(FormAction) -> A,
    ) -> Option<Result<Winnable>> {
        let key = self.keys[self.chosen];
        match action {
            FormAction::Arrow(0, down) => self.chosen = cycled(self.chosen, down, self.keys.len()),
            FormAction::Arrow(right, _) => return Some(self.dial.turn(board, key, right)),
            FormAction::Set(key, text) => return Some(changed(board, key, &text)),
            FormAction::Pick(index) if index != self.chosen => {
                self.chosen = index.min(self.keys.len() - 1)
            }
            FormAction::Type | FormAction::Pick(_) if key.of(board).is_closed => {
                return Some(self.dial.turn(board, key, 1));
            }
            FormAction::Type | FormAction::Pick(_) => {
                *dialog = ask(board, key, move |key, text| wrap(FormAction::Set(key, text)))
            }
        }
        None
    }

    pub fn height(&self) -> u16 {
        self.keys.len() as u16 + 2
    }

    pub fn hint(&self) -> &'static str {
        self.keys[self.chosen].declaration().hint
    }

    pub fn draw(&self, painter: &mut Painter, panel: Rect, board: &Board) {
        let area = painter.panel(panel, self.title, "Esc");
        for (index, line) in painter.list_rows(area, self.chosen, self.keys.len()) {
            let key = self.keys[index];
            let label = format!(" {}", key.declaration().label);
            draw_row(painter, line, label.into(), &key.of(board).shown(), index == self.chosen);
        }
    }
}
