//! Builds C programs against the library, and runs them.
#![allow(dead_code, reason = "each test program uses a part")]

use std::collections::BTreeSet;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::OnceLock;
use std::{env, fs};

use tempfile::TempDir;

pub const HEADER: &str = "include/tabiya.h";
pub const SONAME: &str = "libtabiya.so.1";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Linkage {
    Static,
    Dynamic,
    /// The program loads the library itself.
    AtRunTime,
}

pub fn in_repository(path: impl AsRef<Path>) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The compiler run that makes this test's Rust library leaves the C libraries beside the test.
/// Those one directory up are refreshed only by `cargo build`, and may be stale.
pub fn library(name: &str) -> PathBuf {
    env::current_exe().unwrap().with_file_name(name)
}

/// The archive as it is installed.
pub fn static_library() -> &'static Path {
    static ARCHIVE: OnceLock<PathBuf> = OnceLock::new();
    ARCHIVE.get_or_init(|| {
        let archive = library("static/libtabiya.a");
        let mut script = Command::new("sh");
        script.arg(in_repository("scripts/archive.sh")).arg(library("libtabiya.a")).arg(&archive);
        succeed(script.env("CC", compiler("c11").get_program()));
        archive
    })
}

/// A C or C++ compiler that finds the header and forgives nothing.
pub fn compiler(standard: &str) -> Command {
    let mut build = cc::Build::new();
    build.target(env!("TABIYA_TARGET")).host(env!("TABIYA_TARGET")).opt_level(0).debug(true);
    build.cargo_metadata(false).cpp(standard.contains("++")).std(standard).include(in_repository("include"));
    let mut command = build.get_compiler().to_command();
    command.args(["-pedantic", "-Wall", "-Wextra", "-Werror"]);
    command
}

pub fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

/// The output of a command that must succeed.
pub fn succeed(command: &mut Command) -> String {
    let shown = format!("{:?} {:?}", command.get_program(), command.get_args().collect::<Vec<_>>());
    let output = command.output().unwrap_or_else(|error| panic!("{shown}: {error}"));
    assert!(output.status.success(), "{shown}\n{}", text(&output.stderr));
    text(&output.stdout)
}

pub struct Program {
    directory: TempDir,
    path: PathBuf,
}

impl Program {
    pub fn build(source: impl AsRef<Path>, linkage: Linkage) -> Program {
        let directory = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let path = directory.path().join("program");
        let is_cpp = source.as_ref().extension().is_some_and(|extension| extension == "cpp");
        let mut command = compiler(if is_cpp { "c++17" } else { "c11" });
        command.arg(in_repository(source)).arg("-o").arg(&path).arg("-pthread");
        if linkage == Linkage::Static {
            command.arg(static_library()).args(["-Wl,--gc-sections", "-lm"]);
        } else if linkage == Linkage::Dynamic {
            // Only the soname is there to be found, so the program runs only if the library has it.
            let shared = library("libtabiya.so");
            std::os::unix::fs::symlink(&shared, directory.path().join(SONAME)).unwrap();
            command.arg("-L").arg(shared.parent().unwrap()).arg("-ltabiya");
        }
        succeed(command.arg("-ldl"));
        Program { directory, path }
    }

    /// Runs it, under `TABIYA_C_RUNNER` if that names a command such as valgrind.
    pub fn run(&self, arguments: &[&str], input: &str) -> Output {
        let runner = env::var("TABIYA_C_RUNNER").unwrap_or_default();
        let mut words = runner.split_whitespace().chain(self.path.to_str()).chain(arguments.iter().copied());
        let mut child = Command::new(words.next().unwrap())
            .args(words)
            .env("LD_LIBRARY_PATH", self.directory.path())
            // What malloc keeps for each thread would blur the count of the bytes in use.
            .env("GLIBC_TUNABLES", "glibc.malloc.tcache_count=0")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        child.wait_with_output().unwrap()
    }

    /// The output of a run that must succeed with nothing on standard error.
    pub fn output(&self, arguments: &[&str], input: &str) -> String {
        let Output { status, stdout, stderr } = self.run(arguments, input);
        assert!(status.success() && stderr.is_empty(), "{status}\n{}{}", text(&stdout), text(&stderr));
        text(&stdout)
    }
}

pub fn read(path: &str) -> String {
    fs::read_to_string(in_repository(path)).unwrap()
}

/// A C file without its comments.
pub fn code_of(path: &str) -> String {
    read(path).split("/*").map(|part| part.split_once("*/").map_or(part, |(_, code)| code)).collect()
}

pub fn exports() -> BTreeSet<String> {
    let list = ["--dynamic", "--defined-only", "--just-symbols"];
    succeed(Command::new("nm").args(list).arg(library("libtabiya.so"))).lines().map(String::from).collect()
}
