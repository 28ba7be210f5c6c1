use super::choice::Choice;
use super::output;
use crate::Result;
use crate::check::Checked;

#[derive(clap::Args, Debug)]
#[command(after_help = "Example:\n  ladders show classic --overshoot bounce > bouncy.toml")]
pub struct Args {
    #[command(flatten)]
    choice: Choice,
}

pub fn run(Args { choice }: Args) -> Result<()> {
    let checked = Checked::new(choice.changes.draft(&choice.board)?)?;
    if let Ok(odds) = checked.solve() {
        output::report(&checked.warnings(&odds));
    }
    output::print(|out| write!(out, "{}", checked.chain.board))
}
