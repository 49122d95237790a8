//! The engine's options: their names, types and ranges, and their current values.

use crate::error::{Error, ErrorKind, Quoted, Result};
use crate::search::methods::inside::InfluenceMode;
use crate::search::{Algorithm, Handicap};

/// The type of an option, with the values that it takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OptionKind {
    /// `true` or `false`.
    Check,
    /// A whole number.
    Spin {
        /// The least value.
        min: i64,
        /// The greatest value.
        max: i64,
    },
    /// One of these words.
    Combo(&'static [&'static str]),
    /// The name of a file, or nothing.
    File,
    /// Directories, separated as in the `PATH` variable, or nothing.
    Directories,
    /// An action without a value.
    Button,
}

/// An option as a settings dialog needs it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OptionInfo {
    /// The name, the same in C, UCI and CECP.
    pub name: &'static str,
    /// The type and range.
    pub kind: OptionKind,
    /// The value of a new engine.
    pub default: &'static str,
    /// The current value.
    pub value: String,
}

const fn spin(min: i64, max: i64) -> OptionKind {
    OptionKind::Spin { min, max }
}

macro_rules! options {
    ($($id:ident: $name:literal, $kind:expr, $default:expr;)+) => {
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub enum Setting {
            $($id),+
        }

        const DEFINITIONS: &[(Setting, &str, OptionKind, &str)] = &[$((Setting::$id, $name, $kind, $default)),+];
    };
}

options! {
    Hash: "Hash", spin(1, 1 << 20), "16";
    ClearHash: "Clear Hash", OptionKind::Button, "";
    Threads: "Threads", spin(1, 1024), "1";
    MultiPv: "MultiPV", spin(1, crate::chess::MAX_MOVES as i64), "1";
    Ponder: "Ponder", OptionKind::Check, "false";
    MoveOverhead: "Move Overhead", spin(0, 10_000), "10";
    Chess960: "UCI_Chess960", OptionKind::Check, "false";
    ShowWdl: "UCI_ShowWDL", OptionKind::Check, "false";
    LimitStrength: "UCI_LimitStrength", OptionKind::Check, "false";
    Elo: "UCI_Elo", spin(Handicap::MIN_ELO as i64, Handicap::MAX_ELO as i64), "1500";
    Seed: "Seed", spin(0, i32::MAX as i64), "0";
    OwnBook: "OwnBook", OptionKind::Check, "false";
    BookFile: "BookFile", OptionKind::File, "";
    SyzygyPath: "SyzygyPath", OptionKind::Directories, "";
    EvalFile: "EvalFile", OptionKind::File, "";
    Evaluation: "Evaluation", OptionKind::Combo(&["nnue", "classical"]), if cfg!(feature = "network") { "nnue" } else { "classical" };
    Cpu: "Cpu", OptionKind::Combo(&["auto", "scalar", "sse2", "avx2", "avx512", "neon"]), "auto";
    Algorithm: "Algorithm", OptionKind::Combo(Algorithm::NAMES), "pvs";
    InfluencePruning: "InfluencePruning", OptionKind::Combo(InfluenceMode::NAMES), "off";
    IllogicalReduction: "IllogicalReduction", OptionKind::Check, "false";
    Analogies: "Analogies", OptionKind::Check, "false";
    SameThreatExtension: "SameThreatExtension", OptionKind::Check, "false";
}

impl Setting {
    pub fn named(name: &str) -> Result<Setting> {
        let found = DEFINITIONS.iter().find(|definition| definition.1.eq_ignore_ascii_case(name.trim()));
        let unknown = || Error::new(ErrorKind::UnknownOption, format!("there is no option {}", Quoted(name)));
        found.map(|definition| definition.0).ok_or_else(unknown)
    }

    pub fn name(self) -> &'static str {
        DEFINITIONS[self as usize].1
    }

    /// The usual spelling of a value, if the option takes it.
    pub fn normalise(self, text: &str) -> Result<String> {
        let text = text.trim();
        let is = |word: &&str| word.eq_ignore_ascii_case(text);
        let refuse = |wanted: String| {
            Error::new(ErrorKind::InvalidArgument, format!("{} is not {wanted}", Quoted(text)))
        };
        let (is_true, is_false) = (["true", "1"].iter().any(is), ["false", "0"].iter().any(is));
        match DEFINITIONS[self as usize].2 {
            // It can be switched like the other methods.
            _ if self == Setting::InfluencePruning && is_true => Ok("reduce".into()),
            _ if self == Setting::InfluencePruning && is_false => Ok("off".into()),
            OptionKind::Check if is_true || is_false => Ok(is_true.to_string()),
            OptionKind::Check => Err(refuse("true or false".into())),
            OptionKind::Spin { min, max } => match text.parse::<i64>() {
                Ok(number) if (min..=max).contains(&number) => Ok(number.to_string()),
                _ => Err(refuse(format!("a whole number from {min} to {max}"))),
            },
            OptionKind::Combo(words) => words
                .iter()
                .copied()
                .find(is)
                .map(String::from)
                .ok_or_else(|| refuse(format!("one of {}", words.join(", ")))),
            OptionKind::File | OptionKind::Directories if text != "<empty>" => {
                // "Copy as path" on Windows adds the quotes.
                Ok(text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(text).into())
            }
            _ => Ok(String::new()),
        }
    }
}

#[cfg(feature = "dev-tunable")]
pub fn tunable() -> impl Iterator<Item = &'static (&'static str, &'static std::sync::atomic::AtomicI32)> {
    crate::search::parameters::TUNABLE.iter().chain(crate::search::methods::whole::parameters::TUNABLE)
}

/// The current values, each in its usual spelling.
pub struct Options(Vec<String>);

impl Options {
    pub fn new() -> Options {
        Options(DEFINITIONS.iter().map(|definition| definition.3.into()).collect())
    }

    pub fn set(&mut self, setting: Setting, value: String) {
        self.0[setting as usize] = value;
    }

    pub fn text(&self, setting: Setting) -> &str {
        &self.0[setting as usize]
    }

    pub fn is_on(&self, setting: Setting) -> bool {
        self.text(setting) == "true"
    }

    pub fn number(&self, setting: Setting) -> u32 {
        self.text(setting).parse().unwrap_or_default()
    }

    fn info(&self, setting: Setting) -> OptionInfo {
        let (_, name, kind, default) = DEFINITIONS[setting as usize];
        OptionInfo { name, kind, default, value: self.text(setting).into() }
    }

    pub fn describe(&self) -> Vec<OptionInfo> {
        let options = DEFINITIONS.iter().map(|definition| self.info(definition.0));
        #[cfg(feature = "dev-tunable")]
        let options = options.chain(tunable().map(|&(name, _)| OptionInfo {
            name,
            kind: spin(-1 << 20, 1 << 20),
            default: "0",
            value: String::new(),
        }));
        options.collect()
    }

    pub fn describe_one(&self, name: &str) -> Result<OptionInfo> {
        Setting::named(name).map(|setting| self.info(setting))
    }
}
