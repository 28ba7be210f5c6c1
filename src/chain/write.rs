//! From a chain to its file, in the `[moves]` form.

use std::fmt;

use dashu_ratio::RBig;
use toml_edit::{Key, Value};

use super::MarkovChain;
use crate::base::text::joined;
use crate::base::word::FORMAT;
use crate::markov::Row;

/// It displays as a chain file, which reads back as the same chain.
impl fmt::Display for MarkovChain {
    fn fmt(&self, file: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entry = |(state, number): (_, RBig)| {
            format!("{} = {}", Key::new(&self.names[state]), written(&number))
        };
        let table = |row: &Row| format!("{{ {} }}", joined(row.fractions().map(entry), ", "));
        writeln!(file, "format = {FORMAT}\nname = {}", Value::from(&self.name))?;
        if !self.description.is_empty() {
            writeln!(file, "description = {}", Value::from(&self.description))?;
        }
        match self.start.only() {
            Some(state) => writeln!(file, "start = {}", Value::from(&self.names[state]))?,
            None => writeln!(file, "start = {}", table(&self.start))?,
        }
        writeln!(file, "\n[moves]")?;
        for (name, row) in self.names.iter().zip(self.transitions.rows()) {
            writeln!(file, "{} = {}", Key::new(name), table(row))?;
        }
        if let Some(rewards) = &self.rewards {
            writeln!(file, "\n[rewards]")?;
            for reward in
                self.ids().zip(rewards.iter().cloned()).filter(|(_, reward)| !reward.is_zero())
            {
                writeln!(file, "{}", entry(reward))?;
            }
        }
        Ok(())
    }
}

fn written(number: &RBig) -> String {
    let text = number.to_string();
    if text.parse::<i64>().is_ok() { text } else { format!("\"{text}\"") }
}
