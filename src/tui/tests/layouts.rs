//! The play screen's layouts, for few and many players.

use super::*;

const LONG_NAMES: [&str; 4] =
    ["Grandma Josephine", "Uncle Bartholomew", "日本語の名前です", "Maximiliana-Theodora"];

fn with_long_names(size: (u16, u16)) -> Bench {
    let players = LONG_NAMES.iter().enumerate().map(|(seat, name)| Player::new(seat, name, false));
    Bench { size, ..Bench::between(&board("classic"), players.collect(), &[2, 2, 2]) }
}

#[test]
fn both_layouts_for_one_four_and_eight() {
    let benches = [
        ("one", Bench::new("classic", 1, &[])),
        ("four", with_long_names((80, 24))),
        ("four_wide", with_long_names((120, 36))),
        ("eight", Bench::new("classic", 8, &[])),
    ];
    for (name, mut bench) in benches {
        bench.press("   ");
        assert_snapshot!(name, bench.later());
        assert_snapshot!(format!("{name}_family"), bench.press("m"));
    }
}

#[test]
fn every_layout_names_the_mover_in_their_colour() {
    let sizes = [(40, 12), (60, 20), (80, 24), (120, 36), (200, 55)];
    for (name, size) in
        ["classic", "gamblers-ruin"].into_iter().flat_map(|name| sizes.map(|size| (name, size)))
    {
        let mut bench = Bench { size, ..Bench::new(name, 3, &[1]) };
        bench.press(" ");
        let color = bench.app.context.theme.marker(bench.game().players[1].hue);
        for key in "zzzzzzmzzzz".chars() {
            let screen = bench.press(&key.to_string());
            assert!(screen.starts_with(" Ben, your turn"), "{screen}");
            let initial = &bench.buffer(Depth::True)[(1, 0)];
            assert!([initial.fg, initial.bg].contains(&color), "{screen}");
        }
    }
}

#[test]
fn eight_players_keep_their_names_on_a_small_screen() {
    let names = ["Ada", "Ben", "Charlie", "Di", "Eleanor", "Flo", "Gus", "Hal"];
    let players = names.iter().enumerate().map(|(seat, name)| Player::new(seat, name, false));
    let mut bench = Bench::between(&board("classic"), players.collect(), &[]);
    for screen in [bench.screen(), bench.press("m")] {
        for name in names {
            assert_shows(&screen, name);
        }
    }
}

#[test]
fn six_players_leave_room_for_the_log_and_the_die() {
    let mut bench = Bench { size: (120, 36), ..Bench::new("classic", 6, &[5]) };
    let screen = bench.press(" ");
    let log = screen.split_once("Last moves").unwrap().1;
    assert_shows(log, "Ada rolled 5");
    assert_eq!(log.lines().take(6).flat_map(|line| line.matches('●')).count(), 5, "{screen}");
}

#[test]
fn the_family_layout_is_remembered_and_set_up_keeps_its_minutes() {
    let mut bench = Bench::new("classic", 2, &[]);
    assert_shows(&bench.press("mn"), "About 8.7 minutes");
    assert!(bench.app.context.home.load_settings().unwrap().family);
}
