use tiny_skia::{Pixmap, Transform};

use super::shape::Words;
use super::*;
use crate::board::arbitrary::board as described;
use crate::board::label::LabelPart;
use crate::board::{Board, builtin};
use crate::draw::scene::tests::scene_of;
use crate::draw::scene::{Overlay, Point, Route, Scene};
use crate::draw::theme::{Theme, WHITE};

fn words(drawing: &Drawing) -> impl Iterator<Item = &Words> {
    drawing.shapes.iter().filter_map(|shape| match shape {
        Shape::Words(words) if words.text != "Z" => Some(words),
        _ => None,
    })
}

fn drawn(scene: &Scene, side: f64) -> Drawing {
    board(scene, Point::repeat(side), &Theme::paper().unwrap(), Lettering::Clear)
}

#[test]
fn nothing_but_its_square_lies_behind_a_number() {
    let shade = |square| Some((WHITE, format!("{square}.5")));
    for name in builtin::names() {
        for overlay in [Overlay::default(), Overlay { shade: Some(&shade), ..Overlay::default() }] {
            let scene = scene_of(&described(name), &overlay);
            let side = 78.0;
            let drawing = drawn(&scene, side);
            let size = scene.area.size * side;
            let mut pixels = Pixmap::new(size.x as u32, size.y as u32).unwrap();
            for shape in drawing.shapes.iter().filter(|shape| !matches!(shape, Shape::Words(_))) {
                shape.paint(&mut pixels, Transform::identity());
            }
            for words in words(&drawing).filter(|words| words.text.parse::<f64>().is_ok()) {
                let area = words.area().grown(-1.0);
                let pixel = |at: Point| pixels.pixel(at.x as u32, at.y as u32);
                let shares = (0..=20).map(|step| f64::from(step) / 20.0);
                let mut points =
                    shares.clone().flat_map(|x| shares.clone().map(move |y| area.at(x, y)));
                assert!(
                    points.all(|at| pixel(at) == pixel(area.middle())),
                    "{name}: {}",
                    words.text
                );
            }
        }
    }
}

#[test]
fn every_number_is_in_its_own_square_and_large_enough_to_read() {
    for name in builtin::names() {
        for side in [38.0, 60.0, 100.0] {
            let scene = scene_of(&described(name), &Overlay::default());
            let drawing = drawn(&scene, side);
            for tile in &scene.tiles {
                let square = tile.area.scaled(Point::repeat(side));
                let is_own = |words: &&Words| {
                    let corners = [words.area().corner, words.area().far_corner()];
                    words.text == tile.square.to_string()
                        && corners.iter().all(|&corner| square.distance_to(corner) == 0.0)
                };
                let number = words(&drawing).find(is_own).unwrap();
                assert!(number.size >= 8.5, "{name}: {} in {}", tile.square, number.size);
            }
        }
    }
}

/// Each end of each jump has a long name and an emoji.
fn wordy(name: &str) -> Board {
    let base = described(name);
    let wordy = base.edited(|draft| {
        for square in base.jumps.iter().flat_map(|jump| [jump.from, jump.to]) {
            draft.set_label(square, LabelPart::Name, "Forgot to use the soap").unwrap();
            draft.set_label(square, LabelPart::Emoji, "★").unwrap();
        }
    });
    wordy.unwrap()
}

#[test]
fn no_label_covers_a_head_a_number_or_a_ladders_end() {
    for name in ["classic", "quick", "virtues", "tables", "treasure", "long-game"] {
        let scene = scene_of(&wordy(name), &Overlay::default());
        for side in [40.0, 72.0, 110.0, 220.0] {
            for lettering in [Lettering::Clear, Lettering::Steady] {
                let drawing =
                    board(&scene, Point::repeat(side), &Theme::paper().unwrap(), lettering);
                let all: Vec<_> = words(&drawing).collect();
                for label in all.iter().filter(|words| words.text.parse::<u32>().is_err()) {
                    let area = label.area();
                    let covered = all.iter().filter(|other| other.area().overlaps(&area));
                    assert_eq!(covered.count(), 1, "{name}: {} at {side}", label.text);
                    for Route { jump, track, .. } in &scene.routes {
                        let radii = if jump.to > jump.from { [0.06; 2] } else { [0.2, 0.05] };
                        for (end, radius) in [track.from, track.to].into_iter().zip(radii) {
                            let gap = area.distance_to(end * side) / side;
                            assert!(gap >= radius, "{name}: {} on {jump} at {side}", label.text);
                        }
                    }
                }
                // A name is on the board, or else it is known to be missing. On paper there is room.
                let named = scene.tiles.iter().filter(|tile| tile.emoji.is_some()).count();
                let written = all.iter().filter(|words| words.text.ends_with("soap")).count();
                assert!(written + drawing.cramped.len() >= named, "{name} at {side}");
                assert!(
                    side < 110.0 || written == named,
                    "{name} at {side}: {:?}",
                    drawing.cramped
                );
            }
        }
    }
}

#[test]
fn a_shape_paints_nothing_outside_its_bounds() {
    let overlay = Overlay {
        markers: vec![(crate::draw::scene::tests::BADGE, crate::draw::scene::Spot::On(5))],
        mover: Some(0),
        ..Overlay::default()
    };
    for shape in drawn(&scene_of(&described("du-sautoy"), &overlay), 40.0).shapes {
        let mut pixels = Pixmap::new(120, 160).unwrap();
        shape.paint(&mut pixels, Transform::identity());
        let painted = (0..).zip(pixels.pixels()).filter(|(_, pixel)| pixel.alpha() > 0);
        let mut middles = painted.map(|(index, _)| {
            Point::new((index % 120).into(), (index / 120).into()).add_scalar(0.5)
        });
        assert!(
            middles.all(|middle| shape.bounds().grown(1.0).distance_to(middle) == 0.0),
            "{shape:?}"
        );
    }
}

#[test]
fn a_crowd_of_jumps_is_only_sketched() {
    let jumps = crate::base::text::joined(
        (1..=60).map(|low| format!("{}:{}", 3600 - 2 * low, 2 * low)),
        ",",
    );
    let scene = scene_of(&described(&format!("blank goal=3600 add={jumps}")), &Overlay::default());
    let is_shadow = |shape: &Shape| matches!(shape, Shape::Fill(_, Paint::SHADOW));
    assert!(scene.is_crowded() && !drawn(&scene, 48.0).shapes.iter().any(is_shadow));
}

#[test]
fn a_wide_square_of_two_rows_keeps_its_figure() {
    let shade = |_| Some((WHITE, "+0.9".into()));
    let overlay = Overlay { shade: Some(&shade), ..Overlay::default() };
    let scene = scene_of(&described("norris"), &overlay);
    let drawing =
        board(&scene, Point::new(72.0, 38.0), &Theme::paper().unwrap(), Lettering::Steady);
    assert_eq!(words(&drawing).filter(|words| words.text == "+0.9").count(), 9);
}

#[test]
fn a_picture_puts_a_jump_between_its_two_squares_and_nowhere_else() {
    let side = 60.0;
    let pixels = |description: &str| {
        let scene = scene_of(&described(description), &Overlay::default());
        let mut pixels = Pixmap::new(600, 700).unwrap();
        let shapes = drawn(&scene, side).shapes;
        for shape in &shapes {
            shape.paint(&mut pixels, Transform::identity());
        }
        (pixels, scene)
    };
    let (blank, scene) = pixels("blank");
    let jumps = [
        ("3:43", [3, 18, 23, 38, 43], [1, 5, 21, 25, 63]),
        ("91:55", [91, 89, 73, 67, 55], [100, 51, 95, 35, 11]),
    ];
    for (jump, crossed, clear) in jumps {
        let (jumping, _) = pixels(&format!("blank add={jump}"));
        let differs = |square: usize| {
            let area = scene.tiles.iter().find(|tile| tile.square as usize == square).unwrap().area;
            let shares = (1..20).map(|step| f64::from(step) / 20.0);
            let mut points =
                shares.clone().flat_map(|x| shares.clone().map(move |y| area.at(x, y) * side));
            points.any(|at| {
                jumping.pixel(at.x as u32, at.y as u32) != blank.pixel(at.x as u32, at.y as u32)
            })
        };
        assert_eq!((crossed.map(differs), clear.map(differs)), ([true; 5], [false; 5]), "{jump}");
    }
}
