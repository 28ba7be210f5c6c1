//! Playing a game, from the first roll to the end.

use super::*;
use crate::play::game::dice::RealDice;
use crate::play::sitting::Seating;

#[test]
fn a_marker_stays_where_its_ladder_took_it() {
    let mut bench = Bench::new("classic", 2, &[1, 2]);
    bench.press("  ");
    bench.later();
    // Square 38 is the third in the seventh row.
    let buffer = bench.buffer(Depth::True);
    assert_shows(&(10..15).map(|x| buffer[(x, 13)].symbol()).collect::<String>(), "38");
    assert_eq!(buffer[(12, 14)].symbol(), "A");
    bench.app.handle(&click(12, 14));
    assert_shows(&bench.screen(), "Square 38");
}

#[test]
fn a_move_is_not_told_before_it_is_seen_and_a_key_finishes_it() {
    let mut bench = Bench::new("classic", 2, &[1]);
    bench.app.context.speed = Speed::Normal;
    let start = bench.press(" ");
    assert!(bench.wait(1200).is_some());
    let climbing = bench.screen();
    assert!(climbing != start && !climbing.contains("ladder up"));
    assert_shows(&bench.press("x"), "Ada rolled 1: 0 → 1, ladder up to 38");
    assert_eq!(bench.wait(2000), None);
}

#[test]
fn each_house_rule_is_told_when_it_acts() {
    let cases: [(&str, &[i32], &str); 8] = [
        ("blank goal=4 overshoot=bounce", &[6], "0 → 4, bounces to 2"),
        ("blank bump=on", &[3, 3], "bumps Ada to the start"),
        ("blank miss_turn=2", &[2, 1], "Ada misses a turn"),
        ("blank again=6 third_again=restart", &[6, 6, 6], "third in a row, back to the start"),
        ("blank enter=6", &[2], "needs 6 to start"),
        ("blank lose=2", &[2], "out of the game"),
        ("blank goal=7 die=2d6", &[6], "stuck: no roll can ever finish"),
        ("burkardt", &[1, 2], "Ben rolled 2"),
    ];
    for (description, faces, story) in cases {
        let mut bench = Bench { size: (200, 55), ..Bench::new(description, 2, faces) };
        assert_shows(&bench.press(&" ".repeat(faces.len())), story);
    }
}

#[test]
fn a_game_in_which_all_are_stuck_ends_and_says_why() {
    let trap: Board = include_str!("../../../tests/cases/trap.toml").parse().unwrap();
    let screen = Bench::with(&trap, 1, &[3]).press(" ");
    assert_shows(&screen, "Nobody wins: no roll can get anyone home.");
    assert_shows(&screen, "Ada  stuck");
}

#[test]
fn undo_and_redo_bring_the_same_rolls() {
    let mut bench = Bench::new("party", 2, &[]);
    let later = bench.press("      ");
    assert_eq!(bench.press("uuu   "), later);
    assert_eq!(bench.press("uuuuUUUUU"), later);
}

#[test]
fn hiding_leaves_no_figure() {
    let screen = Bench { size: (120, 30), ..Bench::new("classic", 2, &[]) }.press("m→");
    assert!(
        !screen.contains('%') && !screen.contains("39.") && !screen.contains("22583"),
        "{screen}"
    );
}

#[test]
fn real_dice_wait_for_a_second_digit_only_where_one_could_follow() {
    let mut bench = Bench::new("blank die=12", 1, &[]);
    let play = &mut bench.app.screens.play;
    let seating = Seating { real_dice: RealDice::ForEveryone, ..play.sitting.seating() };
    play.begin(play.sitting.board().clone(), seating, &mut bench.app.context);
    let squares = ["5", "1", "2", "1\n", "→→\n", "u7", "-\n3"]
        .map(|keys| (bench.press(keys), bench.game().squares()[0]).1);
    assert_eq!(squares, [5, 5, 17, 18, 20, 25, 28]);
}

#[test]
fn the_others_can_play_on_and_wins_are_tallied() {
    let mut bench = Bench::new("blank goal=2 die=2", 3, &[2, 1, 2]);
    assert_shows(&bench.press(" "), "Ada wins!");
    let screen = bench.press("p  ");
    for line in ["1st  A  Ada", "2nd  C  Cy", "3rd  B  Ben"] {
        assert_shows(&screen, line);
    }
    assert_shows(&bench.press("a"), "Ada ★1");
}

#[test]
fn a_hopeless_game_declines_its_figures_and_any_key_stops_it() {
    let mut bench = Bench::new("long-game goal=170 weights=3,2", 2, &[]);
    assert_shows(&bench.screen(), "Not shown");
    bench.app.handle(&Event::Key(code('f').into()));
    assert!(bench.wait(10).is_some());
    bench.app.handle(&Event::Key(code(' ').into()));
    assert_eq!(bench.wait(10), None);
}

#[test]
fn each_kind_of_news_is_called_out_for_a_moment() {
    let cases: [(&str, &[i32], &str); 7] = [
        ("classic", &[4], "Ladder! Ada"),
        ("blank add=5:1", &[5], "Snake! Ada"),
        ("blank bump=on", &[3, 3], "Bump! Ben"),
        ("blank miss_turn=2", &[2], "Ada misses a turn"),
        ("blank goal=60 add=1:59", &[1], "So close!"),
        ("blank goal=60 add=1:58", &[1, 1, 5], "Too far!"),
        ("blank", &[2, 1, 1, 6], "Ben is in front"),
    ];
    for (description, faces, news) in cases {
        let mut bench = Bench::new(description, 2, faces);
        let count = |screen: String| screen.matches(news).count();
        let called_out = count(bench.press(&" ".repeat(faces.len())));
        assert_eq!(called_out, count(bench.later()) + 1, "{news}\n{}", bench.screen());
    }
}

#[test]
fn a_call_out_does_not_hold_up_the_next_roll() {
    let mut bench = Bench::new("classic", 2, &[4, 2]);
    assert_shows(&bench.press(" "), "Ladder!");
    assert!(!bench.press(" ").contains("Ladder!"));
    assert_eq!(bench.game().squares(), [14, 2]);
}

#[test]
fn a_persons_move_is_on_screen_after_three_bots_have_moved() {
    let players = || (0..4).map(|seat| Player::new(seat, ["Ada", ""][seat.min(1)], seat > 0));
    for (size, layout) in [((80, 24), ""), ((80, 24), "m"), ((80, 24), "z"), ((120, 36), "")] {
        let bench = Bench::between(&board("classic"), players().collect(), &[5, 1, 4, 6]);
        let mut bench = Bench { size, ..bench };
        bench.press(&format!("{layout} "));
        bench.later();
        let screen = bench.later();
        assert_eq!(bench.game().squares(), [5, 38, 14, 6]);
        assert_shows(&screen, "Ada rolled 5");
    }
}

#[test]
fn a_click_on_the_die_rolls_it() {
    let dice = [((80, 24), "", (47, 21)), ((80, 24), "m", (65, 6)), ((120, 36), "", (76, 30))];
    for (size, layout, at) in dice {
        let mut bench = Bench { size, ..Bench::new("classic", 2, &[3]) };
        bench.press(layout);
        assert_shows(&bench.click(at.into()), "Ada rolled 3");
    }
}

#[test]
fn the_celebration_ends_by_itself_or_with_a_key_that_does_nothing_else() {
    let celebrating = || {
        let mut bench = Bench::new("blank goal=6", 2, &[6]);
        bench.app.context.speed = Speed::Fast;
        bench.press(" ");
        assert!(!bench.later().contains("Game over"));
        bench
    };
    let mut bench = celebrating();
    let first = bench.screen();
    bench.wait(500);
    assert_ne!(bench.screen(), first);
    bench.later();
    assert_shows(&bench.later(), "Game over");
    assert_shows(&celebrating().press("a"), "Game over");
}

#[test]
fn the_end_gives_the_standings_and_then_the_figures() {
    let mut bench = Bench::new("classic", 3, &[]);
    bench.press("f");
    assert_snapshot!("standings", bench.later());
    assert_snapshot!("figures", bench.press(" "));
}

#[test]
fn a_rematch_passes_the_first_move_on() {
    let mut bench = Bench::new("blank goal=6", 3, &[6]);
    assert_shows(&bench.press(" a"), "Ben goes first this time.");
    assert_shows(&bench.screen(), "Ben, your turn");
}

#[test]
fn a_finished_game_is_replayed_from_either_end_and_left_as_it_was() {
    let mut bench = Bench::new("blank goal=9", 2, &[4, 1, 5]);
    let end = bench.press("   ");
    assert_shows(&bench.press("r"), "Replay: roll 0 of 3");
    assert_shows(&bench.hit(KeyCode::End), "Replay: roll 3 of 3");
    assert_shows(&bench.hit(KeyCode::Home), "Replay: roll 0 of 3");
    assert_eq!(bench.press("→\x1b"), end);
}

#[test]
fn a_person_is_told_of_a_bump_among_the_bots_moves() {
    let players = (0..4).map(|seat| Player::new(seat, ["Zoe", ""][seat.min(1)], seat > 0));
    let mut bench = Bench::between(&board("party"), players.collect(), &[3, 3, 3, 2]);
    bench.press(" ");
    assert_shows(&bench.later(), "Bot 2 bumps Zoe");
}

/// The rolls that are made when Space comes after each of these pauses, in milliseconds.
fn rolls_after(players: usize, pauses: &[u64]) -> u64 {
    let mut bench = Bench::new("blank", players, &[]);
    for &pause in pauses {
        for _ in 0..pause / 10 {
            bench.wait(10);
        }
        bench.app.hear(&Event::Key(code(' ').into()), bench.app.context.now);
    }
    bench.wait(1000);
    bench.game().now.steps
}

#[test]
fn holding_space_plays_one_turn_and_tapping_it_plays_each() {
    for (delay, repeat) in [(250, 30), (500, 90), (660, 40), (1000, 30)] {
        assert_eq!(rolls_after(2, &[&[0, delay][..], &[repeat; 12]].concat()), 1);
    }
    assert_eq!(rolls_after(2, &[0, 500, 30, 30, 300]), 2);
    assert_eq!(rolls_after(2, &[0, 130, 130, 400, 2000]), 5);
    assert_eq!(rolls_after(1, &[0, 500, 30, 30]), 4);
}

#[test]
fn the_large_die_lies_in_the_colour_of_whoever_threw_it() {
    let mut bench = Bench::new("blank", 2, &[5]);
    assert_shows(&bench.press("m "), "thrown by Ada");
    let buffer = bench.buffer(Depth::True);
    let [ada, ben] =
        [0, 1].map(|seat| bench.app.context.theme.marker(bench.game().players[seat].hue));
    let caption =
        bench.screen().lines().position(|line| line.contains("thrown by")).unwrap() as u16;
    let cup: Vec<_> =
        (56..80).map(|x| &buffer[(x, caption + 3)]).flat_map(|cell| [cell.fg, cell.bg]).collect();
    assert!(cup.contains(&ada) && !cup.contains(&ben));
}
