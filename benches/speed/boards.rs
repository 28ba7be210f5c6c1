//! Large boards: a jump on a tenth of the squares, half of them snakes.

use std::fmt::Write;

use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};

/// The longest "local" jump.
pub const LOCAL: u32 = 60;
pub const FAR: u32 = u32::MAX;

/// No jump is longer than `longest`, and none ends where another starts.
pub fn large(goal: u32, longest: u32) -> String {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut below = |bound: u32| rng.next_u32() % bound;
    let mut starts = vec![false; goal as usize];
    let mut ends = vec![false; goal as usize];
    let mut tables = ["[ladders]\n".to_owned(), "[snakes]\n".to_owned()];
    let mut placed = 0;
    while placed < goal as usize / 10 {
        let from = 2 + below(goal - 3);
        let to = match placed % 2 {
            0 => from + 1 + below((goal - 1 - from).min(longest)),
            _ => from - 1 - below((from - 1).min(longest)),
        };
        if !(starts[from as usize] || ends[from as usize] || starts[to as usize]) {
            (starts[from as usize], ends[to as usize]) = (true, true);
            writeln!(tables[placed % 2], "{from} = {to}").unwrap();
            placed += 1;
        }
    }
    format!("goal = {goal}\n{}", tables.concat())
}

/// Each square's ladder ends on the next one's.
pub fn chained(jumps: u32) -> String {
    let ladders: String = (1..=jumps).map(|from| format!("{from} = {}\n", from + 1)).collect();
    format!("goal = {}\n[ladders]\n{ladders}", jumps + 10)
}

/// A large board as Python would have it.
pub fn mapped(goal: u32) -> String {
    let jumps = large(goal, LOCAL).replace(" = ", ": ").replace('\n', ",\n");
    jumps.replace("[ladders],", "ladders = {").replace("[snakes],", "}\nsnakes = {") + "}"
}
