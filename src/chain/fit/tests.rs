use rand::RngExt;

use super::*;
use crate::base::random::stream;
use crate::chain::walk::Walker;
use crate::markov::tests::assert_near;

const WORDS: Layout = Layout::Sequence { token: Token::Word, by_line: false };
const LETTERS: Layout = Layout::Sequence { token: Token::Letter, by_line: false };
const COUNTS: Layout = Layout::Counts { both_ways: false };

fn column(name: &str, by: Option<&str>) -> Layout {
    Layout::Column { name: name.into(), by: by.map(Into::into) }
}

fn fit(data: impl AsRef<[u8]>, layout: &Layout) -> Result<Estimate> {
    let mut tally = Tally::default();
    tally.read("data", data.as_ref(), layout)?;
    tally.estimate()
}

/// "a b: 0 2; 1 0".
fn told(data: impl AsRef<[u8]>, layout: &Layout) -> String {
    let estimate = match fit(data, layout) {
        Ok(estimate) => estimate,
        Err(error) => return error.to_string(),
    };
    let rows = (0..estimate.names.len()).map(|from| joined(estimate.counts(from), " "));
    format!("{}: {}", estimate.names.join(" "), joined(rows, "; "))
}

#[test]
fn the_rain_on_alofi_and_markovs_own_letters() {
    // Avery and Henderson (1999). The test's figures are scipy's.
    let alofi = fit("362 126 60\n136 90 68\n50 79 124", &COUNTS).unwrap();
    assert_eq!(
        joined(alofi.chances(0).iter().map(|it| format!("{it:.6}")), " "),
        "0.660584 0.229927 0.109489"
    );
    assert_near(
        alofi.standard_errors(0).unwrap()[0],
        (362.0 * 186.0 / 548.0_f64.powi(3)).sqrt(),
        1e-14,
    );
    let Verdict { statistic, degrees, p_value, is_sound } = alofi.independence.unwrap();
    assert_near(statistic, 192.07358706778584, 1e-10);
    assert_near(p_value / 1.899708412392e-40, 1.0, 1e-9);
    assert!(degrees == 4 && is_sound && alofi.markov.is_none() && alofi.moves() == 1095);
    assert!(
        alofi
            .file("Alofi")
            .unwrap()
            .contains("1 = { 1 = \"362/548\", 2 = \"126/548\", 3 = \"60/548\" }")
    );

    let onegin = fit("1104 7534\n7534 3827", &COUNTS).unwrap();
    assert_eq!([0, 1].map(|from| format!("{:.3}", onegin.chances(from)[0])), ["0.128", "0.663"]);
}

#[test]
fn the_test_of_memory_agrees_with_scipy_and_knows_when_counts_are_small() {
    let markov =
        fit("abacabbccabcaabcbbacbccaabacbabcacbbaacbcabbcacbaabccbabacabcbcaacbbab", &LETTERS)
            .unwrap()
            .markov
            .unwrap();
    assert_near(markov.statistic, 16.415560110187702, 1e-10);
    assert_near(markov.p_value, 0.1729352365456355, 1e-10);
    assert!(markov.degrees == 12 && !markov.is_sound);
    let cycle = fit("a b c a b c a", &WORDS).unwrap();
    assert!(cycle.markov.is_none() && cycle.independence.is_some());
}

#[test]
fn sequences_in_each_layout() {
    let lines = Layout::Sequence { token: Token::Line, by_line: false };
    let by_line = |token| Layout::Sequence { token, by_line: true };
    for (data, layout, wanted) in [
        ("b a,a\r\n\r\nb , a\n\tb\n", &WORDS, "b a: 0 2; 2 1"),
        ("\u{feff}10 9 -1 9 10", &WORDS, "-1 9 10: 0 1 0; 1 0 1; 0 1 0"),
        ("a b\nb b a\n", &by_line(Token::Word), "a b: 0 1; 1 1"),
        (" éa \u{a0}\n é\r\n", &LETTERS, "é a space: 0 1 0; 0 0 1; 1 0 0"),
        ("ab \r\n ba\r\n", &by_line(Token::Letter), "a b: 0 1; 1 0"),
        ("no rain\r a, b \rno rain", &lines, "no rain a, b: 0 1; 1 0"),
    ] {
        assert_eq!(told(data, layout), wanted, "{data:?}");
    }
    let numbers = fit("10 9 10", &WORDS).unwrap();
    assert_eq!(numbers.chain("it").start_in_words(), "10");
}

#[test]
fn a_sheet_is_the_same_however_it_was_saved() {
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let sheets: [Vec<u8>; 11] = [
        // R's write.csv and write.table, and pandas with and without its index.
        "\"\",\"day\",\"sky\"\n\"1\",1,\"dry\"\n\"2\",2,\"a shower\"\n\"3\",3,NA\n\"4\",4,\"dry\"\n\"5\",5,\"dry\"\n".into(),
        "\"day\" \"sky\"\n\"1\" 1 \"dry\"\n\"2\" 2 \"a shower\"\n\"3\" 3 NA\n\"4\" 4 \"dry\"\n\"5\" 5 \"dry\"\n".into(),
        "\"sky\"\n\"1\" \"dry\"\n\"2\" \"a shower\"\n\"3\" NA\n\"4\" \"dry\"\n\"5\" \"dry\"\n".into(),
        ",sky\n0,dry\n1,a shower\n2,\n3,dry\n4,dry\n".into(),
        "sky\ndry\na shower\n\"\"\ndry\ndry".into(),
        // Excel's: one column, semicolons, Unicode text, an old Mac's, and a title above.
        "\u{feff}sky\r\ndry\r\na shower\r\n\r\ndry\r\ndry\r\n".into(),
        "sky\ndry\na shower\n\ndry\ndry\n\n".into(),
        "sep=;\r\nmm;Sky\r\n0,0;dry\r\n1,5;a shower\r\n;\r\n0,0;dry \r\n0,0;dry\r\n".into(),
        utf16("\u{feff}sky\tnote\r\ndry\t\"two\r\nlines\"\r\na shower\t\r\n\t\r\ndry\r\ndry\t\r\n"),
        "day,sky\r1,dry\r2,a shower\r3,\r4,dry\r5,dry".into(),
        "Our log,,\n\nday,sky,\n1,dry,\n2,a shower,\n\n3,,\n4,dry,\n5,dry,\n".into(),
    ];
    for sheet in sheets {
        assert_eq!(
            told(&sheet, &column("sky", None)),
            "dry a shower: 1 1; 0 0",
            "{}",
            String::from_utf8_lossy(&sheet)
        );
    }
    let mixed = "who,sky\n1,a\n2,b\n1,a\n2,NA\n1,b\n2,b\n2,a\n";
    assert_eq!(told(mixed, &column("sky", Some("who"))), "a b: 1 1; 1 0");
}

#[test]
fn counts_in_each_layout() {
    for data in [
        ",a,b\na,0,2\nb,1,3",
        "\"\",\"a\",\"b\"\n\"a\",0,2\n\"b\",1,3\n",
        "from,to,n\na,b,2\nb,a,1\nb,b,3.0\n",
        "\"\",\"Var1\",\"Var2\",\"Freq\"\n\"1\",\"a\",\"a\",0\n\"2\",\"b\",\"a\",1\n\"3\",\"a\",\"b\",2\n\"4\",\"b\",\"b\",3\n",
        "to\\from,a,b\na,0,1\nb,2,3",
        "from (day),a,b\na,0,2\nb,1,3",
        "a b 2\nb  a\nb b 3",
        "To;From\nb;a\nb;a\na;b\nb;b\nb;b\nb;b",
        "a,b\na,b\nb,a\nb,b\nb,b\nb,b",
    ] {
        assert_eq!(told(data, &COUNTS), "a b: 0 2; 1 3", "{data}");
    }
    assert_eq!(told("prev,next\n1,2\n2,1\n2,2", &COUNTS), "1 2: 0 1; 1 1");
    assert_eq!(
        told("from,to\n1,2\n2,3\n", &Layout::Counts { both_ways: true }),
        "1 2 3: 0 1 0; 1 0 1; 0 1 0"
    );
}

#[test]
fn what_cannot_be_read_is_refused_with_its_cause() {
    let dates = joined(0..3000, " ");
    let open_quote = format!("day,sky\n1,\"dry\n{}", "2,wet\n".repeat(200_000));
    let sky = column("sky", None);
    for (data, layout, cause) in [
        (
            "day,sky\n1,dry\n2,wet\n3,dry\n4,dry",
            &WORDS,
            "headed `day` and `sky`; take the states from one with `--column sky`",
        ),
        ("10 5\n5 10", &WORDS, "`--counts`"),
        ("day,skies\n1,dry", &sky, "there is no column `sky`; "),
        ("day,mm\n1,dry\n2,sky\n3,dry\n4,wet", &sky, "there is no column `sky`; "),
        ("sky,note\na,x\nb,\"oops\na,y\nb,z\n", &sky, "line 3: a quote is opened here"),
        (",1,2\n0,3,1\n1,2,4", &COUNTS, "have different names"),
        ("1,2\n2,3\n3,1", &COUNTS, "can be read in two ways"),
        ("from,to,n\na,b,5\nb,a,", &COUNTS, "line 3: this row has no count"),
        (",a,b\na,1,3\nb,NA,2", &COUNTS, "`NA` is not a count"),
        ("sky,sky\na,b", &sky, "two columns are called `sky`"),
        ("day,sky\n1,dry\n2,wet, cold\n", &sky, "line 3: this row has 3 cells"),
        ("who,sky\n1,dry\n,wet\n", &column("sky", Some("who")), "line 3: this row does not say"),
        (&open_quote, &sky, "line 2: the limit is 1,000,000 bytes in a row"),
        (&dates, &WORDS, "more than 2,000 different states"),
        (&"a".repeat(61), &WORDS, "the limit is 60 characters"),
        (&"a".repeat(99_999), &WORDS, "add `--letters`"),
        ("alone", &WORDS, "there is no move here"),
        ("a \0 b", &WORDS, "not UTF-8"),
        ("0.9 0.1\n0.5 0.5", &COUNTS, "0.9 is not a count"),
        ("a,b,-1", &COUNTS, "-1 is not a count"),
        (",a,b\na,\"1,000\",2\nb,1,3", &COUNTS, "`1,000` can be read in two ways"),
        (",a,b,All\na,1,2,3\nb,1,3,4\nAll,2,5,7", &COUNTS, "`All` seems to hold totals"),
        ("a,b,9e15", &COUNTS, "the limit is"),
    ] {
        assert!(told(data, layout).contains(cause), "{}", told(data, layout));
    }
}

#[test]
fn doubtful_data_gets_a_warning() {
    let warnings =
        fit("sky Dry dry NaN dry dry dry NaN Dry dry dry dry wet", &WORDS).unwrap().warnings();
    let starts = [
        "no move was seen from `wet`",
        "`sky` comes only once",
        "`NaN` is counted",
        "`Dry` and `dry`",
    ];
    assert!(
        warnings.len() == 4 && warnings.iter().zip(starts).all(|(it, start)| it.starts_with(start)),
        "{warnings:?}"
    );
    assert!(fit("a b a a b", &WORDS).unwrap().warnings().is_empty());
}

#[test]
fn any_names_read_back_as_the_same_chain() {
    let names = [
        "a \"b\"", "x = 1", "[moves]", "#", "it's", "\"\"\"", "1.50", "日本", "a\\b", "a.b",
        "\x1b[2J", "moves", "it's",
    ];
    let lines = Layout::Sequence { token: Token::Line, by_line: false };
    let estimate = fit(names.join("\n"), &lines).unwrap();
    let read: MarkovChain = estimate.file("chain").unwrap().parse().unwrap();
    assert_eq!(read, MarkovChain::fit([names]).unwrap());
}

fn of_path(path: impl Iterator<Item = usize>) -> Estimate {
    let (mut tally, mut trail) = (Tally::default(), Trail::default());
    for state in path {
        tally.see(&mut trail, state.to_string().as_bytes()).unwrap();
    }
    tally.estimate().unwrap()
}

fn walk(chain: &MarkovChain, steps: usize, seed: u64) -> Estimate {
    let mut walker = Walker::new(chain, seed);
    of_path((0..steps).map(|_| {
        walker.advance(1);
        walker.at.index()
    }))
}

#[test]
fn a_long_path_fits_back_to_within_its_standard_errors() {
    let mut misses = Vec::new();
    for (seed, name) in (0..30).zip(["weather", "web", "maze"].into_iter().cycle()) {
        let chain = MarkovChain::built_in(name).unwrap();
        if chain.classes.all.len() > 1 {
            continue;
        }
        let estimate = walk(&chain, 20_000, seed);
        for from in chain.ids() {
            let (shares, errors) =
                (estimate.chances(from.index()), estimate.standard_errors(from.index()).unwrap());
            let row = chain.transitions.row(from).chances().filter(|&(_, chance)| chance < 1.0);
            misses.extend(row.map(|(to, chance)| (shares[to] - chance).abs() / errors[to]));
        }
    }
    let within_two =
        misses.iter().filter(|&&miss| miss < 1.96).count() as f64 / misses.len() as f64;
    assert!(misses.len() > 300 && misses.iter().all(|&miss| miss < 4.5));
    assert!((0.92..0.98).contains(&within_two), "{within_two}");
}

#[test]
fn the_test_of_memory_rejects_at_its_stated_rate_and_finds_a_longer_one() {
    let weather = MarkovChain::built_in("weather").unwrap();
    let rejects = |estimate: &Estimate| estimate.markov.unwrap().p_value < 0.05;
    let wrongly = (0..1000).map(|seed| walk(&weather, 1500, seed)).filter(rejects).count();
    assert!((30..=72).contains(&wrongly), "{wrongly} in 1,000");

    // A fifth of its steps repeat the state before last.
    let remembering = |seed| {
        let (mut random, mut last) = (stream(seed, 0), [0, 1]);
        of_path((0..1500).map(move |_| {
            let next = if random.random_bool(0.2) { last[0] } else { random.random_range(0..3) };
            last = [last[1], next];
            next
        }))
    };
    assert!((0..200).map(remembering).filter(rejects).count() >= 198);
}
