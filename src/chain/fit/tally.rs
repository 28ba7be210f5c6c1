//! How often each three states followed each other. It is all that is kept of the data.

use foldhash::HashMap;

use super::Estimate;
use crate::base::bulk::Order;
use crate::base::limits::{CHAIN_STATES, COUNTED_MOVES, STATE_NAME};
use crate::base::reading::NOT_TEXT;
use crate::base::text::{grouped, list, quoted};
use crate::chain::draft::tidy;
use crate::chain::number;
use crate::markov::{GTest, StateId};
use crate::{Error, Result};

/// A state, numbered as it first comes.
pub type Code = u16;
/// In place of a state, before a sequence has begun.
const NONE: Code = Code::MAX;

/// The last two states of a sequence.
#[derive(Clone, Copy)]
pub struct Trail([Code; 2]);

impl Default for Trail {
    fn default() -> Self {
        Self([NONE; 2])
    }
}

#[derive(Default)]
pub struct Tally {
    names: Vec<String>,
    /// By name, and by any other spelling that has the same name once it is tidied.
    codes: HashMap<Box<[u8]>, Code>,
    /// A sequence's first two states come after [`NONE`]. A tuple is hashed much faster than an array.
    triples: HashMap<(Code, Code, Code), u64>,
    counted: u64,
    /// What the reader of a file would like its user to know.
    pub notes: Vec<String>,
}

impl Tally {
    #[inline]
    pub fn state(&mut self, spelling: &[u8]) -> Result<Code> {
        match self.codes.get(spelling) {
            Some(&code) => Ok(code),
            None => self.new_state(spelling),
        }
    }

    #[cold]
    fn new_state(&mut self, spelling: &[u8]) -> Result<Code> {
        let text = str::from_utf8(spelling).ok().filter(|text| !text.contains('\0'));
        let name = tidy(text.ok_or_else(|| Error::refused(NOT_TEXT))?);
        if name.is_empty() {
            return Err(Error::refused("a state has no name"));
        } else if let Some(excess) = STATE_NAME.excess(name.chars().count() as f64) {
            return Err(Error::refused(format!("{}: {excess}", quoted(&name))));
        }
        let code = *self.codes.entry(name.as_bytes().into()).or_insert(self.names.len() as Code);
        if usize::from(code) == self.names.len() {
            self.names.push(name);
        }
        if self.names.len() as u64 > CHAIN_STATES.most {
            let most = grouped(CHAIN_STATES.most);
            let first = list(self.names[..3].iter().map(|name| quoted(name)), "and");
            return Err(Error::refused(format!(
                "there are more than {most} different states, beginning with {first}; if these are dates or measurements, choose a column of kinds"
            )));
        }
        self.codes.insert(spelling.into(), code);
        Ok(code)
    }

    /// The next state of a sequence.
    #[inline]
    pub fn see(&mut self, trail: &mut Trail, spelling: &[u8]) -> Result<()> {
        let next = self.state(spelling)?;
        let [before, at] = trail.0;
        *self.triples.entry((before, at, next)).or_default() += 1;
        trail.0 = [at, next];
        Ok(())
    }

    /// Moves that are of no sequence.
    pub fn add(&mut self, from: Code, to: Code, count: u64) -> Result<()> {
        self.counted = self.counted.saturating_add(count);
        COUNTED_MOVES.check(self.counted as f64)?;
        if count > 0 {
            *self.triples.entry((NONE, from, to)).or_default() += count;
        }
        Ok(())
    }

    /// How many sequences began, and how many states they had in all. Both are 0 for counts.
    pub fn sequences_and_length(&self) -> (u64, u64) {
        let firsts = self.triples.iter().filter(|(triple, _)| triple.1 == NONE);
        let all: u64 = self.triples.values().sum();
        (firsts.map(|(_, count)| count).sum(), all - self.counted)
    }

    pub fn estimate(&self) -> Result<Estimate> {
        let mut order: Vec<usize> = (0..self.names.len()).collect();
        let numbers: Option<Vec<_>> = self.names.iter().map(|name| number::parse(name)).collect();
        if let Some(numbers) = numbers {
            order.order_by_key(|&code| numbers[code].clone());
        }
        let mut places = vec![0; order.len()];
        for (place, &code) in order.iter().enumerate() {
            places[code] = place;
        }
        // By the state in the middle: the one before it if there is one, the one after, and how often.
        let mut through = vec![Vec::new(); order.len()];
        for (&(before, at, next), &count) in &self.triples {
            let triple = [before, at, next].map(|code| places.get(usize::from(code)));
            if let [before, Some(&at), Some(&next)] = triple {
                through[at].push((next, before.copied(), count));
            }
        }
        let (mut counts, mut pairs, mut markov) = (Vec::new(), Vec::new(), GTest::default());
        for (at, mut own) in through.into_iter().enumerate() {
            own.order_by_key(|&triple| triple);
            markov.add(&Vec::from_iter(own.iter().filter_map(|&(to, by, n)| Some((by?, to, n)))));
            let mut row = Vec::new();
            for alike in own.chunk_by(|one, other| one.0 == other.0) {
                let count = alike.iter().map(|triple| triple.2).sum();
                row.push((StateId::new(alike[0].0), count));
                pairs.push((at, alike[0].0, count));
            }
            counts.push(row);
        }
        if pairs.is_empty() {
            let has_semicolons = self.names.iter().any(|name| name.contains(';'));
            let hint = if has_semicolons { ", divided by a space or a comma" } else { "" };
            return Err(Error::refused(format!(
                "there is no move here: that takes two states, one after the other{hint}"
            )));
        }
        let mut independence = GTest::default();
        independence.add(&pairs);
        Ok(Estimate {
            names: order.into_iter().map(|code| self.names[code].clone()).collect(),
            totals: counts.iter().map(|row| row.iter().map(|(_, count)| count).sum()).collect(),
            counts,
            start: StateId::new(places[0]),
            independence: independence.verdict(),
            markov: markov.verdict(),
        })
    }
}
