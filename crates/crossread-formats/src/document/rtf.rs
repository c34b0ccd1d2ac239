//! The text of an RTF file. Groups that hold no body text (tables of fonts, pictures, headers) are left out.

use encoding_rs::{Encoding, MACINTOSH, WINDOWS_1252};
use rustc_hash::FxHashMap;

use crate::provenance::Provenance;
use crate::tidy;
use crate::typeset::{self, Line, Typesetting};
use crate::{Item, Options, dispatch};

/// Word processors nest groups some ten deep.
const DEPTH: usize = 1000;

/// What becomes of a group's text.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Destination {
    #[default]
    Shown,
    /// Passed over, though a group inside it may be shown.
    Optional,
    Fonts,
    Silent,
}

/// The properties of characters, which `\plain` resets.
#[derive(Clone, Copy, Default)]
struct Look {
    font: Option<i64>,
    bold: bool,
    raised: bool,
    struck: bool,
    hidden: bool,
    deleted: bool,
}

/// What a group passes on to those inside it.
#[derive(Clone, Copy, Default)]
struct Inherited {
    destination: Destination,
    in_box: bool,
    look: Look,
    /// How many characters after a `\u` repeat it for older readers.
    fallback: usize,
}

#[derive(Default)]
struct Interpreter {
    group: Inherited,
    /// Bytes that wait to be decoded together, as a character may take two.
    bytes: Vec<u8>,
    encoding: Option<&'static Encoding>,
    fonts: FxHashMap<i64, &'static Encoding>,
    default_font: i64,
    to_skip: usize,
    high_surrogate: Option<u16>,
    /// The current paragraph, and the text boxes that will follow it.
    line: Line,
    boxes: Line,
    /// Whether any letter of the current paragraph is not bold.
    has_plain: bool,
    is_drop_cap: bool,
    paragraphs: Vec<String>,
    /// The paragraphs that are bold throughout, as an export's headlines are.
    headlines: Vec<String>,
    is_whole: bool,
}

pub fn read(bytes: &[u8], source: &Provenance, options: &Options) -> Vec<Item> {
    let Some(Interpreter { paragraphs, headlines, is_whole, .. }) = body(bytes) else {
        return vec![source.skipped(format!("refused: its groups nest more than {DEPTH} deep"))];
    };
    let text = paragraphs.join("\n\n");
    let text = if is_whole { &text } else { typeset::whole_sentences(&text) };
    let mut items = dispatch::prose_with(text, &headlines, source, options);
    items.extend((!is_whole).then(|| source.skipped("the RTF is cut short, so its end was not read")));
    items
}

pub fn text(bytes: &[u8]) -> Option<String> {
    Some(body(bytes)?.paragraphs.join("\n\n"))
}

fn body(bytes: &[u8]) -> Option<Interpreter> {
    let mut rest = &bytes[memchr::memchr(b'{', bytes).unwrap_or(0)..];
    let group = Inherited { fallback: 1, ..Inherited::default() };
    let mut reader = Interpreter { group, ..Interpreter::default() };
    let mut outer = Vec::new();
    while let [first, after @ ..] = rest {
        rest = after;
        match first {
            b'{' if outer.len() >= DEPTH => return None,
            b'{' | b'}' => {
                reader.flush();
                reader.to_skip = 0;
                if *first == b'{' { outer.push(reader.group) } else { reader.group = outer.pop().unwrap_or(group) }
            }
            b'\r' | b'\n' | 0 => {}
            b'\\' => rest = reader.control(rest),
            &byte => reader.byte(byte),
        }
    }
    reader.flush();
    reader.keep_paragraph();
    Some(Interpreter { is_whole: outer.is_empty(), ..reader })
}

impl Interpreter {
    fn byte(&mut self, byte: u8) {
        if !self.skips() && self.group.destination == Destination::Shown {
            self.has_plain |= !self.group.look.bold && byte.is_ascii_alphabetic();
            self.bytes.push(byte);
        }
    }

    /// Whether the character or control word just read only repeats a `\u`.
    fn skips(&mut self) -> bool {
        self.to_skip.checked_sub(1).inspect(|left| self.to_skip = *left).is_some()
    }

    fn flush(&mut self) {
        if !self.bytes.is_empty() {
            let font = self.fonts.get(&self.group.look.font.unwrap_or(self.default_font)).copied();
            let bytes = std::mem::take(&mut self.bytes);
            self.put(&font.or(self.encoding).unwrap_or(WINDOWS_1252).decode_without_bom_handling(&bytes).0);
        }
    }

    fn setting(&self) -> Typesetting {
        match self.group.look {
            _ if self.group.destination != Destination::Shown => Typesetting::Hidden,
            Look { hidden: true, .. } | Look { deleted: true, .. } => Typesetting::Hidden,
            Look { struck: true, .. } => Typesetting::Struck,
            Look { raised: true, .. } => Typesetting::Raised,
            _ => Typesetting::Plain,
        }
    }

    fn put(&mut self, text: &str) {
        self.put_as(text, self.setting());
    }

    fn put_as(&mut self, text: &str, setting: Typesetting) {
        if self.group.in_box { &mut self.boxes } else { &mut self.line }.push(text, setting);
    }

    /// Parts cells or lines, however the text before was set.
    fn part(&mut self, mark: &str) {
        if self.setting() != Typesetting::Hidden {
            self.put_as(mark, Typesetting::Plain);
        }
    }

    fn end_paragraph(&mut self) {
        if self.group.in_box {
            self.part("\u{2029}");
        } else if self.setting() != Typesetting::Hidden && !std::mem::take(&mut self.is_drop_cap) {
            self.keep_paragraph();
        }
    }

    fn keep_paragraph(&mut self) {
        let (text, boxes) = (self.line.take(), self.boxes.take());
        self.headlines.extend(tidy::field(&text).filter(|_| !self.has_plain));
        self.has_plain = false;
        let paragraphs = [&*text].into_iter().chain(boxes.split('\u{2029}')).map(str::trim);
        self.paragraphs.extend(paragraphs.filter(|text| !text.is_empty()).map(String::from));
    }

    /// Reads what follows a backslash, and returns the rest.
    fn control<'a>(&mut self, rest: &'a [u8]) -> &'a [u8] {
        let (word, after) = rest.split_at(rest.iter().take_while(|byte| byte.is_ascii_alphabetic()).count());
        if word.is_empty() {
            return self.symbol(rest);
        }
        let sign = usize::from(after.first() == Some(&b'-'));
        let digits = after[sign..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        let (number, after) = after.split_at(if digits > 0 { sign + digits } else { 0 });
        let number: Option<i64> = std::str::from_utf8(number).ok().and_then(|number| number.parse().ok());
        let after = after.strip_prefix(b" ").unwrap_or(after);
        // Some writers leave the repetition out, and the next `\u` or paragraph is none.
        if matches!(word, b"u" | b"par") || !self.skips() {
            self.flush();
            self.word(word, number);
        }
        if word == b"bin" { after.get(number.unwrap_or(0).max(0) as usize..).unwrap_or(&[]) } else { after }
    }

    fn word(&mut self, word: &[u8], number: Option<i64>) {
        let (is_on, number) = (number != Some(0), number.unwrap_or(0));
        let Inherited { look, destination, .. } = &mut self.group;
        self.to_skip = if word == b"par" { 0 } else { self.to_skip };
        match word {
            b"par" | b"row" | b"page" | b"sect" => self.end_paragraph(),
            b"line" => self.part("\n"),
            b"tab" | b"cell" | b"nestcell" => self.part("\t"),
            b"nestrow" if *destination == Destination::Optional => self.put_as("\n", Typesetting::Plain),
            b"dropcapli" => self.is_drop_cap = is_on && *destination == Destination::Shown,
            b"plain" => *look = Look::default(),
            b"b" => look.bold = is_on,
            b"super" | b"up" => look.raised = is_on,
            b"nosupersub" | b"sub" => look.raised = false,
            b"strike" | b"striked" => look.struck = is_on,
            b"v" => look.hidden = is_on,
            b"deleted" => look.deleted = is_on,
            b"f" => look.font = Some(number),
            b"deff" => self.default_font = number,
            b"fcharset" | b"cpg" if *destination == Destination::Fonts => {
                let encoding = if word == b"cpg" { Some(number) } else { code_page_of(number) }.and_then(code_page);
                self.fonts.extend(look.font.zip(encoding));
            }
            b"mac" => self.encoding = Some(MACINTOSH),
            b"ansicpg" => self.encoding = code_page(number).or(self.encoding),
            b"u" => self.unicode(number as u16),
            b"uc" => self.group.fallback = number.clamp(0, 8) as usize,
            b"fonttbl" => *destination = Destination::Fonts,
            // `\upr` holds the text for older readers, and then, in `\ud`, the true one.
            b"upr" => self.pass_over(),
            b"ud" | b"shptxt" | b"dptxbxtext" if matches!(destination, Destination::Shown | Destination::Optional) => {
                *destination = Destination::Shown;
                self.group.in_box |= word != b"ud";
                self.put(if word == b"ud" { "" } else { "\u{2029}" });
            }
            _ if is_silent(word) => *destination = Destination::Silent,
            _ => self.put(character(word)),
        }
    }

    fn pass_over(&mut self) {
        if self.group.destination == Destination::Shown {
            self.group.destination = Destination::Optional;
        }
    }

    fn symbol<'a>(&mut self, rest: &'a [u8]) -> &'a [u8] {
        match rest {
            [b'\'', high, low, after @ ..] => {
                let digit = |byte: &u8| char::from(*byte).to_digit(16).unwrap_or(0) as u8;
                self.byte(digit(high) << 4 | digit(low));
                return after;
            }
            [byte @ (b'\\' | b'{' | b'}'), ..] => self.byte(*byte),
            [mark, ..] if !self.skips() => {
                self.flush();
                match mark {
                    b'*' => self.pass_over(),
                    b'~' => self.put("\u{A0}"),
                    b'_' => self.put("-"),
                    b'\n' | b'\r' => self.end_paragraph(),
                    _ => {}
                }
            }
            _ => {}
        }
        rest.get(1..).unwrap_or(&[])
    }

    fn unicode(&mut self, unit: u16) {
        if (0xD800..0xDC00).contains(&unit) {
            self.high_surrogate = Some(unit);
        } else {
            let units = self.high_surrogate.take().into_iter().chain([unit]);
            self.put(&char::decode_utf16(units).flatten().collect::<String>());
        }
        self.to_skip = self.group.fallback;
    }
}

/// Whether a word opens a group that holds no body text, or only repeats some for older readers.
fn is_silent(word: &[u8]) -> bool {
    let word = word
        .strip_suffix(b"l")
        .or(word.strip_suffix(b"r"))
        .or(word.strip_suffix(b"f"))
        .map_or(word, |stem| if matches!(stem, b"header" | b"footer") { stem } else { word });
    matches!(word, b"header" | b"footer" | b"colortbl" | b"stylesheet" | b"info" | b"pict" | b"object" | b"fldinst")
        || matches!(word, b"footnote" | b"annotation" | b"listtable" | b"listtext" | b"pntext" | b"xe" | b"tc")
        || matches!(word, b"sp" | b"shprslt" | b"nonshppict" | b"nonesttables")
}

fn character(word: &[u8]) -> &'static str {
    match word {
        b"emdash" => "—",
        b"endash" => "–",
        b"lquote" => "‘",
        b"rquote" => "’",
        b"ldblquote" => "“",
        b"rdblquote" => "”",
        b"bullet" => "•",
        b"emspace" | b"enspace" | b"qmspace" => " ",
        _ => "",
    }
}

/// The code page of a font's `\fcharset`. Sets 0 and 1 leave it to the document.
fn code_page_of(character_set: i64) -> Option<i64> {
    Some(match character_set {
        77 => 10_000,
        128 => 932,
        129 => 949,
        134 => 936,
        136 => 950,
        161 => 1253,
        162 => 1254,
        163 => 1258,
        177 => 1255,
        178 => 1256,
        186 => 1257,
        204 => 1251,
        222 => 874,
        238 => 1250,
        _ => return None,
    })
}

fn code_page(number: i64) -> Option<&'static Encoding> {
    let label = match number {
        932 => "shift_jis".into(),
        936 => "gbk".into(),
        950 => "big5".into(),
        10_000 => "macintosh".into(),
        65_001 => "utf-8".into(),
        _ => format!("windows-{number}"),
    };
    Encoding::for_label(label.as_bytes())
}
