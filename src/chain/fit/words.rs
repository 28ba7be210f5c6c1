//! What an estimate means, and what may be wrong with its data, in plain words.

use std::collections::HashMap;

use super::Estimate;
use crate::base::text::{counted, decimal, list, quoted, within};
use crate::chain::number;
use crate::markov::Verdict;

/// The p-value below which a test is said to have found something.
const SIGNIFICANT: f64 = 0.05;
/// What programs write for a value that is missing.
const MISSING: [&str; 7] = ["na", "n/a", "#n/a", "nan", "<na>", "null", "?"];

impl Estimate {
    /// A sentence for each test. `has_sequences` is false for counts.
    pub fn findings(&self, has_sequences: bool) -> [String; 2] {
        let independence = match self.independence {
            None => "there are too few different moves to test whether the next state depends on this one".into(),
            Some(test) if test.p_value < SIGNIFICANT => told("the next state depends on this one", test),
            Some(test) => told("there is no clear sign that the next state depends on this one", test),
        };
        let markov = match self.markov {
            None if has_sequences => "there are too few different moves to test whether it also depends on the one before".into(),
            None => "whether it also depends on the one before takes sequences to test, and not counts".into(),
            Some(test) if test.p_value < SIGNIFICANT => told("it also depends on the one before, which a Markov chain leaves out", test),
            Some(test) => told("there is no clear sign that it also depends on the one before", test),
        };
        [independence, markov]
    }

    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        let named = |is_it: &dyn Fn(usize) -> bool| {
            let states = (0..self.names.len()).filter(|&state| is_it(state));
            Some(list(states.map(|state| quoted(&self.names[state])), "or"))
                .filter(|it| !it.is_empty())
        };
        if let Some(names) = named(&|state| self.totals[state] == 0) {
            warnings.push(format!("no move was seen from {names}, so a walk stays there"));
        }
        let is_entered = self.counts.iter().flatten().any(|&(to, _)| to == self.start);
        if !is_entered && self.totals[self.start] == 1 && self.moves() > self.names.len() as u64 {
            let first = quoted(&self.names[self.start]);
            warnings.push(format!(
                "{first} comes only once, at the very beginning; if it is a heading, it is no state"
            ));
        }
        if let Some(names) =
            named(&|state| MISSING.contains(&self.names[state].to_lowercase().as_str()))
        {
            warnings.push(format!("{names} is counted as a state; only an empty cell or `NA` under `--column` is a gap"));
        }
        if let Some(name) = self.names.iter().find(|name| name.len() > 1 && name.starts_with('"')) {
            warnings.push(format!(
                "{} keeps its quote; only `--column` and `--counts` read quoted cells",
                quoted(name)
            ));
        }
        let mut spellings = HashMap::new();
        let mut twins = self.names.iter().filter_map(|name| {
            let plain = number::parse(name).map_or(name.to_lowercase(), |it| it.to_string());
            Some([spellings.insert(plain, name)?, name].map(|name| quoted(name)))
        });
        if let Some([one, other]) = twins.next() {
            warnings.push(format!("{one} and {other} are counted as different states"));
        }
        warnings
    }
}

fn told(finding: &str, Verdict { statistic, degrees, p_value, is_sound }: Verdict) -> String {
    let p = match p_value {
        ..1e-300 => "below 1e-300".into(),
        ..0.001 => format!("= {p_value:.1e}"),
        _ => format!("= {}", within(p_value, 3, 5)),
    };
    let degrees = counted(degrees, "degree");
    let doubt =
        if is_sound { "" } else { "; but the counts are too small for this test to be trusted" };
    format!("{finding} (G = {} on {degrees} of freedom, p {p}){doubt}", decimal(statistic, 2))
}
