//! Any finite Markov chain, with names for its states. It knows no board.
//!
//! A file, a spreadsheet or a pasted matrix is [`read`] into a draft, which is checked and built into
//! a [`MarkovChain`]. That holds a stochastic matrix, its classes and its start. [`figures`] gives its
//! long run, and [`words`] says what kind of chain it is. [`fit`] estimates one from data.
//! Questions that a board has too are asked in `study`.

mod build;
pub(crate) mod builtin;
mod draft;
pub(crate) mod figures;
pub(crate) mod fit;
mod number;
mod passage;
pub(crate) mod read;
pub(crate) mod walk;
pub(crate) mod words;
mod write;

#[cfg(test)]
pub(crate) mod tests;

use std::collections::BTreeMap;
use std::path::Path;
use std::str::FromStr;

use dashu_ratio::RBig;

use crate::base::limits::FILE_BYTES;
use crate::base::reading;
use crate::base::source::Source;
use crate::base::text::{quoted, suggestion, trimmed};
use crate::markov::{Classes, Row, StateId, StochasticMatrix};
use crate::{Error, Fraction, Result};
pub(crate) use draft::ChainDraft;

/// A finite Markov chain with named states. It need not end.
///
/// It parses from the text of a chain file, or of a spreadsheet.
///
/// ```
/// use ladders::MarkovChain;
///
/// let chain: MarkovChain = "
///     [moves]
///     dry = { dry = 0.9, wet = 0.1 }
///     wet = { dry = 0.5, wet = 0.5 }"
///     .parse()?;
/// assert_eq!(chain.states(), ["dry", "wet"]);
/// assert_eq!(chain.exact_long_run()?[1].to_string(), "1/6");
/// assert!((chain.position(2)?[1] - 0.14).abs() < 1e-12);
///
/// let coupons = MarkovChain::built_in("coupons")?;
/// assert!((coupons.mean_steps()?[0] - 14.7).abs() < 1e-12);
/// # Ok::<(), ladders::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct MarkovChain {
    pub(crate) name: String,
    pub(crate) description: String,
    /// By state.
    pub(crate) names: Vec<String>,
    pub(crate) transitions: StochasticMatrix,
    pub(crate) classes: Classes,
    pub(crate) start: Row,
    /// By state, what a step from it earns.
    pub(crate) rewards: Option<Vec<RBig>>,
}

impl MarkovChain {
    /// One of the chains that `ladders boards` lists as built in.
    pub fn built_in(name: &str) -> Result<Self> {
        let advice = || suggestion(name, &builtin::names());
        let unknown =
            || Error::refused(format!("there is no chain {}; {}", quoted(name), advice()));
        Self::read(builtin::source(name).ok_or_else(unknown)?)
    }

    /// Reads a chain file, or a spreadsheet saved as `.csv` or `.tsv`.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::read(reading::open(path.as_ref())?)
    }

    /// The chain that is likeliest to have given these sequences of states: each chance is a move's
    /// share of all moves from its state.
    ///
    /// States are in the order in which they first come, or in numerical order if all are numbers. The
    /// chain starts where the first sequence does, and a state that is never left stays where it is.
    ///
    /// ```
    /// use ladders::MarkovChain;
    ///
    /// let chain = MarkovChain::fit(["dry dry wet dry wet wet".split(' ')])?;
    /// assert_eq!(chain.states(), ["dry", "wet"]);
    /// assert_eq!(chain.position(1)?, [1.0 / 3.0, 2.0 / 3.0]);
    /// # Ok::<(), ladders::Error>(())
    /// ```
    pub fn fit<S: AsRef<str>>(
        sequences: impl IntoIterator<Item = impl IntoIterator<Item = S>>,
    ) -> Result<Self> {
        let mut tally = fit::Tally::default();
        for sequence in sequences {
            let mut trail = fit::Trail::default();
            for state in sequence {
                tally.see(&mut trail, state.as_ref().as_bytes())?;
            }
        }
        Ok(tally.estimate()?.chain("chain"))
    }

    /// The states' names, in the order of every list that this type gives.
    pub fn states(&self) -> &[String] {
        &self.names
    }

    /// The chance of each state, `steps` steps after the start.
    pub fn position(&self, steps: u64) -> Result<Vec<f64>> {
        self.transitions.spread(&self.start, steps)
    }

    /// Each state's share of all time, from the start. If there is one closed class, this is the
    /// stationary law.
    pub fn long_run(&self) -> Result<Vec<f64>> {
        Ok(self.figures()?.long_run)
    }

    /// The same as fractions.
    pub fn exact_long_run(&self) -> Result<Vec<Fraction>> {
        Ok(self.exact_figures()?.long_run.into_iter().map(Fraction).collect())
    }

    /// From each state, the mean number of steps until a closed class.
    pub fn mean_steps(&self) -> Result<Vec<f64>> {
        Ok(self.figures()?.mean_steps)
    }

    pub(crate) fn new(name: String, names: Vec<String>, rows: Vec<Row>, start: Row) -> Self {
        let transitions = StochasticMatrix::new(rows);
        let classes = Classes::of(&transitions);
        Self { name, description: String::new(), names, transitions, classes, start, rewards: None }
    }

    pub(crate) fn read(source: Source) -> Result<Self> {
        Ok(ChainDraft::read(source)?.build()?.0)
    }

    pub(crate) fn exact_position(&self, steps: u64) -> Result<Vec<RBig>> {
        Ok(self.transitions.exact_spreads(std::slice::from_ref(&self.start), steps)?.remove(0))
    }

    #[cfg(test)]
    pub(crate) fn started_in(&self, state: StateId) -> Self {
        Self { start: Row::certain(state), ..self.clone() }
    }

    pub(crate) fn len(&self) -> usize {
        self.names.len()
    }

    pub(crate) fn ids(&self) -> impl DoubleEndedIterator<Item = StateId> + Clone + use<> {
        self.transitions.states()
    }

    /// The state that a user named.
    pub(crate) fn state(&self, name: &str) -> Result<StateId> {
        let found = self.names.iter().position(|known| known == name.trim()).map(StateId::new);
        found.ok_or_else(|| {
            let advice = words::for_unknown(name, &self.names);
            Error::refused(format!("there is no state {}; {advice}", quoted(name)))
        })
    }

    /// A start that a user named: a state, or else chances as in `rain=0.2,fine=4/5`.
    pub(crate) fn law(&self, text: &str) -> Result<Row> {
        let unknown = match self.state(text) {
            Ok(state) => return Ok(Row::certain(state)),
            Err(unknown) => unknown,
        };
        let mut chances = BTreeMap::new();
        // A name may have commas in it, so an entry ends only at a comma that follows its chance.
        let mut entry = String::new();
        for piece in text.split(',') {
            entry += piece;
            let Some((name, chance)) = entry.rsplit_once('=') else {
                entry.push(',');
                continue;
            };
            let chance = number::chance(chance, Default::default)
                .map_err(|it| Error::refused(it.message))?;
            if chances.insert(self.state(name)?, chance.max(RBig::ZERO)).is_some() {
                return Err(Error::refused(format!("{} is given twice", quoted(name.trim()))));
            }
            entry.clear();
        }
        let sum: f64 = chances.values().map(number::float).sum();
        if chances.is_empty() {
            Err(unknown)
        } else if !entry.is_empty() {
            let stray = quoted(entry.trim_end_matches(','));
            Err(Error::refused(format!(
                "{stray} has no chance; write each as in `rain=0.2`, with a decimal point"
            )))
        } else if build::is_near(sum, 1.0) {
            Ok(Row::new(chances))
        } else {
            Err(Error::refused(format!(
                "the chances of the start add up to {}, and not 1",
                trimmed(sum, 10)
            )))
        }
    }

    /// The states in a list with commas. A whole name that has commas is that one state.
    pub(crate) fn listed(&self, text: &str) -> Result<Vec<StateId>> {
        match self.state(text) {
            Ok(state) => Ok(vec![state]),
            Err(_) => text.split(',').map(|name| self.state(name)).collect(),
        }
    }
}

impl FromStr for MarkovChain {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        FILE_BYTES.check(text.len() as f64)?;
        Self::read(Source::new("chain", text.trim_start_matches('\u{feff}')))
    }
}
