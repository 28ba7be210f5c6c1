//! Sorting, and work on every core, each compiled once.
//!
//! The standard library's sorts and rayon's iterators are compiled anew for each closure that they
//! are given, which would add a tenth to the first build. Only inner loops call them directly.

use std::cmp::Ordering;
use std::sync::OnceLock;

use rayon::prelude::*;

use crate::Result;

/// Stable sorts.
pub trait Order<T> {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    fn order_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.order_by(|one, other| key(one).cmp(&key(other)));
    }
}

impl<T> Order<T> for [T] {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        for (one, other) in swaps(self.len(), &|one, other| compare(&self[one], &self[other])) {
            self.swap(one, other);
        }
    }
}

/// Those that put `count` items in order.
fn swaps(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<(usize, usize)> {
    let mut sources = Vec::from_iter(0..count);
    sources.sort_by(|&one, &other| compare(one, other));
    let mut swaps = Vec::new();
    for first in 0..count {
        // Each cycle is walked once. A place that is done is its own source.
        let mut place = first;
        while sources[place] != first {
            let source = std::mem::replace(&mut sources[place], place);
            swaps.push((place, source));
            place = source;
        }
        sources[place] = place;
    }
    swaps
}

/// The result of `work` for each item, in order.
pub fn map<I: Sync, T: Send + Sync>(items: &[I], work: impl Fn(&I) -> T + Sync) -> Vec<T> {
    try_map(items, |item| Ok(work(item))).unwrap_or_default()
}

/// The same for work that can fail. It stops soon after an error.
pub fn try_map<I: Sync, T: Send + Sync>(
    items: &[I],
    work: impl Fn(&I) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let results = Vec::from_iter(items.iter().map(|_| OnceLock::new()));
    on_every_core(items.len(), &|index| {
        let _ = results[index].set(work(&items[index])?);
        Ok(())
    })?;
    Ok(results.into_iter().filter_map(OnceLock::into_inner).collect())
}

fn on_every_core(count: usize, work: &(dyn Fn(usize) -> Result<()> + Sync)) -> Result<()> {
    (0..count).into_par_iter().try_for_each(work)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Error;

    #[test]
    fn every_list_of_six_is_ordered_as_the_standard_stable_sort_does() {
        for code in 0..4_usize.pow(6) {
            let mut ours = Vec::from_iter((0..6).map(|place| (code >> (2 * place) & 3, place)));
            let mut standard = ours.clone();
            ours.order_by_key(|&(key, _)| key);
            standard.sort_by_key(|&(key, _)| key);
            assert_eq!(ours, standard);
        }
    }

    #[test]
    fn results_keep_their_order_and_an_error_is_given() {
        let numbers = Vec::from_iter(0..1000);
        assert_eq!(map(&numbers, |number| number + 1), Vec::from_iter(1..=1000));
        let check = |&number: &i32| if number == 700 { Err(Error::refused("no")) } else { Ok(()) };
        assert_eq!(try_map(&numbers, check).unwrap_err().to_string(), "no");
    }
}
