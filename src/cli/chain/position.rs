use serde::Serialize;

use crate::base::text::{bar, counted, decimal};
use crate::cli::chance::Chance;
use crate::cli::output::{Format, Reply, say};
use crate::export::table::{Columns, Rows};
use crate::{MarkovChain, Result};

#[derive(Serialize)]
struct Position<'a> {
    after: u64,
    states: &'a Rows<'a>,
}

#[derive(Serialize)]
struct StateChance<'a> {
    state: &'a str,
    #[serde(flatten)]
    chance: Chance,
}

pub fn run(chain: &MarkovChain, after: u64, exact: bool, format: Format) -> Result<()> {
    let fractions = exact.then(|| chain.exact_position(after)).transpose()?;
    let fraction = |row: usize| fractions.as_ref().map(|fractions| fractions[row].to_string());
    let chances = chain.position(after)?;
    let states = &Rows::new(chain.len(), |row| StateChance {
        state: &chain.names[row],
        chance: Chance { probability: chances[row], probability_exact: fraction(row) },
    });
    Reply::about(chain).print(format, Position { after, states }, Some(states), |out| {
        say(
            out,
            &format!(
                "From {}: where it is after {}",
                chain.start_in_words(),
                counted(after, "step")
            ),
        )?;
        let most = chances.iter().copied().fold(0.0, f64::max);
        let last = |row| fraction(row).unwrap_or_else(|| bar(chances[row] / most, 40));
        Columns::new(chain.len())
            .left("state", |row| &chain.names[row])
            .right("chance", |row| decimal(chances[row], 6))
            .left(if exact { "exactly" } else { "" }, last)
            .write(out)
    })
}
