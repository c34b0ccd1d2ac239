//! Regular English inflection. Rows give irregular forms themselves: `shoot/shot`, `child/children`.

use super::Pos;

/// The forms of a noun entry. Of several words, the last is inflected.
pub fn noun(entry: &str) -> Vec<(String, Pos)> {
    let mut given = entry.split('/');
    let singular = given.next().unwrap_or_default();
    let plural = given.next().map(str::to_owned).unwrap_or_else(|| match singular.strip_suffix("man") {
        Some(stem) => [stem, "men"].concat(),
        None => with_s(singular),
    });
    vec![(singular.to_owned(), Pos::SINGULAR), (plural, Pos::PLURAL)]
}

/// The forms of a verb entry. Of several words, the first is inflected.
pub fn verb(entry: &str) -> Vec<(String, Pos)> {
    let (first, rest) = entry.split_at(entry.find(' ').unwrap_or(entry.len()));
    let mut given = first.split('/');
    let base = given.next().unwrap_or_default();
    let mut forms = Vec::with_capacity(6);
    forms.extend([(base.to_owned(), Pos::BASE), (with_s(base), Pos::THIRD)]);
    match given.next() {
        Some(past) => {
            forms.push((past.to_owned(), Pos::PAST));
            forms.push((given.next().unwrap_or(past).to_owned(), Pos::PARTICIPLE));
        }
        None => forms.extend(suffixed(base, "ed").into_iter().map(|form| (form, Pos::PAST | Pos::PARTICIPLE))),
    }
    forms.extend(suffixed(base, "ing").into_iter().map(|form| (form, Pos::GERUND)));
    forms.iter_mut().for_each(|(form, _)| form.push_str(rest));
    forms
}

fn is_vowel(letter: u8) -> bool {
    b"aeiou".contains(&letter)
}

/// The word without its final "y", where a consonant stands before it.
fn before_y(word: &str) -> Option<&str> {
    word.strip_suffix('y').filter(|stem| stem.bytes().last().is_some_and(|letter| !is_vowel(letter)))
}

fn with_s(word: &str) -> String {
    match before_y(word) {
        Some(stem) => [stem, "ies"].concat(),
        None if word == "go" || ["s", "x", "z", "ch", "sh"].iter().any(|end| word.ends_with(end)) => {
            [word, "es"].concat()
        }
        None => [word, "s"].concat(),
    }
}

/// Gives both spellings where doubling the last letter depends on stress or on the country.
fn suffixed(word: &str, suffix: &str) -> Vec<String> {
    let past = suffix == "ed";
    if let Some(stem) = before_y(word).filter(|_| past) {
        return vec![[stem, "ied"].concat()];
    }
    if let Some(stem) = word.strip_suffix("ie").filter(|_| !past) {
        return vec![[stem, "ying"].concat()];
    }
    if let Some(stem) = word.strip_suffix('e').filter(|stem| past || !stem.ends_with('e')) {
        return vec![[stem, suffix].concat()];
    }
    let plain = [word, suffix].concat();
    match *word.as_bytes() {
        [ref start @ .., before, vowel, last]
            if !is_vowel(before) && is_vowel(vowel) && b"bdglmnprt".contains(&last) =>
        {
            let doubled = format!("{word}{}{suffix}", char::from(last));
            if start.iter().copied().any(is_vowel) { vec![plain, doubled] } else { vec![doubled] }
        }
        _ => vec![plain],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn listed(forms: Vec<(String, Pos)>) -> String {
        forms.into_iter().map(|(form, _)| form).collect::<Vec<_>>().join(", ")
    }

    #[test]
    fn inflects_regular_and_given_forms() {
        assert_eq!(listed(verb("stab")), "stab, stabs, stabbed, stabbing");
        assert_eq!(listed(verb("die")), "die, dies, died, dying");
        assert_eq!(listed(verb("bury")), "bury, buries, buried, burying");
        assert_eq!(listed(verb("blow/blew/blown up")), "blow up, blows up, blew up, blown up, blowing up");
        assert_eq!(listed(noun("coast guard")), "coast guard, coast guards");
        assert_eq!(listed(noun("fisherman")), "fisherman, fishermen");
        assert_eq!(listed(noun("child/children")), "child, children");
    }
}
