//! Worksheets, and the rosters that they are made for.

use crate::Place;

#[test]
fn worksheets_repeat_for_a_seed_and_never_overwrite() {
    let place = Place::new();
    for folder in ["one", "two"] {
        drop(place.out(&format!("worksheet -o {folder} --students 3 --seed 5")))
    }
    assert_eq!(place.read("one/answer-key.html"), place.read("two/answer-key.html"));
    let mean = place.json("analyze one/student-03.toml --exact")["rolls"]["mean_exact"]
        .as_str()
        .unwrap()
        .to_owned();
    assert!(place.read("one/answer-key.html").contains(&format!("The mean is {mean} flips")));
    place.refuses("worksheet -o one --students 9", 1, "nothing was written");
    assert!(!place.path().join("one/student-09.toml").exists());
}

#[test]
fn a_roster_gives_each_student_a_page_and_a_row_and_its_names_stay_text() {
    let place = Place::new();
    place.write("class.csv", "\u{feff}Name\r\n\"Doe, Jo\",,\r\n\r\n<b>Zoë</b> & co\r\n=1+1\r\n");
    for level in ["easy", "absorbing", "long-run"] {
        place.out(&format!("worksheet -o {level} --roster class.csv --level {level}"));
        let [all, key, csv] = ["all.html", "answer-key.html", "answers.csv"]
            .map(|file| place.read(&format!("{level}/{file}")));
        assert_eq!([&all, &key].map(|html| html.matches("<section").count()), [3, 4]);
        assert!(
            [all, key]
                .iter()
                .all(|html| html.contains("&lt;b&gt;Zoë&lt;/b&gt; &amp; co")
                    && !html.contains("<b>"))
        );
        let rows: Vec<_> = csv.lines().skip(1).collect();
        assert!(
            rows.len() == 3
                && rows[0].starts_with("01,\"Doe, Jo\",")
                && rows[2].starts_with("03,'=1+1,"),
            "{csv}"
        );
    }
    let mean =
        place.json("analyze long-run/student-02.toml --exact")["rolls"]["mean_exact"].clone();
    assert!(
        place
            .read("long-run/answers.csv")
            .lines()
            .nth(2)
            .unwrap()
            .ends_with(mean.as_str().unwrap())
    );
    place.write("nobody.txt", "Name\n\n");
    place.refuses("worksheet -o x --roster nobody.txt", 1, "there is no name in it");
    place.refuses("worksheet -o x --roster class.csv --students 3", 2, "cannot be used with");
}

/// The rows of `answers.csv` as far as the answers, and the notes.
fn students(roster: &str, flags: &str) -> (String, String) {
    let place = Place::new();
    place.write("class.csv", roster);
    let ran = place.run(&format!("worksheet -o out --roster class.csv --level easy {flags}"));
    assert_eq!(ran.status, 0, "{roster}: {}", ran.err);
    let text = place.read("out/answers.csv");
    let mut answers = csv::Reader::from_reader(text.as_bytes());
    let columns = 1 + usize::from(&answers.headers().unwrap()[2] == "id");
    let row = |row: csv::StringRecord| Vec::from_iter(row.iter().skip(1).take(columns)).join("#");
    (Vec::from_iter(answers.records().flatten().map(row)).join("|"), ran.err)
}

const EXPORT: &str = "Student,ID,Login,Section\n\"    Points Possible\",,,\n\
    \"Müller, Jörg\",1234,jm@example.org,MATH 301\n\"Wang, Wei\",1235,ww@example.org,MATH 301\n\
    \"Wang, Wei\",1236,ww2@example.org,MATH 301\n";

#[test]
fn a_roster_gives_its_names_and_ids_however_it_is_laid_out() {
    let cases = [
        (EXPORT, "", "Müller, Jörg#1234|Wang, Wei#1235|Wang, Wei#1236"),
        ("First name,Surname,ID number,Email address\nJo,Doe,007,j@example.org", "", "Jo Doe#007"),
        ("Kurs 3\n\nNachname;Vorname;Matrikelnummer\r\nRoth, von;Eva;5\r\n", "", "Eva Roth, von#5"),
        ("student_id\tFull Name\n1\tDoe, Jo\n1\tDoe, Jo\n\tAl\n", "", "Doe, Jo#1|Al#"),
        ("Name,MATH 301,\nLast,First,ID\nLee,Al,2\nLast,First,ID\nPoints,,", "", "Al Lee#2"),
        ("Student,ID,SIS User ID\nJo,1,\n\"Student, Test\",2,", "", "Jo#1"),
        ("Student,ID,SIS User ID\nJo,1,s9", "--id-column \"SIS User ID\"", "Jo#s9"),
        ("Imię,Nazwisko\nEwa,Lis", "--name-column Nazwisko --name-column imię", "Lis Ewa"),
        (
            "Doe, Jo\nWang, Wei\nRoe, Al, Jr.\nWang, Wei",
            "",
            "Doe, Jo|Wang, Wei (1 of 2)|Roe, Al, Jr.|Wang, Wei (2 of 2)",
        ),
        ("Name\nDoe, Jo\nStudent, Al", "", "Doe, Jo|Student, Al"),
        ("Doe, Jo\nRoe, Sid\nNom, Al", "", "Doe, Jo|Roe, Sid|Nom, Al"),
    ];
    for (roster, flags, expected) in cases {
        assert_eq!(students(roster, flags).0, expected);
    }
    assert!(students(EXPORT, "").1.contains("`Points Possible` is no student"));
    assert!(students("Jo,j@example.org", "").1.contains("`--name-column`"));
}

#[test]
fn a_roster_that_is_unclear_is_refused_with_the_flag_that_settles_it() {
    let cases = [
        (
            "Student,ID,SIS User ID\nJo,1,s9",
            "",
            "`ID` or `SIS User ID`; say which with `--id-column`",
        ),
        ("Name,Vorname\nRoth,Eva", "", "`Name` or `Vorname`; say which with `--name-column`"),
        ("Name,ID\nDoe, Jo,1", "", "more cells than the header"),
        ("Name,ID\nJo,1", "--id-column Number", "no column is headed `Number`"),
        ("Jo\nAl", "--name-column Pupil", "no column is headed `Pupil`"),
        ("Name,ID\n", "", "there is no name in it"),
    ];
    for (roster, flags, reason) in cases {
        let place = Place::new();
        place.write("class.csv", roster);
        place.refuses(&format!("worksheet -o out --roster class.csv {flags}"), 1, reason);
    }
}

#[test]
fn each_student_has_a_solution_with_the_courses_title_and_nobody_elses_name() {
    let place = Place::new();
    place.write("class.csv", EXPORT);
    place.out("worksheet -o out --roster class.csv --title \"<MATH> 301\" --date \"3 March\"");
    let mean = place.json("analyze out/student-03.toml --exact")["rolls"]["mean_exact"].clone();
    let own = place.read("out/solution-03-wang-wei-1236.html");
    assert!(own.contains(&format!("The mean is {} flips", mean.as_str().unwrap())));
    assert!(own.contains("Wang, Wei (1236)") && !own.contains("(1235)") && !own.contains("seed"));
    for file in std::fs::read_dir(place.path().join("out")).unwrap() {
        let text = std::fs::read_to_string(file.unwrap().path()).unwrap();
        let has_heading = text.contains("&lt;MATH&gt; 301") && text.contains("3 March");
        assert!(has_heading == text.starts_with("<!DOCTYPE") && !text.contains("example.org"));
    }
}
