//! Boards as other programs keep them. One reader serves `import` and `--add`.
//!
//! The text becomes [`tokens`], nested by their brackets. [`lines`] reads the plain lists, and leaves
//! a program's maps and records to [`entries`]. Both note what they find in [`findings`].

mod entries;
mod entry;
mod findings;
mod halves;
mod lines;
mod nodes;
mod tokens;

#[cfg(test)]
mod tests;

use std::sync::Arc;

use super::draft::{Draft, WrittenJump};
use super::key::Key;
use super::vocabulary::Meaning;
use crate::base::report::{Fault, Place};
use crate::base::source::Source;
use crate::base::text::{counted, file_argument, joined, quoted};
use crate::base::word::At;
use findings::{Imported, NOT_FOUND, PASTE};

const USUAL_GOAL: i64 = 100;

/// A draft that is made from several texts. Its source is all of them, one after another.
pub struct Import {
    pub draft: Draft,
    /// What was read in each.
    pub told: Vec<String>,
}

impl Imported {
    fn tell(&self, source: &Source) -> String {
        let up = self.jumps.iter().filter(|jump| jump.to > jump.from).count() as u64;
        let [ladders, snakes] =
            [counted(up, "ladder"), counted(self.jumps.len() as u64 - up, "snake")];
        let goal = self.goal.map(|goal| format!(", and the goal, {}", goal.value));
        format!("{}: read {ladders} and {snakes}{}", source.name, goal.unwrap_or_default())
    }
}

impl Import {
    pub fn read(sources: &[Source]) -> Self {
        let whole = Source::new(
            &joined(sources.iter().map(|source| &source.name), ", "),
            joined(sources.iter().map(|source| &source.text), "\n"),
        );
        let mut draft = Draft { source: Arc::new(whole), ..Draft::default() };
        draft.name = if let [only] = sources { only.stem() } else { String::new() };
        let mut told = Vec::new();
        let mut start = 0;
        for source in sources {
            // One file may be called `ladders` after the game, and hold the snakes too.
            let kind = Meaning::of(&source.stem()).kind.filter(|_| sources.len() > 1);
            let end = start + source.text.len();
            let reading = lines::read(&draft.source.text[..end], start, kind);
            told.push(reading.tell(source));
            draft.take(reading, (start..end).into());
            start = end + 1;
        }
        if draft.name.trim().is_empty() || draft.name == "stdin" {
            draft.name = "Imported".into();
        }
        Self { draft, told }
    }

    /// To be called once any flags have had their say.
    pub fn settle_goal(&mut self) {
        let Draft { jumps, goal, last, faults, doubts, unread, .. } = &mut self.draft;
        let highest = jumps.iter().map(|jump| jump.from.max(jump.to)).max().unwrap_or(0);
        let other = "if it is another square, give it with `--goal`";
        match *goal {
            None if highest > USUAL_GOAL => {
                let message = format!("no goal is given, and a jump reaches {highest}");
                faults.push(Fault::new(Place::Nowhere, message, "give the goal with `--goal`"));
                unread.push(Key::Goal);
            }
            None => {
                *goal = Some(At::nowhere(USUAL_GOAL));
                let message = format!("no goal is given, so it is taken to be {USUAL_GOAL}");
                doubts.push(Fault::new(Place::Nowhere, message, other));
            }
            Some(At { value: side, place: place @ Place::Bytes(..) }) if last.is_none() => {
                let square = side.saturating_mul(side);
                if (side..=square).contains(&(highest - 1)) {
                    let message =
                        format!("this makes the goal {side}, but a jump reaches {highest}");
                    let help = format!(
                        "if it is the length of a side, add `--goal {square}`; if there are squares beyond the goal, add `--last`"
                    );
                    faults.push(Fault::new(place, message, help));
                    unread.push(Key::Goal);
                } else if side > USUAL_GOAL.max(highest.saturating_mul(2)) {
                    let message = format!("this makes the goal {side}, far beyond every jump");
                    doubts.push(Fault::new(place, message, other));
                }
            }
            Some(_) => {}
        }
    }
}

impl Draft {
    fn take(&mut self, mut reading: Imported, place: Place) {
        if reading.jumps.is_empty() && reading.faults.is_empty() && reading.goal.is_none() {
            self.faults.push(Fault::new(place, NOT_FOUND, PASTE));
        }
        let goals = reading.goal.zip(self.goal);
        if let Some((goal, other)) = goals.filter(|(goal, other)| goal.value != other.value) {
            let fault = Fault::new(goal.place, "the files give two goals", "keep one of them");
            self.faults.push(fault.beside(other.place));
        }
        self.goal = reading.goal.or(self.goal);
        if let Some(name) = reading.name {
            self.change(Key::Name, &name);
        }
        self.jumps.append(&mut reading.jumps);
        self.faults.append(&mut reading.faults);
        self.doubts.append(&mut reading.doubts);
    }

    /// Adds the jumps in a list such as "79:81, 29:27", or in anything else that can be imported.
    pub fn add_listed(&mut self, text: &str) {
        let place = Place::Flag("add");
        if let Some(run) = lines::run_of_pairs(text) {
            let jump = |pair: &[i64]| WrittenJump { from: pair[0], to: pair[1], kind: None, place };
            return self.jumps.extend(run.chunks(2).map(jump));
        }
        let Imported { jumps, goal, mut faults, mut doubts, .. } = lines::read(text, 0, None);
        if jumps.is_empty() && faults.is_empty() {
            let help = "write each as from:to, as in \"10:15, 20:5\"";
            faults.push(Fault::new(place, format!("{} is not a jump", quoted(text)), help));
        }
        if let Some(goal) = goal.filter(|goal| self.goal.is_none_or(|own| own.value != goal.value))
        {
            let message = format!("`--add` takes only the jumps, and not the goal, {}", goal.value);
            let help = format!("to take that too, add `--goal {}`", goal.value);
            doubts.push(Fault::new(place, message, help));
        }
        let in_flag = |fault| Fault { place, other: Place::Nowhere, ..fault };
        self.jumps.extend(jumps.into_iter().map(|jump| WrittenJump { place, ..jump }));
        self.faults.extend(faults.into_iter().map(in_flag));
        self.doubts.extend(doubts.into_iter().map(in_flag));
    }
}

/// The jumps of a piece of a program, if that is all that it has.
pub(super) fn jumps_in(text: &str) -> Option<Vec<(i64, i64)>> {
    let Imported { jumps, faults, .. } = lines::read(text, 0, None);
    (faults.is_empty() && !jumps.is_empty())
        .then(|| jumps.iter().map(|jump| (jump.from, jump.to)).collect())
}

/// Whether its name ends as that of a program or of a spreadsheet's export does.
pub(super) fn is_of_a_program(source: &Source) -> bool {
    let ending = source.name.rsplit_once('.').map(|(_, ending)| ending.to_lowercase());
    "py js ts rb r json java c cpp csv tsv yaml yml"
        .split(' ')
        .any(|own| ending.as_deref() == Some(own))
}

/// For a file that is no board file: what it looks like, if it holds a board in another form.
pub fn look(source: &Source) -> Option<Fault> {
    let text = source.text.trim_start();
    let begins = |line: &str, word: &str| {
        line.trim_start().get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
    };
    let is_toml = source.name.to_lowercase().ends_with(".toml") && !text.starts_with('{');
    let words = ["goal =", "goal=", "[ladders", "[snakes", "[rules"];
    let has_toml = text.lines().any(|line| words.into_iter().any(|word| begins(line, word)));
    if (has_toml && !is_of_a_program(source)) || (is_toml && text.contains(char::is_alphabetic)) {
        return None;
    }
    let mut reading = lines::read(&source.text, 0, None);
    let what = match text.chars().next() {
        _ if reading.faults.iter().any(|fault| fault.help == PASTE) => return reading.faults.pop(),
        Some('{' | '[') if !reading.faults.is_empty() => "a list from a program",
        _ if reading.jumps.is_empty() => return None,
        Some('{' | '[') if serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok() => "JSON",
        _ if text.contains(['{', '[', '(']) => "a piece of a program",
        _ => "a list of jumps",
    };
    let file = file_argument(&source.name);
    let help = format!("turn it into one with `ladders import {file} > imported.toml`");
    Some(Fault::new(Place::Nowhere, format!("this looks like {what}, and not a board file"), help))
}
