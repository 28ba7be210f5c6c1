//! Several rolls in one draw, for a marker that nothing can disturb.

use std::collections::BTreeMap;

use crate::base::alias::Alias;
use crate::markov::{AbsorbingChain, Clock, StateId};

/// The most columns in all the tables: they should stay in the processor's cache.
const MOST_COLUMNS: usize = 1 << 15;
const MOST_ROLLS: usize = 12;

/// Where several rolls take a marker, and in how many turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Leap {
    pub to: u16,
    pub turns: u16,
}

/// For each state, what as many rolls as fit can do; `None` if too few fit.
pub fn tables(chain: &AbsorbingChain) -> Option<Alias<Leap>> {
    if chain.len() >= MOST_COLUMNS {
        return None;
    }
    let stay = |state: StateId| vec![(Leap { to: state.index() as u16, turns: 0 }, 1.0)];
    let mut leaps: Vec<_> = chain.states().map(stay).collect();
    for rolls in 0..MOST_ROLLS {
        let longer = |state| {
            let mut merged = BTreeMap::new();
            for (chance, link) in chain.moves(state) {
                for &(Leap { to, turns }, rest) in &leaps[link.to()] {
                    let turns = turns + link.cost(Clock::Time) as u16;
                    *merged.entry(Leap { to, turns }).or_default() += chance * rest;
                }
            }
            merged.into_iter().collect()
        };
        let row = |state| if chain.is_live(state) { longer(state) } else { stay(state) };
        let next: Vec<_> = chain.states().map(row).collect();
        match chain.len() << Alias::bits_for(&next) {
            ..=MOST_COLUMNS => leaps = next,
            _ if rolls < 2 => return None,
            _ => break,
        }
    }
    Some(Alias::new(&leaps))
}
