//! A script for SymPy, which gives a matrix's exact eigenvalues and its powers in closed form.

use super::matrix::Filled;
use super::script::Language;
use crate::base::text::joined;
use crate::{Error, Result};

/// `filled` must have its fractions.
pub fn script(filled: &Filled) -> Result<String> {
    let [rows, columns] = filled.labels();
    if rows != columns {
        let part = filled.symbol();
        return Err(Error::refused(format!(
            "{part} leads to other states than its own, so it has no eigenvalues or powers"
        )));
    }
    let letter = filled.symbol().replace('^', "_");
    let row = |row| {
        let entries = (0..columns.len()).map(|column| format!("\"{}\"", filled.entry(row, column)));
        format!("    [{}],\n", joined(entries, ", "))
    };
    let entries = joined((0..rows.len()).map(row), "");
    let states = Language::Numpy.texts(&rows);
    // The title is not on the first two lines, where Python would look in it for an encoding.
    Ok(format!(
        r#"# Written by ladders.
#
# {title}
import sympy

states = [{states}]
# An entry may have letters in it, as in "p" and "1 - p".
{letter} = sympy.Matrix(sympy.sympify([
{entries}], rational=True))

print("eigenvalues:")
for value, count in {letter}.eigenvals().items():
    print(" ", value, f"({{count}} times)" if count > 1 else "", flush=True)

n = sympy.Symbol("n", integer=True, positive=True)
power = {letter} ** n
print("{letter}^n, for n from 1:")
for i, row in enumerate(states):
    for j, column in enumerate(states):
        terms = sympy.expand(power[i, j]).as_coefficients_dict(n).items()
        tidy = sum(sympy.factor(sympy.radsimp(weight)) * term for term, weight in terms)
        print(f"  {{row}}, {{column}}:", tidy)
"#,
        title = filled.title()
    ))
}
