use super::board_args::BoardArgs;
use super::output;
use crate::Result;

#[derive(clap::Args, Debug)]
#[command(after_help = "Example:\n  ladders show classic --overshoot bounce > bouncy.toml")]
pub struct Args {
    #[command(flatten)]
    board: BoardArgs,
}

pub fn run(args: Args) -> Result<()> {
    let checked = args.board.checked()?;
    if let Ok(odds) = checked.solve() {
        output::report(&checked.warnings(&odds));
    }
    output::print(|out| write!(out, "{}", checked.board()))
}
