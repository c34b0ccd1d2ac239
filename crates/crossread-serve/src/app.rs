//! What every request shares: the casebook, and the frame around a page.

use std::ops::Deref;
use std::sync::{Arc, Mutex, PoisonError};

use askama::Template;
use axum::extract::FromRequestParts;
use axum::http::StatusCode;
use axum::http::request::Parts;
use axum::response::{Html, IntoResponse, Response};
use crossread_casebook::{Casebook, Signature};
use crossread_output::export::Scheme;
use crossread_output::safe;
use serde::Deserialize;

use crate::Desk;
use crate::failure::Failure;

/// The header in which the page's script gives the name that its tab shows, and whether a question was answered.
const SIGNING: &str = "x-signing";

/// One request to the casebook.
pub struct Visit {
    app: Arc<App>,
    signing: Signing,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Signing {
    who: Option<String>,
    confirmed: bool,
}

impl FromRequestParts<Arc<App>> for Visit {
    type Rejection = Failure;

    async fn from_request_parts(request: &mut Parts, app: &Arc<App>) -> Result<Self, Failure> {
        let fields = request.headers.get(SIGNING).map_or(&[][..], |header| header.as_bytes());
        Ok(Self { app: Arc::clone(app), signing: serde_urlencoded::from_bytes(fields).map_err(Failure::refused)? })
    }
}

impl Deref for Visit {
    type Target = App;

    fn deref(&self) -> &App {
        &self.app
    }
}

pub struct App {
    book: Mutex<Casebook>,
    name: String,
    reviewer: Mutex<String>,
    pub login: String,
    pub schemes: Schemes,
    root: String,
}

/// Each scheme with its name, the user's own first.
pub type Schemes = Arc<[(String, Scheme)]>;

/// What the top of every page shows.
pub struct Frame {
    /// What every link begins with.
    pub root: String,
    /// The casebook's name.
    pub name: String,
    pub reviewer: String,
    pub schemes: Schemes,
    confirmed: bool,
}

impl Frame {
    pub fn sign(&self, why: String) -> Signature {
        Signature { who: self.reviewer.clone(), why, confirmed: self.confirmed }
    }
}

#[derive(Template)]
#[template(path = "failure.html")]
struct FailurePage<'a> {
    frame: &'a Frame,
    failure: &'a Failure,
}

impl App {
    pub fn new(book: Casebook, Desk { name, reviewer, login, schemes: offered }: Desk, root: String) -> Self {
        let mut schemes: Vec<(String, Scheme)> = Vec::new();
        for scheme in offered {
            let name = scheme.sheet(&[]).name.to_lowercase();
            if schemes.iter().all(|(known, _)| *known != name) {
                schemes.push((name, scheme));
            }
        }
        let name = safe::line(&name);
        Self { book: Mutex::new(book), name, reviewer: Mutex::new(reviewer), login, schemes: schemes.into(), root }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn rename(&self, reviewer: String) {
        *self.reviewer.lock().unwrap_or_else(PoisonError::into_inner) = reviewer;
    }
}

impl Visit {
    fn frame(&self) -> Frame {
        let usual = || self.reviewer.lock().unwrap_or_else(PoisonError::into_inner).clone();
        let (reviewer, confirmed) =
            (self.signing.who.as_deref().map_or_else(usual, safe::line), self.signing.confirmed);
        Frame { root: self.root.clone(), name: self.name.clone(), reviewer, schemes: self.schemes.clone(), confirmed }
    }

    /// Runs blocking work on the casebook, away from the thread that serves connections.
    pub async fn work<T: Send + 'static>(
        &self,
        job: impl FnOnce(&Casebook, &Frame) -> Result<T, Failure> + Send + 'static,
    ) -> Result<T, Failure> {
        let (app, frame) = (Arc::clone(&self.app), self.frame());
        // A panic rolls its transaction back, so the casebook behind a poisoned lock is sound.
        let job = move || job(&app.book.lock().unwrap_or_else(PoisonError::into_inner), &frame);
        tokio::task::spawn_blocking(job).await.map_err(Failure::internal)?
    }

    /// As [`Self::work`], for a browser that is waiting for a page, even if the work fails.
    pub async fn page<T: IntoResponse + Send + 'static>(
        &self,
        job: impl FnOnce(&Casebook, &Frame) -> Result<T, Failure> + Send + 'static,
    ) -> Response {
        self.work(job).await.map_or_else(|failure| self.failure_page(failure), IntoResponse::into_response)
    }

    pub fn failure_page(&self, failure: Failure) -> Response {
        match html(&FailurePage { frame: &self.frame(), failure: &failure }) {
            Ok(page) => (failure.status, page).into_response(),
            Err(_) => failure.into_response(),
        }
    }
}

impl FailurePage<'_> {
    fn heading(&self) -> &'static str {
        if self.failure.status == StatusCode::NOT_FOUND { "Not in this casebook" } else { "That did not work" }
    }
}

pub fn html(page: &impl Template) -> Result<Html<String>, Failure> {
    page.render().map(Html).map_err(Failure::internal)
}
