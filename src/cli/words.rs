use super::board_args::BoardArgs;
use super::output;
use crate::Result;
use crate::base::named::Named;
use crate::base::text::clip;
use crate::board::words::{LANGUAGE, Phrase, Phrasebook};
use crate::export::kit;

const ADVICE: &str = "\
# To translate this game, change the words in quotes: names, texts, cards, questions, and all under
# [words]. Keep colours and what is in {braces} in English. A deck's name must match its `draw`.";

#[derive(clap::Args, Debug)]
#[command(after_help = "Example:\n  ladders words treasure > tesoro.toml")]
pub struct Args {
    /// Also the phrases that only other rules and squares need
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    board: BoardArgs,
}

pub fn run(args: Args) -> Result<()> {
    let odds = args.board.odds()?;
    let examples = kit::phrases(&odds);
    let mut board = odds.board().clone();
    let own: Phrasebook = std::mem::take(&mut board.words);
    let is_wanted = |phrase: &Phrase| args.all || own.has(*phrase) || examples.contains_key(phrase);
    output::print(|out| {
        writeln!(out, "{ADVICE}\n{board}\n[words]")?;
        writeln!(out, "{LANGUAGE} = \"{}\" # its code, such as es, hi or ar", own.language())?;
        for phrase in Phrase::all().filter(is_wanted) {
            if let Some(example) = examples.get(&phrase).filter(|_| phrase.gaps().count() > 0) {
                writeln!(out, "# As in: {}", clip(example, 100))?;
            }
            writeln!(out, "{} = {}", phrase.name(), toml::Value::from(own.text(phrase)))?;
        }
        Ok(())
    })
}
