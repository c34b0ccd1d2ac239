//! The stylesheet, the scripts and the icon, from inside the binary.

use axum::extract::Path;
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use crossread_output::html;

const CSS: &str = "text/css; charset=utf-8";
const SCRIPT: &str = "text/javascript; charset=utf-8";

pub async fn file(Path(name): Path<String>) -> Response {
    let (kind, content) = match name.as_str() {
        "report.css" => (CSS, html::STYLE),
        "report.js" => (SCRIPT, html::SCRIPT),
        "atlas.js" => (SCRIPT, html::ATLAS),
        "map.js" => (SCRIPT, include_str!("../assets/map.js")),
        "casebook.css" => (CSS, include_str!("../assets/casebook.css")),
        "event.css" => (CSS, include_str!("../assets/event.css")),
        "casebook.js" => (SCRIPT, include_str!("../assets/casebook.js")),
        "decisions.js" => (SCRIPT, include_str!("../assets/decisions.js")),
        "amendments.js" => (SCRIPT, include_str!("../assets/amendments.js")),
        "drafts.js" => (SCRIPT, include_str!("../assets/drafts.js")),
        "places.js" => (SCRIPT, include_str!("../assets/places.js")),
        "figures.js" => (SCRIPT, include_str!("../assets/figures.js")),
        "keys.js" => (SCRIPT, include_str!("../assets/keys.js")),
        "page.js" => (SCRIPT, include_str!("../assets/page.js")),
        "icon.svg" => ("image/svg+xml", include_str!("../assets/icon.svg")),
        _ => return StatusCode::NOT_FOUND.into_response(),
    };
    ([(CONTENT_TYPE, kind)], content).into_response()
}
