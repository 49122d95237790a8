//! Generates the slider tables, the bitbase and the C header into `OUT_DIR`, and names the shared library.

use std::path::{Path, PathBuf};
use std::{env, fs};

#[path = "build/kpk.rs"]
mod kpk;
#[path = "build/magics.rs"]
mod magics;
#[path = "build/sliders.rs"]
mod sliders;

fn main() {
    let out_dir = PathBuf::from(variable("OUT_DIR"));
    println!("cargo::rerun-if-changed=build");
    sliders::write_tables(&out_dir).expect("the slider tables could not be written");
    kpk::write_bitbase(&out_dir).expect("the bitbase could not be written");
    write_header(&out_dir);
    name_shared_library();
    // The tests hand this to the cc crate, which expects to run inside a build script.
    println!("cargo::rustc-env=TABIYA_TARGET={}", variable("TARGET"));
}

fn variable(name: &str) -> String {
    env::var(name).unwrap_or_else(|_| panic!("cargo did not set {name}"))
}

fn write_header(out_dir: &Path) {
    println!("cargo::rerun-if-changed=src/ffi");
    println!("cargo::rerun-if-changed=cbindgen.toml");
    let config = cbindgen::Config::from_file("cbindgen.toml").expect("cbindgen.toml is unreadable");
    match cbindgen::Builder::new().with_config(config).with_src("src/ffi/mod.rs").generate() {
        Ok(bindings) => {
            let mut header = Vec::new();
            bindings.write(&mut header);
            let header = with_struct_tags(&with_short_comments(&String::from_utf8_lossy(&header)));
            fs::write(out_dir.join("tabiya.h"), header).expect("the header could not be written");
        }
        // The compiler is about to report the same error, and better.
        Err(cbindgen::Error::ParseSyntaxError { .. }) => {}
        Err(error) => panic!("cbindgen failed: {error}"),
    }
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

fn name_shared_library() {
    let major = variable("CARGO_PKG_VERSION_MAJOR");
    if variable("CARGO_CFG_TARGET_VENDOR") == "apple" {
        println!("cargo::rustc-cdylib-link-arg=-Wl,-install_name,@rpath/libtabiya.{major}.dylib");
    } else if env::var_os("CARGO_CFG_UNIX").is_some() && variable("CARGO_CFG_TARGET_OS") != "android" {
        // Android packs only files that end in `.so`, so its libraries carry no version.
        println!("cargo::rustc-cdylib-link-arg=-Wl,-soname,libtabiya.so.{major}");
    }
}
