//! The local page on which a casebook is reviewed.
//!
//! Pages are rendered here, from the same fragments as the HTML report. The script in the browser
//! posts decisions and then fetches the page again, so it holds no state and decides nothing.
//! No request can name a path to read or a URL to fetch.

mod app;
mod assets;
mod failure;
mod guard;
mod pages;
mod writes;

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;

use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::routing::{get, post};
use crossread_casebook::Casebook;
use crossread_output::export::Scheme;

use app::App;
use guard::Guard;

/// The most that one request may carry, in bytes: an upload, and anything else.
const LARGEST_UPLOAD: usize = 64 << 20;
const LARGEST_REQUEST: usize = 1 << 20;

/// Who works at a casebook, and with what.
pub struct Desk {
    /// What the pages call the casebook.
    pub name: String,
    /// The name that signs decisions, until the user changes it.
    pub reviewer: String,
    /// The user for whom the casebook remembers that change.
    pub login: String,
    /// The schemes on offer. Of two with one name, the first counts.
    pub schemes: Vec<Scheme>,
}

/// A server that is listening on this machine's loopback address.
pub struct Server {
    listener: TcpListener,
    guard: Arc<Guard>,
    app: Arc<App>,
}

impl Server {
    /// Listens on `port`, or on any free one if it is 0.
    pub fn bind(book: Casebook, desk: Desk, port: u16) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        let guard = Arc::new(Guard::new(listener.local_addr()?.port())?);
        Ok(Self { app: Arc::new(App::new(book, desk, guard.root())), listener, guard })
    }

    /// The address to open. It holds the token, so whoever has it can read and change the casebook.
    pub fn url(&self) -> String {
        self.guard.url()
    }

    /// Serves until the process ends. Every answered write is on the disk, so it may end at any time.
    pub fn run(self) -> io::Result<()> {
        // The guard takes the token off the path, so it must run before the routes are matched.
        let guard = axum::middleware::from_fn_with_state(self.guard, guard::admit);
        let service = Router::new().fallback_service(routes(self.app)).layer(guard);
        self.listener.set_nonblocking(true)?;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        runtime.block_on(async { axum::serve(tokio::net::TcpListener::from_std(self.listener)?, service).await })
    }
}

fn routes(app: Arc<App>) -> Router {
    Router::new()
        .route("/", get(pages::list::show))
        .route("/acceptances", post(writes::accept_sure))
        .route("/acceptances/undoing", post(writes::undo_acceptances))
        .route("/add", get(pages::add::show).post(pages::add::submit).layer(DefaultBodyLimit::max(LARGEST_UPLOAD)))
        .route("/assets/{name}", get(assets::file))
        .route("/decisions/{decision}/erasure", post(writes::erase_note))
        .route("/events/{event}", get(pages::event::show))
        .route("/events/{event}/check", get(pages::check::show).post(pages::check::submit))
        .route("/events/{event}/decisions", post(writes::decide))
        .route("/events/{event}/next", get(pages::event::skip))
        .route("/events/{event}/revision", get(writes::revision))
        .route("/events/{event}/row", get(pages::row::show))
        .route("/export", get(pages::export::download))
        .route("/erasure", post(writes::finish_erasure))
        .route("/feeds", get(pages::feeds::show))
        .route("/feeds/last", get(pages::feeds::last_arrival))
        .route("/log", get(pages::log::show))
        .route("/places", get(pages::places::find))
        .route("/reports/{report}", get(pages::report::show))
        .route("/reports/{report}/removal", post(writes::remove))
        .route("/reviewer", post(writes::rename))
        .route("/towns", get(pages::places::towns))
        .fallback(pages::not_found)
        .layer(DefaultBodyLimit::max(LARGEST_REQUEST))
        .with_state(app)
}
