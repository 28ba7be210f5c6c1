//! Seeds, and the streams of random words that they give. Saves depend on those never changing.

use std::hash::{BuildHasher, RandomState};

use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};

/// A seed that nobody chose, short enough to read out. A dozen throws are enough to work it out.
pub fn fresh_seed() -> u64 {
    secret_seed() % 1_000_000_000
}

/// A seed of 64 bits, hashed with a key from the system's random source.
pub fn secret_seed() -> u64 {
    // In a static program rand's own source needs `/dev/urandom`, and panics without it.
    RandomState::new().hash_one(())
}

/// The words that `seed` gives. The dice have stream 0.
pub fn stream(seed: u64, number: u64) -> ChaCha8Rng {
    let mut key = [0; 32];
    key[..8].copy_from_slice(&seed.to_le_bytes());
    let mut rng = ChaCha8Rng::from_seed(key);
    rng.set_stream(number);
    rng
}

/// The words of a stream from its `first`, so that any of them can be looked up again.
pub fn words(seed: u64, number: u64, first: u64) -> impl FnMut() -> u64 {
    let mut rng = stream(seed, number);
    rng.set_word_pos(2 * u128::from(first));
    move || rng.next_u64()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fresh_seeds_differ() {
        let seeds = std::collections::HashSet::<_>::from_iter((0..100).map(|_| fresh_seed()));
        assert!(seeds.len() > 90);
    }
}
