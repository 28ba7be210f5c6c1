//! Eigenvalues in the unit disc.

use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::symbols::Marker;
use ratatui::widgets::canvas::{Canvas, Circle, Context, Points};

use crate::markov::Eigenvalue;
use crate::tui::paint::{Painter, centered};

/// With more eigenvalues than this, each is a small dot.
const FEW: usize = 16;

/// `marked` is the one that sets the rate, as its real and its imaginary part.
pub fn draw(
    painter: &mut Painter,
    area: Rect,
    eigenvalues: &[Eigenvalue],
    marked: Option<(f64, f64)>,
) {
    // With an odd number of rows and columns, the axes run through the middles of cells.
    let rows = area.height.min(area.width.saturating_sub(5) / 2).saturating_sub(1) | 1;
    let theme = painter.theme;
    let plot = centered(area, 2 * rows + 1, rows);
    if rows < 5 {
        return;
    }
    let cell = |re: f64, im: f64| {
        let across = (re.clamp(-1.0, 1.0) + 1.0) / 2.0 * f64::from(plot.width - 1);
        let down = (1.0 - im.clamp(-1.0, 1.0)) / 2.0 * f64::from(plot.height - 1);
        (plot.x + across.round() as u16, plot.y + down.round() as u16)
    };
    let (middle_x, middle_y) = cell(0.0, 0.0);
    painter.put(plot.x, middle_y, &"─".repeat(plot.width.into()), theme.border);
    for y in plot.y..plot.bottom() {
        painter.put(middle_x, y, if y == middle_y { "┼" } else { "│" }, theme.border)
    }

    let is_few = eigenvalues.len() <= FEW;
    let points = |is_reliable| -> Vec<_> {
        let values = eigenvalues
            .iter()
            .filter(|one| one.is_reliable == is_reliable && !(is_few && is_reliable));
        values.map(|one| (one.value.re.clamp(-1.0, 1.0), one.value.im.clamp(-1.0, 1.0))).collect()
    };
    let (rim, reliable) = (painter.dot('.'), painter.dot('*'));
    let paint = |canvas: &mut Context| {
        canvas.draw(&Circle { x: 0.0, y: 0.0, radius: 1.0, color: theme.muted });
        canvas.marker(Marker::Custom('?'));
        canvas.draw(&Points { coords: &points(false), color: theme.bad });
        canvas.marker(reliable);
        canvas.draw(&Points { coords: &points(true), color: theme.bar });
    };
    let canvas = Canvas::default().x_bounds([-1.0, 1.0]).y_bounds([-1.0, 1.0]).marker(rim);
    painter.widget(plot, canvas.background_color(theme.background).paint(paint));

    let mut mark = |(x, y): (u16, u16), sign: &str, color| {
        painter.line(Rect::new(x, y, 2, 1).intersection(area), sign.fg(color).bold())
    };
    for one in eigenvalues.iter().filter(|one| is_few && one.is_reliable) {
        mark(cell(one.value.re, one.value.im), "●", theme.bar);
    }
    mark(cell(1.0, 0.0), "●1", theme.good);
    if let Some((re, im)) = marked {
        let (x, y) = cell(re, im);
        // One that is only near 1 must not cover it.
        mark((if re < 1.0 - 1e-12 { x.min(plot.right() - 2) } else { x }, y), "◆", theme.accent);
    }
    mark((plot.x.saturating_sub(2), middle_y), "−1", theme.muted);
    mark((middle_x, plot.y), "i", theme.muted);
    mark((middle_x - 1, plot.bottom() - 1), "−i", theme.muted);
}
