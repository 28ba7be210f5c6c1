//! A terminal that shows pictures, to replay the program's output on.

use std::collections::BTreeMap;

use base64::Engine;
use tiny_skia::Pixmap;

use crate::console::persona::CELL;

pub type Rgb = [u8; 3];

/// What the eye sees in one cell.
#[derive(Clone, Debug, PartialEq)]
pub enum Look {
    Text(String, vt100::Color),
    Pixels(Vec<Rgb>),
}

struct Image {
    width: usize,
    pixels: Vec<Rgb>,
}

/// The pixels of some cells, by row and column.
type Cells = Vec<((u16, u16), Vec<Rgb>)>;

pub struct Gallery {
    terminal: vt100::Parser,
    /// Sixel pictures replace text. Such a cell's colour is its place in this list.
    painted: Vec<Vec<Rgb>>,
    /// Kitty's lie over the text until they are deleted by their ids.
    pub placed: BTreeMap<u32, Cells>,
    /// The id and the data of a picture that is still coming.
    coming: (u32, String),
}

impl Gallery {
    pub fn replay(output: &[u8], (columns, rows): (u16, u16)) -> Self {
        let terminal = vt100::Parser::new(rows.try_into().unwrap(), columns.try_into().unwrap(), 0);
        let mut gallery =
            Self { terminal, painted: vec![], placed: BTreeMap::new(), coming: Default::default() };
        for sequence in String::from_utf8_lossy(output).split('\x1b').skip(1) {
            if let Some(sixel) = sequence.strip_prefix('P') {
                gallery.paint(&from_sixel(sixel));
            } else if let Some(command) = sequence.strip_prefix("_G") {
                gallery.obey_kitty(command);
            } else {
                gallery.terminal.process(format!("\x1b{sequence}").as_bytes());
            }
        }
        gallery
    }

    fn cut(&self, image: &Image) -> Cells {
        let (top, left) = self.terminal.screen().cursor_position();
        let mut cells = BTreeMap::<_, Vec<_>>::new();
        for (index, &pixel) in image.pixels.iter().enumerate() {
            let (y, x) = ((index / image.width) as u16, (index % image.width) as u16);
            cells.entry((top + y / CELL.1, left + x / CELL.0)).or_default().push(pixel);
        }
        cells.into_iter().collect()
    }

    fn paint(&mut self, image: &Image) {
        for ((row, column), pixels) in self.cut(image) {
            let [_, red, green, blue] = (self.painted.len() as u32).to_be_bytes();
            let place = format!("\x1b[{};{}H", row + 1, column + 1);
            self.terminal
                .process(format!("{place}\x1b[38;2;{red};{green};{blue}m▒\x1b[m").as_bytes());
            self.painted.push(pixels);
        }
    }

    fn obey_kitty(&mut self, command: &str) {
        let (keys, data) = command.split_once(';').unwrap_or((command, ""));
        let keys: BTreeMap<_, _> = keys.split(',').filter_map(|key| key.split_once('=')).collect();
        assert!(data.len() <= 4096 && keys["q"] == "2", "{keys:?}");
        let id = keys.get("i").map(|id| id.parse().unwrap());
        match keys.get("d") {
            Some(&"A") => self.placed.clear(),
            Some(_) => assert!(self.placed.remove(&id.unwrap()).is_some()),
            None => {
                self.coming.0 = id.unwrap_or(self.coming.0);
                self.coming.1 += data;
                if keys["m"] == "0" {
                    let (id, data) = std::mem::take(&mut self.coming);
                    self.placed.insert(id, self.cut(&from_png(&data)));
                }
            }
        }
    }

    /// By row and column.
    pub fn looks(&self) -> BTreeMap<(u16, u16), Look> {
        let screen = self.terminal.screen();
        let cells = (0..).map_while(|row| screen.cell(row, 0).map(|_| row)).flat_map(|row| {
            (0..).map_while(move |column| Some(((row, column), screen.cell(row, column)?)))
        });
        let text = cells.map(|(at, cell)| match (cell.contents(), cell.fgcolor()) {
            ("▒", vt100::Color::Rgb(red, green, blue)) => {
                let place = u32::from_be_bytes([0, red, green, blue]);
                (at, Look::Pixels(self.painted[place as usize].clone()))
            }
            (text, _) => (at, Look::Text(text.trim().into(), cell.bgcolor())),
        });
        let above = self.placed.values().flatten();
        text.chain(above.map(|(at, pixels)| (*at, Look::Pixels(pixels.clone())))).collect()
    }
}

fn from_png(base64: &str) -> Image {
    let png = base64::engine::general_purpose::STANDARD.decode(base64).unwrap();
    let image = Pixmap::decode_png(&png).unwrap();
    let pixels = image.pixels().iter().map(|pixel| [pixel.red(), pixel.green(), pixel.blue()]);
    Image { width: image.width() as usize, pixels: pixels.collect() }
}

/// Takes the numbers from the start of `rest`.
fn numbers(rest: &mut &str) -> Vec<usize> {
    let end = rest.find(|sign: char| !sign.is_ascii_digit() && sign != ';').unwrap_or(rest.len());
    let (numbers, after) = rest.split_at(end);
    *rest = after;
    numbers.split(';').map(|number| number.parse().unwrap()).collect()
}

fn from_sixel(sixel: &str) -> Image {
    let mut rest = sixel.split_once("q\"").unwrap().1;
    let [_, _, width, height] = numbers(&mut rest)[..] else { panic!("no size") };
    let mut pixels = vec![None; width * height];
    let mut palette = [None; 256];
    let mut x = 0;
    let mut top = 0;
    let mut color = None;
    let mut repeats = 1;
    while let Some(&sign) = rest.as_bytes().first() {
        rest = &rest[1..];
        match sign {
            b'#' => match numbers(&mut rest)[..] {
                [place, 2, red, green, blue] => {
                    palette[place] = Some([red, green, blue].map(|part| (part * 255 / 100) as u8))
                }
                ref chosen => color = palette[chosen[0]],
            },
            b'!' => repeats = numbers(&mut rest)[0],
            b'$' => x = 0,
            b'-' => (x, top) = (0, top + 6),
            _ => {
                for bit in (0..6).filter(|bit| (sign - b'?') >> bit & 1 == 1) {
                    pixels[(top + bit) * width + x..][..repeats].fill(color);
                }
                x += std::mem::replace(&mut repeats, 1);
            }
        }
    }
    Image { width, pixels: pixels.into_iter().map(Option::unwrap).collect() }
}
