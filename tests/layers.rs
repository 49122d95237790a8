//! Imports run one way, as the table of layers in docs/architecture.md says, and only one layer reaches the system.

use std::fs;
use std::path::Path;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(Path::new(ROOT).join(path)).unwrap()
}

fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// The modules of each row, from the top.
fn layers() -> Vec<Vec<String>> {
    let page = read("docs/architecture.md");
    let cells = page.lines().filter(|row| row.starts_with("| `src/")).filter_map(|row| row.split('|').nth(1));
    let modules =
        |cell: &str| cell.split('`').filter_map(|path| path.strip_prefix("src/")).map(String::from).collect();
    cells.map(modules).collect()
}

/// The code of a file or of all below a directory, without comments.
fn code_in(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| code_in(&entry.unwrap().path())).collect(),
        Err(_) if path.extension().is_none_or(|extension| extension != "rs") => String::new(),
        Err(_) => read(path)
            .lines()
            .filter(|line| !line.trim_start().starts_with("//"))
            .flat_map(|line| [line, "\n"])
            .collect(),
    }
}

/// The library's modules with their code. In the programs, `crate` is not the library.
fn modules() -> impl Iterator<Item = (String, String)> {
    let paths = fs::read_dir(Path::new(ROOT).join("src")).unwrap().map(|entry| entry.unwrap().path());
    let named = paths.map(|path| (path.file_stem().unwrap().to_str().unwrap().to_string(), code_in(&path)));
    named.filter(|(module, _)| !["lib", "bin", "internals"].contains(&module.as_str()))
}

/// The first name of each path that starts with `crate::`, in braces or not.
fn first_names(code: &str) -> Vec<String> {
    let mut names = Vec::new();
    for path in code.split("crate::").skip(1) {
        let (mut depth, mut starts_a_path) = (0, true);
        for (at, letter) in path.char_indices() {
            match letter {
                '{' => depth += 1,
                '}' => depth -= 1,
                ',' => starts_a_path = depth == 1,
                _ if starts_a_path && is_in_name(letter) => {
                    names.push(path[at..].chars().take_while(|&letter| is_in_name(letter)).collect());
                    starts_a_path = false;
                }
                _ => {}
            }
            if depth == 0 {
                break;
            }
        }
    }
    names
}

/// The module that a name at the crate's root comes from.
fn origin<'a>(name: &'a str, lib: &'a str) -> &'a str {
    let mut exports =
        lib.split("pub use ").skip(1).filter_map(|export| export.split(';').next()?.split_once("::"));
    let export =
        exports.find(|(_, items)| items.split(|letter| !is_in_name(letter)).any(|item| item == name));
    export.map_or(name, |(module, _)| module)
}

#[test]
fn paths_are_read_in_every_form() {
    let code = "use crate::{a::{x, y}, b,\n c::z}; fn f() { crate::d::g(1, e) }";
    assert_eq!(first_names(code), ["a", "b", "c", "d"]);
    assert_eq!(origin("Game", &read("src/lib.rs")), "chess");
}

#[test]
fn a_module_imports_only_from_the_rows_above_it() {
    let (rows, lib) = (layers(), read("src/lib.rs"));
    let row_of = |module: &str| rows.iter().position(|row| row.iter().any(|name| name == module));
    for (module, code) in modules() {
        let module = module.as_str();
        let own_row = row_of(module).unwrap_or_else(|| panic!("the table of layers lacks {module}"));
        for name in first_names(&code) {
            let source = origin(&name, &lib);
            let is_allowed = source == module || row_of(source).is_none_or(|row| row < own_row);
            assert!(is_allowed, "{module} imports crate::{name}, which is not above it");
        }
    }
}

#[test]
fn only_the_platform_reaches_the_clock_files_threads_and_mapped_memory() {
    let of_the_system = [
        "time::Instant",
        "Instant}",
        "SystemTime",
        "RandomState",
        "std::fs",
        " fs::",
        "std::env",
        "std::process",
        "std::thread",
        "memmap2",
        "libc::",
    ];
    for (module, code) in modules().filter(|(module, _)| module != "platform") {
        // To ask whether a panic is unwinding needs no threads.
        let code = code.replace("std::thread::panicking", "");
        assert_eq!(of_the_system.iter().find(|name| code.contains(**name)), None, "in {module}");
    }
}
