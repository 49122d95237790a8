//! Generates the C header from `src/ffi`. With `TABIYA_REWRITE` set, as by `make header`, it
//! replaces the committed copy.

use std::{env, fs};

const HEADER: &str = "include/tabiya.h";

#[test]
fn the_committed_header_is_the_generated_one() {
    let generated = generate();
    if env::var_os("TABIYA_REWRITE").is_some() {
        fs::write(HEADER, &generated).unwrap();
    }
    assert!(fs::read_to_string(HEADER).unwrap() == generated, "{HEADER} is out of date; run `make header`");
}

fn generate() -> String {
    let config = cbindgen::Config::from_file("cbindgen.toml").unwrap();
    let bindings =
        cbindgen::Builder::new().with_config(config).with_src("src/ffi/mod.rs").generate().unwrap();
    let mut header = Vec::new();
    bindings.write(&mut header);
    with_struct_tags(&with_short_comments(&String::from_utf8(header).unwrap()))
}

/// cbindgen spreads even a comment of one line over three.
fn with_short_comments(header: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for line in header.lines() {
        match (&mut lines[..], line.trim()) {
            ([.., opening, text], "*/") if opening.trim() == "/**" => {
                *opening = format!("{opening}{} */", text.trim_start().trim_start_matches('*'));
                lines.pop();
            }
            _ => lines.push(line.into()),
        }
    }
    lines.join("\n") + "\n"
}

/// A tag lets a host declare a struct forward. cbindgen's own would put `struct` before every use.
fn with_struct_tags(header: &str) -> String {
    let mut parts = header.split("typedef struct {");
    let opening = parts.next().unwrap_or_default().to_string();
    parts.fold(opening, |header, part| {
        let name = part.split_once("\n} ").and_then(|(_, rest)| rest.split(';').next());
        format!("{header}typedef struct {} {{{part}", name.expect("a struct has no name"))
    })
}
