use std::path::PathBuf;

use annotate_snippets::Level;
use clap::ValueEnum;

use super::board_args::BoardArgs;
use super::output;
use crate::art::font;
use crate::export::picture::{board, chart};
use crate::text::list;
use crate::{Error, Result, store};

#[derive(clap::Args, Debug)]
#[command(
    after_help = "Examples:\n  ladders draw board classic -o board.svg\n  ladders draw position classic --after 9 -o nine.png"
)]
pub struct Args {
    /// What to draw
    #[arg(value_enum, ignore_case = true)]
    kind: Kind,
    /// The file to write, ending in .svg or .png
    #[arg(short, long, value_name = "FILE", value_parser = picture_file)]
    output: PathBuf,
    /// For `position`: the number of rolls [default: 1]
    #[arg(long, value_name = "N")]
    after: Option<u64>,
    #[command(flatten)]
    board: BoardArgs,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum Kind {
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
}

fn ends_in(path: &std::path::Path, ending: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending))
}

fn picture_file(text: &str) -> Result<PathBuf, &'static str> {
    Some(PathBuf::from(text))
        .filter(|path| ends_in(path, "svg") || ends_in(path, "png"))
        .ok_or("the name must end in .svg or .png")
}

pub fn run(args: Args) -> Result<()> {
    if args.after.is_some() && args.kind != Kind::Position {
        return Err(Error::refused("`--after` goes only with `draw position`"));
    }
    let odds = args.board.odds()?;
    let picture = match args.kind {
        Kind::Board => board::plain(odds.board())?,
        Kind::Heat => board::heat(&odds)?,
        Kind::Position => board::position(&odds, args.after.unwrap_or(1))?,
        Kind::Histogram => chart::histogram(&odds)?,
        Kind::Spy => chart::spy(&odds),
    };
    let lacking = font::lacking(odds.board().name());
    let is_png = ends_in(&args.output, "png");
    if is_png && !lacking.is_empty() {
        let letters = list(lacking, "or");
        let warning = format!(
            "the PNG's font has no {letters}, and shows boxes instead; an SVG would have them"
        );
        output::tell(Level::WARNING, &warning);
    }
    store::write(&args.output, if is_png { picture.png()? } else { picture.svg().into_bytes() })
}
