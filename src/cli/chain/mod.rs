//! What each command prints for a Markov chain.

pub mod analyze;
pub mod chance;
pub mod distribution;
pub mod position;
pub mod simulate;
pub mod spectrum;

use dashu_ratio::RBig;

use crate::base::text::decimal;

/// "10/3 = 3.3333", or without a fraction "3.3333".
fn both(value: f64, fraction: Option<&RBig>, places: usize) -> String {
    match fraction {
        Some(whole) if whole.is_int() => whole.to_string(),
        Some(fraction) => format!("{fraction} = {}", decimal(value, places)),
        None => decimal(value, places),
    }
}

/// A figure with its unit.
fn steps(figure: String) -> String {
    if figure == "1" { "1 step".into() } else { figure + " steps" }
}
