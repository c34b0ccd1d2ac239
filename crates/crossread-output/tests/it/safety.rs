use crossread::{Comparison, Reader, Report};
use crossread_output::html;
use crossread_output::terminal::{self, Options};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use unicode_width::UnicodeWidthStr;

use crate::{landslide, plain};

/// Two reports that conflict, with `noise` in every field and among the words.
fn noisy(noise: &str) -> Comparison {
    let report = |id: &str, dead: u32| {
        let text = format!(
            "{dead} people were killed {noise} in the fire, Mayor Ana Ruiz said. \"We {noise} grieve,\" she said.\n\n{noise}"
        );
        let mut report = Report::new(format!("{id}{noise}"), text);
        let field = Some(noise.to_owned());
        (report.title, report.outlet, report.published) = (field.clone(), field.clone(), field.clone());
        report.url = field;
        Reader::new().read(report)
    };
    crossread::compare(vec![report("a", 12), report("b", 40)])
}

fn terminal_views(comparison: &Comparison, options: Options) -> [String; 3] {
    [
        terminal::comparison(comparison, options),
        terminal::stories(std::slice::from_ref(comparison), options),
        terminal::reading(&comparison.reports[0], options, true),
    ]
}

#[test]
fn markup_in_a_report_stays_text() {
    let comparison = noisy("javascript:\"'><x-evil onload=go()></script></title>\u{202e}\u{0}");
    for page in [html::comparison(&comparison), html::pile(&[comparison])] {
        assert!(page.contains("x-evil") && !page.contains("<x-evil") && !page.contains("href=\"javascript"));
        assert_eq!(page.matches("</script>").count(), 1);
        assert_eq!(page.matches("</title>").count(), page.matches("<title>").count());
    }
}

#[test]
fn pages_need_no_inline_style_or_handler() {
    let page = html::Fragments::of(&landslide(30), "").to_string();
    assert!(page.contains("<svg"));
    assert!(![" style=", " onclick=", "<script", "<style", " src="].iter().any(|banned| page.contains(banned)));
}

#[test]
fn a_long_story_fits_every_width() {
    let comparison = landslide(30);
    for width in [40, 59, 60, 79, 80, 120] {
        for view in terminal_views(&comparison, plain(width)) {
            assert!(view.lines().all(|line| line.width() <= width), "{width}:\n{view}");
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 32, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_terminal_gets_no_control_and_no_overlong_line(
        noise in "[a-z東 ,.\"\u{1b}\u{7}\u{9b}\r\n\t\u{202e}\u{2066}é0-9]{0,150}",
        width in 40..140usize,
        all: bool,
    ) {
        for view in terminal_views(&noisy(&noise), Options { all, ..plain(width) }) {
            let banned = |c: char| (c.is_control() && c != '\n') || matches!(c, '\u{202e}' | '\u{2066}');
            prop_assert!(!view.contains(banned), "{view:?}");
            prop_assert!(view.lines().all(|line| line.width() <= width), "{view}");
        }
    }

    #[test]
    fn any_text_renders(noise in any::<String>(), width in 0..200usize) {
        let comparison = noisy(&noise);
        let views = terminal_views(&comparison, Options { colour: true, ..plain(width) });
        prop_assert!(views[0].contains("RECORD"));
        prop_assert!(html::comparison(&comparison).ends_with("</html>\n"));
    }
}
