//! A text that is being read, and what has been found in it.

use std::ops::Range;

use super::findings::{Findings, Owner};
use crate::base::report::Fault;
use crate::base::text::quoted;

pub struct Reader<'a> {
    pub text: &'a str,
    pub found: Findings,
}

impl Reader<'_> {
    pub fn refuse(&mut self, owner: &Owner, span: Range<usize>, problem: &str, help: &str) {
        let line = self.text[span.clone()].lines().next().unwrap_or_default();
        let message = format!("{} {problem}", quoted(line));
        self.found.faults.push((owner.clone(), Fault::new(span.into(), message, help)));
    }
}
