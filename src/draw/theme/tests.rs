use super::color::linear;
use super::*;
use crate::base::named::Named;
use crate::tui::adapt::Depth;

/// Each with the contrast that its text must have.
fn themes() -> [(Theme, f64); 3] {
    [("dark", 4.5), ("light", 4.5), ("high-contrast", 7.0)]
        .map(|(name, least)| (Theme::load(&Home::at(Path::new("nowhere")), name).unwrap(), least))
}

/// Each also as it is in 256 colours.
fn palettes() -> Vec<Theme> {
    themes().into_iter().flat_map(|(theme, _)| [theme.in_256_colors().clone(), theme]).collect()
}

fn in_256(color: Color) -> Color {
    Depth::Indexed.pair(color, color).0
}

/// The inks that words have, each with its paper.
fn inks_on_papers(theme: &Theme) -> Vec<(Color, Color)> {
    let on_page = [theme.text, theme.muted, theme.accent, theme.good, theme.bad];
    let on_page = on_page.into_iter().chain(theme.markers.iter().map(|&color| theme.ink(color)));
    let on_squares = theme.snakes.iter().chain([&theme.ladder, &theme.text]);
    let on_squares = on_squares.map(|&ink| theme.legible(ink, theme.other_square));
    (on_page.map(|ink| (ink, theme.background)))
        .chain(on_squares.flat_map(|ink| [(ink, theme.square), (ink, theme.other_square)]))
        .chain([theme.near, theme.far, theme.goal].map(|paper| (theme.text, paper)))
        .collect()
}

#[test]
fn text_stands_out_at_every_depth() {
    for (theme, least) in themes() {
        for (theme, depth, least) in [
            (&theme, Depth::True, least),
            (theme.in_256_colors(), Depth::Indexed, least * 0.75),
            (&theme, Depth::Sixteen, 2.0),
        ] {
            for (ink, paper) in inks_on_papers(theme) {
                let (ink, paper) = depth.pair(ink, paper);
                let contrast = contrast(ink, paper);
                assert!(contrast >= least, "{ink} on {paper}: {contrast}");
            }
        }
    }
}

#[test]
fn the_first_markers_differ_without_red_or_green_cones() {
    // Viénot, Brettel and Mollon's projections, for protanopia and deuteranopia.
    for (theme, _) in themes() {
        for red_share in [0.11238, 0.29275] {
            let seen = |seat: usize| {
                let [red, green, blue] = linear(theme.markers[seat]).into();
                [red_share * red + (1.0 - red_share) * green, blue].map(f64::cbrt)
            };
            for (one, other) in [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)] {
                let gap = (seen(one)[0] - seen(other)[0]).hypot(seen(one)[1] - seen(other)[1]);
                assert!(gap > 0.12, "{} and {}: {gap}", theme.markers[one], theme.markers[other]);
            }
        }
    }
}

#[test]
fn a_players_colour_keeps_its_hue_in_every_theme() {
    let [(dark, _), others @ ..] = themes();
    for (theme, _) in others {
        for hue in Hue::all() {
            let [usual, own] = [&dark, &theme].map(|theme| oklab(theme.marker(hue)).yz());
            let is_kept = match hue {
                Hue::Silver => own.norm() < 0.02,
                _ => own.norm() > 0.08 && own.angle(&usual) < 0.3,
            };
            assert!(is_kept, "{} became {}", hue.name(), theme.marker(hue));
        }
    }
}

#[test]
fn no_snake_has_a_markers_color() {
    for theme in palettes() {
        for (&snake, &marker) in
            theme.snakes.iter().flat_map(|snake| theme.markers.iter().map(move |one| (snake, one)))
        {
            let gap = (oklab(snake) - oklab(marker)).norm();
            assert!(gap > 0.1, "the snake {snake} and the marker {marker}: {gap}");
        }
    }
}

#[test]
fn in_256_colors_the_board_keeps_its_chequer_and_the_heat_map_has_many_steps() {
    for (theme, _) in themes() {
        let theme = theme.in_256_colors();
        assert_ne!(in_256(theme.square), in_256(theme.other_square));
        let heat = (0..=100).map(|percent| in_256(theme.heat(f64::from(percent) / 100.0)));
        let steps = std::collections::HashSet::<_>::from_iter(heat);
        assert!(steps.len() >= 6, "{steps:?}");
    }
}

#[test]
fn a_files_colour_holds_in_256_colors_unless_it_gives_another_for_those() {
    let text = "square = 'red'\ngoal = 'red'\nfar = 'red'\n[indexed]\ngoal = '94'";
    let standard = Theme::standard().unwrap();
    let theme = standard.clone().overlaid(toml::from_str(text).unwrap());
    let indexed = theme.in_256_colors();
    assert_eq!([theme.square, theme.goal, indexed.square], [Color::Red; 3]);
    assert_eq!(indexed.goal, Color::Indexed(94));
    assert_eq!(indexed.ladder, standard.in_256_colors().ladder);
    assert_eq!(indexed.heat(0.9), Color::Red, "no stop of another theme is left between");
}

#[test]
fn oklab_has_its_published_values() {
    assert!((oklab(WHITE) - nalgebra::Vector3::x()).norm() < 1e-4);
    let red = nalgebra::Vector3::new(0.62796, 0.22486, 0.12585);
    assert!((oklab(Color::Rgb(255, 0, 0)) - red).norm() < 1e-4);
}
