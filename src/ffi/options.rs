//! An engine's options.

use std::ffi::{CString, c_char};
use std::mem::MaybeUninit;

use super::engine::tabiya_engine;
use super::library::tabiya_status;
use super::pointers::*;
use crate::engine::Engine;
use crate::searcher::{OptionInfo, OptionKind};

/// Option type: "true" or "false", which may be set as "1" or "0".
pub const TABIYA_OPTION_CHECK: u32 = 1;
/// Option type: a whole number from `min` to `max`.
pub const TABIYA_OPTION_SPIN: u32 = 2;
/// Option type: one of `choices`.
pub const TABIYA_OPTION_COMBO: u32 = 3;
/// Option type: an action, done by setting the option to "".
pub const TABIYA_OPTION_BUTTON: u32 = 4;
/// Option type: the name of a file, or "".
pub const TABIYA_OPTION_FILE: u32 = 5;
/// Option type: directories, separated as in the PATH variable, or "".
pub const TABIYA_OPTION_DIRECTORIES: u32 = 6;

/// An option, as a settings dialog needs it. Its texts last as long as the engine.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct tabiya_option {
    pub size: u32,
    /// A TABIYA_OPTION_ value.
    pub kind: u32,
    /// The range of a spin.
    pub min: i64,
    pub max: i64,
    pub name: *const c_char,
    pub default_value: *const c_char,
    /// The values of a combo.
    pub choices: *const *const c_char,
    pub choice_count: usize,
}

// SAFETY: a size, then integers and raw pointers.
unsafe impl Growable for tabiya_option {}

/// An engine's options as C sees them, with what their pointers point to.
#[derive(Default)]
pub(super) struct Catalogue {
    options: Vec<tabiya_option>,
    texts: Vec<CString>,
    choices: Vec<Vec<*const c_char>>,
}

impl Catalogue {
    pub fn of(engine: &Engine) -> Catalogue {
        let mut catalogue = Catalogue::default();
        engine.options().iter().for_each(|info| catalogue.add(info));
        catalogue
    }

    fn keep(&mut self, text: &str) -> *const c_char {
        self.texts.push(CString::new(text).unwrap_or_default());
        self.texts[self.texts.len() - 1].as_ptr()
    }

    fn add(&mut self, info: &OptionInfo) {
        let mut option = tabiya_option {
            name: self.keep(info.name),
            default_value: self.keep(info.default),
            ..Growable::ZERO
        };
        option.kind = match info.kind {
            OptionKind::Check => TABIYA_OPTION_CHECK,
            OptionKind::Spin { min, max } => {
                (option.min, option.max) = (min, max);
                TABIYA_OPTION_SPIN
            }
            OptionKind::Combo(words) => {
                let choices: Vec<_> = words.iter().map(|word| self.keep(word)).collect();
                (option.choices, option.choice_count) = (choices.as_ptr(), choices.len());
                self.choices.push(choices);
                TABIYA_OPTION_COMBO
            }
            OptionKind::Button => TABIYA_OPTION_BUTTON,
            OptionKind::File => TABIYA_OPTION_FILE,
            OptionKind::Directories => TABIYA_OPTION_DIRECTORIES,
        };
        self.options.push(option);
    }
}

/// ======== OPTIONS ========
///
/// Sets an option of an idle engine, such as "Threads" to "2". The names are those of UCI, in any
/// case. A value that is refused leaves the old one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabiya_engine_set_option(
    engine: *mut tabiya_engine,
    name: *const c_char,
    value: *const c_char,
) -> tabiya_status {
    // SAFETY: the rules for ownership and text.
    call(|| unsafe {
        Ok(shared(engine, "engine")?.engine.set_option(utf8(name, "name")?, utf8(value, "value")?)?)
    })
}

/// Writes the current value of an option.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabiya_engine_get_option(
    engine: Option<&tabiya_engine>,
    name: *const c_char,
    text: *mut c_char,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> tabiya_status {
    // SAFETY: the rule for text.
    call(|| unsafe {
        put_text(text, capacity, length, &need!(engine).engine.option(utf8(name, "name")?)?.value)
    })
}

/// Lists the options.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabiya_engine_list_options(
    engine: Option<&tabiya_engine>,
    options: *mut tabiya_option,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> tabiya_status {
    call(|| {
        // SAFETY: the rules for lists and structs.
        let options = unsafe { Buffer::new(options, capacity, Some(need!(count)), "options") }?;
        let engine = need!(engine);
        engine.engine.require_own_process()?;
        options.put_structs(engine.catalogue.options.iter().copied())
    })
}
