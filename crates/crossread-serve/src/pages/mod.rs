//! The pages. Each module gathers what its template shows, and makes report text safe on the way.

pub mod add;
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
pub mod report;
pub mod row;

use axum::extract::State;
use axum::http::StatusCode;
use axum::response::Response;

use crate::app::Shared;
use crate::failure::Failure;

pub async fn not_found(State(app): Shared) -> Response {
    app.failure_page(Failure::new(StatusCode::NOT_FOUND, "there is no such page"))
}
