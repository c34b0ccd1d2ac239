//! The casebook through its own interface. Every event in these tests is invented.

mod adding;
mod amending;
mod common;
mod damage;
mod deciding;
mod fixtures;
mod formats;
mod listing;
mod regrouping;
mod removing;
mod sharing;
mod signing;
