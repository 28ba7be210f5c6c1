//! A lab's pictures for a page. The screen's own code draws them, into frames that no terminal shows.

use std::sync::Arc;
use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::Color;

use super::context::Context;
use super::display::patch::Placement;
use super::lab::{Lab, LabAction};
use super::paint::{Medium, Painter, blank_cell};
use super::worker::Worker;
use crate::board::grid::Grid;
use crate::draw::art::Drawing;
use crate::draw::theme::{Theme, WHITE};
use crate::export::picture::panel::{CELL, Panel};
use crate::play::store::Home;
use crate::play::store::settings::{Settings, Speed};
use crate::study::Exhibit;

/// A view or a diagram takes the first of these that holds it. The first is about as large as at
/// 80×24, and a phone can still show its letters.
const VIEWS: [Size; 3] = [Size::new(54, 20), Size::new(72, 26), Size::new(100, 36)];
/// A board's letters grow with its squares, so it can have more.
const BOARDS: [Size; 3] = [Size::new(62, 35), Size::new(122, 65), Size::new(194, 101)];
/// Any would do: a page is the same each time that it is written.
const SEED: u64 = 1;

pub struct Studio {
    context: Context,
}

impl Studio {
    pub fn new(home: Home) -> Self {
        let mut theme = Theme::built_in(false).clone();
        theme.background = WHITE;
        let context = Context::new(home, Worker::new(Arc::new(|| ())), theme, Settings::default());
        Self { context: Context { speed: Speed::Instant, ..context } }
    }

    /// The subject and the view, after each of `counts` steps or games.
    pub fn panels(&self, exhibit: &Exhibit, counts: &[u32], hidden: bool) -> Vec<Panel> {
        let context = &self.context;
        let mut lab = Lab::new(Exhibit { seed: Some(SEED), ..exhibit.clone() }, &context.worker);
        let sizes = exhibit.subject.odds().map_or(VIEWS, |odds| {
            // A small board has no need of great squares.
            let rows = 4 * Grid::of(odds.board()).rows + 4;
            BOARDS.map(|size| Size { height: rows.min(size.height.into()) as u16, ..size })
        });
        let mut panels = Vec::new();
        let mut made = 0;
        for &count in counts {
            context.worker.settle(Duration::MAX);
            if count > made {
                lab.act(LabAction::Step((count - made) as i32), context);
                context.worker.settle(Duration::MAX);
            }
            made = count;
            panels.push(
                self.fitted(sizes, hidden, &|painter, area| lab.draw_subject_alone(painter, area)),
            );
            panels.push(self.fitted(VIEWS, hidden, &|painter, area| lab.draw_view(painter, area)));
        }
        panels
    }

    /// What no size holds is shown in part, and says so.
    fn fitted(&self, sizes: [Size; 3], hidden: bool, draw: &dyn Fn(&mut Painter, Rect)) -> Panel {
        let mut tries = sizes.into_iter().map(|size| self.panel(size, hidden, draw));
        tries.find(|(_, is_cut)| !is_cut).map(|(panel, _)| panel).unwrap_or_else(|| {
            let (mut part, _) = self.panel(sizes[0], hidden, draw);
            part.words.push("too large to show whole".into());
            part
        })
    }

    /// With whether anything was left out.
    fn panel(&self, size: Size, hidden: bool, draw: &dyn Fn(&mut Painter, Rect)) -> (Panel, bool) {
        let theme = &self.context.theme;
        let mut cells = Buffer::filled(Rect::from(size), blank_cell(theme.text, Color::Reset));
        let mut painter = Painter {
            buffer: &mut cells,
            theme,
            ascii: false,
            medium: Medium::Pixels(CELL),
            kept: &mut Default::default(),
            pictures: Vec::new(),
            is_flat: false,
            hidden,
            is_still: true,
            is_cut: false,
            guests: None,
            targets: Vec::new(),
        };
        draw(&mut painter, size.into());
        let drawing = |Placement { area, backdrop, front, .. }: Placement| {
            let shapes = backdrop.shapes().chain(front.shapes()).collect();
            (area, Drawing { shapes, ..Drawing::default() })
        };
        let Painter { pictures, is_cut, .. } = painter;
        (Panel::of(&cells, pictures.into_iter().map(drawing).collect()), is_cut)
    }
}
