//! The built-in lessons at 80×24, as a student goes through them; and a class's own games.

use crossterm::event::Event;

use super::bench::{Bench, assert_shows};
use crate::study::lesson::{Answer, Lesson, Listing, Quotation, Venue};

/// Whether `figure` stands on the screen as a number of its own.
fn has_figure(screen: &str, figure: &str) -> bool {
    screen
        .split(|sign: char| !sign.is_ascii_digit() && !"./%".contains(sign))
        .any(|word| word.trim_end_matches('.') == figure)
}

#[test]
fn every_lesson_steps_to_its_end_and_shows_no_answer_before_its_question() {
    for (index, listing) in
        Listing::all(&Bench::new("classic", 1, &[]).app.context.home).iter().enumerate()
    {
        let mut bench = Bench::new("classic", 1, &[]);
        let lesson = Lesson::load(&listing.source, &bench.app.context.home, Venue::Screen).unwrap();
        let mut screen = bench.press(&format!("\t\t{}\n", "↓".repeat(index)));
        let mut seen = String::new();
        for step in &lesson.steps {
            seen += &screen;
            if let Some(quiz) = &step.question {
                let keys = match &quiz.answer {
                    Answer::Figure(Quotation { text, .. }) => {
                        // Small whole numbers and simple fractions are everywhere.
                        let is_common = text.len() < 4 && !text.contains('.');
                        assert!(is_common || !has_figure(&seen, text), "{text} in {seen}");
                        format!("\n{text}\n")
                    }
                    Answer::Choice(_, right) => (right + 1).to_string(),
                    Answer::Told => " ".into(),
                };
                screen = bench.press(&keys);
                assert_eq!(screen.contains("Right:"), quiz.solution().is_some(), "{screen}");
                seen += &screen;
            }
            let faults = ["Not shown", "working", "too small", "no room", "only the arrows"];
            assert!(!faults.iter().any(|sign| screen.contains(sign)), "{screen}");
            screen = bench.press(" ");
        }
        assert_shows(&screen, "That is the end");
    }
}

#[test]
fn a_guess_that_is_near_is_told_so() {
    for (guess, verdict) in
        [("8.6", "Right: 8.6."), ("9", "Close! It is 8.6."), ("10", "You said 10.")]
    {
        let mut bench = Bench::new("classic", 1, &[]);
        assert_shows(&bench.press(&format!("\t\t2   \n{guess}\n")), verdict);
    }
}

#[test]
fn a_race_is_shown_only_where_there_is_something_to_choose() {
    for (cursor, is_race) in [(65, true), (70, false)] {
        let mut bench = Bench::new("classic", 1, &[]);
        let home = &bench.app.context.home;
        let step = format!("board = 'duel'\nview = 'plan'\ncursor = {cursor}\nrivals = 66");
        let lesson = format!("title = 'Race'\n[[steps]]\ntext = ''\n{step}");
        std::fs::create_dir_all(home.lessons()).unwrap();
        std::fs::write(home.lessons().join("race.toml"), lesson).unwrap();
        let last = Listing::all(home).len() - 1;
        let screen = bench.press(&format!("\t\t{}\n", "↓".repeat(last)));
        assert_eq!(screen.contains("To win the race"), is_race, "{screen}");
        assert_eq!(screen.contains('%'), is_race, "{screen}");
    }
}

#[test]
fn the_first_lesson_fills_in_the_matrix_a_row_at_a_time() {
    let mut bench = Bench::new("classic", 1, &[]);
    let filled = |screen: &str| {
        screen.lines().filter(|line| line.contains("1/6  ") && line.contains('·')).count()
    };
    let counts = ["\t\t1    ", " ", " ", " ", " "].map(|keys| filled(&bench.press(keys)));
    assert_eq!(counts, [1, 2, 2, 3, 3]);
}

#[test]
fn a_classs_own_games_stand_over_the_histogram() {
    let mut bench = Bench::new("classic", 1, &[]);
    assert_shows(&bench.press("\tg30, 50\n"), "2 games: mean 40.0 rolls");
    assert_shows(&bench.screen(), "10.0");
    bench.app.handle(&Event::Paste("Rolls\r\n3\r\n317\r\n".into()));
    let screen = bench.screen();
    for text in ["4 games: mean 100.0", "No game here has a length of 3", "1 game after roll"] {
        assert_shows(&screen, text);
    }
    let screen = bench.press("g20 3O\n");
    for text in ["`3O` is not a number of rolls", "4 games"] {
        assert_shows(&screen, text);
    }
}

#[test]
fn the_equations_give_a_boards_hitting_chances() {
    let mut bench = Bench::new("gamblers-ruin", 1, &[]);
    assert_shows(&bench.press("\t4e"), "= 3/10 = 0.3000");
    assert_shows(&bench.press("→→t←←"), "= 3/5 = 0.6000");
    assert_shows(&Bench::new("classic", 1, &[]).press("\t4e"), "= 0.1065");
}
