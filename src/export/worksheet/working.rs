//! First-step equations, solved step by step as one would by hand.

use dashu_ratio::RBig;

use crate::MarkovChain;
use crate::base::text::joined;
use crate::board::model::Model;
use crate::markov::{Equation, Passage, StateId};

pub struct Working {
    /// For each state that can be reached, ascending.
    equations: Vec<(StateId, Equation)>,
    /// By state, as in "m(3)".
    unknowns: Vec<String>,
}

impl Working {
    pub fn for_mean(model: &Model) -> Self {
        let chain = model.chain();
        Self::of_board(model, 'm', |state| Equation::for_mean(chain, state).without_ends(chain))
    }

    pub fn for_chance(model: &Model, passage: &Passage) -> Self {
        Self::of_board(model, 'h', |state| passage.equation(state))
    }

    /// Each state's share, as a multiple of the first one's.
    pub fn for_balance(chain: &MarkovChain) -> Self {
        let first = Equation { constant: RBig::ONE, ..Equation::default() };
        let equation = |state| {
            let mut inflow = chain.transitions.balance(state);
            inflow.substitute(StateId::new(0), &first);
            (state, inflow)
        };
        let unknowns = chain.names.iter().map(|name| format!("w({name})")).collect();
        Self { equations: chain.ids().skip(1).map(equation).collect(), unknowns }
    }

    fn of_board(model: &Model, symbol: char, equation: impl Fn(StateId) -> Equation) -> Self {
        let reached = model.reachable();
        let states = model.chain().live_states().filter(|&state| reached[state]);
        let unknown = |state| format!("{symbol}({})", model.state(state));
        let unknowns = model.chain().states().map(unknown).collect();
        Self { equations: states.map(|state| (state, equation(state))).collect(), unknowns }
    }

    fn spell(&self, Equation { constant, terms }: &Equation) -> String {
        let term = |(&state, weight): (&StateId, &RBig)| {
            let unknown = &self.unknowns[state];
            if weight.is_one() { unknown.clone() } else { format!("{weight}·{unknown}") }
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
            for (higher, value) in &solved {
                equation.substitute(*higher, value);
            }
            let unknown = &self.unknowns[*state];
            let mut steps = vec![unknown.clone(), self.spell(given), self.spell(&equation)];
            steps.dedup();
            let mut line = steps.join(" = ");
            if equation.isolate(*state) {
                line += &format!(", so {unknown} = {}", self.spell(&equation));
            }
            lines.push(line);
            solved.push((*state, equation));
        }
        let mut values: Vec<(StateId, Equation)> = Vec::new();
        for (state, mut equation) in solved.into_iter().rev() {
            for (lower, value) in &values {
                equation.substitute(*lower, value);
            }
            values.push((state, equation));
        }
        let value = |(state, value): &(StateId, Equation)| {
            format!("{} = {}", self.unknowns[*state], value.constant)
        };
        let values = joined(values.iter().map(value), ", ");
        format!("<p>{}</p>\n<p>Going back up: {values}.</p>\n", lines.join("<br>\n"))
    }
}
