//! The options as text, the way that C, UCI and CECP name, list and set them.

use super::options::{DEFINITIONS, EvaluationKind, Options, Setting};
use crate::error::{Error, ErrorKind, Quoted, Result};
use crate::methods::Algorithm;
use crate::methods::inside::InfluenceMode;

/// The type of an option, with the values that it takes.
///
/// ```
/// use tabiya::{Engine, OptionKind};
///
/// assert!(matches!(Engine::new()?.option("UCI_Elo")?.kind, OptionKind::Spin { min: 600, .. }));
/// # Ok::<(), tabiya::Error>(())
/// ```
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
///
/// ```
/// for option in tabiya::Engine::new()?.options() {
///     assert_eq!(option.value, option.default, "{}", option.name);
/// }
/// # Ok::<(), tabiya::Error>(())
/// ```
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

/// A type that an option can have.
pub trait OptionValue {
    /// `text` is what [`Setting::normalise`] gave.
    fn from_text(text: &str) -> Self;
    fn to_text(&self) -> String;
}

impl OptionValue for () {
    fn from_text(_: &str) {}

    fn to_text(&self) -> String {
        String::new()
    }
}

macro_rules! parsed_values {
    ($($type:ty),+) => {$(
        impl OptionValue for $type {
            fn from_text(text: &str) -> Self {
                text.parse().unwrap_or_default()
            }

            fn to_text(&self) -> String {
                self.to_string()
            }
        }
    )+};
}

macro_rules! named_values {
    ($($type:ty),+) => {$(
        impl OptionValue for $type {
            fn from_text(text: &str) -> Self {
                Self::ALL[Self::NAMES.iter().position(|&name| name == text).unwrap_or_default()]
            }

            fn to_text(&self) -> String {
                Self::NAMES[*self as usize].into()
            }
        }
    )+};
}

parsed_values!(bool, u32, String);
named_values!(EvaluationKind, Algorithm, InfluenceMode);

impl Setting {
    pub fn named(name: &str) -> Result<Setting> {
        let found = DEFINITIONS.iter().find(|definition| definition.1.eq_ignore_ascii_case(name.trim()));
        let unknown = || Error::new(ErrorKind::UnknownOption, format!("there is no option {}", Quoted(name)));
        found.map(|definition| definition.0).ok_or_else(unknown)
    }

    pub fn all() -> impl Iterator<Item = Setting> {
        DEFINITIONS.iter().map(|definition| definition.0)
    }

    /// Puts the option's name in front of an error.
    pub fn blame(self, error: Error) -> Error {
        error.at(format_args!("option {}", DEFINITIONS[self as usize].1))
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
pub fn tunable() -> impl Iterator<Item = &'static crate::search::parameters::Tunable> {
    use crate::methods::{inside, whole};
    [crate::search::parameters::TUNABLE, inside::parameters::TUNABLE, whole::parameters::TUNABLE]
        .into_iter()
        .flatten()
}

impl Options {
    fn info(&self, setting: Setting) -> OptionInfo {
        let (_, name, kind, default) = DEFINITIONS[setting as usize];
        OptionInfo { name, kind, default, value: self.text(setting) }
    }

    pub(crate) fn describe(&self) -> Vec<OptionInfo> {
        let options = Setting::all().map(|setting| self.info(setting));
        #[cfg(feature = "dev-tunable")]
        let options = options.chain(tunable().map(|tunable| OptionInfo {
            name: tunable.name,
            kind: OptionKind::Spin { min: -1 << 20, max: 1 << 20 },
            default: tunable.default,
            value: tunable.value.load(std::sync::atomic::Ordering::Relaxed).to_string(),
        }));
        options.collect()
    }

    pub(crate) fn describe_one(&self, name: &str) -> Result<OptionInfo> {
        Setting::named(name).map(|setting| self.info(setting))
    }
}
