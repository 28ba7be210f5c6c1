//! Opens a Markov chain in Explore.

use super::{Look, Opening};
use crate::cli::subject::{Subject, SubjectArgs};
use crate::source::Source;
use crate::store::boards::OpenBoard;
use crate::tui::launch::{ChainFile, Launch, OpenChain, ReadChain, Tab};
use crate::{Error, Report, Result};

fn only_chain(opened: (Subject, Option<Report>)) -> Result<ReadChain> {
    let (Subject::Chain(chain), warnings) = opened else {
        return Err(Error::refused("the file holds no chain"));
    };
    let warning = warnings.and_then(|warnings| warnings.summaries().next());
    Ok((*chain, warning.map(|warning| format!("Warning: {warning}."))))
}

impl Opening {
    pub(super) fn is_chain(&self, subject: &SubjectArgs) -> bool {
        subject.flags.is_any() || self.find(&subject.board).is_ok_and(|listed| listed.is_chain())
    }

    pub(super) fn launch_chain(mut self, subject: SubjectArgs, look: Look) -> Result<Launch> {
        let SubjectArgs { board, flags, changes } = subject;
        let ((chain, warning), file) = if flags.matrix.is_some() {
            (only_chain(flags.open(&board, &changes)?)?, None)
        } else {
            let listed = self.find(&board)?;
            let source = listed.source()?;
            let text = source.text.clone();
            let read = Box::new(move |source: Source| only_chain(flags.read(source, &changes)?));
            (read(source)?, listed.path.map(|path| ChainFile { path, text, read }))
        };
        self.notice = warning.or(self.notice);
        let launch = self.launch_at(Tab::Explore, look, OpenBoard::built_in("classic")?)?;
        Ok(Launch { chain: Some(OpenChain { chain: chain.into(), file }), ..launch })
    }
}
