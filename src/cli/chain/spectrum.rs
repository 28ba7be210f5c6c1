use serde::Serialize;

use crate::chain::spectrum::Spectrum;
use crate::chain::words::NO_SECOND;
use crate::cli::output::{Format, Reply, say};
use crate::cli::spectrum::{caveat, five_places, roots, write_roots};
use crate::export::table::Rows;
use crate::{MarkovChain, Result};

#[derive(Serialize)]
struct SpectrumFigures<'a> {
    second_modulus: Option<f64>,
    eigenvalues: &'a Rows<'a>,
}

pub fn run(chain: &MarkovChain, format: Format) -> Result<()> {
    let Spectrum { eigenvalues, second_modulus } = chain.spectrum()?;
    let mut reply = Reply::about(chain);
    reply.notes.extend(caveat(&eigenvalues));
    if second_modulus.is_none() && chain.len() > 1 && format != Format::Text {
        reply.notes.push(NO_SECOND.into());
    }
    let rows = &roots(&eigenvalues);
    reply.print(format, SpectrumFigures { second_modulus, eigenvalues: rows }, Some(rows), |out| {
        let second = second_modulus
            .map(|second| format!("The second largest modulus is {}. ", five_places(second)));
        say(out, &(second.unwrap_or_default() + chain.forgetting_in_words(second_modulus)))?;
        write_roots(&eigenvalues, out)
    })
}
