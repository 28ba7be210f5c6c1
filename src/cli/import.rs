use std::path::{Path, PathBuf};

use annotate_snippets::Level;

use super::board_args::Changes;
use super::output;
use crate::base::limits::FILE_BYTES;
use crate::base::reading;
use crate::base::source::Source;
use crate::board::file::draft::Draft;
use crate::board::file::import::Import;
use crate::board::odds::check::Checked;
use crate::{Error, Result};

#[derive(clap::Args, Debug)]
#[command(
    after_help = "Examples:\n  ladders import board.json > mine.toml\n  ladders import snakes.txt ladders.txt --goal 64 > mine.toml"
)]
pub struct Args {
    /// Files with maps, pairs or records of jumps, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    changes: Changes,
}

pub fn run(Args { files, changes }: Args) -> Result<()> {
    let sources: Vec<_> = files.iter().map(PathBuf::as_path).map(read).collect::<Result<_>>()?;
    FILE_BYTES.check(sources.iter().map(|source| source.text.len() as f64).sum())?;
    let mut import = own_file(&sources).unwrap_or_else(|| Import::read(&sources));
    changes.apply(&mut import.draft)?;
    import.settle_goal();
    let checked = match Checked::new(import.draft) {
        Err(Error::Invalid(faults)) => {
            let mut reports = faults.split(&sources);
            reports.retain(|report| report.len() > 0);
            let last = reports.pop().unwrap_or(faults);
            reports.iter().for_each(output::report);
            return Err(Error::Invalid(last));
        }
        checked => checked?,
    };
    for told in &import.told {
        output::tell(Level::NOTE, told);
    }
    checked.warnings(&checked.solve()?).split(&sources).iter().for_each(output::report);
    output::print(|out| write!(out, "{}", checked.board()))
}

fn read(path: &Path) -> Result<Source> {
    if path == Path::new("-") { reading::stdin() } else { reading::open(path) }
}

/// A board file is read as one, so that it keeps its rules.
fn own_file(sources: &[Source]) -> Option<Import> {
    let [only] = sources else { return None };
    let draft = Draft::read(only.clone()).ok()?;
    let told =
        format!("{}: a board file already, with {}", only.name, draft.build().ok()?.contents());
    Some(Import { draft, told: vec![told] })
}
