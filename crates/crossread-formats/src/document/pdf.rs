//! PDF: hayro interprets each page, and the glyphs that it would draw are gathered into runs of text.

use hayro_interpret::font::{Glyph, GlyphRun};
use hayro_interpret::hayro_cmap::BfString;
use hayro_interpret::hayro_syntax::{LoadPdfError, Pdf};
use hayro_interpret::kurbo::{Affine, BezPath, Point, Rect, Shape};
use hayro_interpret::{
    BlendMode, ClipPath, Context, Device, DrawMode, DrawProps, Image, ImageDrawProps, InterpreterCache,
    InterpreterSettings, SoftMask, TransformExt, interpret,
};

use super::glyphs::{self, PlacedGlyph};
use super::layout::{self, Page};
use super::{paragraphs, streams};
use crate::contain::refuse;
use crate::limits::Allowance;
use crate::provenance::Provenance;
use crate::{Item, Options, Severity, dispatch, limits, tallies};

/// How many marks a PDF may draw. Text takes about a byte for each; only a drawing that repeats itself takes less.
const MARKS: usize = 500_000;
const MARKS_PER_BYTE: usize = 20;
/// Less text than this at right angles to the rest is a stamp or a picture's credit.
const SIDEWAYS: usize = 200;
/// Glyphs are measured in thousandths of the font's size.
const EM: f64 = 1000.0;

pub fn read(bytes: &[u8], source: &Provenance, options: &Options) -> Vec<Item> {
    // Extraction runs in parallel, so each PDF has an allowance of its own.
    let allowance = Allowance::default();
    allowance.earn((bytes.len() as u64).min(limits::FILE as u64 / limits::EXPANSION));
    if !streams::fit(bytes, &allowance) {
        return vec![source.skipped(format!("{}, or to more than {} MB", limits::expands(), limits::FILE >> 20))];
    }
    let mut marks = MARKS + bytes.len() * MARKS_PER_BYTE;
    let pdf = match Pdf::new(bytes.to_vec()) {
        Ok(pdf) => pdf,
        Err(LoadPdfError::Decryption(_)) => {
            return vec![source.skipped("the PDF is encrypted; save a copy without a password")];
        }
        Err(LoadPdfError::Invalid) => return vec![source.skipped("the PDF is damaged or cut short")],
    };
    if pdf.pages().len() > limits::PDF_PAGES {
        return vec![source.skipped(format!("too large: a PDF may have {} pages at most", limits::PDF_PAGES))];
    }
    let cache = InterpreterCache::new();
    let (mut pages, mut scans) = (Vec::new(), Vec::new());
    let (mut glyphs, mut unknown) = (0, 0);
    for (index, page) in pdf.pages().iter().enumerate() {
        let (width, height) = page.render_dimensions();
        let area = Rect::new(0.0, 0.0, width.into(), height.into());
        let mut context = Context::new(
            page.initial_transform(true).to_kurbo(),
            area,
            &cache,
            pdf.xref(),
            InterpreterSettings::default(),
        );
        let mut canvas = Canvas { area, marks, ..Canvas::default() };
        interpret(page.typed_operations(), page.resources(), &mut context, &mut canvas);
        if canvas.glyphs == 0 && canvas.has_picture {
            scans.push((index + 1).to_string());
        }
        (glyphs, unknown, marks) = (glyphs + canvas.glyphs, unknown + canvas.unknown, canvas.marks);
        pages.extend(canvas.pages());
    }
    if unknown * 5 > glyphs {
        return vec![source.skipped("the PDF's fonts do not say which letters they draw; run it through OCR first")];
    } else if glyphs == 0 && !scans.is_empty() {
        return vec![source.skipped("the PDF is a scan without text; run it through OCR first")];
    } else if glyphs == 0 {
        return vec![source.skipped("the PDF holds no text: it is a scan, blank or damaged")];
    }
    let mut items = dispatch::prose(&paragraphs::text(&layout::lines(pages)), source, options);
    if !scans.is_empty() {
        let place = format!("{} {}", if scans.len() == 1 { "page" } else { "pages" }, scans.join(", "));
        items.push(source.problem(
            Severity::Warning,
            Some(place),
            "a picture or a scan without text, which was not read",
        ));
    }
    items
}

/// What has been drawn on one page.
#[derive(Default)]
struct Canvas {
    area: Rect,
    /// The glyphs by the quarter turns that set them upright.
    turned: [Vec<PlacedGlyph>; 4],
    rules: Vec<Rect>,
    glyphs: usize,
    unknown: usize,
    has_picture: bool,
    /// How many more may be drawn.
    marks: usize,
}

impl Canvas {
    fn spend(&mut self, marks: usize) {
        let left = self.marks.checked_sub(marks);
        self.marks = left.unwrap_or_else(|| refuse("refused: the PDF draws far more than a file of its size can hold"));
    }

    /// Turns the page by some quarters, with its top left corner still at the origin.
    fn turn(&self, quarters: usize) -> Affine {
        let rotation = Affine::rotate(quarters as f64 * std::f64::consts::FRAC_PI_2);
        rotation.then_translate(-rotation.transform_rect_bbox(self.area).origin().to_vec2())
    }

    /// A page for each direction in which there is text to read.
    fn pages(mut self) -> Vec<Page> {
        let turned = std::mem::take(&mut self.turned);
        let most = turned.iter().map(Vec::len).max().unwrap_or(0);
        let page = |(quarters, marks): (usize, Vec<PlacedGlyph>)| {
            let is_main = quarters == 0 || marks.len() >= most.clamp(1, SIDEWAYS);
            let runs = glyphs::runs(marks, if quarters == 0 { &self.rules } else { &[] });
            let height = self.turn(quarters).transform_rect_bbox(self.area).height();
            (is_main || runs.iter().any(|run| tallies::names_harm(&run.text))).then_some(Page { height, runs })
        };
        turned.into_iter().enumerate().filter_map(page).collect()
    }
}

impl Device<'_> for Canvas {
    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, '_>, props: DrawProps<'_>, _: &DrawMode) {
        for glyph in run.glyphs() {
            self.spend(1);
            let transform: Affine = props.transform * glyph.transform();
            let [a, b, c, d, x, y] = transform.as_coeffs();
            let (at, size) = (Point::new(x, y), c.hypot(d) * EM);
            // Slanted text is a watermark.
            let ways = [(a, b), (-b, a), (-a, -b), (b, -a)];
            let quarters = ways.iter().position(|&(along, across)| along > 0.0 && across.abs() < along * 0.1);
            let Some(quarters) = quarters.filter(|_| (0.5..1000.0).contains(&size) && self.area.contains(at)) else {
                continue;
            };
            let advance = match &**glyph {
                Glyph::Outline(glyph) => glyph.advance_width(),
                Glyph::Type3(glyph) => glyph.advance_width(),
            };
            let width =
                advance.map(f64::from).filter(|advance| advance.is_finite()).unwrap_or(EM / 2.0) * ways[quarters].0;
            self.glyphs += 1;
            let letters = match glyph.as_unicode() {
                Some(BfString::Char('\u{AD}' | '\u{2010}' | '\u{2011}')) => "-".into(),
                Some(BfString::Char(letter)) => letter.into(),
                Some(BfString::String(letters)) => letters,
                None => {
                    self.unknown += 1;
                    "\u{FFFD}".into()
                }
            };
            let at = if quarters == 0 { at } else { self.turn(quarters) * at };
            self.turned[quarters].push(PlacedGlyph { letters, at, width, size });
        }
    }

    fn draw_image(&mut self, _: Image<'_, '_>, _: ImageDrawProps<'_>) {
        self.has_picture = true;
    }

    fn draw_path(&mut self, path: &BezPath, props: DrawProps<'_>, _: &DrawMode) {
        self.spend(1);
        let bounds = props.transform.transform_rect_bbox(path.bounding_box());
        self.rules.extend(Some(bounds).filter(|bounds| bounds.height() < 3.0 && bounds.width() > 2.0));
    }

    /// Each use of a stored drawing starts with a clip.
    fn push_clip_path(&mut self, _: &ClipPath) {
        self.spend(20);
    }

    fn pop_clip(&mut self) {}
    fn push_transparency_group(&mut self, _: f32, _: Option<SoftMask<'_>>, _: BlendMode) {}
    fn pop_transparency_group(&mut self) {}
}
