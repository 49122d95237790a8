//! Generates the bitbase into `OUT_DIR`, and names the shared library.

use std::env;
use std::path::PathBuf;

#[path = "build/kpk.rs"]
mod kpk;

fn main() {
    let out_dir = PathBuf::from(variable("OUT_DIR"));
    println!("cargo::rerun-if-changed=build");
    kpk::write_bitbase(&out_dir).expect("the bitbase could not be written");
    name_shared_library();
    // The tests hand this to the cc crate, which expects to run inside a build script.
    println!("cargo::rustc-env=TABIYA_TARGET={}", variable("TARGET"));
}

fn variable(name: &str) -> String {
    env::var(name).unwrap_or_else(|_| panic!("cargo did not set {name}"))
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
