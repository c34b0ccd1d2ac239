//! Where a result goes: standard output, or a file that appears only when it is complete.

use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::ValueEnum;
use crossread_output::terminal;
use same_file::Handle;
use serde::Serialize;
use tempfile::NamedTempFile;

use crate::{console, interrupt};

/// Longer lines are hard to read, however wide the terminal.
const WIDEST: usize = 160;
/// Extensions under which plain text would pass for a damaged file.
const NOT_PLAIN_TEXT: &[&str] = &[
    "csv", "doc", "docx", "geojson", "htm", "html", "json", "jsonl", "ndjson", "ods", "odt", "parquet", "pdf", "tsv",
    "xls", "xlsx", "xml",
];

/// The flags of every command that prints a result.
#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Output")]
pub struct OutputArgs {
    /// Write to FILE instead of standard output; its extension sets the format unless --format does
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// When to colour text; "auto" does on a terminal, unless NO_COLOR is set
    #[arg(long, value_name = "WHEN", default_value = "auto", hide_short_help = true)]
    color: clap::ColorChoice,
}

impl OutputArgs {
    /// The format that was asked for, else the one that the output file's extension names.
    ///
    /// It is an error if the extension promises a format that the command does not write.
    pub fn format<F: ValueEnum>(&self, asked: Option<F>) -> Result<Option<F>> {
        let extension = self.output.as_deref().and_then(Path::extension).and_then(|e| e.to_str());
        let extension = extension.unwrap_or_default().to_ascii_lowercase();
        let format = asked.or_else(|| F::from_str(&extension, false).ok());
        if format.is_none() && NOT_PLAIN_TEXT.contains(&extension.as_str()) {
            let names = F::value_variants().iter().filter_map(F::to_possible_value);
            let names: Vec<String> = names.map(|value| value.get_name().to_owned()).collect();
            bail!("this command writes no .{extension} file; its formats are {}", names.join(", "));
        }
        Ok(format)
    }

    /// How to lay out text. The width is COLUMNS, else the terminal's, else 100.
    pub fn terminal(&self, all: bool) -> terminal::Options {
        let to_stdout = self.output.as_deref().is_none_or(|path| path == Path::new("-"));
        let colour = match self.color {
            clap::ColorChoice::Always => true,
            clap::ColorChoice::Never => false,
            clap::ColorChoice::Auto => {
                to_stdout && anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
            }
        };
        let asked = std::env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok());
        // Through a pager, standard error still tells the terminal's size.
        let measured = || to_stdout.then(terminal_size::terminal_size).flatten().map(|(width, _)| width.0.into());
        terminal::Options { width: asked.or_else(measured).unwrap_or(100).min(WIDEST), colour, all }
    }

    /// Fails if the output would replace an input or a casebook.
    pub fn sparing(&self, inputs: &[PathBuf]) -> Result<&Self> {
        let Some(output) = self.output.as_deref().filter(|path| *path != Path::new("-")) else { return Ok(self) };
        let is_under = |path: &Path| {
            let path = path.canonicalize().ok()?;
            inputs.iter().find(|input| input.canonicalize().is_ok_and(|input| path.starts_with(input)))
        };
        let name = output.display();
        if output.is_file() && (is_under(output).is_some() || inputs.iter().any(|input| is_same_file(input, output))) {
            bail!("{name} is among the inputs, so the result cannot be written to it");
        }
        if crossread_formats::is_database(output) {
            bail!("{name} is a casebook or another database, so the result cannot be written to it");
        }
        Ok(self)
    }

    /// Opens the output. Call it before long work, so that a bad path fails early.
    pub fn open(&self) -> Result<Output> {
        interrupt::watch();
        match self.output.as_deref().filter(|path| *path != Path::new("-")) {
            None => Ok(Output { sink: Sink::Stdout, closed: false }),
            Some(path) => {
                let sink = Sink::file(path).with_context(|| format!("cannot write {}", path.display()))?;
                Ok(Output { sink, closed: false })
            }
        }
    }
}

/// Whether an input is the output under another name: a hard link, or standard input that was redirected from it.
fn is_same_file(input: &Path, output: &Path) -> bool {
    let input = match input {
        _ if input == Path::new("-") => Handle::stdin(),
        _ if input.is_file() => Handle::from_path(input),
        _ => return false,
    };
    input.is_ok_and(|input| Handle::from_path(output).is_ok_and(|output| input == output))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// An open output. Nothing reaches a named file until [`Output::finish`].
///
/// Each write is whole, even on Ctrl-C. Once the reader of a pipe has gone, writes do nothing.
pub struct Output {
    sink: Sink,
    closed: bool,
}

enum Sink {
    Stdout,
    /// A device or a named pipe, which cannot be replaced.
    Direct(File),
    Replacing(BufWriter<NamedTempFile>, PathBuf),
}

impl Sink {
    fn file(path: &Path) -> io::Result<Self> {
        let existing = std::fs::metadata(path).ok();
        if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
            return File::create(path).map(Self::Direct);
        }
        // Writing through a symbolic link keeps the link.
        let path = std::fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let folder = folder_of(&path);
        std::fs::metadata(folder)?;
        // `File::create_new` gives the permissions that the user's umask asks for.
        let create = |path: &Path| File::create_new(path).inspect(|_| interrupt::remove_on_stop(path.to_owned()));
        let file = interrupt::whole(|| tempfile::Builder::new().prefix(".crossread-").make_in(folder, create))?;
        if let Some(metadata) = existing {
            file.as_file().set_permissions(metadata.permissions())?;
        }
        Ok(Self::Replacing(BufWriter::new(file), path))
    }
}

impl Output {
    /// Whether a person is looking at the output as it is written.
    pub fn is_terminal(&self) -> bool {
        matches!(self.sink, Sink::Stdout) && io::stdout().is_terminal()
    }

    /// Whether the reader of the pipe has gone, so that more work is of no use.
    pub fn is_closed(&self) -> bool {
        self.closed
    }

    /// Writes bytes or text.
    pub fn put(&mut self, bytes: impl AsRef<[u8]>) -> Result<()> {
        self.write_all(bytes.as_ref()).context("cannot write the output")
    }

    /// Writes a value as indented JSON.
    pub fn json(&mut self, value: &impl Serialize) -> Result<()> {
        let mut bytes = serde_json::to_vec_pretty(value)?;
        bytes.push(b'\n');
        self.put(bytes)
    }

    /// Writes a value as one line of JSON.
    pub fn json_line(&mut self, value: &impl Serialize) -> Result<()> {
        let mut bytes = serde_json::to_vec(value)?;
        bytes.push(b'\n');
        self.put(bytes)
    }

    /// Completes the output.
    pub fn finish(self) -> Result<()> {
        if let Sink::Replacing(file, path) = self.sink {
            let persist = || -> io::Result<File> { Ok(file.into_inner()?.persist(&path)?) };
            persist().with_context(|| format!("cannot write {}", path.display()))?;
        }
        Ok(())
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let to_stdout = || {
            let mut stdout = io::stdout().lock();
            stdout.write_all(bytes).and_then(|()| stdout.flush())
        };
        let on_screen = self.is_terminal();
        let written = interrupt::whole(|| match &mut self.sink {
            _ if self.closed => Ok(()),
            Sink::Stdout if on_screen => console::without_bar(to_stdout),
            Sink::Stdout => to_stdout(),
            Sink::Direct(file) => file.write_all(bytes),
            Sink::Replacing(file, _) => file.write_all(bytes),
        });
        match written {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => self.closed = true,
            other => other?,
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
