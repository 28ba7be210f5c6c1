//! First-step equations, solved step by step as one would by hand.

use dashu_ratio::RBig;

use crate::markov::{Equation, StateId, Trial};
use crate::model::Model;
use crate::text::joined;

pub struct Working<'a> {
    model: &'a Model,
    symbol: char,
    /// For each state that can be reached, ascending.
    equations: Vec<(StateId, Equation)>,
}

impl<'a> Working<'a> {
    pub fn for_mean(model: &'a Model) -> Self {
        let chain = model.chain();
        Self::new(model, 'm', |state| Equation::for_mean(chain, state).without_ends(chain))
    }

    pub fn for_chance(model: &'a Model, trial: &Trial) -> Self {
        Self::new(model, 'h', |state| trial.equation(state))
    }

    fn new(model: &'a Model, symbol: char, equation: impl Fn(StateId) -> Equation) -> Self {
        let reached = model.reachable();
        let states = model.chain().live_states().filter(|&state| reached[state]);
        Self { model, symbol, equations: states.map(|state| (state, equation(state))).collect() }
    }

    fn unknown(&self, state: StateId) -> String {
        format!("{}({})", self.symbol, self.model.state(state))
    }

    fn spell(&self, Equation { constant, terms }: &Equation) -> String {
        let term = |(&state, weight): (&StateId, &RBig)| match weight.is_one() {
            true => self.unknown(state),
            false => format!("{weight}·{}", self.unknown(state)),
        };
        let constant = (!constant.is_zero() || terms.is_empty()).then(|| constant.to_string());
        joined(constant.into_iter().chain(terms.iter().map(term)), " + ")
    }

    /// Each equation from the top down, with what is known put in; then the values.
    pub fn html(&self) -> String {
        let mut solved: Vec<(StateId, Equation)> = Vec::new();
        let mut lines = Vec::new();
        for (state, given) in self.equations.iter().rev() {
            let mut equation = given.clone();
            solved.iter().for_each(|(higher, value)| equation.substitute(*higher, value));
            let mut steps = vec![self.unknown(*state), self.spell(given), self.spell(&equation)];
            steps.dedup();
            let mut line = steps.join(" = ");
            if equation.isolate(*state) {
                line += &format!(", so {} = {}", self.unknown(*state), self.spell(&equation));
            }
            lines.push(line);
            solved.push((*state, equation));
        }
        let mut values: Vec<(StateId, Equation)> = Vec::new();
        for (state, mut equation) in solved.into_iter().rev() {
            values.iter().for_each(|(lower, value)| equation.substitute(*lower, value));
            values.push((state, equation));
        }
        let value = |(state, value): &(_, Equation)| {
            format!("{} = {}", self.unknown(*state), value.constant)
        };
        let values = joined(values.iter().map(value), ", ");
        format!("<p>{}</p>\n<p>Going back up: {values}.</p>\n", lines.join("<br>\n"))
    }
}
