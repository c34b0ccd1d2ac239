//! The `crossread` command as a function, so that the binary and the Python wheel offer the same one.
//!
//! Results go to standard output and everything else to standard error. Each subcommand is one
//! file under `commands`; the modules beside it are what subcommands share.

mod commands;
mod console;
#[cfg(feature = "casebook")]
mod desk;
mod exit;
mod export;
#[cfg_attr(not(feature = "casebook"), path = "filed/absent.rs")]
mod filed;
mod gazetteer;
mod input;
mod interrupt;
mod meaning;
mod output;
mod pile;
mod second;
mod text_file;
mod unread;
mod work;

use std::ffi::OsString;

use clap::Parser;

/// Runs the command line, whose first item is the program's name, and returns the exit status.
pub fn run(args: impl IntoIterator<Item = OsString>) -> u8 {
    match commands::Cli::try_parse_from(args) {
        Ok(cli) => exit::status(cli.run()),
        Err(usage) => {
            let _ = usage.print();
            if usage.use_stderr() { exit::FAILED } else { exit::DONE }
        }
    }
}
