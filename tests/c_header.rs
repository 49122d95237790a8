//! The header against the compilers, the shared library and the tests.
#![cfg(target_os = "linux")]

mod c;

use c::HEADER;

/// Each function of the header, with the declarations of its parameters.
fn functions() -> Vec<(String, Vec<String>)> {
    let code = c::code_of(HEADER);
    let parse = |declaration: &str| {
        let (head, parameters) = declaration.strip_suffix(')')?.split_once('(')?;
        Some((
            last_word(head).into(),
            parameters.split(',').map(|parameter| parameter.trim().into()).collect(),
        ))
    };
    let is_function = |declaration: &&str| !declaration.contains("typedef") && !declaration.contains('#');
    code.split(';').filter(is_function).filter_map(parse).collect()
}

fn last_word(declaration: &str) -> &str {
    declaration.rsplit([' ', '*', '\n']).next().unwrap()
}

#[test]
fn the_header_compiles_as_c89_c11_and_cpp17() {
    for (standard, language) in [("c89", "c"), ("c11", "c"), ("c++17", "c++")] {
        // Padding in a struct could hide a field that a later version appends.
        let flags = ["-Wpadded", "-Wconversion", "-Wshadow", "-fsyntax-only", "-x", language];
        c::succeed(c::compiler(standard).args(flags).arg(c::in_repository("tests/c/header.c")));
    }
}

#[test]
fn the_shared_library_exports_the_header_and_nothing_else() {
    let exported = c::exports();
    assert_eq!(exported, functions().into_iter().map(|(name, _)| name).collect());
    assert!(exported.iter().all(|name| name.starts_with("tabiya_")));
}

#[test]
fn every_pointer_and_buffer_of_every_export_is_tested() {
    let tests = c::read("tests/c/arguments.c");
    for (function, parameters) in functions() {
        assert!(tests.contains(&function), "tests/c/arguments.c does not call {function}");
        for parameter in &parameters {
            let name = last_word(parameter);
            let wanted = match name {
                "capacity" => format!("TOO_SMALL({function},"),
                _ if name == "callback" || parameter.contains('*') => format!("_NULL({function}, {name},"),
                _ => continue,
            };
            assert!(tests.contains(&wanted), "tests/c/arguments.c has no {wanted} ...)");
        }
    }
}

#[test]
fn every_number_and_text_of_every_export_is_tested() {
    let tests = c::read("tests/c/values.c");
    for (function, parameters) in functions() {
        for parameter in &parameters {
            let name = last_word(parameter);
            let kind = match name {
                _ if parameter.starts_with("const char *") => "TEXT",
                "void" | "callback" | "capacity" => continue,
                _ if parameter.contains('*') => continue,
                _ => "VALUE",
            };
            let wanted = [format!("_{kind}({function}, {name},"), format!("EVERY_{kind}({function},")];
            assert!(
                wanted.iter().any(|call| tests.contains(call)),
                "tests/c/values.c has no {} ...)",
                wanted[0]
            );
        }
    }
}
