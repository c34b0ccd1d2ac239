//! A request that failed: its status, and a sentence for the user.

use std::fmt::Display;

use axum::extract::multipart::MultipartError;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use crossread_casebook::Error;
use crossread_output::{phrasing, safe};

#[derive(Debug)]
pub struct Failure {
    pub status: StatusCode,
    pub message: String,
}

impl Failure {
    pub fn new(status: StatusCode, cause: impl Display) -> Self {
        let cause = safe::line(&cause.to_string());
        Self { status, message: format!("{}.", phrasing::capitalised(cause.trim_end_matches('.'))) }
    }

    pub fn refused(cause: impl Display) -> Self {
        Self::new(StatusCode::UNPROCESSABLE_ENTITY, cause)
    }

    pub fn internal(cause: impl Display) -> Self {
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, format_args!("a fault in crossread stopped this ({cause})"))
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let status = match error {
            Error::NoEvent(_) | Error::NoReport | Error::NoDecision(_) => StatusCode::NOT_FOUND,
            Error::Stale => StatusCode::CONFLICT,
            Error::Refused(_) => StatusCode::UNPROCESSABLE_ENTITY,
            Error::Unconfirmed(_) => StatusCode::PRECONDITION_REQUIRED,
            Error::Busy => StatusCode::SERVICE_UNAVAILABLE,
            Error::DiskFull | Error::Unscrubbed(_) => StatusCode::INSUFFICIENT_STORAGE,
            _ => StatusCode::INTERNAL_SERVER_ERROR,
        };
        Self::new(status, error)
    }
}

impl From<MultipartError> for Failure {
    fn from(error: MultipartError) -> Self {
        match error.status() {
            StatusCode::PAYLOAD_TOO_LARGE => Self::new(error.status(), "that is too much to send at once"),
            status => Self::new(status, error.body_text()),
        }
    }
}

/// As plain text, which the page's script shows.
impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        (self.status, self.message).into_response()
    }
}
