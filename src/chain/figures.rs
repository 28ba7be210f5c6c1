//! A chain's long run, and its way there, in floats and in fractions.

use std::ops::{Add, Mul};

use dashu_ratio::RBig;

use super::{MarkovChain, number};
use crate::Result;
use crate::base::bulk;
use crate::markov::{
    AbsorbingChain, Class, Classes, Clock, Exact, Solution, StateId, whole_numbers,
};

/// In floats or in fractions. A float that would be too large is infinite.
#[derive(Clone, Debug)]
pub struct LongRun<T> {
    /// By class, the chance of ending in it from the start.
    pub endings: Vec<T>,
    /// By state, within its closed class; 0 if it is transient.
    pub stationary: Vec<T>,
    /// By state, its share of all time from the start.
    pub long_run: Vec<T>,
    /// By state, until a closed class.
    pub mean_steps: Vec<T>,
    /// Of the steps from the start until a closed class.
    pub mean: T,
    pub variance: T,
    pub reward: Option<Reward<T>>,
}

#[derive(Clone, Debug)]
pub struct Reward<T> {
    pub per_step: T,
    pub until_closed: T,
}

impl LongRun<f64> {
    /// Whether walks from the start can end in different closed classes.
    pub fn has_several_endings(&self) -> bool {
        self.endings.iter().filter(|&&chance| chance > 0.0).count() > 1
    }

    /// Each float joined with its fraction, if there are `fractions`.
    pub fn beside<T>(
        self,
        fractions: Option<LongRun<RBig>>,
        join: fn(f64, Option<RBig>) -> T,
    ) -> LongRun<T> {
        let exact = fractions.as_ref();
        let list = |values: Vec<f64>, fractions: Option<&Vec<RBig>>| {
            let joined =
                |(index, value): (usize, f64)| join(value, fractions.map(|all| all[index].clone()));
            values.into_iter().enumerate().map(joined).collect()
        };
        let earned = exact.and_then(|all| all.reward.clone());
        LongRun {
            endings: list(self.endings, exact.map(|all| &all.endings)),
            stationary: list(self.stationary, exact.map(|all| &all.stationary)),
            long_run: list(self.long_run, exact.map(|all| &all.long_run)),
            mean_steps: list(self.mean_steps, exact.map(|all| &all.mean_steps)),
            mean: join(self.mean, exact.map(|all| all.mean.clone())),
            variance: join(self.variance, exact.map(|all| all.variance.clone())),
            reward: self.reward.map(|reward| Reward {
                per_step: join(reward.per_step, earned.clone().map(|all| all.per_step)),
                until_closed: join(reward.until_closed, earned.map(|all| all.until_closed)),
            }),
        }
    }
}

/// A float, or a fraction.
pub trait Scalar: Clone + Default + Send + Sync + Add<Output = Self> + Mul<Output = Self> {
    fn of(fraction: &RBig) -> Self;
}

impl Scalar for f64 {
    fn of(fraction: &RBig) -> Self {
        number::float(fraction)
    }
}

impl Scalar for RBig {
    fn of(fraction: &RBig) -> Self {
        fraction.clone()
    }
}

/// The figures of the walk until a closed class.
#[derive(Default)]
struct Settling<T> {
    /// By class.
    endings: Vec<T>,
    mean_steps: Vec<T>,
    variance: T,
    earned: T,
}

impl MarkovChain {
    pub(crate) fn figures(&self) -> Result<LongRun<f64>> {
        self.assemble(|| self.settling(), |class| self.transitions.stationary(class))
    }

    pub(crate) fn exact_figures(&self) -> Result<LongRun<RBig>> {
        self.assemble(|| self.exact_settling(), |class| self.transitions.exact_stationary(class))
    }

    fn assemble<T: Scalar>(
        &self,
        settling: impl FnOnce() -> Result<Settling<T>>,
        law: impl Fn(&Class) -> Result<Vec<T>>,
    ) -> Result<LongRun<T>> {
        let has_transients = self.classes.has_transients();
        let Settling { endings, mean_steps, variance, earned } =
            if has_transients { settling()? } else { self.settled() };
        let stationary = stationary_shares(&self.classes, law)?;
        let share = |state: StateId| {
            stationary[state].clone() * endings[self.classes.places[state]].clone()
        };
        let long_run: Vec<_> = self.ids().map(share).collect();
        let reward = self.rewards.as_ref().map(|rewards| Reward {
            per_step: weighed(self.ids().zip(rewards.iter().cloned()), &long_run),
            until_closed: earned,
        });
        let mean = weighed(self.start.fractions(), &mean_steps);
        Ok(LongRun { endings, stationary, long_run, mean_steps, mean, variance, reward })
    }

    /// Where every class is closed.
    fn settled<T: Scalar>(&self) -> Settling<T> {
        let mut endings = vec![RBig::ZERO; self.classes.all.len()];
        for (state, chance) in self.start.fractions() {
            endings[self.classes.places[state]] += chance;
        }
        let mean_steps = vec![T::default(); self.len()];
        Settling { endings: endings.iter().map(T::of).collect(), mean_steps, ..Settling::default() }
    }

    /// Its walks step from the origin to the start, and end in the first state of a closed class.
    pub(crate) fn until_closed(&self) -> AbsorbingChain {
        let end = |state| Some(self.classes.of_state(state)).filter(|class| class.is_closed);
        self.transitions.stopped(&self.start, |state| end(state).map(|class| class.states[0]))
    }

    fn by_class<T: Scalar>(&self, ending: impl Fn(StateId) -> Result<T> + Sync) -> Result<Vec<T>> {
        let chance = |class: &Class| {
            if class.is_closed { ending(class.states[0]) } else { Ok(T::default()) }
        };
        bulk::try_map(&self.classes.all, chance)
    }

    /// The gains and the losses, each by state and with 0 for the origin.
    fn gains_and_losses(&self) -> [Vec<RBig>; 2] {
        let rewards = self.rewards.clone().unwrap_or_else(|| vec![RBig::ZERO; self.len()]);
        [1, -1].map(|sign| {
            let part = |reward: &RBig| (reward * RBig::from(sign)).max(RBig::ZERO);
            rewards.iter().map(part).chain([RBig::ZERO]).collect()
        })
    }

    fn settling(&self) -> Result<Settling<f64>> {
        let solution = Solution::precise(self.until_closed().into())?;
        let origin = self.transitions.origin();
        let total = |parts: Vec<RBig>| {
            let parts: Vec<_> = parts.iter().map(number::float).collect();
            solution.earned(|state| parts[state]).map(|totals| totals[origin])
        };
        let [gained, lost] = self.gains_and_losses().map(total);
        Ok(Settling {
            endings: self.by_class(|first| Ok(solution.endings(|end| end == first)?[origin]))?,
            mean_steps: solution.means(Clock::Steps)[..self.len()].to_vec(),
            variance: if self.starts_closed() {
                0.0
            } else {
                solution.variance(origin, Clock::Steps)?
            },
            earned: gained? - lost?,
        })
    }

    fn exact_settling(&self) -> Result<Settling<RBig>> {
        let chain = self.until_closed();
        let origin = self.transitions.origin();
        let exact = Exact::new(&chain, self.classes.closed().count() + 4)?;
        let total = |parts: Vec<RBig>| -> Result<_> {
            let (parts, unit) = whole_numbers(&parts);
            Ok(exact.earned(|state| parts[state].clone())?.get(origin) / unit)
        };
        let [gained, lost] = self.gains_and_losses().map(total);
        let means = exact.means(Clock::Steps)?;
        Ok(Settling {
            endings: self.by_class(|first| Ok(exact.endings(|end| end == first)?.get(origin)))?,
            mean_steps: self.ids().map(|state| means.get(state)).collect(),
            variance: exact.variance(origin, Clock::Steps, &means)?,
            earned: gained? - lost?,
        })
    }
}

/// By state, its share within its closed class, whose stationary `law` is given; 0 if it is transient.
pub fn stationary_shares<T: Scalar>(
    classes: &Classes,
    law: impl Fn(&Class) -> Result<Vec<T>>,
) -> Result<Vec<T>> {
    let mut stationary = vec![T::default(); classes.places.len()];
    for class in classes.closed() {
        for (&state, share) in class.states.iter().zip(law(class)?) {
            stationary[state] = share;
        }
    }
    Ok(stationary)
}

/// The sum of each weight times its state's value.
pub fn weighed<T: Scalar>(weights: impl Iterator<Item = (StateId, RBig)>, values: &[T]) -> T {
    weights.fold(T::default(), |sum, (state, weight)| sum + T::of(&weight) * values[state].clone())
}

/// The total variation distance: the most by which two laws differ on any set of states.
pub fn distance(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(one, other)| (one - other).abs()).sum::<f64>() / 2.0
}
