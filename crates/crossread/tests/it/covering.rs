//! Whom the labeller takes each count of casualties to cover. Every text is invented.

use crossread::{Reader, Report};

use crate::misread::{assert_no_others, fault};
use crate::reconciling::in_brief;

const CASES: &[(&str, &str)] = &[
    // Wholes.
    ("Twelve people died.", "12 killed whole"),
    ("The fire killed 14.", "14 killed whole"),
    ("Forty people were injured.", "40 wounded whole"),
    ("Several people were injured.", "some wounded whole"),
    ("Twenty people were taken to hospital.", "20 wounded whole"),
    ("The hospital received 14 wounded.", "14 wounded whole"),
    ("Thirty people were injured at the blaze.", "30 wounded whole"),
    ("The storm killed 30 people nationwide.", "30 killed whole"),
    ("The storm killed 14 people in Ghana.", "14 killed whole"),
    ("Nine people died of smoke inhalation in the fire.", "9 killed whole"),
    ("The quake killed 39 people and damaged a school.", "39 killed whole"),
    ("Five died, officials at the scene said.", "5 killed whole"),
    ("Nine were hurt and another five died.", "9 wounded whole, 5 killed whole"),
    ("Five died and 40 were taken to hospital.", "5 killed whole, 40 wounded whole"),
    ("No one was killed in the crash.", "0 killed whole"),
    // Some of the people.
    ("Nine people died, two of them girls.", "9 killed whole, 2 killed part"),
    ("Nine people died, five of them children.", "9 killed whole, 5 killed part"),
    ("Twenty people were killed, including six children.", "20 killed whole, 6 killed part"),
    ("The blast killed 20 people, six of them children.", "20 killed whole, 6 killed part"),
    ("A gunman killed five people. Police shot the gunman dead.", "5 killed whole, 1 killed part"),
    ("Six people are dead, including the gunman.", "6 killed whole, 1 killed part"),
    ("Five soldiers were killed.", "5 killed part"),
    ("Three Britons were killed in the crash.", "3 killed part"),
    ("Three Germans were killed.", "3 killed part"),
    ("Two firefighters were injured at the blaze.", "2 wounded part"),
    ("The firm said four of its employees were killed.", "4 killed part"),
    ("Eight people were critically injured.", "8 wounded part"),
    ("Twenty-five people suffered minor injuries.", "25 wounded part"),
    ("Police named four people killed in the fire.", "4 killed part"),
    ("Two more people died after the blast.", "2 killed part"),
    // One place or episode.
    ("Five people died at the scene.", "5 killed part"),
    ("The storm killed six people in Lagos.", "6 killed part"),
    ("The storm killed nine people in Lagos.", "9 killed part"),
    ("The storm killed nine people in Lagos and 14 in Accra.", "9 killed part, 14 killed part"),
    ("The storm killed nine people in Nigeria.", "9 killed part"),
    ("In the village of Kotla, six people were killed.", "6 killed part"),
    ("The quake killed nine people at a school.", "9 killed part"),
    ("A second blast killed two people.", "2 killed part"),
    ("No one on the ground was killed.", "0 killed part"),
    ("No one was killed in the aftershock.", "0 killed part"),
    // Another event.
    ("A gas leak closed the mine on Monday. A fire there killed 70 people in 1994.", "70 killed other"),
    (
        "A tram overturned in Tevik on Monday. \
        It is the worst crash since 2004, when seven people were killed near Orlan.",
        "7 killed other",
    ),
    // Unclear.
    ("Up to 40 people are feared dead.", "40 killed unclear"),
    ("Seven people were shot.", "7 wounded unclear"),
    // No count of the dead, wounded or missing.
    ("There were no casualties among the guards.", ""),
    ("Thirty miners were trapped.", ""),
    ("Twelve miners remain trapped.", ""),
    ("The flood displaced 5,000 families.", ""),
    ("The flood displaced 25,000 people.", ""),
    ("Police arrested 30 protesters.", ""),
    ("Police arrested 80 protesters across the country.", ""),
    ("Divers saved 12 more people.", ""),
    ("Divers saved 30 people.", ""),
    ("Coastguards rescued 60 people.", ""),
    ("Fishermen rescued 12 people.", ""),
    ("Crews pulled 14 people from the rubble on Monday.", ""),
    ("Crews pulled five people from the rubble on Tuesday.", ""),
    ("The bus was carrying 45 passengers.", ""),
    ("The bus was carrying 47 people, including two drivers.", ""),
    ("Nine gunmen attacked the base.", ""),
    ("Two gunmen escaped after the attack on the base.", ""),
    ("The gunman fired 40 shots.", ""),
    ("Police fired 12 shots at the gunman.", ""),
    ("Two helicopters searched the coast.", ""),
    ("The navy owns nine helicopters.", ""),
    ("The storm cut power to 80,000 homes.", ""),
    ("Power was restored to 30,000 homes after the storm.", ""),
    ("The siege lasted six hours.", ""),
    ("Survivors waited two hours for an ambulance.", ""),
    ("Some 200 mm of rain fell in 24 hours.", ""),
    ("Some 450 mm of rain fell in three days.", ""),
    ("A magnitude 7.1 earthquake struck.", ""),
    ("Aftershocks followed all night, the strongest measuring 5.6.", ""),
];

fn casualties(text: &str) -> String {
    let reading = Reader::new().read(Report::new("a", text));
    reading.figures.iter().filter(|figure| figure.is_casualty()).map(in_brief).collect::<Vec<_>>().join(", ")
}

#[test]
fn a_count_is_whole_a_part_another_events_unclear_or_of_no_casualties() {
    assert_no_others(CASES.iter().map(|&(text, wanted)| (text, fault(wanted, &casualties(text)))));
}
