//! Fits a finished frame to what the terminal can show: fewer colours, or ASCII alone.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::LazyLock;

use nalgebra::Vector3;
use ratatui::buffer::{Buffer, Cell};
use ratatui::style::Color;
use termprofile::{DetectorSettings, TermProfile, TermVars};

use crate::base::text::SUPERSCRIPTS;
use crate::draw::theme::{NAMED, oklab, rgb};

/// In Oklab, a colour with less chroma than this may pass for grey.
const LEAST_CHROMA: f64 = 0.045;
/// How many times worse a wrong hue is than a wrong lightness, and how much less a wrong chroma.
const HUE_WEIGHT: f64 = 2.0;
const CHROMA_WEIGHT: f64 = 0.6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Depth {
    None,
    Sixteen,
    Indexed,
    True,
}

impl Depth {
    /// What the terminal says that it has.
    pub fn detect() -> Self {
        // Asking tmux would hold up the first frame, and a build server's variables say nothing here.
        let settings = DetectorSettings::new().enable_tmux_info(false);
        let mut variables = TermVars::from_env(&std::io::stdout(), settings);
        variables.special = Default::default();
        let variable = |name| std::env::var(name).unwrap_or_default();
        let is_dec = variable("TERM")
            .strip_prefix("vt")
            .is_some_and(|rest| rest.starts_with(char::is_numeric));
        // Windows sets no `TERM`, and has had true colour since Windows 10. Its Terminal names
        // itself to programs under WSL too.
        let is_windows =
            (cfg!(windows) && variable("TERM").is_empty()) || !variable("WT_SESSION").is_empty();
        match TermProfile::detect_with_vars(variables) {
            _ if is_dec || !variable("NO_COLOR").is_empty() => Self::None,
            // tmux fits true colour to the terminal outside it, so its word can be taken too.
            _ if ["truecolor", "24bit"].contains(&variable("COLORTERM").as_str()) => Self::True,
            _ if is_windows => Self::True,
            TermProfile::NoTty | TermProfile::NoColor => Self::None,
            TermProfile::Ansi16 => Self::Sixteen,
            TermProfile::Ansi256 => Self::Indexed,
            TermProfile::TrueColor => Self::True,
        }
    }

    /// The nearest colours for `ink` on `paper` that still tell them apart.
    pub fn pair(self, ink: Color, paper: Color) -> (Color, Color) {
        match self {
            Self::None => (Color::Reset, Color::Reset),
            Self::True => (ink, paper),
            Self::Indexed => (indexed(ink), indexed(paper)),
            Self::Sixteen => {
                let unnamed = |color| {
                    rgb(color).filter(|_| matches!(color, Color::Rgb(..) | Color::Indexed(16..)))
                };
                let light =
                    rgb(paper).is_some_and(|paper| paper.map(u32::from).iter().sum::<u32>() > 420);
                let paper = unnamed(paper)
                    .map_or(paper, |_| if light { Color::White } else { Color::Black });
                (unnamed(ink).map_or(ink, |ink| named(ink, light)), paper)
            }
        }
    }
}

/// The nearest of the 240 fixed colours, which for a clear hue is never one of the greys.
fn indexed(color: Color) -> Color {
    static FIXED: LazyLock<Vec<(Color, Vector3<f64>)>> = LazyLock::new(|| {
        (16..=255).map(Color::Indexed).map(|color| (color, oklab(color))).collect()
    });
    thread_local!(static FOUND: RefCell<HashMap<Color, Color>> = RefCell::default());
    let nearest = || {
        let wanted = oklab(color);
        let may_be_grey = wanted.yz().norm() < LEAST_CHROMA;
        let candidates = FIXED.iter().filter(|(_, fixed)| may_be_grey || fixed.yz().norm() > 0.001);
        let misfits = candidates.map(|(color, fixed)| (misfit(&wanted, fixed), *color));
        misfits.min_by(|one, other| one.0.total_cmp(&other.0)).map_or(color, |(_, color)| color)
    };
    match color {
        Color::Rgb(..) => {
            FOUND.with_borrow_mut(|found| *found.entry(color).or_insert_with(nearest))
        }
        _ => color,
    }
}

fn misfit(wanted: &Vector3<f64>, shown: &Vector3<f64>) -> f64 {
    let lightness = (wanted.x - shown.x).powi(2);
    let chroma = (wanted.yz().norm() - shown.yz().norm()).powi(2);
    let hue = (wanted.yz() - shown.yz()).norm_squared() - chroma;
    lightness + CHROMA_WEIGHT * chroma + HUE_WEIGHT * hue
}

/// By hue, since the nearest by distance turns every pastel grey.
fn named(parts: [u8; 3], on_light: bool) -> Color {
    let most = parts.into_iter().max().unwrap_or(0);
    let least = parts.into_iter().min().unwrap_or(0);
    if most - least < 45 {
        return match most {
            ..110 if on_light => Color::Black,
            180.. if !on_light => Color::Gray,
            _ => Color::DarkGray,
        };
    }
    let hue = (0..3)
        .map(|index| usize::from(parts[index] > most.midpoint(least)) << index)
        .sum::<usize>();
    match NAMED[hue].0 {
        Color::Yellow if on_light => Color::Red,
        Color::Cyan if on_light => Color::Blue,
        color if on_light || (most < 190 && color != Color::Blue) => color,
        _ => NAMED[hue + 8].0,
    }
}

fn plain(symbol: char) -> char {
    match symbol {
        '─' | '–' | '−' => '-',
        '━' | '≈' | '═' => '=',
        '╌' => '.',
        '╎' => ':',
        '║' | '╔' | '╗' | '╚' | '╝' => '#',
        '↻' => '@',
        'π' => 'p',
        'λ' => 'L',
        'ⁿ' => 'n',
        '╱' => '/',
        '╲' => '\\',
        '▁' => '_',
        '├' | '┤' | '┃' | '│' | '▏' | '▕' | '▎' | '▍' | '┊' => '|',
        '╭' | '╮' | '╰' | '╯' | '┌' | '┐' | '└' | '┘' | '┼' | '┬' | '±' => '+',
        '↑' | '▲' => '^',
        '↓' | '▼' => 'v',
        '→' | '▶' | '▸' | '›' => '>',
        '←' | '◀' | '◂' | '‹' => '<',
        '×' => 'x',
        '·' | '…' | '▂' | '░' => '.',
        '▀' | '▃' | '▄' | '▅' | '▒' => ':',
        '▆'..='▌' | '▖'..='▟' => '#',
        '●' | '◆' | '•' | '★' => '*',
        '○' | '◉' => 'o',
        '\u{2800}' => ' ',
        '\u{2801}'..='\u{28ff}' => '.',
        _ => ('0'..='9')
            .zip(SUPERSCRIPTS)
            .find(|&(_, raised)| raised == symbol)
            .map_or('?', |(digit, _)| digit),
    }
}

/// Whether the paper of a block is no background, but another snake or a marker.
fn is_two_shapes(cell: &Cell) -> bool {
    cell.symbol().starts_with(|symbol| ('▀'..='▟').contains(&symbol))
        && oklab(cell.bg).yz().norm() > 0.1
}

pub fn adapt(buffer: &mut Buffer, depth: Depth, ascii: bool) {
    if depth == Depth::True && !ascii {
        return;
    }
    let mut last = None;
    for cell in &mut buffer.content {
        if depth == Depth::Sixteen && is_two_shapes(cell) {
            cell.bg = depth.pair(cell.bg, Color::Black).0;
        }
        // Neighbours mostly share their colours.
        let (given, fitted) = last
            .filter(|(given, _)| *given == (cell.fg, cell.bg))
            .unwrap_or_else(|| ((cell.fg, cell.bg), depth.pair(cell.fg, cell.bg)));
        last = Some((given, fitted));
        (cell.fg, cell.bg) = fitted;
        if let Some(symbol) =
            cell.symbol().chars().next().filter(|_| ascii && !cell.symbol().is_ascii())
        {
            cell.set_char(if symbol.is_ascii() { symbol } else { plain(symbol) });
        }
    }
}
