//! Explore on a Markov chain.

use insta::assert_snapshot;
use rand::RngExt;
use ratatui::layout::Size;

use super::bench::{Bench, assert_shows};
use crate::MarkovChain;
use crate::base::random::stream;
use crate::chain::builtin;
use crate::chain::tests::random;
use crate::draw::scene::diagram::Diagram;
use crate::tui::adapt::Depth;

fn exploring(name: &str) -> Bench {
    Bench::exploring(MarkovChain::built_in(name).unwrap())
}

#[test]
fn each_view_of_a_chain() {
    let mut bench = exploring("tennis");
    let screens = ["2..", "3", "4", "e", "5", "7", "8"].map(|keys| bench.press(keys));
    assert_snapshot!(screens.join("\n\n"));
}

#[test]
fn every_built_in_chain_shows_all_its_arrows_in_cells_and_in_pixels() {
    for name in builtin::names() {
        let mut bench = exploring(name);
        let chain = MarkovChain::built_in(name).unwrap();
        let screen = bench.press("8");
        let diagram = Diagram::of(&chain, 12).unwrap();
        let heads = screen.matches(['▲', '▶', '▼', '◀', '↻']).count();
        assert_eq!(heads, diagram.arrows.len(), "{screen}");
        for arrow in &diagram.arrows {
            assert_shows(&screen, &arrow.label);
        }
        let frame = bench.app.draw(Size::new(80, 24), Depth::True, Some(Size::new(9, 19)));
        assert_eq!(frame.pictures.len(), 1, "{name}");
    }
}

#[test]
fn a_walk_estimates_the_matrix_beside_the_true_one() {
    let mut bench = Bench::exploring(MarkovChain::fit([["in", "out", "in"]]).unwrap());
    let screen = bench.press("6.");
    assert_shows(&screen, "in     0    1      0    1");
    assert_shows(&screen, "out    –    –      1    0");
    assert_shows(&bench.press("."), "out    1    0      1    0");
}

#[test]
fn a_short_walk_shows_the_chance_of_its_path() {
    let mut bench = Bench::exploring(MarkovChain::fit(["a a b b a".split(' ')]).unwrap());
    assert_shows(&bench.press("1..."), ": 1/8");
    assert!(!bench.press("..").contains("stepping to"));
}

#[test]
fn the_rows_become_alike_unless_the_chain_is_periodic() {
    assert_shows(&exploring("weather").press("3........."), "The rows are alike");
    assert_shows(
        &exploring("ehrenfest").press("3..................."),
        "Rows differ by up to 0.7500",
    );
}

#[test]
fn the_matrix_has_the_same_keys_on_a_board_and_on_a_chain() {
    for (mut bench, open) in [(Bench::new("du-sautoy", 1, &[]), "\t3"), (exploring("tennis"), "3")]
    {
        bench.press(open);
        for (key, title) in
            [(" ", "P²"), (".", "P³"), ("p", "Q³"), ("0", "Matrix Q:"), ("z", "Spy plot")]
        {
            assert_shows(&bench.press(key), title);
        }
    }
}

#[test]
fn the_equations_give_means_chances_and_balance() {
    let mut bench = exploring("weather");
    assert_shows(&bench.press("4"), "= 2/5 = 0.4000");
    assert_shows(&bench.press("e"), "= 10/3 = 3.3333");
    assert_shows(&bench.press("e→x←"), "= 1/2 = 0.5000");
    assert_shows(&exploring("tennis").press("4←←t→→"), "= infinite");
}

#[test]
fn the_distance_is_set_beside_the_rate_that_it_falls_at() {
    assert_shows(&exploring("weather").press("7"), "0.25ⁿ");
    assert_shows(&exploring("tennis").press("7"), "0.6928ⁿ");
}

#[test]
fn no_view_quotes_an_unreliable_eigenvalue() {
    let line = |state: usize| format!("{state},0,0.5\n{state},{},0.5\n", (state + 1).min(19));
    let streak = format!("from,to,chance\n{}", String::from_iter((0..20).map(line)));
    let mut bench = Bench::exploring(streak.parse().unwrap());
    assert_shows(&bench.press("5"), "second modulus is not known");
    assert!(!bench.press("7").contains('ⁿ'));
}

#[test]
fn a_running_walk_closes_in_on_the_long_run() {
    let mut bench = exploring("weather");
    bench.press("6f");
    while bench.wait(100).is_some() {}
    let screen = bench.screen();
    assert_shows(&screen, "10,000,000 steps");
    assert!(screen.matches(" 40.").count() + screen.matches(" 39.9").count() == 4, "{screen}");
}

#[test]
fn one_key_loops_a_board_and_a_large_chain_shows_its_matrix() {
    let mut bench = Bench::new("classic", 1, &[]);
    assert_shows(&bench.press("\to"), "no room for a diagram");
    assert_shows(&bench.press("o"), "mean rolls");
}

#[test]
fn no_keys_or_sizes_panic_on_any_chain() {
    let keys: Vec<_> = "12345678..,f0pestxm?←→↑↓".chars().collect();
    for seed in 0..24 {
        let mut bench = Bench::exploring(random(seed));
        let mut dice = stream(seed, 2);
        for _ in 0..3 {
            bench.size = (dice.random_range(24..130), dice.random_range(8..40));
            let pressed: String = (0..10).map(|_| keys[dice.random_range(0..keys.len())]).collect();
            assert_eq!(bench.press(&pressed).split('\n').count(), usize::from(bench.size.1));
            bench.app.draw(bench.size.into(), Depth::True, Some(Size::new(8, 16)));
        }
    }
}
