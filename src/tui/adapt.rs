//! Fits a finished frame to what the terminal can show: fewer colours, or ASCII alone.

use ratatui::buffer::Buffer;
use ratatui::style::Color;

/// The sixteen colours, with the values that xterm gives them.
const NAMED: [(Color, [u8; 3]); 16] = [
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
        let variable = |name| std::env::var(name).unwrap_or_default();
        match (variable("COLORTERM").as_str(), variable("TERM")) {
            (_, term)
                if !variable("NO_COLOR").is_empty() || term == "dumb" || term.starts_with("vt") =>
            {
                Self::None
            }
            ("truecolor" | "24bit", _) => Self::True,
            (_, term) if term.contains("256") || term.contains("direct") || cfg!(windows) => {
                Self::Indexed
            }
            _ => Self::Sixteen,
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

fn indexed(color: Color) -> Color {
    let Color::Rgb(red, green, blue) = color else { return color };
    let parts = [red, green, blue];
    let level =
        |part: u8| (0..6).min_by_key(|&level| CUBE[usize::from(level)].abs_diff(part)).unwrap_or(0);
    let mean = (parts.map(u16::from).iter().sum::<u16>() / 3) as u8;
    let candidates = [
        16 + 36 * level(red) + 6 * level(green) + level(blue),
        232 + (mean.saturating_sub(3) / 10).min(23),
    ];
    let distance = |candidate: &Color| {
        rgb(*candidate)
            .iter()
            .flatten()
            .zip(parts)
            .map(|(one, other)| u32::from(one.abs_diff(other)).pow(2))
            .sum::<u32>()
    };
    candidates.map(Color::Indexed).into_iter().min_by_key(distance).unwrap_or(color)
}

/// By hue, since the nearest by distance turns every pastel grey.
fn named(parts: [u8; 3], on_light: bool) -> Color {
    let (most, least) =
        (parts.into_iter().max().unwrap_or(0), parts.into_iter().min().unwrap_or(0));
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
        '─' | '–' | '−' | '╌' => '-',
        '━' | '≈' => '=',
        '│' | '▏' | '▎' | '▍' | '┊' => '|',
        '╭' | '╮' | '╰' | '╯' | '±' => '+',
        '↑' | '▲' => '^',
        '↓' | '▼' => 'v',
        '→' | '▶' | '▸' => '>',
        '←' | '◂' => '<',
        '×' => 'x',
        '·' | '…' | '▁' | '▂' | '░' => '.',
        '▀' | '▃' | '▄' | '▅' | '▒' => ':',
        '▆'..='▌' => '#',
        '●' | '◆' | '•' | '★' => '*',
        '○' | '◉' => 'o',
        '²' => '2',
        '\u{2800}' => ' ',
        '\u{2801}'..='\u{28ff}' => '.',
        _ => '?',
    }
}

pub fn adapt(buffer: &mut Buffer, depth: Depth, ascii: bool) {
    let mut last = None;
    for cell in &mut buffer.content {
        // Neighbours mostly share their colours.
        let (given, fitted) = last
            .filter(|(given, _)| *given == (cell.fg, cell.bg))
            .unwrap_or_else(|| ((cell.fg, cell.bg), depth.pair(cell.fg, cell.bg)));
        (last, (cell.fg, cell.bg)) = (Some((given, fitted)), fitted);
        if let Some(symbol) =
            cell.symbol().chars().next().filter(|_| ascii && !cell.symbol().is_ascii())
        {
            cell.set_char(if symbol.is_ascii() { symbol } else { plain(symbol) });
        }
    }
}
