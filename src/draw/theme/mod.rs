//! Colours by role.

mod color;

use std::path::Path;
use std::sync::LazyLock;

use serde::{Deserialize, Deserializer};

use crate::base::reading;
use crate::base::source::Source;
use crate::base::text::{folded, quoted, suggestion};
use crate::board::colours::{Colour, Part};
use crate::board::{Board, Jump, JumpKind};
use crate::play::game::player::Hue;
use crate::play::store::{self, Home};
use crate::{Error, Result};
pub use ratatui::style::Color;

pub use color::{BLACK, NAMED, WHITE, blend, contrast, ink_on, oklab, rgb};

const BUILT_IN: [(&str, &str); 4] = [
    ("dark", include_str!("../../../assets/themes/dark.toml")),
    ("light", include_str!("../../../assets/themes/light.toml")),
    ("high-contrast", include_str!("../../../assets/themes/high-contrast.toml")),
    ("mono", include_str!("../../../assets/themes/mono.toml")),
];

/// What the Web Content Accessibility Guidelines ask of text.
const LEAST_CONTRAST: f64 = 4.5;

/// `"#rrggbb"`, a name such as `"red"`, one of the 256 by number, or `"default"` for the terminal's own.
#[derive(Clone, Copy)]
struct Written(Color);

impl<'de> Deserialize<'de> for Written {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let word = String::deserialize(deserializer)?;
        let color = if folded(&word) == "default" {
            Some(Color::Reset)
        } else {
            word.is_ascii().then(|| word.parse().ok()).flatten()
        };
        color.map(Self).ok_or_else(|| {
            serde::de::Error::custom(format!(
                "{} is not a colour such as \"#1e90ff\", \"red\" or \"default\"",
                quoted(&word)
            ))
        })
    }
}

/// Declares the roles once, for the theme and for its file.
macro_rules! roles {
    ($($role:ident),*; $($list:ident),*) => {
        #[derive(Clone, Debug, Default, PartialEq)]
        pub struct Theme {
            $(pub $role: Color,)*
            $($list: Vec<Color>,)*
            /// Whether it keeps its own colours on a board that asks for others.
            pub overrules_boards: bool,
            /// What stands in for it on a terminal with 256 colours.
            indexed: Option<Box<Theme>>,
        }

        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct ThemeFile {
            #[serde(rename = "format")]
            _format: Option<i64>,
            $($role: Option<Written>,)*
            $($list: Option<Vec<Written>>,)*
            overrules_boards: Option<bool>,
            indexed: Option<Box<ThemeFile>>,
        }

        impl Theme {
            fn with_colors(&self, file: &ThemeFile) -> Self {
                let colors = |written: &Vec<Written>| written.iter().map(|color| color.0).collect::<Vec<_>>();
                Self {
                    $($role: file.$role.map_or(self.$role, |color| color.0),)*
                    $($list: file.$list.as_ref().map(colors).filter(|colors| !colors.is_empty()).unwrap_or_else(|| self.$list.clone()),)*
                    overrules_boards: file.overrules_boards.unwrap_or(self.overrules_boards),
                    indexed: None,
                }
            }
        }
    };
}

roles!(background, text, muted, border, accent, good, bad, bar, square, other_square, goal, ladder, near, far; between, snakes, markers);

impl Theme {
    /// A theme file, a file in the user's themes folder, or a built-in theme.
    pub fn load(home: &Home, name: &str) -> Result<Self> {
        let built_in = BUILT_IN.iter().find(|(known, _)| folded(known) == folded(name));
        let source = match (store::locate(Path::new(name), &home.themes()), built_in) {
            (Some(path), _) => reading::open(&path)?,
            (None, Some((name, _))) if *name == BUILT_IN[0].0 => return Self::standard(),
            (None, Some((name, text))) => Source::new(name, *text),
            (None, None) => {
                let names = Self::names(home);
                let advice = suggestion(name, &Vec::from_iter(names.iter().map(String::as_str)));
                let name = quoted(name);
                return Err(Error::refused(format!("there is no theme {name}; {advice}")));
            }
        };
        Self::over_standard(&source)
    }

    fn over_standard(source: &Source) -> Result<Self> {
        Ok(Self::standard()?.overlaid(store::parse(source, "theme")?))
    }

    pub fn standard() -> Result<Self> {
        Ok(Self::default()
            .overlaid(store::parse(&Source::new(BUILT_IN[0].0, BUILT_IN[0].1), "theme")?))
    }

    fn light() -> Result<Self> {
        Self::over_standard(&Source::new(BUILT_IN[1].0, BUILT_IN[1].1))
    }

    /// The colours of exported pictures.
    pub fn paper() -> Result<Self> {
        let source = Source::new("paper", include_str!("../../../assets/themes/paper.toml"));
        Self::over_standard(&source)
    }

    /// A colour that the file gives holds in 256 colours too, unless it gives another for those.
    fn overlaid(self, file: ThemeFile) -> Self {
        let mut indexed = self.in_256_colors().recolored(&file);
        if let Some(file) = &file.indexed {
            indexed = indexed.recolored(file);
        }
        Self { indexed: Some(indexed.into()), ..self.recolored(&file) }
    }

    fn recolored(&self, file: &ThemeFile) -> Self {
        let mut theme = self.with_colors(file);
        if (file.near.is_some() || file.far.is_some()) && file.between.is_none() {
            theme.between.clear();
        }
        theme
    }

    pub fn in_256_colors(&self) -> &Self {
        self.indexed.as_deref().unwrap_or(self)
    }

    pub fn names(home: &Home) -> Vec<String> {
        let built_in = BUILT_IN.map(|(name, _)| name.to_owned());
        let own = store::toml_files(&home.themes()).into_iter().map(|path| store::stem(&path));
        built_in.iter().cloned().chain(own.filter(|name| !built_in.contains(name))).collect()
    }

    /// What `board` asks for as that part's colour number `turn`, if the theme allows it.
    pub fn own(&self, board: &Board, part: Part, turn: usize) -> Option<Color> {
        self.allowed(board.colours.of(part, turn).filter(|_| !self.overrules_boards))
    }

    /// The standard theme or the light one, for a picture that the user's own does not reach.
    pub fn built_in(is_dark: bool) -> &'static Self {
        static BUILT: LazyLock<[Theme; 2]> =
            LazyLock::new(|| [Theme::light(), Theme::standard()].map(Result::unwrap_or_default));
        &BUILT[usize::from(is_dark)]
    }

    /// The theme for all else on a board's squares: where those are of its own colours, and are light
    /// while this theme's are dark or the other way round, the built-in one that suits them.
    pub fn suiting(&self, board: &Board) -> &Self {
        match self.own(board, Part::Squares, 0).map(ink_on) {
            Some(ink) if ink != ink_on(self.square) => Self::built_in(ink == WHITE),
            _ => self,
        }
    }

    /// A theme that has the terminal's own colours allows no others.
    pub fn allowed(&self, colour: Option<&Colour>) -> Option<Color> {
        let [red, green, blue] = colour.filter(|_| self.has_colored_board())?.rgb;
        Some(Color::Rgb(red, green, blue))
    }

    pub fn marker(&self, hue: Hue) -> Color {
        self.markers[hue as usize % self.markers.len()]
    }

    /// For words in `color` on the page.
    pub fn ink(&self, color: Color) -> Color {
        self.legible(color, self.background)
    }

    pub fn snake(&self, index: usize) -> Color {
        self.snakes[index % self.snakes.len()]
    }

    /// For words about a jump, away from the board.
    pub fn jump_ink(&self, jump: Jump) -> Color {
        match jump.kind() {
            JumpKind::Ladder => self.ink(self.ladder),
            JumpKind::Snake => self.bad,
        }
    }

    /// `color`, moved towards black or white until it stands out on `paper` half as well as the
    /// theme's text does on a square, and well enough to read.
    pub fn legible(&self, color: Color, paper: Color) -> Color {
        if !matches!((color, paper), (Color::Rgb(..), Color::Rgb(..))) {
            return color;
        }
        let wanted = (contrast(self.text, self.other_square) / 2.0).max(LEAST_CONTRAST);
        if contrast(color, paper) >= wanted {
            return color;
        }
        let plain = ink_on(paper);
        let mut blends = (1..10).map(|tenths| blend(color, plain, f64::from(tenths) / 10.0));
        blends.find(|&ink| contrast(ink, paper) >= wanted).unwrap_or(plain)
    }

    /// Whether snakes and ladders have colours of their own, which solid shapes need.
    pub fn has_colored_jumps(&self) -> bool {
        self.ladder != Color::Reset && !self.snakes.contains(&Color::Reset)
    }

    /// Whether a picture can be painted: it cannot use the terminal's own colours, which are unknown.
    pub fn has_colored_board(&self) -> bool {
        self.has_colored_jumps() && ![self.square, self.other_square].contains(&Color::Reset)
    }

    /// From `near` at 0 to `far` at 1.
    pub fn heat(&self, share: f64) -> Color {
        // Most squares of most boards are far, so that end gets more of the range.
        let along = share.clamp(0.0, 1.0).powf(1.5) * (self.between.len() + 1) as f64;
        let stops = [&[self.near], &self.between[..], &[self.far]].concat();
        let index = (along as usize).min(self.between.len());
        blend(stops[index], stops[index + 1], along - index as f64)
    }
}

#[cfg(test)]
mod tests;
