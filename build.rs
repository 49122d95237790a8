//! Generates the bitbase into `OUT_DIR`, and says how to link the shared library.

use std::env;
use std::path::PathBuf;
use std::process::Command;

#[path = "build/kpk.rs"]
mod kpk;

fn main() {
    let out_dir = PathBuf::from(variable("OUT_DIR"));
    println!("cargo::rerun-if-changed=build");
    kpk::write_bitbase(&out_dir).expect("the bitbase could not be written");
    name_shared_library();
    if loader_reads_packed_relocations() {
        println!("cargo::rustc-cdylib-link-arg=-Wl,-z,pack-relative-relocs");
    }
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

/// They save about 60 KB, but glibc before 2.36 refuses to load them. Only a build for this very
/// system knows which glibc it links against.
fn loader_reads_packed_relocations() -> bool {
    let is_native = variable("HOST") == variable("TARGET") && env::var_os("RUSTC_LINKER").is_none();
    is_native && variable("CARGO_CFG_TARGET_ENV") == "gnu" && glibc_version() >= Some((2, 36))
}

fn glibc_version() -> Option<(u32, u32)> {
    let output = Command::new("getconf").arg("GNU_LIBC_VERSION").output().ok()?;
    let mut numbers = str::from_utf8(&output.stdout).ok()?.strip_prefix("glibc ")?.trim().split('.');
    Some((numbers.next()?.parse().ok()?, numbers.next()?.parse().ok()?))
}
