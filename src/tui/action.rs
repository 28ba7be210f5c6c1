//! What a player can ask for, and the tables that tie keys to it.

use std::path::PathBuf;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use crate::board::key::Key;
use crate::board::{Face, Square};

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Quit,
    /// Quit without asking about unsaved work.
    Abandon,
    Help,
    Close,
    NextScreen(i32),
    Hide,
    /// Right and down.
    Move(i32, i32),
    Point(Square),
    /// A row of a list.
    Pick(usize),
    /// The main thing to do on this screen, and the second.
    Go,
    Select,
    Undo,
    Redo,
    Save,
    SaveAs(String),
    SaveCopy,
    Overwrite(PathBuf),
    /// What was typed into a prompt.
    Entered(String),
    Typed(char),
    Face(Face),
    Finish,
    Again,
    NewGame,
    Resume,
    ForPlaces,
    Histogram,
    Speed(i32),
    Zoom,
    Add {
        bot: bool,
    },
    Remove,
    Generate,
    GenerateFor(String),
    Rules,
    SetRule(Key, String),
    View(usize),
    /// One more or one fewer of what the view counts.
    Count(i32),
    Page(i32),
    Cycle,
    Reset,
    Special,
    Play,
    Edit,
    Reload,
}

/// One row of a screen's keys. The same rows feed the key handling, the footer and the help.
#[derive(Clone, Debug)]
pub struct Binding {
    pub keys: Vec<(KeyCode, Action)>,
    pub label: &'static str,
    /// For the footer; empty to leave it out.
    pub short: &'static str,
    pub help: &'static str,
}

/// `label` names the keys, with spaces between; each takes the action in its place, or the last.
pub fn bind(
    label: &'static str,
    actions: &[Action],
    short: &'static str,
    help: &'static str,
) -> Binding {
    let code = |name: &str| match name {
        "Space" => KeyCode::Char(' '),
        "Enter" => KeyCode::Enter,
        "Esc" => KeyCode::Esc,
        "Tab" => KeyCode::Tab,
        "Shift-Tab" => KeyCode::BackTab,
        "Del" => KeyCode::Delete,
        "Backspace" => KeyCode::Backspace,
        "PgUp" => KeyCode::PageUp,
        "PgDn" => KeyCode::PageDown,
        _ => KeyCode::Char(name.chars().next().unwrap_or_default()),
    };
    let actions = actions.iter().chain(actions.last().into_iter().cycle()).cloned();
    Binding { keys: label.split(' ').map(code).zip(actions).collect(), label, short, help }
}

pub fn arrows(short: &'static str, help: &'static str) -> Binding {
    let ways = [
        (KeyCode::Left, 'h', -1, 0),
        (KeyCode::Down, 'j', 0, 1),
        (KeyCode::Up, 'k', 0, -1),
        (KeyCode::Right, 'l', 1, 0),
    ];
    let keys = ways.into_iter().flat_map(|(arrow, letter, right, down)| {
        [arrow, KeyCode::Char(letter)].map(|key| (key, Action::Move(right, down)))
    });
    Binding { keys: keys.collect(), label: "arrows hjkl", short, help }
}

/// The keys that every screen has, after its own.
pub fn common() -> [Binding; 5] {
    [
        bind("m", &[Action::Hide], "", "hide or show all figures"),
        bind(
            "Tab Shift-Tab",
            &[Action::NextScreen(1), Action::NextScreen(-1)],
            "screen",
            "next screen: Play, Explore, Learn, Edit",
        ),
        bind("Esc", &[Action::Close], "", "close"),
        bind("?", &[Action::Help], "help", "this help"),
        bind("q", &[Action::Quit], "quit", "quit (Ctrl-C too)"),
    ]
}

impl Binding {
    /// The keys as the footer names them: one for each different action.
    pub fn short_label(&self) -> &'static str {
        let is_pair = self.label.len() == 3
            && self.keys.first().map(|key| &key.1) != self.keys.last().map(|key| &key.1);
        if is_pair { self.label } else { self.label.split(' ').next().unwrap_or_default() }
    }
}

/// The letter that was typed with Ctrl, whatever Shift and Caps Lock do to it.
pub fn control_letter(key: &KeyEvent) -> Option<char> {
    let has_control = key.modifiers.difference(KeyModifiers::SHIFT) == KeyModifiers::CONTROL;
    key.code.as_char().filter(|_| has_control).map(|letter| letter.to_ascii_lowercase())
}

/// The key to look up. With Ctrl or Alt it is none: Option-→ on a Mac, for one, is Alt-f.
pub fn plain_key(key: &KeyEvent) -> Option<KeyCode> {
    match (control_letter(key), key.modifiers.difference(KeyModifiers::SHIFT)) {
        (Some('h'), _) => Some(KeyCode::Backspace),
        (Some('j'), _) => Some(KeyCode::Enter),
        (_, KeyModifiers::CONTROL | KeyModifiers::ALT) => None,
        // AltGr, which types brackets on many keyboards, can arrive as Ctrl with Alt.
        _ => Some(key.code),
    }
}
