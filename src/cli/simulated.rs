//! Many games or walks, beside what is exact.

use std::io::{self, Write};

use crate::Simulation;
use crate::base::text::{decimal, percent};
use crate::export::table::Columns;

/// The mean has its name and its exact value. Each share has its name, and is simulated and exact.
pub fn write_beside_exact(
    out: &mut dyn Write,
    played: &Simulation,
    (name, exact): (&str, Option<f64>),
    shares: Vec<(String, f64, Option<f64>)>,
) -> io::Result<()> {
    let figure = |value: Option<f64>| value.map_or("–".into(), |value| decimal(value, 4));
    let means = [played.mean(), played.standard_error(), exact];
    let mut lines = vec![(name.into(), means.map(figure))];
    for (name, share, exact) in shares {
        let exact = exact.map_or("–".into(), |chance| percent(chance, 3));
        lines.push((name, [percent(share, 3), percent(played.error_of(share), 3), exact]));
    }
    Columns::new(lines.len())
        .left("", |row| &lines[row].0)
        .right("simulated", |row| &lines[row].1[0])
        .right("± st. error", |row| &lines[row].1[1])
        .right("exact", |row| &lines[row].1[2])
        .write(out)?;
    match means {
        [Some(mean), Some(error), Some(exact)] if error > 0.0 => {
            let distance = (mean - exact).abs() / error;
            writeln!(out, "The simulated mean is {distance:.1} standard errors from the exact one.")
        }
        _ => Ok(()),
    }
}
