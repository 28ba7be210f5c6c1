//! Every form that a chain is written in, its faults, and mangled files.

use std::ops::Range;

use rand::RngExt;

use crate::base::random::stream;
use crate::base::source::Source;
use crate::base::text::{is_control, joined};
use crate::board::file::is_chain;
use crate::chain::tests::assert_near;
use crate::chain::{ChainDraft, builtin};
use crate::{MarkovChain, Result};

fn read(name: &str, text: &str) -> Result<MarkovChain> {
    let source = Source::new(name, text);
    assert!(is_chain(&source), "{text}");
    MarkovChain::read(source)
}

const FORMS: [(&str, &str, &str); 50] = [
    ("a.toml", "[moves]\nb = { b = 0.9, c = '10%' }\nc = { b = '1/2', c = '0,5' }", "b c"),
    ("a.toml", "states = ['b', 'c']\nmatrix = [\n[0.9, 0.1],\n[0.5, 0.5]]", "b c"),
    ("a.toml", "matrix = [[0.9, 0.1], ['½', '½']]", "1 2"),
    ("a.toml", "[moves.b]\nb = 0.9\nc = 0.1\n[moves.c]\nb = 0.5\nc = 0.5", "b c"),
    ("a.csv", "0.9,0.1\r\n0.5,0.5\r\n", "1 2"),
    ("a.csv", "sep=;\nMy chain;;\n;;\n;b;c\nb;0,9;0,1\n;;\nc;0,5;0,5", "b c"),
    ("a.csv", "from,b,c\nc,50%,50%\nb,90%,10%\nSource: a survey,,", "b c"),
    ("a.csv", "b,c\n\"0,9\",\"0,1\"\n1/2,1/2", "b c"),
    ("a.csv", "b,0.9,0.1\nc,0.5,0.5", "b c"),
    ("a.csv", ",0,1\n0,0.9,0.1\n1,0.5,0.5", "0 1"),
    ("a.csv", "0,1\n0.9,0.1\n0.5,0.5", "0 1"),
    ("a.csv", "\"\",\"V1\",\"V2\"\n\"1\",0.9,0.1\n\"2\",0.5,0.5", "V1 V2"),
    ("a.csv", ",0,1\nb,0.9,0.1\nc,0.5,0.5", "b c"),
    ("a.csv", "to,'=b,'-1\n'=b,0.9,0.5\n'-1,0.1,0.5", "=b -1"),
    ("a.csv", ",,,\n,,b,c\n,b,0.9,0.1\n,c,0.5,0.5", "b c"),
    ("a.tsv", "b\tc\nb\t9e-1\t1e-1\nc\t.5\t.5", "b c"),
    ("stdin", "9.000000000000000000e-01 0.1\n0.5   0.5", "1 2"),
    ("a.csv", ",b,c\nb,90,10\nc,50,50", "b c"),
    ("a.csv", "90,10\n50,50", "1 2"),
    ("a.csv", "phase,0.0,1.0\n0,0.9,0.1\n1,0.5,0.5", "0 1"),
    ("a.csv", "\"\",\"no.rain\",\"Rain\"\n\"rain\",0.5,0.5\n\"no rain\",0.9,0.1", "no rain rain"),
    ("a.csv", "\"\",\"V1\",\"V2\"\n\"b\",0.9,0.1\n\"c\",0.5,0.5", "b c"),
    ("a.txt", "\"b b\" \"c\"\n\"b b\" 0.9 0.1\n\"c\" 0.5 0.5", "b b c"),
    ("a.txt", "Ages (years)\n,(0-1],(1-5]\n(0-1],0.9,0.1\n(1-5],0.5,0.5", "(0-1] (1-5]"),
    ("a.csv", "from,to,prob\nb,b,0.9\nb,c,0.1\nc,b,0.5\nc,c,0.5", "b c"),
    ("a.csv", "from, to, p\nb, b, 0.9\nb, c, 0.1\nc, b, 0.5\nc, c, 0.5", "b c"),
    ("a.csv", ",To,From,Weight\n0,1,1,90\n1,2,1,10\n2,1,2,50\n3,2,2,50", "1 2"),
    ("a.tsv", "b\tb\t0.9\nb\tc\t0.1\nc\tb\t1/2\nc\tc\t1/2", "b c"),
    ("a.toml", "matrix = [[90, 10], [50, 50]]", "1 2"),
    (
        "a.py",
        "import numpy as np\nP = np.array([[0.9, 0.1],  # 1st\n [0.5,\n 0.5]], dtype=float)",
        "1 2",
    ),
    ("a.py", "matrix = np.array([[.9,.1],[.5,.5]])", "1 2"),
    ("a.txt", "[[0.9 0.1]\n [0.5 0.5]]", "1 2"),
    ("a.txt", "Matrix([[Rational(9, 10), S(1)/10], [sp.Rational(1,2), 1/2]])", "1 2"),
    ("a.txt", "⎡9/10  1/10⎤\n⎢          ⎥\n⎣1/2   1/2 ⎦", "1 2"),
    ("a.m", "P = [0.9 0.1  % 1st row\n     0.5 0.5];", "1 2"),
    ("a.txt", "P =\n\n    0.9000    0.1000\n    0.5000    0.5000\n", "1 2"),
    ("a.csv", "0.9 0.1; 0.5 0.5", "1 2"),
    ("a.txt", "     [,1] [,2]\n[1,]  0.9  0.1\n[2,]  0.5  0.5", "1 2"),
    ("a.r", "P <- rbind(c(0.9, 0.1),\n           c(1/2, 1/2))", "1 2"),
    ("a.r", "matrix(c(0.9, 0.1, 0.5, 0.5), nrow = 2, byrow = TRUE)", "1 2"),
    (
        "a.tex",
        "$$P = \\left(\\begin{array}{cc} \\frac{9}{10} & 0.1 \\\\ \\tfrac12 & 0.5 \\end{array}\\right)$$",
        "1 2",
    ),
    ("a.tex", "\\bordermatrix{ & b & c \\cr \\text{c} & .5 & .5 \\cr b & .9 & .1 }", "b c"),
    ("a.json", "{\n \"states\": [\"b\", \"c\"],\n \"matrix\": [[0.9, 0.1], [0.5, 0.5]]\n}", "b c"),
    ("a.tex", "\\[\nP = \\begin{pmatrix}\n0.9 & 0.1 \\\\\n0.5 & 0.5\n\\end{pmatrix}\n\\]", "1 2"),
    ("a.m", "P = [0.9, 0.1; ...\n 0.5, 0.5];", "1 2"),
    ("a.c", "double P[2][2] = {{0.9, 0.1}, {0.5, 0.5}};", "1 2"),
    ("a.txt", "Out[3]: np.matrix('0.9 0.1; 0.5 0.5')", "1 2"),
    ("a.json", "{\"b\": [0.9, 0.1], \"c\": [0.5, 0.5]}", "b c"),
    ("a.csv", ",To b,To c\nFrom c,0.5,0.5\nFrom b,0.9,0.1", "From b From c"),
    ("a.txt", "2×2 Matrix{Rational{Int64}}:\n 9//10  1//10\n 1//2   1//2", "1 2"),
];

#[test]
fn every_form_gives_the_same_chain() {
    let plain = ChainDraft::of_flags("0.9 0.1; 0.5 0.5", None).unwrap().build().unwrap().0;
    for (name, text, states) in FORMS {
        let chain = read(name, text).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!(
            (&chain.transitions, chain.names.join(" ").as_str()),
            (&plain.transitions, states),
            "{text}"
        );
        if name != "a.toml" {
            let pasted = ChainDraft::of_flags(text, None).and_then(ChainDraft::build);
            assert_eq!(pasted.unwrap().0.transitions, plain.transitions, "{text}");
        }
    }
    for flag in
        ["[[0.9, 0.1], [0.5, 0.5]]", "[0.9 0.1;0.5 0.5]", "0.9,0.1; 0.5,0.5", "0,9 0,1; 1/2 1/2;"]
    {
        assert_eq!(ChainDraft::of_flags(flag, None).unwrap().build().unwrap().0, plain, "{flag}");
    }
}

#[test]
fn empty_cells_are_zeros_and_a_symmetric_matrix_has_no_names() {
    let cases = [
        (",1,\n,,1\n,0.5,0.5", 3),
        ("0,0.25,0.75\n0.25,0.75,0\n0.75,0,0.25", 3),
        (",1\n1,", 2),
        ("1", 1),
        ("0,1,0\n1,0,0\n0,0,1", 3),
    ];
    for (text, count) in cases {
        assert_eq!(
            read("a.csv", text).unwrap().names,
            Vec::from_iter((1..=count).map(|state| state.to_string())),
            "{text}"
        );
    }
}

#[test]
fn each_fault_is_named_with_its_fix() {
    let cases = [
        ("a.toml", "[moves]\na = { a = 0.5, b = 0.3 }\nb = 'b'", "0.2 is missing"),
        ("a.toml", "[moves]\na = { a = 1.5, b = -0.5 }\nb = 'b'", "`-0.5` is a negative chance"),
        ("a.toml", "[moves]\na = { A = 1 }", "did you mean `a`?"),
        ("a.toml", "[moves]\n1 = { 1 = 1 }\n1 = { 1 = 1 }", "`1` is given twice"),
        ("a.toml", "[moves]\na = { a = 1/1 }", "in quotes"),
        ("a.toml", "[moves]\na = { a = 0,5, b = 0,5 }", "with a point"),
        ("a.toml", "[moves]\ndry day = { a = 1 }", "a name in quotes"),
        ("a.toml", "[moves]\na = { a = 1 }\nstart = 'a'", "move it to the top"),
        ("a.toml", "strat = 'a'\n[moves]\na = 'a'", "did you mean `start`?"),
        ("a.toml", "start = { a = 0.5 }\n[moves]\na = 'a'", "`start` add up to 0.5"),
        ("a.toml", "[moves]", "no moves"),
        ("a.toml", "format = 2\n[moves]\na = 'a'", "a newer ladders"),
        ("a.toml", "matrix = [[1, 0], [1]]", "not square"),
        ("a.toml", "states = ['a', 'a']\nmatrix = [[1, 0], [1, 0]]", "named twice"),
        ("a.toml", "matrix = [[90, 10], [0.5, 0.5]]", "write each with %"),
        ("a.csv", ",a,b\na,90,10\nb,50,40", "add up to 90, and not 100"),
        ("a.csv", ",a,b\na,160,30\nb,2,8", "look like counts"),
        (
            "a.csv",
            ",dry,rain\ndry,0.9,0.1\nrian,0.5,0.5",
            "`rian` has no column, and `rain` has no row",
        ),
        ("a.csv", "from,to,p\na,b,0.5\na,b,0.5", "given twice"),
        ("a.csv", "from,to,p\na,a,O.8\na,b,0.2\nb,b,1", "`O.8`"),
        ("a.csv", ",a,b,Total\na,0.9,0.1,1\nb,0.5,0.5,1", "`Total` seems to hold totals"),
        ("a.py", "pd.DataFrame({'a': [0.5, 0.5], 'b': [0.5, 0.5]})", "by its columns"),
        ("a.csv", "-0.001,1\n0.5,0.5", "is a negative chance"),
        ("a.r", "matrix(c(0.5, 0.5,\n 0.5, 0.5), 2)", "by its columns"),
        ("a.py", "np.array([[0.5, 0.5], [0.5, 0.5]]).T", "turned round"),
        ("a.py", "[[0.5, 0.5], [0.5, 1 - p]]", "not square"),
        ("a.py", "[[0.5, 0.5], [0.5, q]]", "`q` is not a chance"),
        ("a.py", "{'a': {'a': 0.9, 'b': 0.1}, 'b': {'b': 0.4, 'a': 0.6}}", "`a` is not a chance"),
        ("a.toml", "matrix = [[1e-305, 1], [0, 1]]", "too small"),
        ("a.csv", "0.9,0.5\n0.1,0.5", "`--by-columns`"),
        ("a.csv", "0.9,0.1\n0.5,0.5\n0.5,0.5", "not square"),
        ("a.csv", "0.9,0.1,0\n0.5,0.5,0", "not square"),
        ("a.csv", "0.8,0.1\n0.1,0.9", "from `1` add up to 0.9"),
        ("a.csv", "0.3,1-0.3\n0.5,0.5", "`1-0.3` is not a chance"),
        ("a.csv", "2-Jan,0.5\n0.5,0.5", "is a date"),
        ("a.csv", ",a,b\na,0.5,0.5\na,0.5,0.5", "two rows"),
    ];
    for (name, text, expected) in cases {
        let message = read(name, text).unwrap_err().to_string();
        assert!(message.contains(expected), "{text}: {message}");
    }
    assert!(!is_chain(&Source::new("a.toml", "goal = 9\n[dice]\nmatrix = 3\nmoves = 6")));
    assert!(!is_chain(&Source::new("a.toml", "description = '''\nMoves: two\n'''\ngoal = 9")));
    assert!(!is_chain(&Source::new("a.csv", "goal = 9\n[rules]\nweights = [\n0.5,\n0.5]")));
    assert_eq!(
        read("stdin", ",X = 0,X = 1\nX = 0,0.5,0.5\nX = 1,1,0").unwrap().names,
        ["X = 0", "X = 1"]
    );
    assert!(!is_chain(&Source::new("a.csv", "from,to\n3,11\n17,6")));
}

#[test]
fn a_rounded_row_is_scaled_with_a_warning() {
    let build = |third: &str| {
        ChainDraft::of_flags(&format!("{third} {third} {third}; 1 0 0; 1 0 0"), None)
            .unwrap()
            .build()
    };
    for (third, warnings) in [("0.33", 1), ("0.3333333333333333", 0)] {
        let (chain, report) = build(third).unwrap();
        assert_eq!(
            (chain.exact_long_run().unwrap()[1].to_string(), report.len()),
            ("1/5".into(), warnings)
        );
    }
    assert!(build("0.329").is_err());
    assert_eq!(build("0.33").unwrap().0, build("1/3").unwrap().0);
}

#[test]
fn all_that_is_assumed_is_said_in_one_note_and_all_rounding_in_one_warning() {
    let cases = [
        (
            ",good,weak,lost\ngood,90,8,2\nweak,20,70,10",
            "27.142857",
            "percentages; nothing leads on from `lost`",
        ),
        (
            "place,bread,milk,till\ndoor,.6,.4,0\nbread,.5,.3,.2\nmilk,.1,.5,.4",
            "4.272727",
            "from `till`",
        ),
        ("place,in,out\ndoor,1,0\nin,.5,.5\nout,0,1", "3.000000", ""),
        (",0,1,2,3\n1,.5,0,.5,0\n2,0,.5,0,.5", "2.000000", "from `0` and `3`"),
        ("a,b,1/2\na,a,1/2", "2.000000", "from `b`"),
        ("to,a,b\na,0.75,\nb,0.25,1", "4.000000", "the columns were read as \"from\""),
        ("0.5,0.5\n-1.1e-16,1.0000000000000002", "2.000000", "below 0 was read as 0"),
        (",x,y\na,0.5,0.5\nb,0,1", "2.000000", "matched in order"),
    ];
    for (text, mean, note) in cases {
        let (chain, report) =
            ChainDraft::read(Source::new("a.csv", text)).unwrap().build().unwrap();
        assert_eq!(format!("{:.6}", chain.figures().unwrap().mean), mean, "{text}");
        assert_eq!((report.len(), report.note.is_some()), (0, !note.is_empty()), "{text}");
        assert!(report.note.unwrap_or_default().contains(note), "{text}");
    }
    let thirds = ChainDraft::of_flags(".33 .33 .33; .33 .33 .33; .33 .33 .33", None).unwrap();
    let warnings: Vec<_> = thirds.build().unwrap().1.messages().collect();
    assert!(matches!(&warnings[..], [only] if only.ends_with("those of 2 more rows")));
}

const SCRAPS: &str = "|0|1|-1|0.5|1/3|1e-300|1e399|50%|,|;|\t| |\n|\r|\"|'|=|{|}|[|]|a|b|é|日|\u{1b}|start = |[rewards]\n|\n,|to|'=|1/0|nan|\\|&|(|)|\\frac|S(|byrow=T|⎡";

/// Mutates sound files. Whatever comes of it must not panic, must be safe to print, and if it is
/// a chain, must load from its own text and have a long run.
fn fuzz(seeds: Range<u64>) {
    let scraps: Vec<_> = SCRAPS.split('|').collect();
    let built_in = builtin::names()
        .into_iter()
        .filter_map(builtin::source)
        .map(|source| ("a.toml", source.text));
    let files: Vec<_> = built_in.chain(FORMS.map(|(name, text, _)| (name, text.into()))).collect();
    for seed in seeds {
        let mut random = stream(seed, 1);
        let mut below = |count: usize| random.random_range(0..count);
        let (name, mut text) = files[below(files.len())].clone();
        for _ in 0..below(5) {
            let start = text.floor_char_boundary(below(text.len() + 1));
            let end = text.floor_char_boundary(start + below(3) * below(4));
            text.replace_range(start..end, scraps[below(scraps.len())]);
        }
        let source = Source::new(name, text.as_str());
        let draft = if is_chain(&source) && below(8) > 0 {
            ChainDraft::read(source)
        } else {
            ChainDraft::of_flags(&text, None)
        };
        let draft =
            draft.and_then(|draft| if below(8) == 0 { draft.by_columns() } else { Ok(draft) });
        let printed = match draft.and_then(ChainDraft::build) {
            Ok((chain, warnings)) => {
                assert_eq!(chain.to_string().parse::<MarkovChain>().unwrap(), chain, "{text}");
                assert_near(chain.long_run().unwrap().iter().sum(), 1.0, 1e-9);
                joined([chain.to_string(), warnings.to_string()], "\n")
            }
            Err(error) => error.to_string(),
        };
        assert!(!printed.contains(|letter| letter != '\n' && is_control(letter)), "{text:?}");
    }
}

#[test]
fn mangled_chains_never_panic() {
    fuzz(0..4000);
}

#[test]
#[ignore = "runs until it finds a fault or is stopped"]
fn fuzz_chains_without_end() {
    for batch in 0.. {
        fuzz(batch * 100_000..(batch + 1) * 100_000);
        println!("{} inputs", (batch + 1) * 100_000);
    }
}
