//! The schemes give different answers on the same reports, and each says why.

use crossread::Comparison;
use crossread_output::export::Scheme;

use super::{event, ferry, rows};

fn row(scheme: &str, comparison: &Comparison, columns: &str) -> String {
    rows(&Scheme::built_in(scheme).unwrap().sheet(std::slice::from_ref(comparison)), columns).remove(0)
}

/// The number of deaths under UCDP, ACLED and GTD.
fn deaths(comparison: &Comparison) -> [String; 3] {
    [("ucdp", "best"), ("acled", "fatalities"), ("gtd", "nkill")]
        .map(|(scheme, column)| row(scheme, comparison, column))
}

fn one(text: &str) -> Comparison {
    event(&[("Post", 3, text)])
}

#[test]
fn each_scheme_chooses_among_rival_counts_in_its_own_way() {
    let disputed = event(&[
        ("Post", 3, "A bomb killed 40 people at a market, police said."),
        ("Wire", 3, "Doctors said 40 people died in the blast."),
        ("Radio", 3, "The governor said that 15 people were killed."),
    ]);
    assert_eq!(deaths(&disputed), ["40", "15", "40"]);
    assert_eq!(row("ucdp", &disputed, "low high number_of_sources"), "15|40|3");
    assert_eq!(row("acled", &disputed, "crossread_rule"), "Killed: 15, the lowest count.");
    assert_eq!(row("gtd", &disputed, "crossread_rule"), "Killed: 40, the count that most independent reports give.");
    assert!(row("acled", &disputed, "notes").contains("Sources differ on people killed"));
    assert!(row("gtd", &disputed, "addnotes").contains("Sources differ on people killed"));
}

#[test]
fn gtd_takes_the_latest_count_unless_it_is_the_perpetrators_own() {
    let first = ("Post", 3, "A bomb killed 40 people at a market, police said.");
    let later = event(&[first, ("Wire", 5, "The governor said that 15 people were killed.")]);
    assert_eq!(row("gtd", &later, "nkill crossread_rule"), "15|Killed: 15, the latest count.");
    let claim = "The Alder Front claimed responsibility for the attack. The Alder Front said 90 people were killed.";
    let boast = event(&[first, ("Wire", 3, claim), ("Radio", 3, "The Alder Front said that it had killed 90 people.")]);
    assert_eq!(row("gtd", &boast, "nkill claimed crossread_rule"), "40|1|Killed: 40, not the perpetrators' own claim.");
}

#[test]
fn a_count_that_was_replaced_is_no_longer_the_most_cautious() {
    let risen = event(&[("Post", 3, "A bomb killed 12 people."), ("Wire", 4, "The death toll rose to 19.")]);
    assert_eq!(deaths(&risen), ["19", "19", "19"]);
}

#[test]
fn dead_attackers_count_as_each_scheme_says() {
    let massacre = one("Five gunmen stormed a market and killed 20 civilians. Police killed three attackers.");
    assert_eq!(deaths(&massacre), ["20", "23", "23"]);
    assert_eq!(row("gtd", &massacre, "nkillter nperps"), "3|5");
    assert!(row("ucdp", &massacre, "crossread_rule").ends_with("left out, as the violence seems one-sided."));
    let clash = one("Six soldiers and nine militants were killed in a clash.");
    assert_eq!(row("ucdp", &clash, "deaths_a deaths_b deaths_civilians deaths_unknown best"), "6|9||0|15");
}

#[test]
fn a_vague_word_is_converted_only_by_a_table_that_has_it() {
    let vague = one("Dozens of people were killed. Police killed two attackers.");
    assert_eq!(deaths(&vague), ["", "14", ""]);
    assert!(row("acled", &vague, "crossread_rule").starts_with("Killed: 12, the scheme's number for \"Dozens"));
    assert!(row("gtd", &vague, "crossread_rule").starts_with("Killed: left empty"));
    assert_eq!(deaths(&one("Tens of thousands of people were killed.")), ["", "", ""]);
    assert_eq!(deaths(&one("At least 11 people were killed.")), ["11", "11", "11"]);
}

#[test]
fn what_the_reports_do_not_say_stays_empty() {
    let silent = one("A bomb went off at a market.");
    assert_eq!(deaths(&silent), ["", "", ""]);
    assert_eq!(row("gtd", &silent, "eventid nwound claimed nperps"), "|||-99");
    assert_eq!(row("ucdp", &silent, "geom_wkt crossread_rule"), "|No report gives a number of deaths.");
}

#[test]
fn the_date_and_the_place_come_with_their_precision() {
    assert_eq!(row("ucdp", &ferry(), "year date_start date_prec where_prec country"), "2021|2021-03-02|1|1|Norway");
    assert!(row("ucdp", &ferry(), "geom_wkt").starts_with("POINT (5."));
    let mut vague = ferry();
    vague.record.date = Some("2020-02".into());
    assert_eq!(row("ucdp", &vague, "date_start date_end date_prec"), "2020-02-01|2020-02-29|4");
    assert_eq!(row("gtd", &vague, "iyear imonth iday"), "2020|2|0");
    assert_eq!(row("acled", &vague, "event_date time_precision"), "2020-02-15|3");
}

#[test]
fn a_reviewers_choice_outranks_the_schemes_rule() {
    let mut reviewed = ferry();
    let wounded = reviewed.record.wounded.as_mut().unwrap();
    (wounded.best, wounded.chosen) = (60, true);
    assert_eq!(row("gtd", &reviewed, "nwound crossread_wounded_rule"), "60|60, chosen by a reviewer");
}

#[test]
fn an_edited_copy_is_obeyed() {
    let edited = Scheme::source("acled")
        .unwrap()
        .replace("dozens = 12", "Dozens = 24")
        .replace("tags = \"\"", "tags = \"draft {event}\"");
    let sheet = Scheme::parse(&edited.replace('\n', "\r\n")).unwrap().sheet(&[one("Dozens of people were killed.")]);
    assert_eq!(rows(&sheet, "fatalities tags"), ["24|draft 1"]);
    assert_eq!(sheet.columns[..3], ["event_id_cnty", "event_date", "year"]);
}

#[test]
fn a_fault_in_a_scheme_is_named_with_its_line() {
    let good =
        "name = \"ours\"\n[rules]\nchoose = [\"lowest\"]\nattackers = \"included\"\n[columns]\ndead = \"{deaths}\"\n";
    assert!(Scheme::parse(good).is_ok());
    for (from, to, message) in [
        ("lowest", "average", "line 3: unknown variant `average`"),
        ("attackers", "atackers", "line 4: unknown field `atackers`"),
        ("{deaths}", "{dead}", "line 6: {dead} is not a fact; the facts are event, "),
        ("{deaths}", "{deaths", "line 6: a { is never closed"),
        ("ours", "events", "line 1: the name must be"),
        ("dead = \"{deaths}\"", "", "line 5: expected 1 to 1000 columns"),
    ] {
        let error = Scheme::parse(&good.replace(from, to)).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn the_manual_explains_every_fact() {
    let manual = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/coder.md")).unwrap();
    let error = Scheme::parse(&Scheme::source("gtd").unwrap().replace("{year}", "{}")).unwrap_err().to_string();
    for fact in error.split_once("the facts are ").unwrap().1.split(", ") {
        assert!(manual.contains(&format!("`{fact}`")), "{fact}");
    }
}

#[test]
fn a_span_of_days_and_a_place_nearby_lower_the_precision() {
    let when = |words: &str| one(&format!("Gunmen killed nine people in Maiduguri {words}."));
    let (weekend, week) = (when("at the weekend"), when("last week"));
    assert_eq!(row("ucdp", &weekend, "date_start date_end date_prec"), "2021-02-27|2021-02-28|2");
    assert_eq!(row("ucdp", &week, "date_start date_end date_prec"), "2021-02-22|2021-02-28|3");
    assert_eq!(row("acled", &week, "event_date time_precision"), "2021-02-25|2");
    assert_eq!(row("gtd", &week, "iyear imonth iday"), "2021|2|0");
    let precision = |words: &str| {
        let event = one(&format!("Gunmen killed nine people {words}."));
        format!("{}|{}", row("ucdp", &event, "where_prec where_description"), row("acled", &event, "geo_precision"))
    };
    assert_eq!(precision("in Maiduguri"), "1|Maiduguri|1");
    assert_eq!(precision("in a village near Maiduguri"), "2|near Maiduguri|2");
    assert_eq!(precision("in a village 40 km north of Maiduguri"), "5|40 km north of Maiduguri|2");
    assert_eq!(precision("on a tanker off Lagos"), "5|off Lagos|2");
    assert_eq!(row("gtd", &one("Gunmen killed nine in Latehar District, Jharkhand."), "city"), "Latehar District");
}

#[test]
fn a_claimed_bombing_fills_each_schemes_types_and_sides() {
    let bombing =
        one("A suicide bomber killed 20 people at a market in Maiduguri on Tuesday. Boko Haram claimed the attack.");
    assert_eq!(
        row(
            "acled",
            &bombing,
            "disorder_type event_type sub_event_type actor1 actor2 interaction civilian_targeting iso"
        ),
        "Political violence|Explosions/Remote violence|Suicide bomb|Boko Haram|Civilians (Nigeria)|Rebel group-Civilians|Civilian targeting|566"
    );
    assert_eq!(
        row("gtd", &bombing, "suicide attacktype1_txt targtype1_txt weaptype1_txt gname claimed"),
        "1|Bombing/Explosion|Private Citizens & Property|Explosives/Bombs/Dynamite|Boko Haram|1"
    );
    assert_eq!(
        row("ucdp", &bombing, "type_of_violence dyad_name deaths_civilians deaths_unknown best"),
        "3|Boko Haram - Civilians|20|0|20"
    );
    assert!(
        row("gtd", &bombing, "crossread_actor_words")
            .starts_with("Boko Haram claimed it [Boko Haram (Post): Boko Haram claimed")
    );
}

#[test]
fn a_clash_with_civilian_dead_is_no_one_sided_violence() {
    let clash = one("Troops clashed with Boko Haram in Maiduguri on Tuesday. \
         Twenty militants, two soldiers and five civilians were killed in the clashes.");
    assert_eq!(
        row("ucdp", &clash, "type_of_violence side_a side_b deaths_a deaths_b deaths_civilians best"),
        "1|Government of Nigeria|Boko Haram|2|20|5|27"
    );
    assert_eq!(row("acled", &clash, "event_type interaction civilian_targeting"), "Battles|State forces-Rebel group|");
}

#[test]
fn a_doubtful_actor_and_an_accident_leave_their_cells_empty() {
    let suspected = one("Suspected Boko Haram gunmen shot dead nine farmers in Maiduguri.");
    assert_eq!(row("acled", &suspected, "sub_event_type actor1 inter1"), "Attack||");
    assert_eq!(row("gtd", &suspected, "attacktype1_txt gname"), "Armed Assault|");
    assert!(row("ucdp", &suspected, "type_of_violence crossread_actor_words").starts_with("|Boko Haram is suspected"));
    let unknown = one("Gunmen shot dead nine farmers in Maiduguri.");
    assert_eq!(row("acled", &unknown, "actor1 inter1"), "Unidentified Armed Group (Nigeria)|Political militia");
    assert_eq!(row("acled", &ferry(), "country event_type actor1 actor2"), "Norway|||");
}

#[test]
fn the_number_of_attackers_is_the_majoritys() {
    let raid = event(&[
        ("Post", 3, "Six gunmen attacked a market and killed 14 people, police said."),
        ("Wire", 3, "Fourteen shoppers died when six gunmen opened fire on stalls, a witness said."),
        ("Radio", 3, "Traders said four gunmen raided their market. The hospital counted 14 dead."),
    ]);
    assert_eq!(row("gtd", &raid, "nperps"), "6");
}

#[test]
fn a_users_codes_are_obeyed_in_order_and_their_faults_named() {
    let scheme = "name = \"ours\"\n[rules]\nchoose = []\nattackers = \"included\"\n[codes]\n\
        wet = [{ kind = [\"boat\", \"flood\"], is = 1 }]\n\
        label = [{ wet = \"\", is = \"dry\" }, { is = \"water, {country}\" }]\n[columns]\nlabel = \"{label}\"\n";
    let sheet = Scheme::parse(scheme).unwrap().sheet(&[ferry(), one("A bomb killed two.")]);
    assert_eq!(rows(&sheet, "label"), ["water, Norway", "dry"]);
    let error = Scheme::parse(&scheme.replace("{ kind =", "{ label =")).unwrap_err().to_string();
    assert!(error.starts_with("line 6: {label} is not a fact"), "{error}");
}
