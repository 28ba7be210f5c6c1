//! A chain's transition diagram, before it is drawn in any medium.

mod placing;

use dashu_ratio::RBig;

use crate::base::limits::{DIAGRAM_ARROWS, DIAGRAM_STATES};
use crate::base::text::{clip_name, trimmed, within};
use crate::draw::theme::{Color, Theme};
use crate::markov::StateId;
use crate::{MarkovChain, Result};
pub use placing::Room;

/// In columns.
const LONGEST_LABEL: usize = 5;

pub struct Diagram {
    /// By state.
    pub nodes: Vec<Node>,
    /// Loops too.
    pub arrows: Vec<Arrow>,
    /// The states of each class that has several, unless that is the whole chain.
    pub groups: Vec<Vec<StateId>>,
    /// The pairs of states that an arrow joins, either way.
    pairs: Vec<(StateId, StateId)>,
}

pub struct Node {
    pub name: String,
    pub kind: Kind,
    class: usize,
    /// Its class's place among the closed ones of several states.
    hue: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Transient,
    Recurrent,
    Absorbing,
}

pub struct Arrow {
    pub from: StateId,
    pub to: StateId,
    pub chance: f64,
    pub label: String,
}

/// What a view lays over the diagram.
#[derive(Default)]
pub struct Emphasis {
    pub cursor: Option<StateId>,
    /// The arrows that stand out, by their ends.
    pub lit: Vec<(StateId, StateId)>,
    pub marker: Option<Stride>,
    /// By state: how deeply to shade it, from 0 to 1, and its figure. Empty for none.
    pub shades: Vec<(f64, String)>,
    /// Whether all states look alike, for a class that is to find the classes.
    pub hides_classes: bool,
}

/// The marker's last step.
#[derive(Clone, Copy)]
pub struct Stride {
    pub from: StateId,
    pub to: StateId,
    /// 1 once it has arrived.
    pub progress: f64,
}

impl Diagram {
    /// Names are cut to `longest_name` columns.
    pub fn of(chain: &MarkovChain, longest_name: usize) -> Result<Self> {
        DIAGRAM_STATES.check(chain.len() as f64)?;
        DIAGRAM_ARROWS.check(chain.transitions.move_count() as f64)?;
        let classes = &chain.classes;
        let is_reducible = classes.all.len() > 1;
        let hued = || classes.closed().filter(|class| !class.is_absorbing());
        let node = |state: StateId| Node {
            name: clip_name(&chain.names[state], longest_name),
            kind: match classes.of_state(state) {
                class if class.is_absorbing() => Kind::Absorbing,
                class if class.is_closed => Kind::Recurrent,
                _ => Kind::Transient,
            },
            class: classes.places[state],
            hue: hued().position(|class| class.states.contains(&state)),
        };
        let arrows = arrows(chain);
        let joins = arrows.iter().filter(|arrow| !arrow.is_loop());
        let mut pairs: Vec<_> =
            joins.map(|arrow| (arrow.from.min(arrow.to), arrow.from.max(arrow.to))).collect();
        pairs.sort_unstable();
        pairs.dedup();
        let groups = classes.all.iter().filter(|class| is_reducible && class.states.len() > 1);
        Ok(Self {
            nodes: chain.ids().map(node).collect(),
            groups: groups.map(|class| class.states.clone()).collect(),
            arrows,
            pairs,
        })
    }

    pub fn states(&self) -> impl Iterator<Item = StateId> + Clone + use<> {
        (0..self.nodes.len()).map(StateId::new)
    }

    pub fn arrow(&self, from: StateId, to: StateId) -> Option<&Arrow> {
        self.arrows.iter().find(|arrow| (arrow.from, arrow.to) == (from, to))
    }

    /// What each kind of border that it has means.
    pub fn key(&self, emphasis: &Emphasis) -> impl Iterator<Item = &'static str> {
        let has = |kind| self.nodes.iter().any(|node| node.kind(emphasis) == kind);
        let keys = [(Kind::Transient, "dashed: transient"), (Kind::Absorbing, "double: absorbing")];
        keys.into_iter().filter(move |&(kind, _)| has(kind)).map(|(_, words)| words)
    }

    pub fn has_loops(&self) -> bool {
        self.arrows.iter().any(Arrow::is_loop)
    }

    /// The states from one end to the other, if they lie along a line.
    pub fn path(&self) -> Option<Vec<StateId>> {
        let neighbours = |state: StateId| {
            let other = move |&(one, other): &(StateId, StateId)| {
                (one == state).then_some(other).or((other == state).then_some(one))
            };
            self.pairs.iter().filter_map(other)
        };
        let mut path = vec![self.states().find(|&state| neighbours(state).count() <= 1)?];
        while let Some(next) = neighbours(*path.last()?).find(|state| !path.contains(state)) {
            path.push(next);
        }
        (path.len() == self.nodes.len() && path.len() == self.pairs.len() + 1).then_some(path)
    }
}

impl Node {
    pub fn kind(&self, emphasis: &Emphasis) -> Kind {
        if emphasis.hides_classes { Kind::Recurrent } else { self.kind }
    }

    pub fn color(&self, emphasis: &Emphasis, theme: &Theme) -> Color {
        let hues = [theme.bar, theme.ladder, theme.bad];
        match (self.kind(emphasis), self.hue.filter(|_| !emphasis.hides_classes)) {
            (Kind::Transient, _) => theme.muted,
            (_, Some(hue)) => hues[hue % hues.len()],
            (Kind::Absorbing, _) => theme.good,
            (_, None) => theme.bar,
        }
    }
}

impl Arrow {
    pub fn is_loop(&self) -> bool {
        self.from == self.to
    }

    pub fn is_lit(&self, emphasis: &Emphasis) -> bool {
        emphasis.lit.contains(&(self.from, self.to))
    }
}

/// All the labels are written one way: as fractions, or as decimals.
fn arrows(chain: &MarkovChain) -> Vec<Arrow> {
    let row =
        |from| chain.transitions.row(from).fractions().map(move |(to, chance)| (from, to, chance));
    let moves: Vec<_> = chain.ids().flat_map(row).collect();
    let all = |test: &dyn Fn(&RBig) -> bool| moves.iter().all(|(_, _, chance)| test(chance));
    let are_in = |parts: u8| all(&|chance| (chance * RBig::from(parts)).is_int());
    let are_decimal =
        are_in(100) && !are_in(4) || !all(&|chance| chance.to_string().len() <= LONGEST_LABEL);
    let arrow = |(from, to, fraction): &(StateId, StateId, RBig)| {
        let chance = fraction.to_f64().value();
        // A half is rounded up, although its float may lie just below it.
        let label = match chance {
            _ if !are_decimal || fraction.is_one() => fraction.to_string(),
            0.9995.. => "≈1".into(),
            0.001.. => trimmed(chance.next_up().next_up(), 3),
            _ => within(chance, 0, LONGEST_LABEL + 1),
        };
        Arrow { from: *from, to: *to, chance, label }
    };
    moves.iter().map(arrow).collect()
}
