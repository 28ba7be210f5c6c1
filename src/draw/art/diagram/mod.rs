//! A chain's transition diagram as shapes.

mod plan;

use std::f64::consts::PI;

use super::font;
use super::shape::{Drawing, Outline, Paint};
use crate::base::bulk::Order;
use crate::draw::scene::diagram::{Arrow, Diagram, Emphasis, Kind, Stride};
use crate::draw::scene::{Area, Point, perpendicular};
use crate::draw::theme::{Color, Theme, WHITE, blend};
use crate::markov::StateId;
use plan::{ArrowPath, Blueprint, LABEL_SIZE};

/// Each size of font that is tried is this share of the one before.
const SHRINK: f64 = 0.9;
const HEAD: f64 = 0.62;
const DASHES: usize = 18;

/// A diagram that has been laid out on a sheet of some size.
pub struct Sketch {
    plan: Blueprint,
    /// The size of the names, in pixels.
    font: f64,
}

struct Pen<'a> {
    drawing: Drawing,
    sketch: &'a Sketch,
    diagram: &'a Diagram,
    emphasis: &'a Emphasis,
    theme: &'a Theme,
    paper: Color,
}

impl Sketch {
    /// With the largest font at which it is legible, if there is one. A path stays on one line if it can.
    pub fn fit(diagram: &Diagram, size: Point, [smallest, largest]: [f64; 2]) -> Option<Self> {
        let fonts = std::iter::successors(Some(largest), |font| Some(font * SHRINK))
            .take_while(|&font| font >= smallest);
        // The more arrows a state has, the more room they need.
        let crowding = (diagram.arrows.len() as f64 / diagram.nodes.len() as f64 / 2.0).max(1.0);
        let sketch = |font: f64, middles: &[Point]| {
            Some(Self { plan: Blueprint::new(diagram, middles, size / font), font })
                .filter(|sketch| sketch.plan.is_legible())
        };
        let line = |font: f64| sketch(font, &diagram.line(&plan::room(diagram, size / font, 1.0))?);
        let spread = |font: f64| {
            sketch(font, diagram.placements(&plan::room(diagram, size / font, crowding)).first()?)
        };
        fonts.clone().find_map(line).or_else(|| fonts.clone().find_map(spread))
    }

    /// In pixels.
    pub fn node(&self, state: StateId) -> Area {
        self.plan.nodes[state].scaled(Point::repeat(self.font))
    }

    /// In pixels, all that it draws on.
    pub fn bounds(&self) -> Area {
        let labels = self.plan.curves.iter().map(|curve| &curve.label);
        let corners =
            self.plan.nodes.iter().chain(labels).flat_map(|area| [area.corner, area.far_corner()]);
        let points = self.plan.curves.iter().flat_map(|curve| curve.points.iter().copied());
        Area::holding(corners.chain(points)).grown(0.9).scaled(Point::repeat(self.font))
    }

    pub fn draw(
        &self,
        diagram: &Diagram,
        emphasis: &Emphasis,
        theme: &Theme,
        paper: Color,
    ) -> Drawing {
        let mut pen =
            Pen { drawing: Drawing::default(), sketch: self, diagram, emphasis, theme, paper };
        if !emphasis.hides_classes {
            for group in &diagram.groups {
                pen.group(group);
            }
        }
        let mut arrows: Vec<_> = diagram.arrows.iter().zip(&self.plan.curves).collect();
        arrows.order_by_key(|(arrow, _)| arrow.is_lit(emphasis));
        for (arrow, curve) in &arrows {
            pen.arrow(arrow, curve);
        }
        for (arrow, curve) in &arrows {
            pen.label(arrow, curve);
        }
        for state in diagram.states() {
            pen.node(state);
        }
        if let Some(stride) = emphasis.marker {
            pen.marker(stride);
        }
        pen.drawing
    }
}

impl Pen<'_> {
    fn line(&self, points: impl IntoIterator<Item = Point>) -> Outline {
        Outline::default().line(points.into_iter().map(|point| point * self.sketch.font))
    }

    fn stroke(&mut self, outline: Outline, color: Color, width: f64) {
        self.drawing.stroke(outline, color.into(), width * self.sketch.font);
    }

    fn write(&mut self, text: &str, middle: Point, size: f64, color: Color) {
        let font = self.sketch.font;
        self.drawing.write(text, middle * font, size * font, color.into());
    }

    fn tint(&self, group: &[StateId]) -> Color {
        blend(self.paper, self.diagram.nodes[group[0]].color(self.emphasis, self.theme), 0.14)
    }

    /// Wide strokes between all of a class's states make a rounded patch under them.
    fn group(&mut self, group: &[StateId]) {
        let nodes: Vec<_> = group.iter().map(|&state| self.sketch.plan.nodes[state]).collect();
        let cores = nodes.iter().map(|node| node.grown(-node.size.y / 2.0));
        let hull = hull(cores.flat_map(|core| [core.corner, core.far_corner()]).collect());
        let outline =
            Outline::default().polygon(hull.into_iter().map(|point| point * self.sketch.font));
        self.drawing.fill(outline.clone(), self.tint(group).into());
        self.stroke(outline, self.tint(group), nodes[0].size.y + 1.6);
    }

    fn arrow(&mut self, arrow: &Arrow, curve: &ArrowPath) {
        let Some(&tip) = curve.points.last() else { return };
        let Some(neck) = curve.points.iter().rposition(|point| (point - tip).norm() >= HEAD) else {
            return;
        };
        let color = if arrow.is_lit(self.emphasis) {
            self.theme.accent
        } else {
            blend(self.theme.muted, self.paper, 0.15)
        };
        let way = (tip - curve.points[neck]).normalize();
        let base = tip - way * HEAD;
        let wing = perpendicular(way) * 0.42 * HEAD;
        let shaft = self.line(curve.points[..=neck].iter().copied().chain([base]));
        self.stroke(shaft, color, 0.06 + 0.11 * arrow.chance.sqrt());
        self.drawing.fill(self.line([tip, base + wing, base - wing, tip]), color.into());
    }

    fn label(&mut self, arrow: &Arrow, curve: &ArrowPath) {
        let font = self.sketch.font;
        let is_within = |group: &&Vec<StateId>| {
            !self.emphasis.hides_classes && group.contains(&arrow.from) && group.contains(&arrow.to)
        };
        let paper =
            self.diagram.groups.iter().find(is_within).map_or(self.paper, |group| self.tint(group));
        if !arrow.is_loop() {
            let plate = curve.label.scaled(Point::repeat(font));
            self.drawing.fill_rounded(plate, 0.5 * font, paper.into());
        }
        let color = if arrow.is_lit(self.emphasis) { self.theme.accent } else { self.theme.text };
        let ink = self.theme.legible(color, paper);
        self.write(&arrow.label, curve.label.middle(), LABEL_SIZE, ink);
    }

    fn node(&mut self, state: StateId) {
        let node = &self.diagram.nodes[state];
        let area = self.sketch.plan.nodes[state];
        let theme = self.theme;
        let color = node.color(self.emphasis, theme);
        let shade = self.emphasis.shades.get(state.index());
        let depth = shade.map_or(0.0, |(depth, _)| 0.6 * depth);
        let filling = blend(blend(self.paper, color, 0.13), theme.bar, depth);
        let has_cursor = self.emphasis.cursor == Some(state);
        if has_cursor {
            let halo = self.line(rim(&area.grown(0.1)));
            self.stroke(halo, blend(self.paper, theme.accent, 0.35), 0.55);
        }
        let border = self.line(rim(&area));
        self.drawing.fill(border.clone(), filling.into());
        let edge = if has_cursor { theme.accent } else { color };
        match node.kind(self.emphasis) {
            Kind::Recurrent => self.stroke(border, edge, 0.14),
            Kind::Absorbing => {
                self.stroke(border.and(self.line(rim(&area.grown(-0.22)))), edge, 0.1);
            }
            Kind::Transient => {
                let rim = rim(&area);
                let dashes = rim
                    .chunks(rim.len() / DASHES)
                    .map(|dash| self.line(dash[..dash.len().div_ceil(2)].to_vec()));
                self.stroke(dashes.fold(Outline::default(), Outline::and), edge, 0.12);
            }
        }
        let ink = theme.legible(theme.text, filling);
        match shade.map(|(_, figure)| figure).filter(|figure| !figure.is_empty()) {
            None => self.write(&node.name, area.middle(), 1.0, ink),
            Some(figure) => {
                self.write(&node.name, area.at(0.5, 0.35), 1.0, ink);
                let size = (0.72 * area.size.x / font::extent(figure).x).min(0.72);
                self.write(figure, area.at(0.5, 0.71), size, ink);
            }
        }
    }

    /// It rests on its state's shoulder, and travels along the arrow.
    fn marker(&mut self, Stride { from, to, progress }: Stride) {
        let Sketch { plan, font } = self.sketch;
        let mut arrows = self.diagram.arrows.iter().zip(&plan.curves);
        let curve = arrows
            .find(|(arrow, _)| (arrow.from, arrow.to) == (from, to))
            .map(|(_, curve)| &curve.points);
        let on_its_way =
            curve.and_then(|points| points.get((progress * points.len() as f64) as usize));
        let at = on_its_way.copied().unwrap_or(plan.nodes[to].corner.add_scalar(0.15)) * *font;
        let color = Paint::from(self.theme.accent);
        self.drawing.fill_disc(at, 0.78 * font, color.faded(0.3));
        self.drawing.fill_disc(at, 0.58 * font, WHITE.into());
        self.drawing.fill_disc(at, 0.48 * font, color);
    }
}

/// Evenly spaced points round a state, back to the first.
fn rim(area: &Area) -> Vec<Point> {
    let radius = area.size.y / 2.0;
    let straight = area.size.x - area.size.y;
    let half = straight + PI * radius;
    let upper = |along: f64| {
        let (sine, cosine) = ((along - straight).max(0.0) / radius).sin_cos();
        Point::new(along.min(straight) - straight / 2.0 + radius * sine, -radius * cosine)
    };
    let steps = 3 * DASHES;
    let point = |step: usize| {
        let side = if step / steps == 1 { -1.0 } else { 1.0 };
        area.middle() + upper(half * (step % steps) as f64 / steps as f64) * side
    };
    (0..=2 * steps).map(point).collect()
}

/// The corners of the least convex shape that holds the points, by Andrew's monotone chain.
fn hull(mut points: Vec<Point>) -> Vec<Point> {
    points.order_by(|one, other| one.x.total_cmp(&other.x).then(one.y.total_cmp(&other.y)));
    let side = |points: &mut dyn Iterator<Item = &Point>| {
        let mut corners: Vec<Point> = Vec::new();
        for &point in points {
            while let [.., before, last] = corners[..]
                && (last - before).perp(&(point - last)) <= 0.0
            {
                corners.pop();
            }
            corners.push(point);
        }
        corners
    };
    [side(&mut points.iter()), side(&mut points.iter().rev())].concat()
}
