//! A figure's name and options, and the figures that both a board and a chain have.

use dashu_ratio::RBig;
use strum::{IntoStaticStr, VariantArray};

use crate::base::named::Named;
use crate::base::text::{quoted, suggestion};
use crate::markov::{Effort, StateId, reliable_modulus};
use crate::study::lesson::phrase::Phrase;
use crate::study::{self, Exactness, Figure, Hitting, Site, Spectrum, Subject};
use crate::{Error, Question, Result};

pub enum Number {
    Count(u64),
    Figure(Figure),
}

impl<T: Into<Figure>> From<T> for Number {
    fn from(figure: T) -> Self {
        Self::Figure(figure.into())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum SharedQuantity {
    Chance,
    Position,
    Modulus,
}

/// Reading an option takes it away, so that one which is left over can be refused.
pub struct Asked {
    pub words: Phrase,
    pub subject: Subject,
    pub exact: bool,
}

impl Asked {
    /// `own` answers for the quantities that only this kind of subject has.
    pub fn answer<Q: Named>(
        mut self,
        own: impl FnOnce(&mut Self, Q) -> Result<Number>,
    ) -> Result<Number> {
        let name = self.words.name.clone();
        let number = match (SharedQuantity::named(&name), Q::named(&name)) {
            (Some(SharedQuantity::Chance), _) => self.hitting()?.chance.into(),
            (Some(SharedQuantity::Position), _) => {
                let steps = self.words.need("after")?;
                self.position(steps)?
            }
            (Some(SharedQuantity::Modulus), _) => {
                let larger = self.words.need::<usize>("rank")?.wrapping_sub(1);
                modulus(reliable_modulus(&self.spectrum()?.eigenvalues, larger))?
            }
            (None, Some(quantity)) => own(&mut self, quantity)?,
            (None, None) => {
                let kind = self.subject.either("a board", "a chain");
                let advice = suggestion(&name, &[Q::names(), SharedQuantity::names()].concat());
                return Err(Error::refused(format!(
                    "{} is not a figure of {kind}; {advice}",
                    quoted(&name)
                )));
            }
        };
        self.words.refuse_rest().map(|()| number)
    }

    pub fn nothing(&self) -> Error {
        Error::refused(format!("there is no `{}` here", self.words.name))
    }

    /// The fraction if it is wanted, and otherwise the float.
    pub fn either(
        &self,
        float: impl FnOnce() -> Result<f64>,
        fraction: impl FnOnce() -> Result<RBig>,
    ) -> Result<Number> {
        Ok(if self.exact { fraction()?.into() } else { float()?.into() })
    }

    /// An option cannot hold a space, so `_` may stand for one.
    pub fn sites(&mut self, key: &str) -> Result<Vec<Site>> {
        let Some(names) = self.words.take::<String>(key)? else { return Ok(Vec::new()) };
        let spaced = |error| self.subject.listed(&names.replace('_', " ")).map_err(|_| error);
        self.subject.listed(&names).or_else(spaced)
    }

    pub fn site(&mut self, key: &str) -> Result<Option<Site>> {
        let kind = self.subject.either("square", "state");
        match self.sites(key)?[..] {
            [] => Ok(None),
            [site] => Ok(Some(site)),
            _ => Err(Error::refused(format!("one {kind} is needed here, and not a list"))),
        }
    }

    pub fn to(&mut self) -> Result<StateId> {
        let site = self.site("to")?.ok_or_else(|| self.words.lacks("to"))?;
        Ok(self.subject.state_on(site))
    }

    /// The subject, from the site that is asked about.
    pub fn started(&mut self) -> Result<Subject> {
        if let Some(law) = self.words.take_if("from", |text| text.contains('=')) {
            let by = |law: &str| self.subject.clone().started_by(law);
            return by(&law).or_else(|error| by(&law.replace('_', " ")).map_err(|_| error));
        }
        let from = self.site("from")?;
        Ok(from.into_iter().fold(self.subject.clone(), Subject::started_on))
    }

    pub fn hitting(&mut self) -> Result<Hitting> {
        let question = Question {
            reach: self.sites("reach")?,
            avoid: self.sites("avoid")?,
            within: self.words.take("within")?,
        };
        if question.reach.is_empty() && !self.subject.is_board() {
            return Err(self.words.lacks("reach"));
        }
        let exactness = Exactness::fractions_if(self.exact);
        study::hitting(&self.started()?, &question, exactness, &Effort::default())
    }

    pub fn position(&mut self, steps: u64) -> Result<Number> {
        let subject = self.started()?;
        let offset = subject.offset(subject.site_of(self.to()?));
        let exactness = Exactness::fractions_if(self.exact);
        Ok(study::position(&subject, steps, exactness, &Effort::default())?.get(offset).into())
    }

    pub fn spectrum(&self) -> Result<Spectrum> {
        study::spectrum(&self.subject, false, &Effort::default())
    }
}

pub fn modulus(reliable: Option<f64>) -> Result<Number> {
    let modulus = reliable.ok_or_else(|| Error::refused("no reliable eigenvalue has that rank"))?;
    // Only five decimals are right, so the dust that rounding leaves of a 0 is no figure.
    Ok(if modulus < 5e-6 { 0.0 } else { modulus }.into())
}
