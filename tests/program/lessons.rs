//! Lessons without a terminal: their list, their check, and their pages.

use crate::{Place, repository};

fn with_own_lesson() -> Place {
    let place = Place::new();
    let stored = repository("tests/stored/format-1/lesson-choices.toml");
    place.write("own.toml", std::fs::read(stored).unwrap());
    place
}

#[test]
fn a_lesson_is_found_by_its_word_or_its_number_and_ones_own_are_listed() {
    let place = with_own_lesson();
    place.write("lessons/week 4.toml", "[[steps]]\ntext = 3");
    place.write("garden.toml", "goal = 30");
    let list = place.out("learn");
    let own: Vec<_> = list.lines().skip_while(|line| *line != "Local lessons").skip(1).collect();
    assert_eq!(
        own,
        ["  own           Slides, choices and data", "  week 4        (it has a fault)"]
    );
    for name in ["10", "10-choosing", "Choosing"] {
        assert!(place.out(&format!("learn {name} --print")).contains("Choosing well"));
    }
    assert!(place.out("learn week-4 --print").contains("text = 3"));
    place.refuses("learn metroplis", 1, "did you mean `metropolis`?");
    place.refuses("learn own --step 4", 1, "no step 4; this lesson's are 1 to 3");
    place.refuses("analyze own.toml", 1, "is a lesson; `ladders learn` opens it");
}

#[test]
fn check_works_out_a_lesson_and_names_the_fault_of_each_step() {
    let place = with_own_lesson();
    assert_eq!(
        place.out("check own.toml"),
        "own.toml: ok; a lesson of 3 steps, with 2 questions\n"
    );
    place.refuses("check own.toml --die 8", 1, "a lesson takes no flags");
    let faults = [
        ("question = 'Why?'", "needs a `question`, and an `answer` or a `reveal`"),
        ("question = '?'\nchoices = ['up', 'down']", "these need an `answer`"),
        ("question = '?'\nchoices = ['up', 'down']\nanswer = 'dwon'", "did you mean `down`?"),
        ("question = '?'\nchoices = ['{min}', 7]\nanswer = 7", "two of these choices are `7`"),
        ("question = '?'\nchoices = ['up']\nanswer = 'up'", "from 2 to 9 choices"),
        ("question = '{count}'\nreveal = ''", "this figure goes with data"),
        ("slide = true\ncursor = 3", "a plain slide has no view"),
        ("stills = [1]", "the view `lengths` does not step"),
        ("view = 'flow'\nstills = [2, 1]", "rising numbers"),
        ("question = 'S = {1,2}'\nreveal = ''", "write `{{` for a brace"),
        ("rivals = 3", "this goes with the view `plan`"),
        ("board = 'duel'\nview = 'plan'\nrivals = 70", "a rival there has left the race"),
        (
            "board = 'duel'\nquestion = '{option_win from=65 rivals=70 option=wild}'\nreveal = ''",
            "a marker is on the goal already",
        ),
    ];
    let steps = faults.map(|(step, _)| format!("[[steps]]\ntext = ''\n{step}\n"));
    place.write("bad.toml", format!("title = 'x'\n{}", steps.concat()));
    let ran = place.run("check bad.toml");
    for (_, reason) in faults {
        assert!(ran.status == 1 && ran.err.contains(reason), "{reason}: {}", ran.err);
    }
}

#[test]
fn check_warns_of_what_opens_but_cannot_be_meant() {
    let place = Place::new();
    place.write("odd.toml", "title = 'x'\n[[steps]]\ntext = \"\\beta\"\nview = 'plan'\npart = 'N'");
    let ran = place.run("check odd.toml");
    assert!(ran.out.contains("ok with 3 warnings"), "{}", ran.err);
    for reason in ["swallowed a letter", "does not use `part`", "has no plan"] {
        assert!(ran.err.contains(reason), "{reason}");
    }
    place.write("odd.toml", "title = 'x'\n[[steps]]\ntext = \"\\pi\"");
    place.refuses("check odd.toml", 1, "odd.toml:3:");
}

#[test]
fn a_picture_grows_to_hold_its_subject_or_says_that_it_cannot() {
    let place = Place::new();
    let cases = [
        ("board = 'blank goal=400'\nview = 'tree'", ">399<", true),
        ("chain = 'maze'\nview = 'matrix'\npower = 20", "Matrix", true),
        ("board = 'blank goal=5000'\nview = 'tree'", "Tree", false),
    ];
    for (step, part, is_whole) in cases {
        place.write("big.toml", format!("title = 'x'\n[[steps]]\ntext = ''\n{step}"));
        place.out("learn big -o big.html");
        let page = place.read("big.html").replace('\n', "");
        assert!(
            page.contains(part) && page.contains("too large to show whole") != is_whole,
            "{step}"
        );
    }
}

#[test]
fn the_course_is_written_as_pages_that_need_no_keys_and_no_network() {
    let place = with_own_lesson();
    let ran = place.run("learn -o site");
    assert_eq!(ran.err + &ran.out, "Wrote 14 lessons and index.html to site.\n");
    let index = place.read("site/index.html");
    let links = index.split("href=\"").skip(1).map(|rest| rest.split('"').next().unwrap());
    assert_eq!(links.clone().count(), 14);
    for file in links {
        let page = place.read(&format!("site/{file}")).replace("http://www.w3.org/2000/svg", "");
        let signs =
            ["http", "src=", "Press ", "working…", "hidden:", "Not shown", "no room", "too large"];
        for sign in signs {
            assert!(!page.contains(sign), "{file} has `{sign}`");
        }
        assert!(page.contains("<svg"), "{file}");
    }
    let own = place.read("site/own.html");
    assert!(
        own.contains("&lt;Three&gt; days")
            && own.contains("b</code>\n<code>  b, then b</code></p>")
    );
    assert!(own.contains("Flow: after 0 steps") && own.contains("Flow: after 2 steps"));

    // A picture keeps its secret until the question is answered.
    let mean = place.read("site/mean.html");
    let step = mean.split("<section id=\"3\">").nth(1).unwrap();
    let (before, after) = step.split_once("class=\"question\"").unwrap();
    assert!(
        before.contains("so far")
            && !before.contains("8.6000")
            && after.contains("of the mean 8.6000")
    );
}

#[test]
fn a_page_is_the_same_each_time_and_replaces_only_its_own_kind() {
    let place = Place::new();
    let pages = [(); 2].map(|()| place.out("learn school -o a.html") + &place.read("a.html"));
    assert_eq!(pages[0], pages[1]);
    place.write("site/index.html", "My home page");
    place.refuses("learn 1 2 -o site", 1, "nothing was written");
    assert!(!place.path().join("site/mean.html").exists());
    place.write("index.toml", "title = 'x'\n[[steps]]\nslide = true\ntext = 'Words.'");
    place.out("learn index.toml -o other");
    assert!(place.read("other/index.html").contains("index-2.html"));
    place.refuses("learn -o all.html", 1, "a page holds one lesson");
    place.refuses("learn 1 -o a.pdf", 1, "a browser prints that page as a PDF");
    place.refuses("learn 1 -o b.html --theme dark", 2, "cannot be used with");
}
