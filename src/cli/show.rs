use super::output;
use super::subject::{Opened, SubjectArgs};
use crate::Result;

#[derive(clap::Args, Debug)]
#[command(after_help = "Example:\n  ladders show classic --overshoot bounce > bouncy.toml")]
pub struct Args {
    #[command(flatten)]
    subject: SubjectArgs,
}

pub fn run(args: Args) -> Result<()> {
    let checked = match args.subject.open()? {
        Opened::Board(checked) => checked,
        Opened::Chain(chain, _) => return output::print(|out| write!(out, "{chain}")),
    };
    if let Ok(odds) = checked.solve() {
        output::report(&checked.warnings(&odds));
    }
    output::print(|out| write!(out, "{}", checked.board()))
}
