//! A report while its pile is sorted. Its reading is ten times the size of its text, so it is let go, and made
//! again from the text and the labels.

use flate2::{Compress, Compression, Decompress, FlushCompress, FlushDecompress, Status};

use crossread::{Reader, Reading, Report};

/// What is held of a report until its event is reconciled.
pub enum Held {
    Read(Box<Reading>),
    Packed(Box<Packed>),
}

pub struct Packed {
    /// Without its text.
    report: Report,
    excerpt_of: Option<String>,
    deflated: Box<[u8]>,
    text_bytes: usize,
    /// In JSON. They follow the text.
    label_bytes: usize,
}

/// Packs one report after another.
pub struct Packer(Compress);

impl Packer {
    pub fn new() -> Self {
        // The quickest level that fits its codes to the text, which is most of the gain on so little.
        Self(Compress::new(Compression::new(2), false))
    }

    pub fn pack(&mut self, reading: Reading) -> Held {
        let labels = serde_json::to_vec(&reading.labels).expect("labels are plain data");
        let (text_bytes, label_bytes) = (reading.report.text.len(), labels.len());
        let both = [reading.report.text.as_bytes(), &labels].concat();
        let mut deflated = Vec::with_capacity(both.len() + both.len() / 8 + 64);
        self.0.reset();
        if !matches!(self.0.compress_vec(&both, &mut deflated, FlushCompress::Finish), Ok(Status::StreamEnd)) {
            return Held::Read(Box::new(reading));
        }
        let Reading { mut report, excerpt_of, .. } = reading;
        report.text = String::new();
        Held::Packed(Box::new(Packed {
            report,
            excerpt_of,
            deflated: deflated.as_slice().into(),
            text_bytes,
            label_bytes,
        }))
    }
}

impl Held {
    pub fn text_bytes(&self) -> usize {
        match self {
            Self::Read(reading) => reading.report.text.len(),
            Self::Packed(packed) => packed.text_bytes,
        }
    }

    /// The reading as it was, given the same reader.
    pub fn into_reading(self, reader: &Reader) -> Reading {
        let Packed { mut report, excerpt_of, deflated, text_bytes, label_bytes } = match self {
            Self::Read(reading) => return *reading,
            Self::Packed(packed) => *packed,
        };
        let mut text = Vec::with_capacity(text_bytes + label_bytes + 1);
        Decompress::new(false).decompress_vec(&deflated, &mut text, FlushDecompress::Finish).expect("our own packing");
        let labels = serde_json::from_slice(&text.split_off(text_bytes)).expect("labels were packed");
        report.text = String::from_utf8(text).expect("a text was packed");
        let mut reading = reader.read_labelled(report, labels);
        reading.excerpt_of = excerpt_of;
        reading
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_packed_report_gives_the_same_reading() {
        let (reader, mut packer) = (Reader::new(), Packer::new());
        for text in [String::new(), "Zoë died.".into(), "Nine people died in Aldmere on Monday. ".repeat(60)] {
            let mut reading = reader.read(Report::new("invented#2", text));
            reading.excerpt_of = Some("invented".into());
            let held = packer.pack(reading.clone());
            assert!(matches!(held, Held::Packed(_)));
            assert!(held.into_reading(&reader) == reading);
        }
    }
}
