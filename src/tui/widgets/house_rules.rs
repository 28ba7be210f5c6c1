//! A board's rules as rows of a form, for setting up, exploring and editing.

use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use crate::Result;
use crate::board::key::Key;
use crate::board::{Board, Face, Jumping, Named, Overshoot, ThirdAgain};
use crate::check::Checked;
use crate::text::{clip, joined};
use crate::tui::action::{Action, Binding, arrows, bind, cycled};
use crate::tui::context::Context;
use crate::tui::paint::{Painter, row, window};

pub const RULES: &[Key] = &[
    Key::Die,
    Key::Weights,
    Key::Overshoot,
    Key::Jumping,
    Key::Enter,
    Key::Again,
    Key::ThirdAgain,
    Key::Bump,
];

pub fn label(key: Key) -> &'static str {
    match key {
        Key::Overshoot => "past the goal",
        Key::Jumping => "jumps",
        Key::Enter => "to start",
        Key::Again => "roll again on",
        Key::ThirdAgain => "third in a row",
        Key::Bump => "bumping",
        Key::First => "first square",
        other => other.name(),
    }
}

/// What a key's value means, or what can be typed for it.
pub fn hint(key: Key) -> &'static str {
    match key {
        Key::Die => "Sides (8), a sum (2d6) or faces (-1,1).",
        Key::Weights => "How likely each face is, as in 1,1,1,1,1,2; or none.",
        Key::Overshoot => "A roll past the goal: stay put, win anyway, or bounce back.",
        Key::Jumping => {
            "Follow jumps to the end (chain), one a move (once), or as a turn of their own."
        }
        Key::Enter => "The faces that can leave the start, as in 1,6; or any.",
        Key::Again => "The faces that earn another roll, as in 6; or none.",
        Key::ThirdAgain => "The third such face in a turn: play it, forfeit it, or restart.",
        Key::Bump => "Landing on a rival sends them to the start.",
        Key::Path => "Rows wind up from the bottom left, or read like a calendar.",
        Key::Name | Key::Description => "Any text.",
        _ => "A whole number.",
    }
}

/// A key's value as its flag would take it.
pub fn value(board: &Board, key: Key) -> String {
    let (rules, faces) =
        (
            &board.rules,
            |faces: &[Face], none: &str| {
                if faces.is_empty() { none.into() } else { joined(faces, ",") }
            },
        );
    match (key, board.value(key)) {
        (Key::Die, _) => rules.die.spelling(),
        (Key::Weights, _) => {
            rules.die.weights.as_ref().map_or("none".into(), |weights| joined(weights, ","))
        }
        (Key::Enter, _) => faces(rules.enter.as_deref().unwrap_or_default(), "any"),
        (Key::Again, _) => faces(&rules.again, "none"),
        (Key::Bump, _) => if rules.bump { "on" } else { "off" }.into(),
        (Key::Columns, _) => crate::scene::Grid::above_bay(board).columns.to_string(),
        (_, Some(toml::Value::String(text))) => text,
        (_, other) => other.map(|value| value.to_string()).unwrap_or_default(),
    }
}

/// The value `step` places along from the present one.
fn stepped(board: &Board, key: Key, step: i32) -> String {
    let (now, faces) = (value(board, key), &board.rules.die.faces);
    let (low, high) = (faces[0], faces[faces.len() - 1]);
    let words = |words: &[&str]| words.iter().map(|&word| word.to_owned()).collect();
    let choices: Vec<String> = match key {
        Key::Die => words(&["d2", "d3", "d4", "d6", "d8", "d10", "d12", "d20", "2d6", "-1,1"]),
        Key::Overshoot => words(&Overshoot::names()),
        Key::Jumping => words(&Jumping::names()),
        Key::ThirdAgain => words(&ThirdAgain::names()),
        Key::Path => words(&crate::board::Path::names()),
        Key::Bump => words(&["off", "on"]),
        Key::Enter => vec!["any".into(), high.to_string(), format!("{low},{high}")],
        Key::Again => vec!["none".into(), high.to_string(), format!("{low},{high}")],
        Key::Goal | Key::First | Key::Start | Key::Columns => {
            return (now.parse().unwrap_or(0) + i64::from(step)).to_string();
        }
        _ => return now,
    };
    let index = choices
        .iter()
        .position(|choice| *choice == now)
        .map_or(0, |index| cycled(index, step, choices.len()));
    choices[index].clone()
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
    context
        .prompt(label(key), hint(key), value(board, key), move |text| Action::SetRule(key, text));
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
    pub fn new(keys: Vec<Key>) -> Self {
        Self { keys, chosen: 0 }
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
        hint(self.keys[self.chosen])
    }

    pub fn draw(&self, painter: &mut Painter, panel: Rect, board: &Board) {
        let area = painter.panel(panel, "Rules", "Esc");
        let first = window(self.chosen, self.keys.len(), area.height.into());
        for (index, &key) in self.keys.iter().enumerate().skip(first) {
            draw_row(
                painter,
                row(area, index - first),
                format!(" {}", label(key)).into(),
                &value(board, key),
                index == self.chosen,
            );
            painter.target(row(area, index - first), Action::Pick(index));
        }
    }
}
