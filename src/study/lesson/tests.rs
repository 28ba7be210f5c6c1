//! A lesson's figures and steps.

use std::collections::BTreeSet;

use super::{Lesson, Listing, *};
use crate::base::source::Source;
use crate::play::store::Home;

fn load(step: &str) -> crate::Result<Lesson> {
    let home = tempfile::tempdir().unwrap();
    Lesson::load(
        &Source::new("mine.toml", format!("title = 'x'\n[[steps]]\n{step}")),
        &Home::at(home.path()),
        Venue::Screen,
    )
}

#[test]
fn every_kind_of_figure_has_its_known_value() {
    let cases = [
        (
            "norris",
            "{mean exact} {chance from=5 avoid=1 exact} {chance within=5 exact}",
            "7 2/7 17/32",
        ),
        (
            "norris",
            "{position to=9 after=2 exact} {ending after=2 exact} {visited to=7 exact}",
            "1/4 1/4 1",
        ),
        (
            "classic",
            "{variance} {chance avoid=snakes places=6} {mean players=2}",
            "636.2985 0.10651 26.331",
        ),
        ("classic", "{total_turns players=2} {win players=2 seat=2 places=3}", "52.154 0.492"),
        ("classic add=79:81", "{effect from=79 places=2}", "2.72"),
        ("classic die=2d6", "{stuck percent}", "36.1%"),
        ("gamblers-ruin", "{mean_if_won exact} {ones} {modulus rank=3}", "91/3 2 0.9511"),
        (
            "duel",
            "{option_win from=26 rivals=33 option=careful percent} {option_turns from=26 option=wild}",
            "55.1% 13.8167",
        ),
        (
            "weather",
            "{stationary to=fine exact} {return to=fine} {steps reach=snow exact} {second}",
            "1/5 5 10/3 0.25",
        ),
        (
            "weather from=fine",
            "{position to=fine after=2 exact} {distance after=1} {period}",
            "1/4 0.2 1",
        ),
        (
            "craps",
            "{chance reach=won exact} {mean from=4_or_10} {visits to=4_or_10 exact}",
            "244/495 4 2/3",
        ),
        (
            "weather",
            "{mixing until=0.01} {path through=snow,fine from=rain=0.2,fine=4/5 exact} {reversed to=fine exact}",
            "3 9/80 1/4",
        ),
        ("coupons", "{variance} {transient} {classes} {closed}", "38.99 6 7 1"),
        ("du-sautoy loop", "{return to=0 exact}", "43/5"),
        ("0.9 0.1; 0.5 0.5", "{long_run to=2 exact}", "1/6"),
    ];
    for (subject, text, expected) in cases {
        assert_eq!(
            load(&format!("board = '{subject}'\ntext = '{text}'")).unwrap().steps[0].text,
            expected
        );
    }
}

#[test]
fn an_answer_can_be_a_number_of_ones_own_and_data_a_column() {
    for (answer, guess) in [("4", "4"), ("0.25", "1/4"), ("'1/2'", "50%"), ("'12.5%'", "1/8")] {
        let lesson = load(&format!("text = ''\nquestion = '?'\nanswer = {answer}")).unwrap();
        let quiz = lesson.steps[0].question.as_ref().unwrap();
        assert!(quiz.is_matched_by(guess) && !quiz.is_matched_by("3"), "{answer}");
    }
    let files = "[files]\ndays = \"day,sky\\n1,dry\\n2,wet\\n3,dry\\n4,dry\"";
    for chain in ["'days fit column=sky'", r#""0.5 0.5\n1 0""#] {
        let lesson = load(&format!("chain = {chain}\ntext = '{{second}}'\n{files}")).unwrap();
        assert_eq!(lesson.steps[0].text, "0.5");
    }
}

#[test]
fn what_does_not_go_with_a_chain_is_refused() {
    let cases = [
        ("text = '{median}'", "not a figure of a chain"),
        ("text = '{second from=rain}'", "`second` does not use `from`"),
        ("text = '{mean die=3}'", "`mean` does not use `die`"),
        ("text = ''\nplayers = 2", "goes with a board"),
        ("text = ''\nview = 'series'", "not a choice here"),
        ("text = ''\ncursor = 'Rain'", "did you mean `rain`?"),
    ];
    for (step, reason) in cases {
        let message = load(&format!("chain = 'weather'\n{step}")).err().unwrap().to_string();
        assert!(message.contains(reason), "{message}");
    }
}

#[test]
fn the_course_has_every_number_once_and_its_minutes() {
    let listings = Listing::all(&Home::at(tempfile::tempdir().unwrap().path()));
    let numbers = BTreeSet::from_iter(listings.iter().filter_map(|listing| listing.number));
    assert!(numbers.into_iter().eq(1..=listings.len()));
    assert!(listings.iter().all(|listing| listing.minutes >= Some(5)));
}

/// A page's script is held to the same cases.
#[test]
fn a_guess_is_right_however_it_is_typed() {
    #[derive(serde::Deserialize)]
    struct Case {
        text: String,
        value: f64,
        right: String,
        wrong: String,
    }
    let cases = include_str!("../../../tests/browser/guesses.json");
    for Case { text, value, right, wrong } in serde_json::from_str::<Vec<Case>>(cases).unwrap() {
        let figure = Quotation { text, value };
        for (guesses, is_right) in [(right, true), (wrong, false)] {
            for guess in guesses.split('|') {
                assert_eq!(figure.is_matched_by(guess), is_right, "{guess} for {}", figure.text);
            }
        }
    }
}

#[test]
fn line_breaks_are_kept_but_for_those_of_a_wrapped_sentence() {
    let long = "word ".repeat(16) + "and";
    let cases = [
        ("one\r\n\n  two  2\nthree\n".into(), "one\n\n  two  2\nthree".into()),
        ("\n    one\n      two\n    ".into(), "one\n  two".into()),
        (format!("{long}\nso on"), format!("{long} so on")),
        (format!("{long}.\nNext"), format!("{long}.\nNext")),
        (format!("If\n  {long}\n  x = 1"), format!("If\n  {long}\n  x = 1")),
        (format!("a) {long}\nb) next"), format!("a) {long}\nb) next")),
        (format!("- {long}\n- next"), format!("- {long}\n- next")),
    ];
    for (typed, kept) in cases {
        assert_eq!(load(&format!("text = {typed:?}")).unwrap().steps[0].text, kept);
    }
}

/// A step of a built-in lesson, from 1, with these words in the place of its own.
fn worked(lesson: &str, step: usize, figures: &str) -> Vec<f64> {
    let home = Home::at(tempfile::tempdir().unwrap().path());
    let mut source = find(lesson.as_ref(), &home).unwrap().source;
    let mut file: toml_edit::DocumentMut = source.text.parse().unwrap();
    file["steps"][step - 1]["text"] = toml_edit::value(figures);
    source.text = file.to_string();
    let text = &Lesson::load(&source, &home, Venue::Screen).unwrap().steps[step - 1].text;
    text.split(' ').map(|figure| figure.parse().unwrap()).collect()
}

/// The right choice is written in the file, and so are some chains; here the engine bears them out.
#[test]
fn what_the_built_in_lessons_say_without_a_figure_is_true() {
    let errors = worked("mean", 7, "{mean} {deviation}");
    assert_eq!(((10.0 - errors[0]) / (errors[1] / 400_f64.sqrt())).round(), 4.0);

    let means = worked("surprises", 1, "{mean add=29:27} {mean} {mean add=79:81}");
    assert!(means[0] < means[1] && means[1] < means[2]);

    let links = worked("forgetting", 9, "{stationary to=A} {stationary to=C} {move from=B to=C}");
    let web = worked("forgetting", 10, "{stationary to=A} {stationary to=C} {move from=B to=C}");
    assert!(links[0] > links[1] && web[0] > web[1]);
    assert!((web[2] - 0.85 * links[2] - 0.15 / 4.0).abs() < 1e-9);

    let dice = ["careful", "steady", "wild"];
    let wins = dice.map(|die| format!("{{option_win from=65 rivals=66 option={die}}}")).join(" ");
    let turns = dice.map(|die| format!("{{option_turns from=65 option={die}}}")).join(" ");
    let [wins, turns] = [wins, turns].map(|figures| worked("choosing", 5, &figures));
    assert!(wins[1] > wins[0].max(wins[2]) && turns[2] < turns[0].min(turns[1]));

    let days = "{count} {count from=W to=W} {count from=D} {error from=W to=W} {independence}";
    let days = worked("data", 1, days);
    assert!(days[..4] == [20.0, 3.0, 13.0, 0.187] && days[4] > 0.05, "{days:?}");
    assert!(worked("data", 4, "{independence}")[0] < 1e-9);
    let shifts = worked("data", 7, "{move from=D to=N} {move from=N to=N} {markov}");
    assert!(shifts[..2] == [0.5; 2] && shifts[2] < 1e-6, "{shifts:?}");

    let urn = worked("metropolis", 3, "{reversed from=1 to=2} {move from=1 to=2}");
    assert_eq!(urn[0], urn[1]);
    let shares = "{stationary to=A} {stationary to=B} {stationary to=C}";
    assert_eq!(worked("metropolis", 7, shares), [0.1, 0.4, 0.2]);
    let valley = worked("metropolis", 8, &format!("{shares} {{mixing until=0.01}}"));
    assert!(valley[..3] == [0.495, 0.0099, 0.495] && (300.0..500.0).contains(&valley[3]));
}
