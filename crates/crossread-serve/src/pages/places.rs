//! Looks places up in the gazetteer, by name or by point, for the dialog that sets an event's place.

use axum::Json;
use axum::extract::Query;
use crossread::Location;
use crossread_casebook::wording;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::app::Visit;
use crate::failure::Failure;

const MOST_FOUND: usize = 20;
const MOST_ON_MAP: usize = 150;
/// A point takes the province and the country of the nearest town within this many kilometres.
const NEAR: f64 = 100.0;

#[derive(Deserialize)]
pub struct PlaceQuery {
    #[serde(default)]
    q: String,
    latitude: Option<f64>,
    longitude: Option<f64>,
}

#[derive(Deserialize)]
pub struct View {
    latitude: f64,
    longitude: f64,
    kilometres: f64,
}

/// The greatest towns in a view of the map.
pub async fn towns(visit: Visit, Query(view): Query<View>) -> Result<Json<Vec<Location>>, Failure> {
    let View { latitude, longitude, kilometres } = view;
    visit.work(move |book, _| Ok(Json(book.reader().towns_near((latitude, longitude), kilometres, MOST_ON_MAP)))).await
}

/// A place as the dialog's fields have it.
pub fn fields(name: Option<&str>, location: Option<&Location>) -> Value {
    let mut fields = json!(location.cloned().unwrap_or_default());
    fields["location"] = fields["name"].take();
    fields["name"] = name.or(location.map(|at| at.name.as_str())).into();
    fields
}

/// "Springfield, Illinois" finds the Springfields in an area whose name begins so.
pub async fn find(visit: Visit, Query(asked): Query<PlaceQuery>) -> Result<Json<Vec<Value>>, Failure> {
    visit
        .work(move |book, _| {
            let (name, area) = asked.q.split_once(',').unwrap_or((&asked.q, ""));
            let mut found = match asked.latitude.zip(asked.longitude) {
                Some(point) => book.reader().nearest_town(point, NEAR).into_iter().collect(),
                None => book.reader().places(name.trim()),
            };
            let area = area.trim().to_lowercase();
            found.retain(|at| at.division.iter().chain([&at.country]).any(|it| it.to_lowercase().starts_with(&area)));
            found.dedup();
            let choice =
                |at: &Location| json!({"label": wording::place(None, Some(at)), "fields": fields(None, Some(at))});
            Ok(Json(found.iter().take(MOST_FOUND).map(choice).collect()))
        })
        .await
}
