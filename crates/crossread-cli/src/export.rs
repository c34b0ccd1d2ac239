//! The forms of a result that go to other programs: spreadsheets, maps, desk notes and coders' rows.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use crossread_output::export::{Actors, Export, Format, Scheme, Table};

use crate::output::OutputArgs;
use crate::text_file;

/// More than any scheme may be, so that a wrong path is refused without being read to its end.
const SCHEME_MEGABYTES: u64 = 4;

/// A value of `--format`: one of a command's own, or an export.
#[derive(Debug, Clone, Copy)]
pub enum Form<F> {
    Own(F),
    Export(Format),
}

impl<F: ValueEnum> ValueEnum for Form<F> {
    fn value_variants<'a>() -> &'a [Self] {
        let own = F::value_variants().iter().cloned().map(Self::Own);
        own.chain(Format::ALL.iter().copied().map(Self::Export)).collect::<Vec<_>>().leak()
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        match self {
            Self::Own(own) => own.to_possible_value(),
            Self::Export(format) => Some(PossibleValue::new(format.name()).alias(format.extension())),
        }
    }
}

/// The flags of every command whose result can be exported.
#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Output")]
pub struct ExportArgs {
    /// Write this table alone, as csv or xlsx
    #[arg(long, value_name = "NAME", value_parser = tables(), conflicts_with = "scheme")]
    table: Option<Table>,
    /// Write draft rows for a coder: ucdp, acled, gtd, or your own edited copy of one
    #[arg(long, value_name = "NAME|FILE")]
    scheme: Option<PathBuf>,
    /// Your own names and codes for the scheme's actors: a CSV file with the columns name, code and also
    #[arg(long, value_name = "FILE", requires = "scheme")]
    actors: Option<PathBuf>,
}

fn tables() -> impl TypedValueParser<Value = Table> {
    PossibleValuesParser::new(Table::ALL.iter().map(|table| table.name())).try_map(|name| name.parse::<Table>())
}

impl ExportArgs {
    /// The command's own format, and the export that takes its place if one was asked for.
    ///
    /// `usual` is the table that this command writes as CSV unless it is told another.
    pub fn choose<F: ValueEnum + Default>(
        &self,
        output: &OutputArgs,
        asked: Option<Form<F>>,
        usual: Table,
    ) -> Result<(F, Option<Export>)> {
        let wants_rows = self.table.is_some() || self.scheme.is_some();
        let format = match output.format(asked)? {
            Some(Form::Export(format)) => format,
            None if wants_rows => Format::Csv,
            Some(Form::Own(_)) if wants_rows => bail!("--table and --scheme write rows; give --format csv or xlsx"),
            Some(Form::Own(own)) => return Ok((own, None)),
            None => return Ok((F::default(), None)),
        };
        let to_screen =
            output.output.as_deref().is_none_or(|path| path == Path::new("-")) && std::io::stdout().is_terminal();
        ensure!(!(to_screen && format == Format::Xlsx), "a workbook cannot be shown in a terminal; give -o FILE.xlsx");
        let export = match (&self.scheme, self.table) {
            (Some(path), _) => Export::new(format).scheme(scheme(path)?.with_actors(actors(self.actors.as_deref())?)),
            (None, Some(table)) => Export::new(format).table(table),
            (None, None) if format == Format::Csv => Export::new(format).table(usual),
            (None, None) => Export::new(format),
        };
        export.validate()?;
        Ok((F::default(), Some(export)))
    }
}

/// The built-in scheme of this name, else the one in this file.
pub fn scheme(path: &Path) -> Result<Scheme> {
    if let Some(scheme) = path.to_str().and_then(Scheme::built_in) {
        return Ok(scheme);
    }
    let text = text_file::read(path, SCHEME_MEGABYTES).with_context(|| {
        format!("the scheme {} is none of {}, and cannot be read as a file", path.display(), Scheme::NAMES.join(", "))
    })?;
    Scheme::parse(&text).with_context(|| format!("the scheme {}", path.display()))
}

/// The list of actors in a file; an empty one without.
pub fn actors(path: Option<&Path>) -> Result<Actors> {
    let Some(path) = path else { return Ok(Actors::default()) };
    let read = || anyhow::Ok(Actors::parse(&text_file::read(path, SCHEME_MEGABYTES)?)?);
    read().with_context(|| format!("the list of actors {}", path.display()))
}
