use std::path::{Path, PathBuf};

use annotate_snippets::Level;
use clap::ValueEnum;

use super::output;
use super::subject::{SubjectArgs, needs_board};
use crate::base::reading::has_ending;
use crate::base::text::{counted, list, quoted};
use crate::board::model::Ending;
use crate::draw::theme::{Theme, rgb};
use crate::export::kit::{self, Order, Sheets};
use crate::export::picture::{Picture, board, chart, diagram};
use crate::export::print::{self, Paper};
use crate::play::store::{self, Home};
use crate::study::Subject;
use crate::{Error, MarkovChain, Odds, Result};

#[derive(clap::Args, Debug)]
#[command(
    after_help = "Examples:\n  ladders draw board treasure -o kit.html --poster 2x2\n  ladders draw board virtues -o board.pdf --paper a3\n  ladders draw position classic --after 9 -o nine.png\n  ladders draw diagram weather -o weather.svg"
)]
pub struct Args {
    /// What to draw
    #[arg(value_enum, ignore_case = true)]
    kind: PictureKind,
    /// The file to write, ending in .svg or .png, or for `board` in .html (a whole kit to print) or .pdf (one sheet)
    #[arg(short, long, value_name = "FILE", value_parser = picture_file)]
    output: PathBuf,
    /// For a kit or a PDF: the size of the page [default: a4; a kit fits letter too]
    #[arg(long, value_parser = output::named::<Paper>(), ignore_case = true)]
    paper: Option<Paper>,
    /// For a kit: spread the board over sheets, so many across and down, as in 2x2
    #[arg(long, value_name = "SHEETS")]
    poster: Option<Sheets>,
    /// dark, light, high-contrast, or a theme file, in place of the board's own colours
    #[arg(long, value_name = "NAME")]
    theme: Option<String>,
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

fn picture_file(text: &str) -> Result<PathBuf, &'static str> {
    let path = PathBuf::from(text);
    let is_known = has_ending(&path, &["svg", "png", "pdf", "html"]);
    if is_known { Ok(path) } else { Err("the name must end in .svg, .png, .pdf or .html") }
}

pub fn run(args: Args) -> Result<()> {
    args.check()?;
    let theme = args.theme()?;
    let file = &args.output;
    let odds = match args.subject.solve()? {
        Subject::Board(odds, _) => odds,
        Subject::Chain(chain) if args.kind == PictureKind::Diagram => {
            return write(&diagram::diagram(&chain, &theme)?, file);
        }
        Subject::Chain(_) => {
            return Err(needs_board("this picture", "`draw diagram` draws its states and arrows"));
        }
    };
    if has_ending(file, &["html"]) {
        let kit = kit::kit(&odds, &theme, Order { paper: args.paper, poster: args.poster })?;
        warn_of_english(&odds);
        return store::write(file, kit);
    }
    if has_ending(file, &["pdf"]) {
        let (pdf, lacking) = print::pdf(&odds, &theme, args.paper.unwrap_or_default())?;
        warn_of_blanks("PDF", &lacking, "a kit has every script and emoji: end the name in .html");
        warn_of_english(&odds);
        return store::write(file, pdf);
    }
    let picture = match args.kind {
        PictureKind::Board => board::plain(odds.board(), &theme)?,
        PictureKind::Heat => board::heat(&odds, &theme)?,
        PictureKind::Position => board::position(&odds, &theme, args.after.unwrap_or(1))?,
        PictureKind::Histogram => chart::histogram(&odds)?,
        PictureKind::Spy => chart::spy(&odds)?,
        PictureKind::Diagram => {
            diagram::diagram(&MarkovChain::of_board(odds.model(), Ending::Absorbs)?, &theme)?
        }
    };
    write(&picture, file)
}

impl Args {
    /// Refuses a flag that this picture or this kind of file has no use for.
    fn check(&self) -> Result<()> {
        let is_kit = has_ending(&self.output, &["html"]);
        let is_page = is_kit || has_ending(&self.output, &["pdf"]);
        let is_chart = matches!(self.kind, PictureKind::Histogram | PictureKind::Spy);
        let reason = if self.after.is_some() && self.kind != PictureKind::Position {
            "`--after` goes only with `draw position`"
        } else if is_page && self.kind != PictureKind::Board {
            "a PDF or a kit is for playing on, so it goes only with `draw board`"
        } else if !is_page && self.paper.is_some() {
            "`--paper` goes only with a file that ends in .pdf or .html"
        } else if !is_kit && self.poster.is_some() {
            "`--poster` goes only with a kit, whose name ends in .html"
        } else if is_chart && self.theme.is_some() {
            "`--theme` colours boards and diagrams; this chart has colours of its own"
        } else {
            return Ok(());
        };
        Err(Error::refused(reason))
    }

    fn theme(&self) -> Result<Theme> {
        let Some(name) = &self.theme else { return Theme::paper() };
        let mut theme = Theme::load(&Home::find(), name)?;
        if !theme.has_colored_board() || rgb(theme.background).zip(rgb(theme.text)).is_none() {
            return Err(Error::refused(format!(
                "the theme {} uses a terminal's own colours, which a picture does not have",
                quoted(name)
            )));
        }
        theme.overrules_boards = true;
        Ok(theme)
    }
}

fn write(picture: &Picture, file: &Path) -> Result<()> {
    let cramped = picture.cramped();
    if !cramped.is_empty() {
        let squares = list(cramped, "or");
        let warning = format!("the label on {squares} has no room; a kit or a PDF lists it");
        output::tell(Level::WARNING, &warning);
    }
    if !has_ending(file, &["png"]) {
        return store::write(file, picture.svg());
    }
    warn_of_blanks("PNG", &picture.lacking(), "an SVG has every script and emoji");
    store::write(file, picture.png()?)
}

fn warn_of_blanks(format: &str, lacking: &[String], advice: &str) {
    let [first, rest @ ..] = lacking else { return };
    let more = match rest.len() {
        0 => String::new(),
        count => format!(" and {}", counted(count as u64, "more word")),
    };
    let warning = format!("the {format}'s fonts leave blanks in {}{more}; {advice}", quoted(first));
    output::tell(Level::WARNING, &warning);
}

fn warn_of_english(odds: &Odds) {
    if let Some(warning) = kit::still_english(odds) {
        output::tell(Level::WARNING, &warning);
    }
}
