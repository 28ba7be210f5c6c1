//! What the terminal shows, and the fewest bytes that turn that into the next frame.

mod palette;
pub mod patch;
pub mod probe;
pub mod protocol;
mod sixel;
mod text;

use std::collections::{BTreeMap, HashMap};
use std::io::{self, Write};
use std::sync::{LazyLock, OnceLock};

use crossterm::cursor::MoveTo;
use crossterm::queue;
use crossterm::terminal::{BeginSynchronizedUpdate, EndSynchronizedUpdate};
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Size;
use ratatui::style::Modifier;
use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};
use tiny_skia::Pixmap;

use crate::base::bulk;
use patch::{Patch, Placement};
use protocol::{ERASE, Protocol};

/// How pictures are sent, and the size of a cell in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pixels {
    pub protocol: Protocol,
    pub cell: Size,
}

pub struct Frame {
    pub cells: Buffer,
    pub pictures: Vec<Placement>,
}

#[derive(Default)]
pub struct Display {
    /// `None` while what is on the screen is unknown.
    cells: Option<Buffer>,
    pixels: Option<Pixels>,
    /// The ids of the patches on the screen, by fingerprint.
    patches: BTreeMap<u64, u32>,
    last_id: u32,
    /// Their backdrops, by fingerprint.
    backdrops: HashMap<u64, OnceLock<Option<Pixmap>>>,
}

impl Display {
    /// The next frame is drawn whole.
    pub fn forget(&mut self) {
        self.cells = None;
    }

    /// xterm remembers only its last 16 sixel pictures, and loses the rest when its window is covered.
    pub fn forget_sixel(&mut self) {
        if matches!(self.shown_protocol(), Some(Protocol::Sixel { .. })) {
            self.patches.clear();
        }
    }

    /// That of the pictures on the screen, if there are any.
    pub fn shown_protocol(&self) -> Option<Protocol> {
        self.pixels.filter(|_| !self.patches.is_empty()).map(|pixels| pixels.protocol)
    }

    /// The bytes that show `frame`: none, if it is on the screen already.
    pub fn update(&mut self, frame: Frame, pixels: Option<Pixels>) -> io::Result<Vec<u8>> {
        let Frame { mut cells, pictures } = frame;
        let mut patches = Vec::new();
        if let Some(pixels) = pixels {
            for picture in &pictures {
                patches.append(&mut picture.patches(&cells, pixels.cell));
            }
        }
        for at in patches.iter().flat_map(|patch| patch.cells.positions()) {
            let cell = &mut cells[at];
            let Cell { fg, bg, .. } = std::mem::take(cell);
            // No text is hidden, so whatever comes here next differs, and is written over the picture.
            (cell.fg, cell.bg, cell.modifier) = (fg, bg, Modifier::HIDDEN);
        }

        let mut out = Vec::new();
        queue!(out, BeginSynchronizedUpdate)?;
        let without_changes = out.len();
        let keeps_pictures = self.pixels == pixels || self.patches.is_empty();
        match self.cells.take().filter(|shown| shown.area == cells.area && keeps_pictures) {
            Some(shown) => text::write(&mut out, shown.diff_iter(&cells))?,
            None => {
                out.extend(self.shown_protocol().map_or(ERASE.into(), Protocol::clear).bytes());
                self.patches.clear();
                text::write(&mut out, text::every_cell(&cells))?;
            }
        }
        if let Some(pixels) = pixels {
            self.send(&mut out, &patches, pixels.protocol)?;
        }
        self.cells = Some(cells);
        self.pixels = pixels;
        if out.len() == without_changes {
            return Ok(Vec::new());
        }
        queue!(out, EndSynchronizedUpdate)?;
        Ok(out)
    }

    /// Old patches go only after the new ones are up, so that nothing flickers.
    fn send(&mut self, out: &mut Vec<u8>, patches: &[Patch], protocol: Protocol) -> io::Result<()> {
        let mut outdated = std::mem::take(&mut self.patches);
        let mut backdrops = std::mem::take(&mut self.backdrops);
        let mut fresh = Vec::new();
        for patch in patches {
            let id = outdated.remove(&patch.fingerprint).unwrap_or_else(|| {
                self.last_id = self.last_id % u32::MAX + 1;
                fresh.push((patch, self.last_id));
                self.last_id
            });
            self.patches.insert(patch.fingerprint, id);
            let backdrop = backdrops.remove(&patch.backdrop_fingerprint).unwrap_or_default();
            self.backdrops.insert(patch.backdrop_fingerprint, backdrop);
        }
        let encode = |&(patch, id): &(&Patch, u32)| {
            let pixels = patch.pixels(&self.backdrops[&patch.backdrop_fingerprint])?;
            Some((patch.cells, protocol.show(&pixels, patch.cells.as_size(), id)))
        };
        if !fresh.is_empty() {
            let encoded = painters()?.install(|| bulk::map(&fresh, encode));
            for (cells, sequence) in encoded.into_iter().flatten() {
                queue!(out, MoveTo(cells.x, cells.y))?;
                out.write_all(sequence.as_bytes())?;
            }
        }
        outdated.into_values().try_for_each(|id| out.write_all(protocol.remove(id).as_bytes()))
    }
}

/// Threads of their own, since in the shared pool a frame would wait behind the worker's long jobs.
fn painters() -> io::Result<&'static ThreadPool> {
    static POOL: LazyLock<Result<ThreadPool, ThreadPoolBuildError>> =
        LazyLock::new(|| ThreadPoolBuilder::new().build());
    POOL.as_ref().map_err(io::Error::other)
}
