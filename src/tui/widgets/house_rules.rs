//! A board's rules as rows of a form, for setting up, exploring and editing.

use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use crate::Result;
use crate::board::Board;
use crate::board::key::Key;
use crate::named::cycled;
use crate::odds::check::Checked;
use crate::text::clip;
use crate::tui::action::{Action, Binding, arrows, bind};
use crate::tui::context::Context;
use crate::tui::paint::{Painter, row, window};

/// The value `step` places along from the present one.
fn stepped(board: &Board, key: Key, step: i32) -> String {
    let setting = key.of(board);
    let present = setting.choices.iter().position(|choice| *choice == setting.typed);
    let index = present.map_or(0, |index| cycled(index, step, setting.choices.len()));
    setting.choices.get(index).cloned().unwrap_or(setting.typed)
}

/// `board` with a key changed. Rules that name faces give way to a new die.
pub fn changed(board: &Board, key: Key, text: &str) -> Result<Checked> {
    let with = |changes: &[(Key, &str)]| {
        let mut draft = board.draft();
        changes.iter().for_each(|&(key, text)| draft.change(key, text));
        Checked::new(draft)
    };
    match with(&[(key, text)]) {
        Err(_) if key == Key::Die => {
            with(&[(key, text), (Key::Enter, "any"), (Key::Again, "none")])
        }
        result => result,
    }
}

/// The board with the next value of `key` that it can take.
pub fn step(board: &Board, key: Key, step: i32) -> Result<Checked> {
    let first = changed(board, key, &stepped(board, key, step));
    let further =
        || (2..9).find_map(|times| changed(board, key, &stepped(board, key, times * step)).ok());
    first.or_else(|refusal| (key == Key::Die).then(further).flatten().ok_or(refusal))
}

/// Opens a prompt for a key's value.
pub fn ask(context: &mut Context, board: &Board, key: Key) {
    context.prompt(
        key.declaration().label,
        key.declaration().hint,
        key.of(board).typed,
        move |text| Action::SetRule(key, text),
    );
}

/// One row of a form.
pub fn draw_row(painter: &mut Painter, area: Rect, name: Line, value: &str, chosen: bool) {
    let (value, theme) = (clip(value, usize::from(area.width.saturating_sub(20))), painter.theme);
    painter.line(area, name.fg(if chosen { theme.text } else { theme.muted }));
    let value = match chosen {
        true => Line::from(vec![
            "◂".fg(theme.accent),
            Span::styled(format!(" {value} "), painter.chip(theme.accent)),
            "▸".fg(theme.accent),
        ]),
        false => Line::from(format!("  {value}")),
    };
    painter.line(crate::tui::paint::split_left(area, 16).1, value);
}

/// A list of keys, one of them chosen.
pub struct Form {
    keys: Vec<Key>,
    chosen: usize,
}

impl Form {
    pub fn new(keys: impl Iterator<Item = Key>) -> Self {
        Self { keys: keys.collect(), chosen: 0 }
    }

    pub fn bindings() -> Vec<Binding> {
        vec![
            arrows("choose, change", "choose a row; change its value"),
            bind("Enter Space", &[Action::Select], "type", "type a value"),
            bind("Esc r", &[Action::Close], "done", "close the rules"),
        ]
    }

    /// Gives the changed board, if the action changes it.
    pub fn act(
        &mut self,
        action: &Action,
        board: &Board,
        context: &mut Context,
    ) -> Option<Checked> {
        let key = self.keys[self.chosen];
        match *action {
            Action::Move(0, down) => self.chosen = cycled(self.chosen, down, self.keys.len()),
            Action::Move(right, _) => return context.check(step(board, key, right)),
            Action::SetRule(key, ref text) => return context.check(changed(board, key, text)),
            Action::Pick(index) if index != self.chosen => {
                self.chosen = index.min(self.keys.len() - 1)
            }
            Action::Select | Action::Pick(_) => ask(context, board, key),
            _ => {}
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
        let area = painter.panel(panel, "Rules", "Esc");
        let first = window(self.chosen, self.keys.len(), area.height.into());
        for (index, &key) in self.keys.iter().enumerate().skip(first) {
            draw_row(
                painter,
                row(area, index - first),
                format!(" {}", key.declaration().label).into(),
                &key.of(board).typed,
                index == self.chosen,
            );
            painter.target(row(area, index - first), Action::Pick(index));
        }
    }
}
