//! Drawings and lines of text on the pages of a PDF. A unit is a point, from the top left.

use std::collections::{BTreeMap, BTreeSet};

use miniz_oxide::deflate::compress_to_vec_zlib;
use pdf_writer::types::{
    CidFontType, FontFlags, LineCapStyle, LineJoinStyle, SystemInfo, UnicodeCmap,
};
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref, Str, TextStr};
use tiny_skia::{Path, PathSegment};

use crate::draw::art::font::Weight;
use crate::draw::art::{Drawing, Paint, Shape, Text};
use crate::draw::scene::Point;

const FONTS: [(Weight, Name); 2] =
    [(Weight::Regular, Name(b"DejaVuSans")), (Weight::Bold, Name(b"DejaVuSans-Bold"))];
/// A text is written as its glyphs' own numbers.
const BY_GLYPH: SystemInfo =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

#[derive(Default)]
pub struct Page {
    /// With its corner and its scale.
    pub drawing: Option<(Drawing, Point, f64)>,
    pub texts: Vec<Text>,
}

impl Page {
    pub fn lacking(&self) -> Vec<String> {
        let drawn = self.drawing.iter().flat_map(|(drawing, ..)| drawing.lacking());
        self.texts.iter().flat_map(Text::lacking).chain(drawn).collect()
    }
}

struct PdfWriter {
    pdf: Pdf,
    next: Ref,
    /// For each font, the glyphs that were written: the letter and the width of each.
    glyphs: [BTreeMap<u16, (char, f32)>; 2],
    opacities: BTreeSet<u8>,
}

/// All that is on the pages is enlarged by `zoom`.
pub fn write(title: &str, size: Point, zoom: f64, pages: &[Page]) -> Vec<u8> {
    let mut writer = PdfWriter {
        pdf: Pdf::new(),
        next: Ref::new(1),
        glyphs: Default::default(),
        opacities: BTreeSet::new(),
    };
    let [catalog, info, tree] = [(); 3].map(|()| writer.next.bump());
    let size = size.cast::<f32>();
    let mut sheets = Vec::new();
    for page in pages {
        let content = writer.content(page, [zoom as f32, 0.0, 0.0, -zoom as f32, 0.0, size.y]);
        let sheet = writer.next.bump();
        let content = writer.stream(&content);
        let bounds = Rect::new(0.0, 0.0, size.x, size.y);
        writer.pdf.page(sheet).parent(tree).media_box(bounds).contents(content);
        sheets.push(sheet);
    }
    let fonts = FONTS.map(|(weight, name)| (name, writer.font(weight, name)));

    let PdfWriter { mut pdf, opacities, .. } = writer;
    let mut root = pdf.pages(tree);
    let mut resources = root.count(sheets.len() as i32).kids(sheets).resources();
    resources.fonts().pairs(fonts);
    let mut states = resources.ext_g_states();
    for opacity in opacities {
        let share = f32::from(opacity) / 255.0;
        let mut state = states.insert(Name(opacity.to_string().as_bytes())).dict();
        state.pair(Name(b"ca"), share).pair(Name(b"CA"), share);
    }
    states.finish();
    resources.finish();
    root.finish();
    pdf.catalog(catalog).pages(tree);
    pdf.document_info(info).title(TextStr(title));
    pdf.finish()
}

impl PdfWriter {
    fn stream(&mut self, bytes: &[u8]) -> Ref {
        let id = self.next.bump();
        self.pdf.stream(id, &compress_to_vec_zlib(bytes, 6)).filter(Filter::FlateDecode);
        id
    }

    fn content(&mut self, page: &Page, placing: [f32; 6]) -> Vec<u8> {
        let mut pen = Content::new();
        pen.transform(placing)
            .set_line_cap(LineCapStyle::RoundCap)
            .set_line_join(LineJoinStyle::RoundJoin);
        if let Some((drawing, corner, scale)) = &page.drawing {
            pen.save_state()
                .transform([*scale, 0.0, 0.0, *scale, corner.x, corner.y].map(|part| part as f32));
            for shape in &drawing.shapes {
                self.draw(&mut pen, shape);
            }
            pen.restore_state();
        }
        for text in &page.texts {
            self.write(&mut pen, text);
        }
        pen.finish().to_vec()
    }

    fn dip<'a>(&mut self, pen: &'a mut Content, Paint { rgb, opacity }: Paint) -> &'a mut Content {
        let [red, green, blue] = rgb.map(|part| f32::from(part) / 255.0);
        self.opacities.insert(opacity);
        pen.set_parameters(Name(opacity.to_string().as_bytes()))
            .set_fill_rgb(red, green, blue)
            .set_stroke_rgb(red, green, blue)
    }

    fn draw(&mut self, pen: &mut Content, shape: &Shape) {
        match shape {
            Shape::Fill(outline, paint) => {
                trace(self.dip(pen, *paint), outline).fill_nonzero();
            }
            Shape::Stroke(outline, paint, width) => {
                trace(self.dip(pen, *paint).set_line_width(*width as f32), outline).stroke();
            }
            Shape::Words(words) => self.write(pen, &words.text()),
        }
    }

    fn write(&mut self, pen: &mut Content, text: &Text) {
        let font = text.weight as usize;
        let start = text.start().cast::<f32>();
        let mut codes = Vec::new();
        for (letter, (glyph, width)) in text.words.chars().zip(text.weight.glyphs(&text.words)) {
            self.glyphs[font].insert(glyph as u16, (letter, width));
            codes.extend((glyph as u16).to_be_bytes());
        }
        self.dip(pen, text.paint).begin_text().set_font(FONTS[font].1, text.size as f32);
        pen.set_text_matrix([1.0, 0.0, 0.0, -1.0, start.x, start.y]).show(Str(&codes)).end_text();
    }

    /// Embeds the font, with a map that lets its text be searched and copied.
    fn font(&mut self, weight: Weight, name: Name) -> Ref {
        let glyphs = std::mem::take(&mut self.glyphs[weight as usize]);
        let mut letters = UnicodeCmap::new(Name(b"Letters"), BY_GLYPH);
        for (&glyph, &(letter, _)) in &glyphs {
            letters.pair(glyph, letter);
        }
        let letters = self.stream(&letters.finish());
        let file = self.stream(weight.file());
        let [font, face, descriptor] = [(); 3].map(|()| self.next.bump());
        self.pdf
            .type0_font(font)
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(face)
            .to_unicode(letters);

        let mut face = self.pdf.cid_font(face);
        face.subtype(CidFontType::Type2)
            .base_font(name)
            .system_info(BY_GLYPH)
            .font_descriptor(descriptor)
            .cid_to_gid_map_predefined(Name(b"Identity"));
        let mut widths = face.widths();
        for (glyph, (_, width)) in glyphs {
            widths.same(glyph, glyph, 1000.0 * width);
        }
        widths.finish();
        face.finish();
        // DejaVu Sans, in thousandths of its size.
        let mut metrics = self.pdf.font_descriptor(descriptor);
        metrics
            .name(name)
            .flags(FontFlags::SYMBOLIC)
            .bbox(Rect::new(-1070.0, -470.0, 1980.0, 1240.0))
            .font_file2(file);
        metrics.italic_angle(0.0).ascent(928.0).descent(-236.0).cap_height(729.0).stem_v(90.0);
        font
    }
}

fn trace<'a>(pen: &'a mut Content, outline: &Path) -> &'a mut Content {
    let mut from = tiny_skia::Point::zero();
    for segment in outline.segments() {
        match segment {
            PathSegment::MoveTo(to) => pen.move_to(to.x, to.y),
            PathSegment::LineTo(to) => pen.line_to(to.x, to.y),
            // A PDF has only cubic curves.
            PathSegment::QuadTo(bend, to) => {
                let pull = |end: f32, bend: f32| (end + 2.0 * bend) / 3.0;
                let (x1, y1) = (pull(from.x, bend.x), pull(from.y, bend.y));
                let (x2, y2) = (pull(to.x, bend.x), pull(to.y, bend.y));
                pen.cubic_to(x1, y1, x2, y2, to.x, to.y)
            }
            PathSegment::CubicTo(one, two, to) => {
                pen.cubic_to(one.x, one.y, two.x, two.y, to.x, to.y)
            }
            PathSegment::Close => pen.close_path(),
        };
        if let PathSegment::MoveTo(to)
        | PathSegment::LineTo(to)
        | PathSegment::QuadTo(_, to)
        | PathSegment::CubicTo(_, _, to) = segment
        {
            from = to;
        }
    }
    pen
}
