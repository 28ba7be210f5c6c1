//! The tables that tie keys to a screen's actions. The same rows feed the footer and the help.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

pub struct Binding<A> {
    pub keys: Vec<(KeyCode, A)>,
    pub hint: Hint,
}

#[derive(Clone, Copy)]
pub struct Hint {
    pub label: &'static str,
    /// For the footer; empty to leave it out.
    pub short: &'static str,
    pub help: &'static str,
    /// Whether the footer names all the keys, and not just the first.
    pub names_each: bool,
    /// The key that a click on it presses.
    pub click: Option<KeyCode>,
}

/// `label` names the keys, with spaces between; each takes the action in its place, or the last.
pub fn bind<A: Clone>(
    label: &'static str,
    actions: &[A],
    short: &'static str,
    help: &'static str,
) -> Binding<A> {
    let code = |name: &str| match name {
        "Space" => KeyCode::Char(' '),
        "Enter" => KeyCode::Enter,
        "Esc" => KeyCode::Esc,
        "Tab" => KeyCode::Tab,
        "Shift-Tab" => KeyCode::BackTab,
        "Del" => KeyCode::Delete,
        "Backspace" => KeyCode::Backspace,
        "Home" => KeyCode::Home,
        "End" => KeyCode::End,
        "PgUp" => KeyCode::PageUp,
        "PgDn" => KeyCode::PageDown,
        _ => KeyCode::Char(name.chars().next().unwrap_or_default()),
    };
    let names_each = label.len() == 3 && actions.len() > 1;
    let hint = Hint { label, short, help, names_each, click: label.split(' ').map(code).next() };
    let actions = actions.iter().chain(actions.last().into_iter().cycle()).cloned();
    Binding { keys: label.split(' ').map(code).zip(actions).collect(), hint }
}

pub fn escape<A: Clone>(close: A) -> Binding<A> {
    bind("Esc", &[close], "", "close")
}

/// `action` is given how far right and down.
pub fn arrows<A>(action: fn(i32, i32) -> A, short: &'static str, help: &'static str) -> Binding<A> {
    let ways = [
        (KeyCode::Left, 'h', -1, 0),
        (KeyCode::Down, 'j', 0, 1),
        (KeyCode::Up, 'k', 0, -1),
        (KeyCode::Right, 'l', 1, 0),
    ];
    let keys = ways.into_iter().flat_map(|(arrow, letter, right, down)| {
        [arrow, KeyCode::Char(letter)].map(|key| (key, action(right, down)))
    });
    let hint = Hint { label: "arrows hjkl", short, help, names_each: false, click: None };
    Binding { keys: keys.collect(), hint }
}

pub fn capitals<A>(action: fn(char) -> A, help: &'static str) -> Binding<A> {
    let keys = ('A'..='Z').map(|letter| (KeyCode::Char(letter), action(letter)));
    let hint = Hint { label: "A–Z", short: "", help, names_each: false, click: None };
    Binding { keys: keys.collect(), hint }
}

pub fn action_for<A>(bindings: Vec<Binding<A>>, key: KeyCode) -> Option<A> {
    let mut keys = bindings.into_iter().flat_map(|binding| binding.keys);
    keys.find(|(bound, _)| *bound == key).map(|(_, action)| action)
}

impl<A> Binding<A> {
    pub fn in_footer(mut self, is_shown: bool) -> Self {
        self.hint.short = if is_shown { self.hint.short } else { "" };
        self
    }

    /// The same keys, for a screen that passes these actions on to a part of itself.
    pub fn map<B>(self, wrap: fn(A) -> B) -> Binding<B> {
        let keys = self.keys.into_iter().map(|(key, action)| (key, wrap(action)));
        Binding { keys: keys.collect(), hint: self.hint }
    }
}

impl Hint {
    pub fn short_label(&self) -> &'static str {
        if self.names_each { self.label } else { self.label.split(' ').next().unwrap_or_default() }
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
