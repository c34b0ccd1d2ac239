//! Reports in other languages, alone and among English ones.

use serde_json::{Value, json};

use super::mock::toll;
use super::{User, compared, lines};
use crate::feed;

const SPANISH: &str = "Un terremoto de magnitud 7,1 dejó el martes al menos mil 200 muertos en Alepo, en el norte de Siria, \
    informó la Cruz Verde. Entre los fallecidos está la maestra Inés Roldán. Hay tres mil 500 heridos bajo los escombros.";
const FRENCH: &str = "Le séisme de magnitude 7,1 qui a frappé Alep mardi, dans le nord de la Syrie, a fait 2 500 morts, selon \
    les secours. Une vingtaine de personnes sont toujours portées disparues sous les décombres.";
const ENGLISH: &str = "A magnitude 7.1 earthquake killed at least 1,200 people in Aleppo, in northern Syria, on Tuesday. \
    Rescuers searched the rubble.";

#[test]
fn spanish_numerals_dates_and_places_are_read_by_our_code() {
    let comparison = compared(&[SPANISH], |asked| {
        let dead = asked.mark("mil 200");
        json!({
            "kind": "earthquake", "kind_words": ["terremoto"], "country": "SY", "places": ["Alepo"],
            "days": [{"sentence": 1, "words": "el martes"}], "sources": [{"names": ["Cruz Verde"], "marks": [dead]}],
            "killed": toll(dead), "wounded": toll(asked.mark("tres mil 500")),
            "victims": [{"names": ["Inés Roldán"], "fate": "killed", "sentences": [2]}],
        })
    });
    assert_eq!(
        comparison["account"][0]["text"],
        "An earthquake in Aleppo on 4 March 2031 killed at least 1,200 people, according to Cruz Verde."
    );
    let (record, reading) = (&comparison["record"], &comparison["reports"][0]);
    assert_eq!((&record["wounded"]["best"], &record["killed"]["sure"]), (&json!(3500), &json!(false)));
    assert_eq!(
        [&record["location"]["name"], &comparison["victims"][0]["names"][0], &reading["language"]],
        ["Aleppo", "Inés Roldán", "spa"]
    );
    assert_eq!(reading["warnings"], json!([]));
}

#[test]
fn a_french_toll_can_replace_an_english_one() {
    let comparison = compared(&[ENGLISH, FRENCH], |asked| {
        let (early, late) = (asked.mark("1,200"), asked.mark("2 500"));
        let killed = json!({"whole": [early, late], "replaced": [early], "toll": {"add": [late]}});
        json!({"kind": "earthquake", "killed": killed, "missing": toll(asked.mark("vingtaine"))})
    });
    let record = &comparison["record"];
    assert_eq!([&record["killed"]["low"], &record["killed"]["best"], &record["missing"]["best"]], [2500, 2500, 20]);
    assert_eq!((&record["missing"]["bound"], &comparison["warnings"]), (&json!("about"), &json!([])));
}

#[test]
fn a_paragraph_in_another_language_is_read_too() {
    let text = format!(
        "{ENGLISH}\n\nEl número de muertos subió este miércoles a dos mil 300, según informaron las autoridades."
    );
    let comparison = compared(&[&text], |asked| json!({"killed": toll(asked.mark("dos mil 300"))}));
    assert_eq!(comparison["record"]["killed"]["best"], 2300);
}

#[test]
fn a_language_with_no_file_gives_its_digits() {
    let german = "Bei dem schweren Erdbeben sind am Dienstag nach Angaben der Behörden 1.200 Menschen ums Leben gekommen. \
        Die Rettungskräfte suchen in den Trümmern weiter nach Überlebenden.";
    let comparison = compared(&[german], |asked| json!({"killed": toll(asked.mark("1.200"))}));
    assert_eq!(comparison["record"]["killed"]["best"], 1200);
    assert!(comparison["reports"][0]["warnings"].to_string().contains("only its numbers in digits"));
}

#[test]
fn stories_groups_them_by_event_and_not_by_language() {
    let crash =
        "Un autobús cayó el martes a un barranco en Oaxaca y dejó nueve muertos, informó la policía de la ciudad.";
    let done =
        feed(&mut User::new().command(&["stories", "-", "-f", "jsonl"]), &lines(&[ENGLISH, SPANISH, FRENCH, crash]));
    let size = |line: &str| serde_json::from_str::<Value>(line).unwrap()["reports"].as_array().unwrap().len();
    assert_eq!(done.out.lines().map(size).collect::<Vec<_>>(), [3, 1]);
}
