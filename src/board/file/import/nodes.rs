//! What a run of tokens says, before anyone knows what it is for.

use std::ops::Range;

use super::tokens::{Nested, Token};
use crate::base::text::joined;
use crate::board::JumpKind;

/// Words before a name that say nothing of it.
const DECLARING: [&str; 12] = [
    "const", "let", "var", "val", "int", "static", "final", "private", "public", "export", "self",
    "this",
];

/// A line that begins with one of these is a program's logic.
const LOGIC: &str =
    "if elif for while return switch case def class function fn func void import print";

pub fn span(nodes: &[Nested]) -> Range<usize> {
    nodes.first().zip(nodes.last()).map_or(0..0, |(first, last)| first.span.start..last.span.end)
}

pub fn name(nodes: &[Nested]) -> String {
    let words = nodes.iter().filter_map(Nested::word).filter(|word| !DECLARING.contains(word));
    joined(words.take(20), " ")
}

pub fn has_logic(nodes: &[Nested]) -> bool {
    let is_logic = |line: &[Nested]| {
        let first = line.iter().map_while(Nested::word).find(|word| !DECLARING.contains(word));
        LOGIC.split(' ').any(|word| first == Some(word))
            && !line.get(1).is_some_and(Nested::is_link)
    };
    nodes.split(Nested::is_newline).any(is_logic)
        || nodes.iter().filter_map(Nested::group).any(has_logic)
}

/// The kind that a word on its own gives, as in `type: "snake"` or `17,6,S`.
pub fn stated_kind(nodes: &[Nested]) -> Option<JumpKind> {
    let mut values = nodes.split(Nested::is_break).filter_map(|entry| match entry {
        [word] | [.., Nested { token: Token::Link | Token::Number(_), .. }, word] => word.word(),
        _ => None,
    });
    values.find_map(kind_called)
}

pub fn kind_called(word: &str) -> Option<JumpKind> {
    match word.to_lowercase().trim_end_matches('s') {
        "ladder" | "l" => Some(JumpKind::Ladder),
        "snake" | "chute" | "slide" => Some(JumpKind::Snake),
        "" if word.len() == 1 => Some(JumpKind::Snake),
        _ => None,
    }
}

/// The numbers, if there is nothing else.
pub fn numbers(nodes: &[Nested]) -> Option<Vec<i64>> {
    nodes.iter().filter(|node| !node.is_break()).map(Nested::number).collect()
}

pub fn is_flat(nodes: &[Nested]) -> bool {
    nodes.iter().all(|node| node.group().is_none())
}

/// Whether one stands outside all brackets.
pub fn has_bare_number(nodes: &[Nested]) -> bool {
    nodes.iter().any(|node| node.has_digits() && node.group().is_none())
}
