//! Jumps whose two ends are written apart, as in `from: 3, to: 11`.

use std::ops::Range;

use super::findings::{Owner, Reader};
use crate::base::text::counted;
use crate::board::JumpKind;
use crate::board::file::vocabulary::JumpEnd;

/// One end of a jump, or that end of many, until the other end comes.
pub struct Half {
    pub name: String,
    pub owner: Owner,
    pub end: JumpEnd,
    pub squares: Vec<i64>,
    pub span: Range<usize>,
}

impl Reader<'_> {
    pub fn half(&mut self, half: Half, halves: &mut Vec<Half>) {
        let kind = half.owner.kind().or(half.end.kind());
        let Some(index) = halves.iter().position(|other| other.owner.kind() == half.owner.kind())
        else {
            return halves.push(half);
        };
        let other = halves.swap_remove(index);
        if other.end.is_start(kind) == half.end.is_start(kind) {
            self.drop_halves(&mut vec![other]);
            return halves.push(half);
        }
        let owner = other.owner.of_kind(kind);
        let span = other.span.start..half.span.end;
        if half.owner.kind().is_none() && kind == Some(JumpKind::Ladder) {
            let message = "a `bottom` and a `top` were taken for a ladder's";
            let help = "for a snake, write `head` and `tail`, or list it under `snakes`";
            self.doubt(span.clone().into(), message, help);
        }
        let [mut starts, mut ends] = [other.squares, half.squares];
        if half.end.is_start(kind) {
            std::mem::swap(&mut starts, &mut ends);
        }
        if starts.len() != ends.len() {
            let count = |squares: Vec<i64>, noun| counted(squares.len() as u64, noun);
            let problem = format!("has {} but {}", count(starts, "start"), count(ends, "end"));
            return self.refuse(&owner, span, &problem, "give each jump both");
        }
        for (from, to) in starts.into_iter().zip(ends) {
            self.jump(&owner, from, to, span.clone());
        }
    }

    /// Those whose other ends never came.
    pub fn drop_halves(&mut self, halves: &mut Vec<Half>) {
        let help = "give it both, as `from` and `to`";
        for Half { name, owner, span, .. } in halves.drain(..) {
            match owner {
                Owner::Other(..) => self.leave_unread(&name, span.into()),
                _ => self.refuse(&owner, span, "is only one end of a jump", help),
            }
        }
    }
}
