use proptest::prelude::*;

use super::*;
use crate::board::arbitrary::{board, boards, seeded};
use crate::board::{Board, builtin};
use crate::draw::theme::Theme;
use crate::play::game::player::Sign;

pub const BADGE: Badge =
    Badge { sign: Sign { first: 'A', second: None }, color: Color::Rgb(255, 138, 61) };

pub fn scene_of(board: &Board, overlay: &Overlay) -> Scene {
    let map = Map::of(board, true);
    let theme = Theme::paper().unwrap();
    let window = Window::whole(&map.grid);
    Staging { board, map: &map, window: &window, theme: &theme, overlay }.scene()
}

fn points(track: &Track) -> impl Iterator<Item = Point> {
    (0..=100).map(|step| track.at(f64::from(step) / 100.0))
}

fn distance(track: &Track, point: Point) -> f64 {
    points(track).map(|own| (own - point).norm()).fold(f64::MAX, f64::min)
}

fn piece_at(board: &Board, spot: Spot) -> Piece {
    scene_of(board, &Overlay { markers: vec![(BADGE, spot)], ..Overlay::default() }).pieces[0]
}

fn assert_ends_lie_in_their_squares(board: &Board) {
    let scene = scene_of(board, &Overlay::default());
    let inside =
        |square| scene.tiles.iter().find(|tile| tile.square == square).unwrap().area.grown(-0.2);
    for Route { jump, track, .. } in &scene.routes {
        assert!(inside(jump.from).distance_to(track.at(0.0)) < 1e-9, "{jump}");
        assert!(inside(jump.to).distance_to(track.at(1.0)) < 1e-9, "{jump}");
    }
}

#[test]
fn the_built_in_boards_keep_their_jumps_on_the_board() {
    for name in builtin::names() {
        assert_ends_lie_in_their_squares(&board(name));
        let scene = scene_of(&board(name), &Overlay::default());
        for Route { jump, track, .. } in &scene.routes {
            assert!(
                points(track).all(|at| scene.area.grown(-0.1).distance_to(at) == 0.0),
                "{name}: {jump}"
            );
        }
    }
}

#[test]
fn jumps_that_would_lie_on_each_other_are_drawn_apart() {
    for description in ["party", "blank add=5:45,56:16"] {
        let routes = scene_of(&board(description), &Overlay::default()).routes;
        for (index, one) in routes.iter().enumerate() {
            for other in &routes[..index] {
                let near = points(&one.track).filter(|&at| distance(&other.track, at) < 0.15);
                assert!(near.count() < 15, "{description}: {} and {}", one.jump, other.jump);
            }
        }
    }
}

#[test]
fn a_piece_hops_in_an_arc() {
    let classic = board("classic");
    let [start, top, end] =
        [0.0, 0.5, 1.0].map(|share| piece_at(&classic, Spot::Between(2, 3, share)).place);
    assert_eq!(start.middle(), piece_at(&classic, Spot::On(2)).place.middle());
    assert_eq!(end.middle(), piece_at(&classic, Spot::On(3)).place.middle());
    assert!(top.lift > 0.3 && top.ground.y == start.ground.y);
}

#[test]
fn a_piece_rides_the_jumps_own_track_from_square_to_square() {
    let classic = board("classic");
    for Route { jump, track, .. } in scene_of(&classic, &Overlay::default()).routes {
        let at = |spot| piece_at(&classic, spot).place.ground;
        assert!((at(Spot::Along(jump, 0.0)) - at(Spot::On(jump.from))).norm() < 1e-9);
        assert!((at(Spot::Along(jump, 1.0)) - at(Spot::On(jump.to))).norm() < 1e-9);
        assert!(distance(&track, at(Spot::Along(jump, 0.5))) < 0.04, "{jump}");
    }
}

#[test]
fn a_climb_pauses_on_each_rung() {
    let classic = board("classic");
    let ladder = Jump { from: 28, to: 84 };
    let rungs = Map::of(&classic, true).track(ladder).rungs();
    let at = |rung: f64| piece_at(&classic, Spot::Along(ladder, rung / rungs)).place.ground;
    assert!((at(10.05) - at(9.95)).norm() < 0.2 * (at(10.55) - at(10.45)).norm());
}

#[test]
fn pieces_on_one_square_do_not_hide_each_other() {
    for count in 2..=8 {
        let overlay = Overlay { markers: vec![(BADGE, Spot::On(91)); count], ..Overlay::default() };
        let places: Vec<_> =
            scene_of(&board("classic"), &overlay).pieces.iter().map(|piece| piece.place).collect();
        let square = Area { corner: Point::new(9.0, 0.0), size: Point::new(1.0, 1.0) };
        for (index, one) in places.iter().enumerate() {
            assert_eq!(square.grown(-one.radius).distance_to(one.ground), 0.0);
            assert!(
                places[..index]
                    .iter()
                    .all(|other| (other.ground - one.ground).norm() > 1.6 * one.radius)
            );
        }
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn every_jump_ends_in_its_own_squares(board in boards()) {
        assert_ends_lie_in_their_squares(&board);
    }
}

#[test]
fn snakes_that_cross_differ_in_colour() {
    let tangle = board("blank add=97:62,83:59,66:29,54:12,89:53,26:4,37:17");
    let map = Map::of(&tangle, true);
    let warmth = |square| map.skin(tangle.jump_from(square).unwrap()) % 2;
    assert!(warmth(97) != warmth(83) && warmth(66) != warmth(54));
}
