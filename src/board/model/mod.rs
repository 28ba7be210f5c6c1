//! A board and its rules, compiled into a chain. Screens and commands get every move from here.

mod as_chain;
mod branches;
mod choices;
mod numbering;
mod options;
mod plan;
pub mod ranking;
mod rides;

#[cfg(test)]
mod tests;

use std::sync::{Arc, OnceLock};

use crate::Result;
use crate::base::limits::{DETAILED_STATES, require_players};
use crate::board::effects::Ways;
use crate::board::rules::{self, End, Lineup, Marker, Sequel, State, Step, Then};
use crate::board::sums::Throw;
use crate::board::{Board, Face, Special, Square};
use crate::markov::{AbsorbingChain, Link, Passage, StateId};
pub use as_chain::Ending;
use branches::{Branch, Branching};
pub use choices::{Offer, Planned};
use numbering::Numbering;
pub use options::Cost;
pub use plan::{Costs, penalty_told};

/// In the chain, a step is a roll and a link's time is the turns that it uses up. Where there are
/// choices, it is the chain of the best plan.
#[derive(Debug)]
pub struct Model {
    board: Board,
    numbering: Numbering,
    chain: Arc<AbsorbingChain>,
    /// For each law of [`Self::every_move`].
    branchings: Arc<[Branching]>,
    planned: Option<Planned>,
    has_outs: bool,
    /// By state, whether some choices can bring a marker there.
    reached: OnceLock<Vec<bool>>,
}

/// One way in which a roll can go from one state.
#[derive(Clone, Copy)]
pub struct Transition {
    pub face: Face,
    pub chance: f64,
    pub step: Step,
    pub to: StateId,
}

impl Model {
    pub fn new(board: Board) -> Result<Self> {
        Self::unplanned(board).with_best_plan()
    }

    /// It knows every move, but where there are choices, its chain is not yet a game's.
    pub fn unplanned(board: Board) -> Self {
        let numbering = Numbering::of(&board);
        let plays_on = |State { square, .. }| {
            square != board.goal
                && board.special(square) != Some(Special::Lose)
                && board.holds_marker(square)
        };
        let playing = numbering.states().map(|state| plays_on(state).then_some(state));
        let (branchings, places) = Branching::of_each(&board, playing);
        let law_of = |from: StateId| places.get(from.index()).map_or(0, |&place| place as usize);
        let fill = |id, row: &mut [Link]| {
            let from = numbering.state(id);
            for (link, branch) in row.iter_mut().zip(&branchings[law_of(id)].branches) {
                let step = rules::step(&board, from, branch.throw, branch.ways);
                *link = Link::new(numbering.id(step.to), step.then.turns());
            }
        };
        let live = numbering.states().map(plays_on).collect();
        let laws = branchings.iter().map(|branching| branching.law.clone()).collect();
        let chain = Arc::new(AbsorbingChain::new(laws, live, law_of, fill));
        let goal = numbering.id(State::on(board.goal));
        let has_outs = chain.has_link(|link| link.ends() & (link.to() != goal));
        let branchings = branchings.into();
        let reached = OnceLock::new();
        Self { board, numbering, chain, branchings, planned: None, has_outs, reached }
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn chain(&self) -> &Arc<AbsorbingChain> {
        &self.chain
    }

    /// Whether some move puts a player out, even one that the best plan never makes.
    pub fn has_outs(&self) -> bool {
        self.has_outs
    }

    /// All its links: a measure of the work that any question takes.
    pub fn move_count(&self) -> usize {
        self.chain.link_count()
    }

    /// About how many solves it takes to find the best plan.
    pub fn planning_solves(&self) -> usize {
        if self.board.has_choices() { 6 * self.board.rules.pick } else { 0 }
    }

    /// The moves in all the solves that it takes to know the board's odds.
    pub fn work(&self) -> usize {
        self.move_count() * (1 + self.planning_solves())
    }

    /// Refuses a board too large for work that takes a solve for every state.
    pub fn require_detailed(&self) -> Result<()> {
        DETAILED_STATES.check(self.chain.live_states().count() as f64)
    }

    pub fn id(&self, state: State) -> StateId {
        self.numbering.id(state)
    }

    /// The state of the player whose move it is.
    pub fn mover(&self, lineup: &Lineup) -> StateId {
        self.id(lineup.moving().state)
    }

    pub fn state(&self, id: StateId) -> State {
        self.numbering.state(id)
    }

    /// The number of `id` in a chain of its own with these `states`, which are in the board's order.
    pub fn renumbered(&self, states: &[StateId], id: StateId) -> StateId {
        StateId::new(states.partition_point(|&other| self.state(other) < self.state(id)))
    }

    pub fn square(&self, id: StateId) -> Square {
        self.state(id).square
    }

    /// The state whose figures `square` shows.
    pub fn on(&self, square: Square) -> StateId {
        self.id(State::on(self.board.stands_for(square)))
    }

    /// As [`Self::on`], for a square that a user gave.
    pub fn checked(&self, square: Square) -> Result<StateId> {
        self.board.require(square).map(|()| self.on(square))
    }

    pub fn start(&self) -> StateId {
        self.on(self.board.start)
    }

    pub fn goal(&self) -> StateId {
        self.on(self.board.goal)
    }

    /// Whether one square has several states.
    pub fn has_streaks(&self) -> bool {
        self.chain.len() > self.board.size()
    }

    /// Adds up values by state into values by square, from the first.
    pub fn by_square<T>(&self, value: impl Fn(StateId) -> T) -> Vec<T>
    where
        T: Default + std::ops::AddAssign,
    {
        let mut sums: Vec<_> = self.board.squares().map(|_| T::default()).collect();
        for id in self.chain.states() {
            sums[self.board.offset(self.square(id))] += value(id);
        }
        sums
    }

    /// How the game has ended for a marker in this state, if it has.
    #[inline]
    pub fn end(&self, id: StateId) -> Option<End> {
        match self.square(id) {
            square if self.chain.is_live(id) || !self.board.holds_marker(square) => None,
            square if square == self.board.goal => Some(End::Win),
            square if self.board.special(square) == Some(Special::Lose) => Some(End::Lose),
            _ => Some(End::Stuck),
        }
    }

    /// The rules' step, and what only the chain can tell: whether the marker is then stuck.
    #[inline(always)]
    pub fn step(&self, from: State, throw: Throw, ways: Ways) -> Step {
        self.judged(rules::step(&self.board, from, throw, ways))
    }

    /// The same for a step that the rules have made.
    #[inline(always)]
    pub fn judged(&self, mut step: Step) -> Step {
        if let (Some(end), None) = (self.end(self.id(step.to)), step.fork()) {
            step.then = Then::End(end);
        }
        step
    }

    /// [`Lineup::play`], on this board.
    #[inline]
    pub fn play(&self, lineup: &mut Lineup, step: &Step, tell: impl FnMut(Sequel)) -> Option<Step> {
        lineup.play(&self.board, step, |state| !self.chain.is_live(self.id(state)), tell)
    }

    /// A chain with the links of each face of any die, whether or not the best plan throws it.
    fn every_move(&self) -> &AbsorbingChain {
        self.planned.as_ref().map_or(&self.chain, |planned| &planned.options.every_move)
    }

    /// What the links of the state's row in [`Self::every_move`] stand for.
    #[inline]
    fn branching(&self, from: StateId) -> &Branching {
        &self.branchings[self.every_move().row(from).0]
    }

    /// The step that a link of the state's row stands for, by its place in the row.
    #[inline(always)]
    pub fn step_of_link(&self, from: StateId, link: usize) -> Step {
        let place = match &self.planned {
            Some(Planned { options, plan }) => options.place(from, &plan.policies[from], link),
            None => link,
        };
        let Branch { throw, ways } = self.branching(from).branches[place];
        self.step(self.state(from), throw, ways)
    }

    /// One for each link of the state's row; none where the game is over.
    pub fn transitions(&self, from: StateId) -> impl Iterator<Item = Transition> {
        let moves = self.chain.moves(from).take_while(move |_| self.chain.is_live(from));
        moves
            .enumerate()
            .map(move |(link, (chance, _))| self.transition(self.step_of_link(from, link), chance))
    }

    pub fn transition(&self, step: Step, chance: f64) -> Transition {
        Transition { face: step.throw.face, chance, step, to: self.id(step.to) }
    }

    /// One for each throw among `ways`, which stops at its first fork and has the chance of all its ways.
    pub fn up_to_forks(&self, ways: &[Transition]) -> Vec<Transition> {
        let merged = |alike: &[Transition]| {
            let step = self.judged(alike[0].step.retaken(&self.board, Ways::default()));
            self.transition(step, alike.iter().map(|way| way.chance).sum())
        };
        ways.chunk_by(|one, next| one.step.throw == next.step.throw).map(merged).collect()
    }

    /// Every way in which a roll of any die can go; none where the game is over.
    pub fn possible_steps(&self, from: StateId) -> impl Iterator<Item = Step> {
        let branches = self.branching(from).branches.iter();
        let branches = branches.take_while(move |_| self.chain.is_live(from));
        branches.map(move |branch| self.step(self.state(from), branch.throw, branch.ways))
    }

    /// The question that is decided by coming to rest on `square`, with any streak.
    pub fn resting_on(&self, start: StateId, square: Square) -> Passage {
        let leads_to = |from, link: usize| self.square(self.chain.links(from)[link].to());
        Passage::by_links(&self.chain, start, |from, link| {
            (leads_to(from, link) == square).then_some(true)
        })
    }

    /// Markers on these squares, at the beginning of a round.
    pub fn lineup(&self, squares: &[Square]) -> Result<Lineup> {
        require_players(squares.len())?;
        let markers = squares.iter().map(|&square| self.checked(square).map(|id| self.marker(id)));
        Ok(Lineup { markers: markers.collect::<Result<_>>()?, mover: 0 })
    }

    /// Everyone on the start.
    pub fn opening(&self, players: usize) -> Lineup {
        Lineup { markers: vec![self.marker(self.start()); players], mover: 0 }
    }

    /// One with no turn to miss.
    pub fn marker(&self, id: StateId) -> Marker {
        Marker { state: self.state(id), is_held: false, misses: 0, end: self.end(id) }
    }

    /// By state, whether a marker can be in it during a game.
    pub fn reachable(&self) -> Vec<bool> {
        self.chain.reach(self.start(), |id| self.chain.is_live(id))
    }

    /// The same, whatever is chosen.
    fn reachable_somehow(&self) -> &[bool] {
        let is_live = |id| self.chain.is_live(id);
        self.reached.get_or_init(|| self.every_move().reach(self.start(), is_live))
    }

    /// The squares on which a marker can get stuck.
    pub fn traps(&self) -> Vec<Square> {
        if !self.has_outs {
            return Vec::new();
        }
        let reached = self.reachable_somehow();
        let stuck =
            self.chain.states().filter(|&id| reached[id] && self.end(id) == Some(End::Stuck));
        let mut squares: Vec<_> = stuck.map(|id| self.square(id)).collect();
        squares.dedup();
        squares
    }

    /// Whether some game from the start is won.
    pub fn can_be_won(&self) -> bool {
        // Where no move puts a player out, every live state leads to the goal.
        self.chain.is_live(self.start())
            && (!self.has_outs || self.reachable_somehow()[self.goal()])
    }

    /// The highest square that a marker can get to, even one that is stuck.
    pub fn furthest(&self) -> Square {
        let moves_on = |id| self.end(id).is_none_or(|end| end == End::Stuck);
        let reached = self.every_move().reach(self.start(), moves_on);
        self.square(self.chain.states().rfind(|&id| reached[id]).unwrap_or_default())
    }
}
