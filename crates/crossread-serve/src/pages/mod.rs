//! The pages. Each module gathers what its template shows, and makes report text safe on the way.

pub mod add;
mod brief;
pub mod check;
pub mod event;
pub mod export;
pub mod feeds;
mod figures;
mod form;
pub mod list;
pub mod log;
mod particulars;
pub mod places;
mod questions;
pub mod report;
pub mod row;
mod tolls;

use axum::http::StatusCode;
use axum::response::Response;

use crate::app::Visit;
use crate::failure::Failure;

pub async fn not_found(visit: Visit) -> Response {
    visit.failure_page(Failure::new(StatusCode::NOT_FOUND, "there is no such page"))
}
