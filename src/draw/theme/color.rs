//! Mixing and comparing colours.

use std::sync::LazyLock;

use nalgebra::{Matrix3, Vector3};

use super::Color;

pub const BLACK: Color = Color::Rgb(0, 0, 0);
pub const WHITE: Color = Color::Rgb(255, 255, 255);

/// The sixteen colours, with the values that xterm gives them.
pub const NAMED: [(Color, [u8; 3]); 16] = [
    (Color::Black, [0, 0, 0]),
    (Color::Red, [205, 0, 0]),
    (Color::Green, [0, 205, 0]),
    (Color::Yellow, [205, 205, 0]),
    (Color::Blue, [0, 0, 238]),
    (Color::Magenta, [205, 0, 205]),
    (Color::Cyan, [0, 205, 205]),
    (Color::Gray, [229, 229, 229]),
    (Color::DarkGray, [127, 127, 127]),
    (Color::LightRed, [255, 0, 0]),
    (Color::LightGreen, [0, 255, 0]),
    (Color::LightYellow, [255, 255, 0]),
    (Color::LightBlue, [92, 92, 255]),
    (Color::LightMagenta, [255, 0, 255]),
    (Color::LightCyan, [0, 255, 255]),
    (Color::White, [255, 255, 255]),
];
const CUBE: [u8; 6] = [0, 95, 135, 175, 215, 255];

/// `None` for the terminal's own colour.
pub fn rgb(color: Color) -> Option<[u8; 3]> {
    match color {
        Color::Rgb(red, green, blue) => Some([red, green, blue]),
        Color::Indexed(index @ 232..) => Some([8 + 10 * (index - 232); 3]),
        Color::Indexed(index @ 16..) => {
            Some([36, 6, 1].map(|place| CUBE[usize::from((index - 16) / place % 6)]))
        }
        Color::Indexed(index) => Some(NAMED[usize::from(index)].1),
        _ => NAMED.iter().find(|(named, _)| *named == color).map(|&(_, parts)| parts),
    }
}

/// `share` of the way from one colour to another; the nearer one, if either is not RGB.
pub fn blend(from: Color, to: Color, share: f64) -> Color {
    let share = if share.is_nan() { 1.0 } else { share.clamp(0.0, 1.0) };
    let mix = |from: u8, to: u8| {
        (f64::from(from) + share * (f64::from(to) - f64::from(from))).round() as u8
    };
    match (from, to) {
        (Color::Rgb(r, g, b), Color::Rgb(red, green, blue)) => {
            Color::Rgb(mix(r, red), mix(g, green), mix(b, blue))
        }
        _ if share <= 0.5 => from,
        _ => to,
    }
}

/// The light of each primary, from 0 to 1. The terminal's own colour counts as black.
pub(super) fn linear(color: Color) -> Vector3<f64> {
    static LIGHT: LazyLock<[f64; 256]> = LazyLock::new(|| {
        std::array::from_fn(|level| match level as f64 / 255.0 {
            share @ ..=0.04045 => share / 12.92,
            share => ((share + 0.055) / 1.055).powf(2.4),
        })
    });
    rgb(color).unwrap_or_default().map(|level| LIGHT[usize::from(level)]).into()
}

/// From 1 to 21, as the Web Content Accessibility Guidelines define it.
pub fn contrast(one: Color, other: Color) -> f64 {
    let luminance = |color| linear(color).dot(&Vector3::new(0.2126, 0.7152, 0.0722)) + 0.05;
    let ratio = luminance(one) / luminance(other);
    ratio.max(ratio.recip())
}

/// Black or white, whichever reads better on `paper`.
pub fn ink_on(paper: Color) -> Color {
    if contrast(BLACK, paper) > contrast(WHITE, paper) { BLACK } else { WHITE }
}

/// Lightness and two axes of hue in Björn Ottosson's Oklab, where distances match the eye's.
pub fn oklab(color: Color) -> Vector3<f64> {
    let cones = Matrix3::from([
        [0.412221, 0.211903, 0.088302],
        [0.536333, 0.680700, 0.281719],
        [0.051446, 0.107397, 0.629979],
    ]);
    let opponents = Matrix3::from([
        [0.210454, 1.977998, 0.025904],
        [0.793618, -2.428592, 0.782772],
        [-0.004072, 0.450594, -0.808676],
    ]);
    opponents * (cones * linear(color)).map(f64::cbrt)
}
