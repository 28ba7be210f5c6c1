//! A distribution as bars, on an axis of counts since the game began.

mod axis;

use std::ops::RangeInclusive;
use std::sync::Arc;

use ratatui::layout::{Alignment, Rect};
use ratatui::style::{Color, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::Sparkline;

use self::axis::{Bins, draw_axis};
use crate::base::text::{counted, grouped, percent, round_step, within};
use crate::tui::paint::{Painter, row, split_bottom, split_left};
use crate::tui::worker::{Task, Worker};
use crate::{Distribution, Odds, Result, Unit, Until};

/// How far a distribution must be followed for its histogram.
pub const REACH: Until = Until::Remaining(0.001);

/// One marker's length in rolls from the start, with this share of the usual effort.
pub fn request_rolls(worker: &Worker, odds: &Arc<Odds>, share: f64) -> Task<Result<Distribution>> {
    worker.ask(odds, move |odds, effort| {
        odds.distribution_from(odds.model().start(), Unit::Rolls, REACH, &effort.scaled(share))
    })
}

pub struct Histogram<'a> {
    pub distribution: &'a Distribution,
    /// "turn", "round", "roll" or "flip".
    pub noun: &'a str,
    /// The counts that had gone by before the distribution's first.
    pub elapsed: u64,
    /// Counted from the game's beginning, like the axis.
    pub mean: Option<f64>,
    /// The lengths of finished games.
    pub finished: &'a [u64],
    pub observed: Option<&'a [f64]>,
    /// Another distribution, to draw as dots for comparison.
    pub dotted: Option<&'a Distribution>,
    /// Whether the mean and the median get words that a child knows.
    pub is_for_players: bool,
    /// If the bars are a small sample: its size. They are then wider, and the scale holds them.
    pub sample: Option<usize>,
}

/// By bar, the chances that it holds.
struct Heights {
    shown: Vec<f64>,
    dotted: Vec<f64>,
    /// The greatest that is exact or of a small sample, and the one at the top of the plot.
    tallest: f64,
    top: f64,
}

fn label(chance: f64) -> String {
    percent(chance, usize::from(chance < 0.095))
}

/// Draws a bar `share` of the way up `area`.
pub fn draw_bar(painter: &mut Painter, area: Rect, share: f64, color: Color) {
    let most = 8 * u64::from(area.height);
    let eighths = ((share * most as f64).round() as u64).max((share > 0.004).into());
    let bar = Sparkline::default().data(vec![eighths; area.width.into()]).max(most);
    painter.widget(area, bar.fg(color));
}

impl<'a> Histogram<'a> {
    pub fn of(distribution: &'a Distribution, noun: &'a str, mean: Option<f64>) -> Self {
        Self {
            distribution,
            noun,
            elapsed: 0,
            mean,
            finished: &[],
            observed: None,
            dotted: None,
            is_for_players: false,
            sample: None,
        }
    }

    /// The bars are `shares`, from count 1, and the distribution is drawn as dots.
    pub fn observed(shares: &'a [f64], distribution: &'a Distribution, noun: &'a str) -> Self {
        Self {
            observed: Some(shares),
            dotted: Some(distribution),
            ..Self::of(distribution, noun, None)
        }
    }

    /// Whether the mean, the median and the likeliest count are given below.
    fn has_legend(&self) -> bool {
        self.observed.is_none()
    }

    fn quantile(&self, share: f64) -> Option<u64> {
        self.distribution.quantile(share).map(|count| count + self.elapsed)
    }

    /// 2 if games end only on every other count, and so on. Bars must hold whole periods.
    fn period(&self) -> u64 {
        let mut possible = (0_u64..)
            .zip(&self.distribution.probabilities)
            .filter(|(_, chance)| **chance > 0.0)
            .map(|(index, _)| index);
        let first = possible.next().unwrap_or(0);
        possible.take(50).map(|index| index - first).reduce(dashu_base::Gcd::gcd).unwrap_or(1)
    }

    fn bins(&self, columns: u16) -> Bins {
        let known = self.elapsed + self.distribution.probabilities.len() as u64;
        let early = self.quantile(1e-4).unwrap_or(0);
        let late = self.quantile(0.96).unwrap_or(known);
        // The axis starts at 0 unless that would leave most of it empty.
        let unit = round_step(late.saturating_sub(early) / 4);
        let left = if early * 5 > late * 3 && late > columns.into() {
            early.saturating_sub(1) / unit * unit
        } else {
            0
        };
        let most_bars =
            self.sample.map_or(u64::MAX, |size| 6 + size.isqrt() as u64).min(columns.into());
        let span = match (late - left).div_ceil(most_bars) {
            ..=1 => 1,
            span => span.next_multiple_of(self.period()),
        };
        let width = (u64::from(columns) / (late - left).div_ceil(span).max(1)).clamp(1, 6);
        // A bar past what is known would be too short.
        let sure = if self.distribution.remaining > 0.0 { (known - left) / span } else { u64::MAX };
        Bins {
            left,
            span,
            count: (u64::from(columns) / width).min(sure).max(1),
            width: width as u16,
        }
    }

    fn sum(&self, chances: &[f64], counts: RangeInclusive<u64>) -> f64 {
        let index = |count: u64| (count.saturating_sub(self.elapsed) as usize).min(chances.len());
        chances[index(counts.start() - 1)..index(*counts.end())].iter().sum()
    }

    fn heights(&self, bins: &Bins) -> Heights {
        let by_bar = |chances| {
            Vec::from_iter((0..bins.count).map(|bar| self.sum(chances, bins.counts(bar))))
        };
        let exact = by_bar(&self.distribution.probabilities);
        let dotted = by_bar(self.dotted.map_or(&[], |dotted| &dotted.probabilities));
        let mut tallest = exact.iter().chain(&dotted).copied().fold(1e-300, f64::max);
        let shown = self.observed.map_or(exact, by_bar);
        let mut top = if self.observed.is_some() { 1.15 * tallest } else { tallest };
        if self.sample.is_some() {
            tallest = shown.iter().copied().fold(tallest, f64::max);
            top = top.max(tallest);
        }
        Heights { shown, dotted, tallest, top: top.min(1.0) }
    }

    /// The counts that are marked: the mean's, and the median's.
    fn landmarks(&self) -> [Option<u64>; 2] {
        [
            self.mean.map(|mean| mean.round() as u64),
            self.quantile(0.5).filter(|_| self.has_legend()),
        ]
    }

    pub fn draw(&self, painter: &mut Painter, area: Rect) {
        let theme = painter.theme;
        let has_tail = area.height >= 6 || !self.has_legend();
        let (chart, words) = split_bottom(area, u16::from(has_tail) + u16::from(self.has_legend()));
        let (chart, axis) = split_bottom(chart, 1);
        let (scale, plot) = split_left(chart, if area.width >= 40 { 5 } else { 0 });
        if plot.is_empty() {
            return;
        }
        let bins = self.bins(plot.width);
        let heights = self.heights(&bins);
        self.draw_bars(painter, plot, &bins, &heights);
        painter.line(row(scale, usize::from(scale.height) - 1), "  0%".fg(theme.muted));
        painter.line(row(scale, 0), format!("{:>4}", label(heights.top)).fg(theme.muted));
        self.draw_asides(painter, plot, &bins, &heights, !scale.is_empty());

        let [mean, median] = self.landmarks();
        let mut marks = vec![(median, "◆", theme.good), (mean, "▲", theme.accent)];
        marks.extend(self.finished.iter().map(|&length| (Some(length), "●", theme.text)));
        draw_axis(painter, Rect { x: plot.x, width: plot.width, ..axis }, &bins, &marks);
        self.draw_words(painter, words, &bins);
    }

    fn draw_bars(&self, painter: &mut Painter, plot: Rect, bins: &Bins, heights: &Heights) {
        let theme = painter.theme;
        let [mean, median] = self.landmarks().map(|count| bins.bar_of(count?));
        let width = bins.width - u16::from(bins.width > 2);
        let rows = |chance: f64| chance / heights.top * f64::from(plot.height);
        for (bar, (&height, &dot)) in (0..).zip(heights.shown.iter().zip(&heights.dotted)) {
            let color = if mean == Some(bar) {
                theme.accent
            } else if median == Some(bar) {
                theme.good
            } else {
                theme.bar
            };
            let place = Rect { x: plot.x + bar as u16 * bins.width, width, ..plot };
            draw_bar(painter, place, height / heights.top, color);
            if dot > 0.0 {
                let level = (rows(dot) as u16).min(plot.height - 1);
                let is_on_bar = rows(height) > f64::from(level) + 0.5;
                let style = (theme.text, if is_on_bar { color } else { theme.background });
                painter.put(place.x + (width - 1) / 2, plot.bottom() - 1 - level, "•", style);
            }
        }
    }

    /// In the top corner that has the lower bars under it.
    fn draw_asides(
        &self,
        painter: &mut Painter,
        plot: Rect,
        bins: &Bins,
        heights: &Heights,
        has_scale: bool,
    ) {
        let shown = &heights.shown;
        let third = shown.len() / 3;
        let highest = |bars: &[f64]| bars.iter().copied().fold(0.0, f64::max);
        let is_right_lower = highest(&shown[shown.len() - third..]) <= highest(&shown[..third]);
        let side = if is_right_lower { Alignment::Right } else { Alignment::Left };
        let asides = [
            (bins.span > 1).then(|| format!("1 bar = {}", counted(bins.span, self.noun))),
            (!has_scale && plot.height > 2).then(|| format!("tallest {}", label(heights.tallest))),
        ];
        let muted = painter.theme.muted;
        let aside = |words: String| Line::from(words.fg(muted)).alignment(side);
        painter.lines(plot, asides.into_iter().flatten().map(aside));
    }

    fn draw_words(&self, painter: &mut Painter, area: Rect, bins: &Bins) {
        let theme = painter.theme;
        let noun = self.noun;
        let about = if self.distribution.simulated_games.is_some() { "≈" } else { "" };
        let count = |count: Option<u64>| {
            count.map_or("–".into(), |count| format!("{about}{}", grouped(count)))
        };
        let mean = self.mean.map_or("…".into(), |mean| format!("{about}{}", within(mean, 1, 7)));
        let mode =
            self.distribution.mode().filter(|_| about.is_empty()).map(|mode| mode + self.elapsed);
        let [average, half] =
            if self.is_for_players { ["average", "half by"] } else { ["mean", "median"] };
        let legend = [
            Some(format!("▲{average} {mean} ").fg(theme.accent)),
            Some(format!("◆{half} {}", count(self.quantile(0.5))).fg(theme.good)),
            mode.map(|mode| format!("  likeliest {}", grouped(mode)).into()),
            (!self.finished.is_empty()).then(|| "  ●played".into()),
            self.dotted.map(|_| "  •saved".into()),
        ];
        let Distribution { probabilities, remaining, .. } = self.distribution;
        let beyond = self.sum(probabilities, bins.right() + 1..=u64::MAX) + remaining;
        let mut tail =
            format!("{about}{} after {noun} {}", percent(beyond, 1), grouped(bins.right()));
        if let Some((size, shares)) = self.sample.zip(self.observed) {
            let later = (size as f64 * (1.0 - self.sum(shares, 1..=bins.right()))).round() as u64;
            tail = format!("{} after {noun} {}", counted(later, "game"), grouped(bins.right()));
        }
        let notes = [
            self.observed.and(self.dotted).map(|_| "• exact  ".into()),
            (!painter.hidden).then(|| tail.fg(theme.muted)),
            self.distribution.simulated_games.map(|_| " · simulated".fg(theme.muted)),
        ];
        let lines = [fitting(legend, area.width), fitting(notes, area.width)];
        painter.lines(area, lines.into_iter().skip(usize::from(!self.has_legend())));
    }
}

/// As many of the spans as fit whole.
fn fitting<const N: usize>(spans: [Option<Span<'static>>; N], width: u16) -> Line<'static> {
    let mut used = 0;
    let fits = |span: &Span| {
        used += span.width();
        used == span.width() || used <= width.into()
    };
    spans.into_iter().flatten().take_while(fits).collect()
}
