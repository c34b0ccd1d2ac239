//! The library, through its public interface.

mod account;
mod amending;
mod any_text;
mod attribution;
mod claims;
mod coverage;
mod covering;
mod events;
mod figures;
mod happenings;
mod language;
mod lines;
mod marked;
mod meaning;
mod misread;
mod peer_faults;
mod piles;
mod planted;
mod reconciling;
mod responsibility;
mod thresholds;
mod tolls;
mod victims;
