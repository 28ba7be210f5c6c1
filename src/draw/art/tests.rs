use tiny_skia::{Pixmap, Transform};

use super::shape::Words;
use super::*;
use crate::board::arbitrary::board as described;
use crate::board::builtin;
use crate::draw::scene::tests::scene_of;
use crate::draw::scene::{Overlay, Point, Scene};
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
fn nothing_but_its_square_lies_behind_a_label() {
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
            for words in words(&drawing) {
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
                let number =
                    words(&drawing).find(|words| words.text == tile.square.to_string()).unwrap();
                let square = tile.area.scaled(Point::repeat(side));
                let corners = [number.area().corner, number.area().far_corner()];
                assert!(corners.iter().all(|&corner| square.distance_to(corner) == 0.0));
                assert!(number.size >= 8.5, "{name}: {} in {}", tile.square, number.size);
            }
        }
    }
}

#[test]
fn no_label_hides_the_question_mark_of_a_jump() {
    let scene = scene_of(&described("tables"), &Overlay::default());
    for side in [60.0, 78.0, 100.0] {
        let drawing = drawn(&scene, side);
        let sign = |tile| emblem::quiz_sign(tile, Point::repeat(side));
        let signs: Vec<_> = scene.tiles.iter().filter_map(sign).collect();
        assert_eq!(signs.len(), 7);
        for words in words(&drawing).filter(|words| words.text != "?") {
            let is_clear = signs.iter().all(|sign| words.area().distance_to(sign.at) > sign.radius);
            assert!(is_clear, "{} at {side}", words.text);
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
