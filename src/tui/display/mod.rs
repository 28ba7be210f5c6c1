//! What the terminal shows, and the fewest bytes that turn that into the next frame.

pub mod patch;
pub mod probe;
pub mod protocol;
mod sixel;

use std::collections::BTreeMap;
use std::io::{self, Write};

use crossterm::cursor::MoveTo;
use crossterm::queue;
use crossterm::terminal::{BeginSynchronizedUpdate, Clear, ClearType, EndSynchronizedUpdate};
use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::Buffer;
use ratatui::layout::Size;
use ratatui::style::Modifier;
use rayon::prelude::*;

use patch::{PICTURED, Patch, Picture};
use protocol::Protocol;

/// How pictures are sent, and the size of a cell in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pixels {
    pub protocol: Protocol,
    pub cell: Size,
}

pub struct Frame {
    pub cells: Buffer,
    pub pictures: Vec<Picture>,
}

#[derive(Default)]
pub struct Display {
    /// `None` while what is on the screen is unknown.
    cells: Option<Buffer>,
    pixels: Option<Pixels>,
    /// The ids of the patches on the screen, by fingerprint.
    patches: BTreeMap<u64, u32>,
    last_id: u32,
}

impl Display {
    /// The next frame is drawn whole.
    pub fn forget(&mut self) {
        self.cells = None;
    }

    /// That of the pictures on the screen, if there are any.
    pub fn shown_protocol(&self) -> Option<Protocol> {
        self.pixels.filter(|_| !self.patches.is_empty()).map(|pixels| pixels.protocol)
    }

    /// The bytes that show `frame`: none, if it is on the screen already.
    pub fn update(&mut self, frame: Frame, pixels: Option<Pixels>) -> io::Result<Vec<u8>> {
        let Frame { mut cells, pictures } = frame;
        let patches: Vec<_> = pixels
            .iter()
            .flat_map(|pixels| pictures.iter().map(|picture| picture.patches(&cells, pixels.cell)))
            .flatten()
            .collect();
        for cell in cells.content.iter_mut().filter(|cell| cell.symbol() == PICTURED) {
            // No text is hidden, so whatever comes here next differs, and is written over the picture.
            cell.set_char(' ').modifier = Modifier::HIDDEN;
        }

        let mut out = Vec::new();
        let keeps_pictures = self.pixels == pixels || self.patches.is_empty();
        let before =
            match self.cells.take().filter(|shown| shown.area == cells.area && keeps_pictures) {
                Some(before) => before,
                None => {
                    self.clear(&mut out)?;
                    Buffer::empty(cells.area)
                }
            };
        let changes = before.diff(&cells);
        if !changes.is_empty() {
            CrosstermBackend::new(&mut out).draw(changes.into_iter())?;
        }
        if let Some(pixels) = pixels {
            self.send(&mut out, &patches, pixels.protocol)?;
        }
        self.cells = Some(cells);
        self.pixels = pixels;
        synchronized(out)
    }

    fn clear(&mut self, out: &mut Vec<u8>) -> io::Result<()> {
        match self.shown_protocol() {
            Some(protocol) => out.write_all(protocol.clear().as_bytes())?,
            None => queue!(out, Clear(ClearType::All))?,
        }
        self.patches.clear();
        Ok(())
    }

    /// Old patches go only after the new ones are up, so that nothing flickers.
    fn send(&mut self, out: &mut Vec<u8>, patches: &[Patch], protocol: Protocol) -> io::Result<()> {
        let mut outdated = std::mem::take(&mut self.patches);
        let mut fresh = Vec::new();
        for patch in patches {
            let id = outdated.remove(&patch.fingerprint).unwrap_or_else(|| {
                self.last_id = self.last_id % u32::MAX + 1;
                fresh.push((patch, self.last_id));
                self.last_id
            });
            self.patches.insert(patch.fingerprint, id);
        }
        let encode = |(patch, id): (&Patch, u32)| {
            Some((patch.cells, protocol.show(&patch.pixels()?, patch.cells.as_size(), id)))
        };
        for (cells, sequence) in fresh.into_par_iter().filter_map(encode).collect::<Vec<_>>() {
            queue!(out, MoveTo(cells.x, cells.y))?;
            out.write_all(sequence.as_bytes())?;
        }
        outdated.into_values().try_for_each(|id| out.write_all(protocol.remove(id).as_bytes()))
    }
}

/// A terminal that knows the mode shows the whole frame at once.
fn synchronized(frame: Vec<u8>) -> io::Result<Vec<u8>> {
    let mut out = Vec::new();
    if !frame.is_empty() {
        queue!(out, BeginSynchronizedUpdate)?;
        out.extend(frame);
        queue!(out, EndSynchronizedUpdate)?;
    }
    Ok(out)
}
