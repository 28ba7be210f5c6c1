//! The faults that jumps can have, alone and together.

use super::Checker;
use crate::base::named::Named;
use crate::base::report::{Fault, Place};
use crate::base::text::joined;
use crate::board::file::draft::WrittenJump;
use crate::board::{JumpKind, Jumping};

impl Checker<'_> {
    /// The usable jumps, ascending by where they start.
    pub(super) fn jumps(&mut self) -> Vec<WrittenJump> {
        let mut written = self.draft.jumps.clone();
        written.sort_by_key(|jump| jump.from);
        for &[first, second] in written.array_windows().filter(|[one, next]| one.from == next.from)
        {
            let WrittenJump { from, to, .. } = first;
            let message =
                format!("two jumps start on {from}: one to {to} and one to {}", second.to);
            let help = match second.place {
                Place::Flag(_) => format!("to replace the old one, add `--remove {from}`"),
                _ => "keep one of them".into(),
            };
            self.faults.push(Fault::new(second.place, message, help).beside(first.place));
        }
        written.retain(|jump| self.is_sound(jump));
        written.dedup_by_key(|jump| jump.from);
        written
    }

    fn is_sound(&mut self, &WrittenJump { from, to, kind, place }: &WrittenJump) -> bool {
        let name = || format!("the {} from {from} to {to}", kind.map_or("jump", Named::name));
        if !(self.on_board(from, place, true, name) && self.on_board(to, place, true, name)) {
            return false;
        }
        let turned = |table| format!("write `{to} = {from}`, or move it under `[{table}]`");
        let (problem, help) = match kind {
            _ if from == to => ("goes nowhere", "give it another end, or remove it".into()),
            Some(JumpKind::Ladder) if to < from => ("goes down", turned("snakes")),
            Some(JumpKind::Snake) if to > from => ("goes up", turned("ladders")),
            _ if self.is_goal(from) => {
                ("starts on the goal", "the goal ends the game: start it on another square".into())
            }
            _ => return true,
        };
        self.fault(place, format!("{} {problem}", name()), help);
        false
    }

    /// Where each jump finally leads. Each is followed once, however long the chains are.
    pub(super) fn landings(&mut self, jumps: &[WrittenJump]) -> Vec<i64> {
        let mut landings: Vec<_> = jumps.iter().map(|jump| jump.to).collect();
        if self.draft.rules.jumping != Jumping::Chain {
            return landings;
        }
        let mut seen = vec![false; jumps.len()];
        let mut path = Vec::new();
        for origin in 0..jumps.len() {
            let mut next = Some(origin);
            while let Some(index) = next.filter(|&index| !seen[index]) {
                seen[index] = true;
                path.push(index);
                next = jumps.binary_search_by_key(&jumps[index].to, |jump| jump.from).ok();
            }
            if let Some(entry) = path.iter().position(|&index| Some(index) == next) {
                let circle: Vec<_> = path[entry..].iter().map(|&index| jumps[index]).collect();
                self.report_loop(&circle);
            }
            let end = landings[next.or(path.last().copied()).unwrap_or(origin)];
            for index in path.drain(..) {
                landings[index] = end;
            }
        }
        landings
    }

    fn report_loop(&mut self, jumps: &[WrittenJump]) {
        let walk = joined(jumps.iter().take(12).map(|jump| jump.from), " → ");
        let gap = if jumps.len() > 12 { " → …" } else { "" };
        let message = format!("the jumps go round in a loop: {walk}{gap} → {}", jumps[0].from);
        let help = "change one of them, or set `jumping = \"once\"` under `[rules]`";
        self.fault(jumps[0].place, message, help);
    }
}
