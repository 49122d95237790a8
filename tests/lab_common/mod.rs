//! What the tests of `tabiya-lab match`, `datagen`, `fit-wins` and `experiment` share.
#![allow(dead_code, reason = "each test program uses a part")]

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;

/// A folder to run the lab in. `./tabiya` in it is the engine.
pub struct Lab(TempDir);

pub struct Run {
    pub code: Option<i32>,
    /// Standard output, then standard error.
    pub text: String,
}

impl Run {
    fn of(output: Output) -> Run {
        Run {
            code: output.status.code(),
            text: String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
        }
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Run {
        assert!(self.text.contains(text), "no {text:?} in:\n{}", self.text);
        self
    }

    #[track_caller]
    pub fn succeeds(self) -> Run {
        assert_eq!(self.code, Some(0), "{}", self.text);
        self
    }

    /// An error of the lab's or of the command line's, not a panic.
    #[track_caller]
    pub fn fails(self, cause: &str) -> Run {
        assert!(matches!(self.code, Some(1 | 2)), "{:?}: {}", self.code, self.text);
        self.says(cause)
    }
}

impl Lab {
    pub fn new() -> Lab {
        let lab = Lab(TempDir::new().unwrap());
        std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_tabiya"), lab.path("tabiya")).unwrap();
        lab
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap_or_default()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// Writes an engine, `sh NAME`, that runs `on_go` for each search and logs to `NAME.log`.
    pub fn mock(&self, name: &str, on_go: &str) {
        let options = ["Hash", "MultiPV", "UCI_Chess960"]
            .map(|name| format!("echo option name {name} type spin min 2"));
        let options = options.join("; ");
        let cases =
            format!("uci) {options}; echo uciok;; isready) echo readyok;; go*) {on_go};; quit) exit;;");
        self.write(
            name,
            format!("while read -r line; do echo \"$line\" >>\"$0.log\"; case $line in {cases} esac; done"),
        );
    }

    /// The arguments are separated by spaces; `~` stands for a space within one.
    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tabiya-lab"));
        command.args(arguments.split(' ').map(|word| word.replace('~', " "))).current_dir(self.0.path());
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        Run::of(self.command(arguments).output().unwrap())
    }

    /// Runs a command whose standard output has no reader.
    pub fn run_unheard(&self, arguments: &str) -> Run {
        let (_, pipe) = std::io::pipe().unwrap();
        Run::of(self.command(arguments).stdout(pipe).output().unwrap())
    }

    /// Runs a command, and interrupts it once `is_under_way` holds.
    pub fn interrupt(&self, arguments: &str, is_under_way: impl Fn() -> bool) -> Run {
        let mut child =
            self.command(arguments).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let deadline = Instant::now() + Duration::from_secs(60);
        while !is_under_way() && child.try_wait().unwrap().is_none() && Instant::now() < deadline {
            std::thread::sleep(Duration::from_millis(5));
        }
        Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
        let run = Run::of(child.wait_with_output().unwrap());
        assert_eq!(run.code, Some(130), "{}", run.text);
        run
    }
}
