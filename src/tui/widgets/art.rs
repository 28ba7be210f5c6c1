//! Snakes and ladders in braille.

use std::ops::RangeInclusive;

use ratatui::layout::{Position, Size};
use ratatui::style::{Color, Style};

use super::dots::{Dots, Pen};
use crate::geometry::track::Track;
use crate::tui::paint::Painter;

/// The stretch of `track` that may be on the sheet, as shares of its length.
fn visible(dots: &Dots, track: &Track, margin: f64) -> RangeInclusive<f64> {
    let (mut first, mut last) = (0.0_f64, 1.0_f64);
    for axis in (0..2).filter(|&axis| track.to[axis] != track.from[axis]) {
        let [one, other] = [-margin, dots.size()[axis] + margin]
            .map(|edge| (edge - track.from[axis]) / (track.to[axis] - track.from[axis]));
        (first, last) = (first.max(one.min(other)), last.min(one.max(other)));
    }
    first..=last
}

/// Shares of a track, about `gap` dots apart.
fn every(gap: f64, track: &Track, stretch: RangeInclusive<f64>) -> impl Iterator<Item = f64> {
    let count = (track.length() / gap).round().max(1.0);
    ((stretch.start() * count).ceil() as i64..=(stretch.end() * count).floor() as i64)
        .map(move |step| step as f64 / count)
}

/// `scale` is the size of a square, in dots.
pub fn ladder(dots: &mut Dots, track: &Track, scale: f64, pen: Pen) {
    let (stretch, half) = (visible(dots, track, scale), track.across() * (scale * 0.15).max(1.5));
    if stretch.is_empty() {
        return;
    }
    for side in [half, -half] {
        dots.line(track.at(*stretch.start()) + side, track.at(*stretch.end()) + side, pen);
    }
    for share in
        every((scale * 0.27).max(4.0), track, stretch).filter(|share| (0.01..0.99).contains(share))
    {
        dots.line(track.at(share) + half, track.at(share) - half, pen);
    }
}

pub fn snake(dots: &mut Dots, track: &Track, scale: f64, pen: Pen) {
    let thickest = (scale * 0.095).max(1.05);
    for share in every(0.6, track, visible(dots, track, scale)) {
        dots.disc(track.at(share), thickest * Track::girth(share), pen);
    }
}

/// A snake's head, as large as a square of `cell` allows.
pub fn head(painter: &mut Painter, at: Position, cell: Size, color: Color) {
    let skin = Style::new().fg(color).not_dim();
    if painter.ascii || cell.width < 8 || cell.height < 3 {
        return painter.put(at.x, at.y, if painter.ascii { "@" } else { "◉" }, skin.bold());
    }
    let left = at.x - 2;
    painter.put(left, at.y, "▐   ▌", skin);
    painter.put(left + 1, at.y, "• •", painter.chip(color).not_dim());
    if cell.height > 3 {
        painter.put(left, at.y - 1, " ▄▄▄ ", skin);
        painter.put(left + 5, at.y, "<", Style::new().fg(painter.theme.bad).not_dim().bold());
    }
}
