use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use annotate_snippets::Level;
use clap::ValueEnum;

use super::board_args::solve;
use super::output;
use super::subject::{Opened, SubjectArgs, needs_board};
use crate::base::text::list;
use crate::board::model::Ending;
use crate::draw::art::font::Weight;
use crate::export::picture::{Picture, board, chart, diagram};
use crate::export::print::{self, Paper};
use crate::play::store;
use crate::{Board, Error, MarkovChain, Result};

#[derive(clap::Args, Debug)]
#[command(
    after_help = "Examples:\n  ladders draw board virtues -o board.pdf --paper a3\n  ladders draw position classic --after 9 -o nine.png\n  ladders draw diagram weather -o weather.svg"
)]
pub struct Args {
    /// What to draw
    #[arg(value_enum, ignore_case = true)]
    kind: PictureKind,
    /// The file to write, ending in .svg or .png, or for `board` in .pdf
    #[arg(short, long, value_name = "FILE", value_parser = picture_file)]
    output: PathBuf,
    /// For a PDF: the size of the page [default: a4]
    #[arg(long, value_parser = output::named::<Paper>(), ignore_case = true)]
    paper: Option<Paper>,
    /// For `position`: the number of rolls [default: 1]
    #[arg(long, value_name = "N")]
    after: Option<u64>,
    #[command(flatten)]
    subject: SubjectArgs,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum PictureKind {
    /// The board, to play on
    Board,
    /// Every square's expected rolls left
    Heat,
    /// The chance of finishing on each turn
    Histogram,
    /// Where a marker is after some rolls
    Position,
    /// A dot for each move of the matrix P
    Spy,
    /// The states and arrows of a chain, or of a small board
    Diagram,
}

fn ends_in(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending))
}

fn picture_file(text: &str) -> Result<PathBuf, &'static str> {
    Some(PathBuf::from(text))
        .filter(|path| ["svg", "png", "pdf"].into_iter().any(|ending| ends_in(path, ending)))
        .ok_or("the name must end in .svg, .png or .pdf")
}

pub fn run(args: Args) -> Result<()> {
    if args.after.is_some() && args.kind != PictureKind::Position {
        return Err(Error::refused("`--after` goes only with `draw position`"));
    }
    let is_pdf = ends_in(&args.output, "pdf");
    if is_pdf && args.kind != PictureKind::Board {
        return Err(Error::refused(
            "a PDF is a page to play on, so it goes only with `draw board`",
        ));
    } else if !is_pdf && args.paper.is_some() {
        return Err(Error::refused("`--paper` goes only with a file that ends in .pdf"));
    }
    let odds = match args.subject.open()? {
        Opened::Board(checked) => solve(&checked)?,
        Opened::Chain(chain) if args.kind == PictureKind::Diagram => {
            return write_diagram(&chain, &args.output);
        }
        Opened::Chain(_) => {
            return Err(needs_board("this picture", "`draw diagram` draws its states and arrows"));
        }
    };
    if is_pdf {
        let pdf = print::pdf(&odds, args.paper.unwrap_or_default())?;
        let board = odds.board();
        let sections = print::own_words(board);
        let paragraphs = sections.iter().flat_map(|(_, paragraphs)| paragraphs);
        let texts = paragraphs.map(|(_, text)| text.as_str()).chain([board.description.as_str()]);
        let decks = board.decks.keys().map(String::as_str);
        let dice: Vec<_> = board.dice.iter().filter_map(|die| die.name.as_deref()).collect();
        warn_of_boxes("PDF", names(board).chain([board.name()]).chain(decks), texts.chain(dice));
        return store::write(&args.output, pdf);
    }
    let picture = match args.kind {
        PictureKind::Board => board::plain(odds.board())?,
        PictureKind::Heat => board::heat(&odds)?,
        PictureKind::Position => board::position(&odds, args.after.unwrap_or(1))?,
        PictureKind::Histogram => chart::histogram(&odds)?,
        PictureKind::Spy => chart::spy(&odds),
        PictureKind::Diagram => {
            return write_diagram(
                &MarkovChain::of_board(odds.model(), Ending::Absorbs)?,
                &args.output,
            );
        }
    };
    let names = names(odds.board()).filter(|_| args.kind == PictureKind::Board);
    write(&picture, odds.board().name(), names, &args.output)
}

fn write_diagram(chain: &MarkovChain, file: &Path) -> Result<()> {
    write(&diagram::diagram(chain)?, &chain.name, chain.names.iter().map(String::as_str), file)
}

fn write<'a>(
    picture: &Picture,
    title: &'a str,
    names: impl Iterator<Item = &'a str>,
    file: &Path,
) -> Result<()> {
    if !ends_in(file, "png") {
        return store::write(file, picture.svg());
    }
    warn_of_boxes("PNG", names, [title].into_iter());
    store::write(file, picture.png()?)
}

fn names(board: &Board) -> impl Iterator<Item = &str> {
    board.labels.values().map(|label| label.name.as_str())
}

/// Names the letters that the fonts lack.
fn warn_of_boxes<'a>(
    format: &str,
    bold: impl Iterator<Item = &'a str>,
    regular: impl Iterator<Item = &'a str>,
) {
    let bold = bold.flat_map(str::chars).filter(|&letter| !Weight::Bold.has(letter));
    let regular = regular.flat_map(str::chars).filter(|&letter| !Weight::Regular.has(letter));
    let lacking = BTreeSet::from_iter(bold.chain(regular));
    if !lacking.is_empty() {
        let letters = list(lacking, "or");
        let warning = format!(
            "the {format}'s font has no {letters}, and shows boxes instead; an SVG would have them"
        );
        output::tell(Level::WARNING, &warning);
    }
}
