//! The casebook through its own interface. Every event in these tests is invented.

mod adding;
mod amending;
mod common;
mod consequences;
mod damage;
mod deciding;
mod fixtures;
mod formats;
mod identity;
mod leaks;
mod listing;
mod regrouping;
mod removing;
mod sharing;
mod signing;
