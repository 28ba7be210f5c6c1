//! The screens, drawn into a buffer.

mod bench;
mod board;
mod chains;
mod choices;
mod designing;
mod door;
mod effects;
mod games;
mod keeping;
mod labels;
mod layouts;
mod lessons;
mod play;
mod setup;

use std::collections::BTreeSet;
use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use insta::assert_snapshot;
use proptest::prelude::*;
use ratatui::layout::{Position, Size};
use ratatui::style::Color;

use super::adapt::Depth;
use super::display::protocol::Protocol;
use super::display::{Display, Pixels};
use crate::MarkovChain;
use crate::base::source::Source;
use crate::board::arbitrary::{board, boards, boards_with_choices, seeded};
use crate::board::{Board, builtin};
use crate::draw::theme::Theme;
use crate::play::game::Player;
use crate::play::store::save;
use crate::play::store::settings::Speed;
use bench::{Bench, assert_shows, click, code};

/// It has too many moves to be solved between two keys, and yet its games are short.
const LARGE: &str = "blank goal=4000 die=20";

#[test]
fn the_play_screen() {
    let mut bench = Bench::new("classic", 3, &[]);
    assert_snapshot!("play", bench.press("       "));
    assert_snapshot!("inspector", bench.press("→↑"));
    bench.size = (120, 30);
    assert_snapshot!("play_wide", bench.press("\x1bg"));
    bench.size = (80, 24);
    assert_snapshot!("end", bench.press("f"));
    assert_snapshot!("calendar", Bench::new("long-game", 2, &[1, 1, 1]).press("   "));
    assert_snapshot!("set_up", Bench::new("classic", 2, &[]).press("nb"));
    assert_snapshot!("editor", Bench::new("classic", 2, &[]).press("e↑↑ ↑→"));
}

#[test]
fn each_view_of_the_chain() {
    let mut bench = Bench::new("du-sautoy", 1, &[]);
    for (name, keys) in [
        ("flow", "\t  "),
        ("series", "2   "),
        ("matrix", "3ppp"),
        ("equations", "4↑"),
        ("spectrum", "5"),
        ("simulate", "6+"),
        ("lengths", "7"),
    ] {
        assert_snapshot!(name, bench.press(keys));
    }
    assert_shows(&bench.press("r↓↓↓↓→"), "mean rolls 8.600 → 3.");
}

#[test]
fn every_view_has_a_lens_of_its_own() {
    let chain = MarkovChain::built_in("weather").unwrap();
    for (mut bench, open) in [(Bench::new("duel", 1, &[]), "\t"), (Bench::exploring(chain), "")] {
        let title = |screen: String| {
            screen.rsplit("╭─ ").next().unwrap().lines().next().unwrap().to_owned()
        };
        let first = title(bench.press(open));
        let titles = (0..20).map(|_| title(bench.press("v"))).take_while(|title| *title != first);
        assert_eq!(1 + BTreeSet::from_iter(titles).len(), if open.is_empty() { 8 } else { 9 });
    }
}

#[test]
fn every_built_in_board_shows_all_its_numbers_and_the_three_panels() {
    for name in builtin::names() {
        let mut bench = Bench::new(name, 8, &[]);
        // A card or a question would lie over the board.
        bench.press(if board(name).has_effects() { "" } else { "   " });
        for size in [(80, 24), (120, 30), (200, 55)] {
            bench.size = size;
            let screen = bench.later();
            let numbers: Vec<_> = screen.split(|c: char| !c.is_ascii_digit()).collect();
            assert!(
                board(name).squares().all(|square| numbers.contains(&square.to_string().as_str())),
                "{screen}"
            );
            let second = if board(name).has_choices() { "Choose your die" } else { "Rolls left" };
            for panel in ["Round 1", second, "gets home", "half by"] {
                assert_shows(&screen, panel);
            }
        }
    }
}

#[test]
fn the_editor_shows_exact_effects_and_refuses_a_fault() {
    let mut bench = Bench::new("classic", 2, &[]);
    assert_shows(
        &bench.press("e↑↑↑↑↑↑↑→ ↑←"),
        "With the ladder from 79 to 81, the mean is 41.949 rolls (+2.724).",
    );
    assert_shows(&bench.press(" "), "a ladder that hurts");
    assert_shows(
        &bench.press("↓t"),
        "Refused: the `miss_turn` square 80 is also the start of a jump",
    );
    assert_shows(&bench.press("q"), "unsaved changes");
    assert!(bench.press("ns").contains("my-classic.toml") && !bench.app.is_done);
    assert_eq!(
        Board::open(bench.home.path().join("boards/my-classic.toml")).unwrap(),
        board("classic add=79:81")
    );
}

#[test]
fn a_view_gives_the_true_peak_and_no_rounding_for_nothing() {
    let mut bench = Bench::new("classic", 1, &[]);
    let peak = |screen: String| screen.split("tallest ").nth(1).unwrap()[..4].to_owned();
    for keys in ["\t.", ".", ".", ".", ".", "."] {
        assert_shows(&bench.press(keys), "ended          0%");
    }
    assert_eq!(peak(bench.screen()), peak(bench.press("7")));
}

#[test]
fn a_released_key_does_nothing() {
    let mut bench = Bench::new("classic", 2, &[]);
    assert!(!bench.app.handle(&Event::Key(KeyEvent::new_with_kind(
        code(' '),
        KeyModifiers::NONE,
        KeyEventKind::Release
    ))));
    assert_eq!(bench.game().now.steps, 0);
}

#[test]
fn plain_terminals_get_plain_frames() {
    let mut bench = Bench { size: (200, 55), ..Bench::new("party", 6, &[]) };
    bench.app.context.ascii = true;
    for keys in ["   ", "n", "\x1b\t", "2", "3", "4", "5", "\t", "2", "\t"] {
        let screen = bench.press(keys);
        assert!(
            screen.is_ascii() && !screen.replace("? help", "").replace("? ", "").contains("??"),
            "{screen}"
        );
        assert!(
            bench
                .buffer(Depth::None)
                .content
                .iter()
                .all(|cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset))
        );
        let is_named = |color| !matches!(color, Color::Rgb(..) | Color::Indexed(_));
        assert!(
            bench
                .buffer(Depth::Sixteen)
                .content
                .iter()
                .all(|cell| is_named(cell.fg) && is_named(cell.bg))
        );
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn no_keys_clicks_or_sizes_panic_and_the_game_saves_whole(
        board in prop_oneof![boards(), boards_with_choices()],
        players in 1..=8_usize,
        inputs in prop::collection::vec((0..93_usize, 0..130_u16, 0..45_u16), 150),
    ) {
        let keys: Vec<_> = "      \n\n\t\t\t\t\x1b\x1b←←→→↑↑↓↓uUanmgz[]s?prebtxvyodcwi+-.,0123456781212eeyn z@@xLf".chars().collect();
        let mut bench = Bench::with(&board, players, &[]);
        let mut display = Display::default();
        for (choice, x, y) in inputs {
            match keys.get(choice) {
                Some(&key) => drop(bench.app.handle(&Event::Key(code(key).into()))),
                None if choice % 2 == 0 => bench.size = (x, y),
                None => drop(bench.app.handle(&click(x, y))),
            }
            bench.wait(u64::from(x) * 5);
            bench.app.context.worker.settle(Duration::from_millis(5));
            let pixels = (x % 4 == 0).then_some(Pixels { protocol: Protocol::Sixel { colors: 16 }, cell: Size::new(2, 3) });
            let frame = bench.app.draw(bench.size.into(), Depth::Indexed, pixels.map(|pixels| pixels.cell));
            display.update(frame, pixels).unwrap();
        }
        let game = bench.game();
        let (_, loaded) = save::load(&Source::new("save", save::text(game).unwrap())).unwrap();
        prop_assert_eq!((&loaded.now, &loaded.players, loaded.board()), (&game.now, &game.players, game.board()));
        prop_assert_eq!((&loaded.script.given, &loaded.script.choices[..]), (&game.script.given, &game.script.choices[..game.settled]));
    }
}
