//! Every event here is invented.

use crate::{Event, Report};

/// Published on a Wednesday.
fn event(text: &str) -> Event {
    let mut report = Report::new("a", text);
    report.published = Some("2025-01-01".into());
    let lexicon = crossread_find::Lexicon::builtin();
    let labels = crate::label(&report, lexicon);
    crate::read(report, labels, lexicon, &Default::default()).event
}

fn check(field: fn(Event) -> Option<String>, cases: &[(&str, &str)]) {
    let wrong = cases.iter().filter_map(|&(text, wanted)| {
        let found = field(event(text)).unwrap_or_default();
        (found != wanted).then(|| format!("{text}\n    wanted {wanted:?}, found {found:?}\n"))
    });
    let wrong: String = wrong.collect();
    assert!(wrong.is_empty(), "{wrong}");
}

fn date(event: Event) -> Option<String> {
    Some(event.date?.value)
}

fn place(event: Event) -> Option<String> {
    Some(event.place?.value)
}

fn location(event: Event) -> Option<String> {
    let location = event.location?;
    Some(format!("{} {:?} {} {}", location.name, location.level, location.division?, location.country_code))
}

#[test]
fn the_date_is_the_events_and_not_the_statements() {
    check(
        date,
        &[
            ("A ferry sank on Sunday, killing six people, police said on Tuesday.", "2024-12-29"),
            ("Police on Tuesday named the man who was shot dead at 9 p.m. Saturday.", "2024-12-28"),
            ("The toll from Monday's landslide rose to 12 on Wednesday.", "2024-12-30"),
            ("A woman died on Tuesday after she was stabbed on Friday.", "2024-12-27"),
            ("Six died when a landslide buried a road on Monday, officials said.", "2024-12-30"),
            ("Gunmen on Monday killed two guards.", "2024-12-30"),
            ("A man was arrested on Tuesday over a fatal shooting on Dec. 20.", "2024-12-20"),
            ("Two guards were killed. The funeral will be held on Friday.", ""),
            ("Six people died in a fire last week. Crews cleared the site on Monday.", "2024-12-23"),
        ],
    );
}

#[test]
fn the_place_is_the_town_where_it_happened() {
    check(
        place,
        &[
            ("NAIROBI (Wire) - A bomb killed six people in the Somali capital, Mogadishu, on Monday.", "Mogadishu"),
            ("Two men were shot on Elm Street in Dayton, Ohio.", "Dayton"),
            ("Ana Ruiz, 34, of Toledo, died in a crash near Dayton and was taken to a hospital in Columbus.", "Dayton"),
            ("Rebels killed two farmers in Ondrel village of Bijapur District.", "Ondrel"),
            ("A quake struck Tavrel, 80 km north of Lima, killing four people.", "Tavrel"),
            ("Dayton police say a man was shot dead on Monday.", "Dayton"),
            ("A minister said in Geneva that four people had died.", ""),
            ("Gunmen killed an elder and seized his son in Paktika. Attacks are common in Afghanistan.", "Paktika"),
            ("Two were hurt in a shooting on Tavrel Street. Dayton police are looking for a man.", "Dayton"),
            ("A grenade killed five at a wedding outside of Charikar.", "Charikar"),
            ("Six died when a landslide buried part of Aldmere.", "Aldmere"),
            ("Lightning set fire to a barn in Withy Cross. No one was hurt.", "Withy Cross"),
            ("A minister from Kenya said that four people had died.", ""),
        ],
    );
}

#[test]
fn the_dateline_serves_where_the_text_names_only_a_street() {
    check(place, &[("DAYTON, Ohio (WXYZ) - A man was shot dead on Elm Street.", "DAYTON")]);
    check(location, &[("SPRINGFIELD, Mo. - A man was shot dead on Elm Street.", "Springfield Settlement Missouri US")]);
}

#[test]
fn context_chooses_the_location_or_leaves_it_open() {
    check(
        location,
        &[
            ("A fire killed two people in Paris, Texas.", "Paris Settlement Texas US"),
            ("A fire killed two people in Hyderabad, Pakistani police said.", "Hyderabad Settlement Sindh PK"),
            ("A bomb killed two people in Kandahar province.", "Kandahar Division Kandahar AF"),
            ("Rebels killed two men in Ondrel village in Latehar District.", "Latehar District Jharkhand IN"),
            ("A fire killed two people in Springfield.", ""),
            ("A fire killed two people in Tavrel.", ""),
        ],
    );
}

#[test]
fn the_agency_is_the_texts_origin_and_not_its_source() {
    check(
        |event| Some(event.agency?.value),
        &[
            ("OSLO, Dec 30 (Northwire) - Two people died.", "Northwire"),
            ("Two people died, police said. – Northwire", "Northwire"),
            ("Two people died, police said. (AFP)", "AFP"),
            ("By Ana Ruiz, Associated Press\n\nTwo people died.", "Associated Press"),
            ("Two people died, a nurse told Reuters.", ""),
            ("Two people died.\n\nPhoto: Reuters", ""),
            ("Two people died. - Ana Ruiz", ""),
        ],
    );
}

#[test]
fn the_day_of_a_correction_or_an_update_is_not_the_events() {
    check(
        date,
        &[
            (
                "A fire killed 41 on Sunday.\n\nCorrection, Dec. 31: An earlier version said 41 died. It was 14.",
                "2024-12-29",
            ),
            ("Updated: December 31, 2024\n\nA fire killed 14 people.", ""),
        ],
    );
}

#[test]
#[ignore = "misread: the day of a statement and a dateline are taken for the event's"]
fn nothing_is_borrowed_where_the_words_give_no_day_or_town() {
    check(date, &[("Gunmen killed two guards, police said on Tuesday.", "")]);
    check(place, &[("NAIROBI (Wire) - A bomb killed six people in southern Somalia on Monday.", "Somalia")]);
}

#[test]
fn a_place_stays_in_the_country_that_its_report_is_about() {
    check(
        |event| Some(event.location?.country_code),
        &[
            ("A bomb killed nine people in Aleppo city the Britain-based monitor said.", "SY"),
            ("Rockets killed nine people in the Salah Eddin neighbourhood in Aleppo.", "SY"),
            ("A group that is outlawed in Russia killed nine people near the Kenyan town of Tavrel.", "KE"),
            ("A bomb killed nine people in the Old City. Kenya has shut the road from Nairobi to Mombasa.", "KE"),
            ("A bomb killed nine people in Kampala, Kenyan police said. Kenya has closed the road to Mombasa.", "UG"),
        ],
    );
    check(place, &[("A bomb killed nine people in Kenyas northern town of Tavrel.", "Tavrel")]);
}

#[test]
fn the_owner_of_a_place_is_not_the_target() {
    check(
        |event| Some(event.target?.value),
        &[
            ("An air strike on a rebel-held town killed nine people.", ""),
            ("Gunmen attacked an army-run school and killed nine people.", "school"),
            ("Gunmen attacked an army bus and killed nine people.", "military"),
        ],
    );
}
