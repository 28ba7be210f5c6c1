//! Colours by role.

use std::path::Path;

use ratatui::style::Color;
use serde::{Deserialize, Deserializer};

use crate::source::Source;
use crate::store::{self, Home};
use crate::text::{folded, quoted, suggestion};
use crate::{Error, Result};

const BUILT_IN: [(&str, &str); 4] = [
    ("dark", include_str!("../../assets/themes/dark.toml")),
    ("light", include_str!("../../assets/themes/light.toml")),
    ("high-contrast", include_str!("../../assets/themes/high-contrast.toml")),
    ("mono", include_str!("../../assets/themes/mono.toml")),
];

/// `"#rrggbb"`, a name such as `"red"`, or `"default"` for the terminal's own.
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
        }

        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct ThemeFile {
            #[serde(rename = "format")]
            _format: Option<i64>,
            $($role: Option<Written>,)*
            $($list: Option<Vec<Written>>,)*
        }

        impl Theme {
            fn overlaid(self, file: ThemeFile) -> Self {
                let colors = |written: Vec<Written>| written.into_iter().map(|color| color.0).collect::<Vec<_>>();
                Self {
                    $($role: file.$role.map_or(self.$role, |color| color.0),)*
                    $($list: file.$list.map(colors).filter(|colors| !colors.is_empty()).unwrap_or(self.$list),)*
                }
            }
        }
    };
}

roles!(background, text, muted, border, accent, good, bad, bar, square, other_square, goal, ladder, near, far; snakes, markers);

impl Theme {
    /// A theme file, a file in the user's themes folder, or a built-in theme.
    pub fn load(home: &Home, name: &str) -> Result<Self> {
        let built_in = BUILT_IN.iter().find(|(known, _)| folded(known) == folded(name));
        let source = match (store::locate(Path::new(name), &home.themes()), built_in) {
            (Some(path), _) => Source::open(&path)?,
            (None, Some((name, text))) => Source::new(name, *text),
            (None, None) => {
                let names = Self::names(home);
                let advice =
                    suggestion(name, &names.iter().map(String::as_str).collect::<Vec<_>>());
                return Err(Error::refused(format!(
                    "there is no theme {}; {advice}",
                    quoted(name)
                )));
            }
        };
        Ok(Self::standard()?.overlaid(store::parse(&source, "theme")?))
    }

    pub fn standard() -> Result<Self> {
        Ok(Self::default()
            .overlaid(store::parse(&Source::new(BUILT_IN[0].0, BUILT_IN[0].1), "theme")?))
    }

    pub fn names(home: &Home) -> Vec<String> {
        let own = store::toml_files(&home.themes()).into_iter().map(|path| store::stem(&path));
        BUILT_IN
            .iter()
            .map(|&(name, _)| name.into())
            .chain(own.filter(|name| BUILT_IN.iter().all(|(known, _)| known != name)))
            .collect()
    }

    pub fn marker(&self, seat: usize) -> Color {
        self.markers[seat % self.markers.len()]
    }

    pub fn snake(&self, index: usize) -> Color {
        self.snakes[index % self.snakes.len()]
    }

    /// From `near` at 0 to `far` at 1.
    pub fn heat(&self, share: f64) -> Color {
        // Most squares of most boards are far, so that end gets more of the range.
        blend(self.near, self.far, share.powf(1.5))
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tui::adapt::{Depth, rgb};

    fn linear(color: Color) -> [f64; 3] {
        rgb(color).unwrap().map(|part| f64::from(part) / 255.0).map(|part| {
            if part <= 0.04045 { part / 12.92 } else { ((part + 0.055) / 1.055).powf(2.4) }
        })
    }

    /// As the Web Content Accessibility Guidelines define it.
    fn contrast(one: Color, other: Color) -> f64 {
        let [one, other] = [one, other]
            .map(linear)
            .map(|[red, green, blue]| 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05);
        (one / other).max(other / one)
    }

    fn themes() -> [(Theme, f64); 3] {
        [("dark", 4.5), ("light", 4.5), ("high-contrast", 7.0)].map(|(name, least)| {
            (Theme::load(&Home::at(Path::new("nowhere")), name).unwrap(), least)
        })
    }

    #[test]
    fn text_stands_out_at_every_depth() {
        for (theme, least) in themes() {
            let on_page = [theme.text, theme.muted, theme.accent, theme.good, theme.bad]
                .into_iter()
                .chain(theme.markers.clone());
            let on_squares = [theme.text, theme.ladder].into_iter().chain(theme.snakes.clone());
            let pairs = on_page.map(|color| (color, theme.background));
            let pairs = pairs.chain(
                on_squares.flat_map(|color| [(color, theme.square), (color, theme.other_square)]),
            );
            for (ink, paper) in
                pairs.chain([theme.near, theme.far, theme.goal].map(|paper| (theme.text, paper)))
            {
                for (depth, least) in
                    [(Depth::True, least), (Depth::Indexed, least * 0.75), (Depth::Sixteen, 2.0)]
                {
                    let (ink, paper) = depth.pair(ink, paper);
                    assert!(
                        contrast(ink, paper) >= least,
                        "{ink} on {paper}: {}",
                        contrast(ink, paper)
                    );
                }
            }
        }
    }

    #[test]
    fn the_first_markers_differ_without_red_or_green_cones() {
        // Viénot, Brettel and Mollon's projections, for protanopia and deuteranopia.
        for (theme, _) in themes() {
            for red_share in [0.11238, 0.29275] {
                let seen = |seat| {
                    let [red, green, blue] = linear(theme.marker(seat));
                    [red_share * red + (1.0 - red_share) * green, blue].map(f64::cbrt)
                };
                for (one, other) in [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)] {
                    let gap = (seen(one)[0] - seen(other)[0]).hypot(seen(one)[1] - seen(other)[1]);
                    assert!(gap > 0.12, "{} and {}: {gap}", theme.marker(one), theme.marker(other));
                }
            }
        }
    }
}
