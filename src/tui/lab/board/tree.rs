//! A tree diagram of one roll, or two, from the cursor's square.

use std::sync::Arc;

use dashu_int::UBig;
use dashu_ratio::RBig;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use crate::Odds;
use crate::base::text::fit;
use crate::board::model::{Model, Transition};
use crate::board::rules::State;
use crate::board::{Board, Square};
use crate::markov::StateId;
use crate::study::{Exhibit, Figure};
use crate::tui::context::Context;
use crate::tui::keys::{Binding, bind};
use crate::tui::lab::{LabAction, Lens};
use crate::tui::paint::{Painter, centered, split_bottom};

/// In columns: a face, an arrow, and where it leads.
fn branch_width(board: &Board) -> usize {
    if board.has_effects() { 23 } else { 15 }
}

const MOST_BRANCHES: usize = 40;

pub struct Tree {
    pub odds: Arc<Odds>,
}

/// One face, with the chance of the whole way to it.
struct Branch {
    transition: Transition,
    chance: RBig,
}

fn depth(exhibit: &Exhibit) -> u64 {
    exhibit.steps.clamp(1, 2)
}

fn branches(model: &Model, from: StateId, so_far: &RBig) -> Vec<Branch> {
    let law = model.chain().law(from);
    let branch = |(transition, share): (_, &UBig)| Branch {
        transition,
        chance: so_far * share / law.total(),
    };
    model.transitions(from).zip(law.shares()).map(branch).collect()
}

/// Each first roll, with the second rolls that follow it.
fn grow(model: &Model, exhibit: &Exhibit) -> Vec<(Branch, Vec<Branch>)> {
    let onward = |first: Branch| {
        let second = if depth(exhibit) > 1 {
            branches(model, first.transition.to, &first.chance)
        } else {
            Vec::new()
        };
        (first, second)
    };
    branches(model, model.on(exhibit.cursor), &RBig::ONE).into_iter().map(onward).collect()
}

/// The ends of the ways through the tree.
fn leaves(tree: &[(Branch, Vec<Branch>)]) -> impl Iterator<Item = &Branch> {
    tree.iter().flat_map(
        |(first, second)| if second.is_empty() { std::slice::from_ref(first) } else { second },
    )
}

fn fork(index: usize, count: usize) -> &'static str {
    match (index == 0, index + 1 == count) {
        (true, true) => "──",
        (true, false) => "┬─",
        (false, false) => "├─",
        (false, true) => "╰─",
    }
}

struct TreeWriter<'a, 'p> {
    painter: &'a Painter<'p>,
    odds: &'a Odds,
    exhibit: &'a Exhibit,
}

impl TreeWriter<'_, '_> {
    fn square(&self, branch: &Branch) -> Square {
        self.odds.model().square(branch.transition.to)
    }

    fn style(&self, branch: &Branch, is_leaf: bool) -> Style {
        let is_counted =
            is_leaf && !self.painter.hidden && self.exhibit.column == Some(self.square(branch));
        if is_counted { self.painter.chip(self.painter.theme.good) } else { Style::new().bold() }
    }

    /// "[4] ▶ 4↑7", filled out to one width.
    fn branch(&self, branch: &Branch, fork: &'static str, is_leaf: bool) -> Vec<Span<'static>> {
        let board = self.odds.board();
        let theme = self.painter.theme;
        let step = branch.transition.step;
        let face = format!("[{}]", board.way_name(step.throw, step.ways));
        let jump = step.rides(board).next();
        let ride = jump.map(|jump| format!("{}{}", jump.from, jump.arrow())).unwrap_or_default();
        let square = self.square(branch).to_string();
        let used = face.chars().count() + ride.chars().count() + square.len() + 5;
        let rest =
            if is_leaf { " " } else { "─" }.repeat(branch_width(board).saturating_sub(used + 1));
        vec![
            fork.fg(theme.muted),
            face.fg(theme.accent),
            "─▶ ".fg(theme.muted),
            ride.fg(theme.muted),
            Span::styled(square, self.style(branch, is_leaf)),
            format!(" {rest}").fg(theme.muted),
        ]
    }

    fn chance(&self, branch: &Branch) -> Span<'static> {
        self.painter.figure(Figure::from(branch.chance.clone()).spell(7)).fg(self.painter.theme.bar)
    }

    /// With `is_spread` a second roll has its own line; otherwise its squares stand in a row.
    fn lines(&self, tree: &[(Branch, Vec<Branch>)], is_spread: bool) -> Vec<Line<'static>> {
        let muted = self.painter.theme.muted;
        let root = format!("{} ─", self.exhibit.cursor);
        let indent = root.chars().count();
        let mut lines = Vec::new();
        for (index, (first, second)) in tree.iter().enumerate() {
            let lead = if index == 0 { root.clone().bold() } else { fit("", indent).into() };
            let mut line = vec![lead];
            line.extend(self.branch(first, fork(index, tree.len()), second.is_empty()));
            if second.is_empty() {
                line.push(self.chance(first));
                lines.push(line.into());
            } else if is_spread {
                let trunk = fit("", indent) + if index + 1 < tree.len() { "│" } else { "" };
                for (place, leaf) in second.iter().enumerate() {
                    line.extend(self.branch(leaf, fork(place, second.len()), true));
                    line.push(self.chance(leaf));
                    lines.push(line.into());
                    line = vec![fit(&trunk, indent + branch_width(self.odds.board())).fg(muted)];
                }
            } else {
                line.push("▶".fg(muted));
                for leaf in second {
                    let square = format!("{:>2}", self.square(leaf));
                    line.extend([" ".into(), Span::styled(square, self.style(leaf, true))]);
                }
                lines.push(line.into());
            }
        }
        lines
    }
}

impl Lens for Tree {
    fn title(&self, exhibit: &Exhibit) -> String {
        format!("Tree: {} from square {}", exhibit.subject.steps(depth(exhibit)), exhibit.cursor)
    }

    fn about(&self, _exhibit: &Exhibit) -> &'static str {
        "Every way that the next roll or two can go. A branch has its face in brackets, and then \
         the square that it leads to. Multiply the chances along a way, and add up the ways that \
         end on one square."
    }

    fn bindings(&self, _exhibit: &Exhibit) -> Vec<Binding<LabAction>> {
        vec![bind(". ,", &[LabAction::Step(1), LabAction::Step(-1)], "rolls", "two rolls, or one")]
    }

    fn step(&mut self, by: i32, exhibit: &mut Exhibit, _context: &Context) {
        exhibit.steps = if by > 0 { 2 } else { 1 };
    }

    fn lit(&self, exhibit: &Exhibit) -> Vec<(StateId, StateId)> {
        let to = exhibit.column.map(|square| self.odds.model().id(State::on(square)));
        Vec::from_iter(to.map(|to| (exhibit.state(), to)))
    }

    fn draw(&self, painter: &mut Painter, area: Rect, exhibit: &Exhibit) {
        let laws = self.odds.model().chain().laws();
        if laws.iter().any(|law| law.chances().len() > MOST_BRANCHES) {
            return painter.placeholder(area, "A roll here can go too many ways for a tree.");
        }
        let tree = grow(self.odds.model(), exhibit);
        let count = leaves(&tree).count();
        if count == 0 {
            return painter.placeholder(area, "The game is over on this square.");
        }
        let (model, (area, foot)) = (self.odds.model(), split_bottom(area, 1));
        if let Some(square) = exhibit.column.filter(|_| !painter.hidden) {
            let ways: Vec<_> =
                leaves(&tree).filter(|leaf| model.square(leaf.transition.to) == square).collect();
            let chance = ways.iter().fold(RBig::ZERO, |sum, leaf| sum + &leaf.chance);
            let words =
                format!("To {square}: {} of {count} ways, a chance of {chance}", ways.len());
            painter.line(foot, words.fg(painter.theme.good));
        }
        let is_spread = count <= area.height.into()
            && usize::from(area.width) >= 2 * branch_width(self.odds.board()) + 9;
        let lines = TreeWriter { painter, odds: &self.odds, exhibit }.lines(&tree, is_spread);
        let width = lines.iter().map(Line::width).max().unwrap_or(0) as u16;
        if lines.len() > area.height.into() || width > area.width {
            painter.is_cut = true;
            return painter.placeholder(area, "There is no room for this tree.");
        }
        painter.lines(centered(area, width, lines.len() as u16), lines);
    }
}
