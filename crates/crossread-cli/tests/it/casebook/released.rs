//! The routes that the server of release 0.1.0 had.

use serde_json::json;

use super::Desk;
use super::served::Served;

const PAGES: &str = "add log reports/1 events/1 events/1/check events/1/revision assets/casebook.css \
    ?q=ferry&place=&from=2021-01-01&to=2021-12-31&page=1";
const EXPORTS: &str = "xlsx events.csv findings.csv figures.csv quotations.csv victims.csv html md geojson jsonl \
    log.jsonl ucdp.csv ucdp.xlsx ucdp.geojson acled.csv acled.xlsx acled.geojson gtd.csv gtd.xlsx gtd.geojson";

#[test]
fn every_released_route_answers() {
    let desk = Desk::filled();
    let served = Served::start(&desk.book);
    let client = &served.client;
    let exports =
        EXPORTS.split(' ').flat_map(|name| [format!("export?as={name}"), format!("export?as={name}&event=1")]);
    for path in PAGES.split(' ').map(String::from).chain(exports) {
        assert_eq!(client.get(&path).status, 200, "{path}");
    }
    for answer in [
        client.note(1, "Ask the harbour master."),
        client.paste("A bus left the road near Aldmere, killing three people."),
        client.form("events/1/check", "name=\"draft\"", "Twelve people died."),
        client.json("reviewer", &json!("Bea")),
        client.json("reports/2/removal", &json!({"erase_notes": false, "why": "Not ours."})),
    ] {
        assert!(answer.as_ref().is_ok_and(|answer| answer.status == 200), "{answer:?}");
    }
}
