//! `crossread serve`: the page on which a casebook is reviewed.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use crossread_output::export::Scheme;
use crossread_serve::{Desk, Server};

use crate::console;
use crate::desk::{self, DeskArgs};
use crate::exit::Outcome;

const EXAMPLES: &str = "\
Examples:
  crossread serve desk.casebook                         Print the link to open in a browser
  crossread serve desk.casebook --reviewer 'A. Okoro'   Sign the decisions with this name";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The casebook's file; it is created if it is not there
    #[arg(value_name = "CASEBOOK")]
    casebook: PathBuf,
    /// The name that signs decisions, until it is changed on the page [default: the last one that you set there, else your login name]
    #[arg(long, value_name = "NAME", value_parser = reviewer)]
    reviewer: Option<String>,
    /// The port to listen on, at 127.0.0.1 only [default: any free one]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Also offer your own coding scheme, for its rows and their cells; may be given again
    #[arg(long, value_name = "FILE")]
    scheme: Vec<PathBuf>,
    /// Your own names and codes for the schemes' actors: a CSV file with the columns name, code and also
    #[arg(long, value_name = "FILE")]
    actors: Option<PathBuf>,
    #[command(flatten)]
    desk: DeskArgs,
}

fn reviewer(name: &str) -> Result<String, crossread_casebook::Error> {
    crossread_casebook::check_name(name).map(|()| name.trim().to_owned())
}

pub fn run(args: Args) -> Result<Outcome> {
    let login = ["USER", "USERNAME"].iter().find_map(|name| reviewer(&std::env::var(name).ok()?).ok());
    let login = login.unwrap_or_else(|| "Reviewer".into());
    let actors = crate::export::actors(args.actors.as_deref())?;
    let paths = args.scheme.iter().cloned().chain(Scheme::NAMES.iter().map(PathBuf::from));
    let schemes =
        paths.map(|path| Ok(crate::export::scheme(&path)?.with_actors(actors.clone()))).collect::<Result<_>>()?;
    let is_new = !args.casebook.exists();
    let book = desk::open(&args.casebook, &args.desk, args.desk.reader.start()?)?;
    if is_new {
        console::note(format_args!("created {}", args.casebook.display()));
    }
    let remembered = book.verify().and_then(|()| book.reviewer(&login));
    let remembered = remembered.with_context(|| args.casebook.display().to_string())?;
    let name = args.casebook.file_stem().unwrap_or_default().to_string_lossy().into();
    let desk = Desk { name, reviewer: args.reviewer.or(remembered).unwrap_or_else(|| login.clone()), login, schemes };
    let port = args.port.unwrap_or(0);
    let server = Server::bind(book, desk, port).with_context(|| format!("cannot listen on port {port}"))?;
    console::note("open this link in a browser, and keep it to yourself. Ctrl-C stops the server");
    writeln!(std::io::stdout(), "{}", server.url())?;
    server.run().context("the server stopped")?;
    Ok(Outcome::default())
}
