use serde::Serialize;

use super::output::{self, Format, Output};
use crate::base::text::{clip, decimal, percent, printable};
use crate::board::Square;
use crate::board::odds::check::Checked;
use crate::export::table::{Columns, Rows};
use crate::play::store::Home;
use crate::play::store::boards::Listed;
use crate::{MarkovChain, Result, Unit};

#[derive(clap::Args, Debug)]
#[command(after_help = "Example:\n  ladders boards --format csv")]
pub struct Args {
    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Catalogue<'a> {
    boards: &'a [CatalogueEntry<Overview>],
    chains: &'a [CatalogueEntry<ChainOverview>],
}

#[derive(Serialize)]
struct CatalogueEntry<T> {
    name: String,
    path: Option<String>,
    #[serde(flatten)]
    sound: Option<T>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

#[derive(Serialize)]
struct Overview {
    board: String,
    description: String,
    first: Square,
    goal: Square,
    jumps: usize,
    rules_text: String,
    mean_rolls: f64,
    mean_turns: f64,
    win_probability: f64,
    last: Square,
}

fn overview(listed: &Listed) -> Result<Overview> {
    let odds = Checked::read(listed.source()?)?.solve()?;
    let board = odds.board();
    Ok(Overview {
        board: board.name.clone(),
        description: board.description.clone(),
        first: board.first,
        goal: board.goal,
        last: board.last,
        jumps: board.jumps.len(),
        rules_text: board.rules_text(),
        mean_rolls: odds.game_mean(Unit::Rolls),
        mean_turns: odds.game_mean(Unit::Turns),
        win_probability: odds.game_win(),
    })
}

#[derive(Serialize)]
struct ChainOverview {
    chain: String,
    description: String,
    states: usize,
    shape: String,
}

fn chain_overview(listed: &Listed) -> Result<ChainOverview> {
    let chain = MarkovChain::read(listed.source()?)?;
    Ok(ChainOverview {
        states: chain.len(),
        shape: chain.shape(),
        chain: chain.name,
        description: chain.description,
    })
}

impl<T> CatalogueEntry<T> {
    fn cell(&self, broken: &str, sound: fn(&T) -> String) -> String {
        self.sound.as_ref().map_or(broken.into(), sound)
    }

    /// Its description, or else what is wrong with it.
    fn about(&self, description: fn(&T) -> String) -> String {
        clip(&self.cell(self.error.as_deref().unwrap_or_default(), description), 200)
    }
}

fn entry<T>(listed: Listed, overview: fn(&Listed) -> Result<T>) -> CatalogueEntry<T> {
    let sound = overview(&listed);
    let error = sound.as_ref().err().map(crate::Error::brief);
    let path = listed.path.map(|path| printable(&path.to_string_lossy()));
    CatalogueEntry { name: listed.name, path, sound: sound.ok(), error }
}

pub fn run(args: Args) -> Result<()> {
    let home = Home::find();
    let boards: Vec<_> =
        home.list_boards().into_iter().map(|listed| entry(listed, overview)).collect();
    let chains: Vec<_> =
        home.list_chains().into_iter().map(|listed| entry(listed, chain_overview)).collect();
    let squares = |board: &Overview| format!("{}–{}", board.first, board.last);
    let rules = |board: &Overview| match board.win_probability {
        1.0 => board.rules_text.clone(),
        chance => format!("{}; {} won", board.rules_text, percent(chance, 0)),
    };
    let about_chain = |chain: &ChainOverview| {
        if chain.description.is_empty() { &chain.shape } else { &chain.description }.clone()
    };
    let named = || Columns::new(boards.len()).left("board", |row| &boards[row].name);
    output::print(|out| match args.output.format {
        Format::Json => output::write_json(out, &Catalogue { boards: &boards, chains: &chains }),
        Format::Csv => Rows::of(&boards).write_csv(out),
        Format::Text => {
            named()
                .right("squares", |row| boards[row].cell("–", squares))
                .right("mean rolls", |row| boards[row].cell("–", |it| decimal(it.mean_rolls, 1)))
                .left("rules", |row| boards[row].cell("broken: `ladders check` says more", rules))
                .write(out)?;
            writeln!(out)?;
            named()
                .left("about", |row| boards[row].about(|it| it.description.clone()))
                .write(out)?;
            writeln!(out)?;
            Columns::new(chains.len())
                .left("chain", |row| &chains[row].name)
                .right("states", |row| chains[row].cell("–", |it| it.states.to_string()))
                .left("about", |row| chains[row].about(about_chain))
                .write(out)?;
            let folder = printable(&home.boards().to_string_lossy());
            writeln!(out, "\nYour own boards and chains go in {folder}")
        }
    })
}
