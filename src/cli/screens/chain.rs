//! Opens a Markov chain in Explore.

use super::{Found, Look, Startup};
use crate::base::source::Source;
use crate::cli::board_args::Changes;
use crate::cli::subject::{ChainFlags, Opened};
use crate::play::store::boards::OpenBoard;
use crate::tui::launch::{ChainFile, Launch, OpenChain, ReadChain, Tab};
use crate::{Error, Result};

pub(super) fn only_chain(opened: Opened) -> Result<ReadChain> {
    let Opened::Chain(chain, warnings) = opened else {
        return Err(Error::refused("the file holds no chain"));
    };
    let mut told = Vec::new();
    if let Some(report) = warnings {
        told.extend(report.summaries().next().map(|warning| format!("Warning: {warning}.")));
        told.extend(report.note.map(|note| format!("Note: {note}.")));
    }
    Ok((*chain, (!told.is_empty()).then(|| told.join(" "))))
}

impl Startup {
    pub(super) fn launch_chain(
        self,
        found: Found,
        flags: ChainFlags,
        changes: Changes,
        look: Look,
    ) -> Result<Launch> {
        let read = Box::new(move |source: Source| only_chain(flags.read(source, &changes)?));
        let text = found.source.text.clone();
        let chain = read(found.source)?;
        let file =
            found.path.filter(|path| path.is_file()).map(|path| ChainFile { path, text, read });
        self.explore(chain, file, look)
    }

    pub(super) fn explore(
        mut self,
        (chain, warning): ReadChain,
        file: Option<ChainFile>,
        look: Look,
    ) -> Result<Launch> {
        self.notice = warning.or(self.notice);
        let launch = self.launch_at(Tab::Explore, look, OpenBoard::built_in("classic")?)?;
        Ok(Launch { chain: Some(OpenChain { chain: chain.into(), file }), ..launch })
    }
}
