//! Gathers the glyphs of a printed page into runs of text, as the eye does.

use hayro_interpret::kurbo::{Point, Rect};
use rustc_hash::FxHashMap;

use super::layout::Run;
use crate::typeset;

/// How many rules and large letters of one page are looked at.
const MOST: usize = 500;

/// One glyph, on a page that is turned so that it stands upright.
pub struct PlacedGlyph {
    pub letters: String,
    pub at: Point,
    pub width: f64,
    pub size: f64,
}

/// `rules` are the thin level lines of the page.
pub fn runs(mut marks: Vec<PlacedGlyph>, rules: &[Rect]) -> Vec<Run> {
    drop_repeats(&mut marks);
    drop_struck(&mut marks, rules);
    let mut runs = Runs::default();
    marks.iter().for_each(|mark| runs.add(mark));
    runs.settle();
    join_drop_caps(&mut runs.done);
    runs.done
}

/// Bold and shadows are faked by drawing a letter, a word or a line again, a hair aside.
fn drop_repeats(marks: &mut Vec<PlacedGlyph>) {
    let mut drawn: FxHashMap<(Option<char>, i64, i64), Point> = FxHashMap::default();
    marks.retain(|mark| {
        let near = mark.size * 0.15;
        let (letter, x, y) = (mark.letters.chars().next(), (mark.at.x / near) as i64, (mark.at.y / near) as i64);
        let mut around = (x - 1..=x + 1).flat_map(|x| (y - 1..=y + 1).map(move |y| (letter, x, y)));
        let near = near.min(mark.width * 0.6).max(mark.size * 0.08);
        let is_repeat = around.any(|key| drawn.get(&key).is_some_and(|at| at.distance(mark.at) < near));
        drawn.insert((letter, x, y), mark.at);
        !is_repeat
    });
}

/// A rule strikes out the letters whose middle it crosses, if it is about as long as they are.
fn drop_struck(marks: &mut [PlacedGlyph], rules: &[Rect]) {
    for rule in rules.iter().take(MOST) {
        let crosses = |mark: &PlacedGlyph| {
            (0.15..0.45).contains(&((mark.at.y - rule.center().y) / mark.size))
                && rule.height() < mark.size * 0.2
                && (rule.x0..rule.x1).contains(&(mark.at.x + mark.width / 2.0))
        };
        let crossed: f64 = marks.iter().filter(|mark| crosses(mark)).map(|mark| mark.width).sum();
        if crossed > rule.width() * 0.7 {
            marks.iter_mut().filter(|mark| crosses(mark)).for_each(|mark| mark.letters.clear());
        }
    }
}

#[derive(Default)]
struct Runs {
    done: Vec<Run>,
    /// Whether a space has been drawn since the last letter.
    spaced: bool,
    /// The raised letters at the end of the last run.
    raised: String,
}

impl Runs {
    fn add(&mut self, PlacedGlyph { letters, at, width, size }: &PlacedGlyph) {
        let goes_on = |run: &&mut Run| {
            (-0.5..0.65).contains(&((run.baseline - at.y) / run.size))
                && (-0.5..0.9).contains(&((at.x - run.right) / size))
        };
        let run = self.done.last_mut().filter(goes_on);
        if letters.trim().is_empty() {
            self.spaced = true;
            // Struck letters keep their room.
            run.filter(|_| letters.is_empty()).into_iter().for_each(|run| run.right = at.x + width * 0.5);
            return;
        }
        let spaced = std::mem::take(&mut self.spaced);
        let Some(run) = run.filter(|run| !is_initial(&run.text) || run.size < size * 1.8) else {
            self.settle();
            self.done
                .last_mut()
                .filter(|run| spaced && is_initial(&run.text))
                .into_iter()
                .for_each(|run| run.text.push(' '));
            let (left, right) = (at.x, at.x + width);
            return self.done.push(Run { text: letters.clone(), left, right, baseline: at.y, size: *size });
        };
        // A hyphenation point that was not used may be drawn as a space of no width.
        let is_apart = at.x - run.right > size * if spaced { 0.04 } else { 0.15 };
        let is_raised = (run.baseline - at.y) / run.size > if *size < run.size * 0.85 { 0.15 } else { 0.25 };
        run.right = at.x + width;
        if is_raised {
            self.raised.extend((is_apart && !self.raised.is_empty()).then_some(' '));
            return self.raised.push_str(letters);
        }
        self.settle();
        if let Some(run) = self.done.last_mut() {
            run.text.extend(is_apart.then_some(' '));
            run.text.push_str(letters);
            run.size = if run.text.len() <= 3 { *size } else { run.size };
        }
    }

    fn settle(&mut self) {
        if let Some(run) = self.done.last_mut().filter(|_| !self.raised.is_empty()) {
            let raised = std::mem::take(&mut self.raised);
            let kept = typeset::raised(&run.text, &raised);
            run.text.extend(kept.contains(' ').then_some(' '));
            run.text.push_str(kept);
        }
    }
}

fn is_initial(text: &str) -> bool {
    let mut letters = text.trim_start_matches(['"', '“', '‘']).trim_end().chars();
    letters.next().is_some_and(char::is_alphanumeric) && letters.next().is_none()
}

/// Gives each large first letter to the top line beside it.
fn join_drop_caps(runs: &mut Vec<Run>) {
    let caps: Vec<usize> = (0..runs.len()).filter(|&at| is_initial(&runs[at].text)).take(MOST).collect();
    for at in caps {
        let cap = runs[at].clone();
        let is_beside = |run: &Run| {
            cap.size > run.size * 1.8
                && (-0.5..2.0).contains(&((run.left - cap.right) / run.size))
                && (-run.size..cap.size * 0.75).contains(&(cap.baseline - run.baseline))
        };
        let beside: Vec<usize> = (0..runs.len()).filter(|&at| is_beside(&runs[at])).collect();
        let Some(&top) = beside.iter().min_by(|&&a, &&b| runs[a].baseline.total_cmp(&runs[b].baseline)) else {
            continue;
        };
        // A large digit may as well number a list.
        let is_digit = |c: char| c.is_ascii_digit();
        if cap.text.contains(is_digit) && !runs[top].text.starts_with(|c| is_digit(c) || c == ',') {
            continue;
        }
        let is_word = cap.text.ends_with('A') && follows_article(&runs[top].text);
        runs[top].text.insert_str(0, &format!("{}{}", cap.text, if is_word { " " } else { "" }));
        beside.into_iter().for_each(|at| runs[at].left = cap.left);
        runs[at].text.clear();
    }
    runs.retain(|run| !run.text.is_empty());
    runs.iter_mut().for_each(|run| run.text.truncate(run.text.trim_end().len()));
}

/// Whether a large "A" before these words is a word itself, as in "A fire", and not the start of one, as in "At least".
fn follows_article(text: &str) -> bool {
    const ONSETS: &str = "bl br ch cl cr dr fl fr gl gr kn ph pl pr sc sh sk sl sm sn sp sq st sw th tr tw wh wr";
    const OPENERS: &str = "bandoned bout bove broad cross gain gainst head larm live lone long merica merican mericans mid \
        mong nalysts nother nimals part rab rabs rizona round sia sian tlanta way";
    let word = text.split([' ', ',']).next().unwrap_or("");
    let is_vowel = |byte: &u8| b"aeiouy".contains(byte);
    match word.as_bytes() {
        [b'0'..=b'9', ..] | [b'A'..=b'Z', b'a'..=b'z', ..] => true,
        [first, second, _, ..] if first.is_ascii_lowercase() && !is_vowel(first) => {
            (is_vowel(second) || ONSETS.split(' ').any(|onset| word.starts_with(onset)))
                && !OPENERS.split(' ').any(|rest| rest == word)
        }
        _ => false,
    }
}
