//! `tabiya-lab experiment`, run as a program on positions that are over at once.
#![cfg(all(feature = "lab", unix))]

mod lab_common;

use lab_common::Lab;

const MATE_IN_ONE: &str = "6k1/5ppp/8/8/8/8/8/R3K3 w - -";
const PAGE: &str = include_str!("../docs/experiments.md");
const RUN: &str = "experiment --data . --state state --page page.md";

/// The page without its figures.
fn prose(page: &str) -> String {
    let without_figure =
        |part: &str| part.rsplit_once("-->").map_or(part, |(before, _)| before).to_string() + "-->";
    let (marked, rest) = page.rsplit_once("<!-- end -->").unwrap();
    marked.split("<!-- end -->").map(|part| without_figure(part) + "<!-- end -->").collect::<String>() + rest
}

fn lab() -> Lab {
    let lab = Lab::new();
    ["tactics", "openings"].iter().for_each(|name| std::fs::create_dir(lab.path(name)).unwrap());
    lab.write("tactics/wacnew.epd", format!("{MATE_IN_ONE} bm Ra8#;\n{MATE_IN_ONE} am Ra8#;\n"));
    lab.write("tactics/bratko-kopec.epd", format!("{MATE_IN_ONE} bm Ra8#;\n").repeat(12));
    lab.write("openings/8moves_v3.epd", format!("{MATE_IN_ONE}\n").repeat(2));
    lab.write("page.md", prose(PAGE));
    lab
}

#[test]
fn it_fills_every_place_of_the_page_and_measures_nothing_twice() {
    let lab = lab();
    lab.run(RUN).succeeds().says("| `bstar` | 1 [0, 2] | 50% | +2 =0 −2 | 0 [");
    let page = lab.text("page.md");
    assert!(!page.contains("--><!-- end") && !page.contains("NaN") && !page.contains("faults"), "{page}");
    assert_eq!(prose(&page), prose(PAGE));
    let charts: Vec<_> = page.split("](page/").skip(1).map(|rest| rest.split_once(')').unwrap().0).collect();
    assert_eq!(charts.len(), 4);
    for svg in charts.into_iter().map(|name| lab.text(&format!("page/{name}"))) {
        assert!(svg.contains("<polyline") && svg.ends_with("</svg>\n") && !svg.contains("NaN"), "{svg}");
    }
    // Any measurement would use up the time.
    lab.run(&format!("{RUN} --time 0")).succeeds();
    assert_eq!(lab.text("page.md"), page);
}

#[test]
fn it_goes_on_where_the_time_ran_out_and_notices_another_search() {
    let (lab, run) = (lab(), format!("{RUN} aspiration"));
    for searches in 1..=2 {
        lab.run(&format!("{run} --time 0")).fails("the same command goes on");
        assert_eq!(lab.text("state").matches("\"total\"").count(), searches);
    }
    assert_eq!(lab.text("page.md"), prose(PAGE));
    lab.run(&run).succeeds().says("| No windows | 1 [0, 2] | +0 −0 |");
    lab.write("state", lab.text("state").replacen("\"fingerprint\": \"", "\"fingerprint\": \"old", 1));
    lab.run(&run).fails("the search has changed");
    lab.run(&format!("{run} --stale keep --time 0")).succeeds();
    lab.run(&format!("{run} --stale redo --time 0")).fails("the same command goes on");
    lab.run(&run).succeeds();
}

#[test]
fn bad_files_are_named_and_left_alone() {
    let (lab, run) = (lab(), format!("{RUN} audit"));
    let unclosed = "<!-- figure audit -->\nProse.\n<!-- figure options -->\n<!-- end -->\n";
    for (name, text, cause) in [
        ("page.md", "No marks.", "no line `<!-- figure audit -->`"),
        ("page.md", unclosed, "has no `<!-- end -->`"),
        ("state", r#"{"format": "tabiya-experiment", "version": 2}"#, "version 2"),
        ("state", "my notes", "not the state file of an experiment"),
        ("tactics/wacnew.epd", MATE_IN_ONE, "line 1: there is no bm, am or dm"),
    ] {
        lab.write(name, text);
        lab.run(&run).fails(cause);
        assert_eq!(lab.text(name), text);
    }
    lab.run("experiment --page missing.md").fails("cannot read the page missing.md");
}
