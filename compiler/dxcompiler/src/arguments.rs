//! Lists of arguments: `IDxcCompilerArgs`.

use std::ffi::{CStr, c_char};
use std::sync::{Mutex, MutexGuard, PoisonError};

use widestring::{WideCStr, WideCString, WideChar};

use crate::com::{Answer, Array, Class, Status, Table, This, WideText, method, status, table};
use crate::text;

/// `DxcDefine`.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Define<'a> {
    name: WideText<'a>,
    value: WideText<'a>,
}

/// What the older interfaces take in place of one list.
pub(crate) struct Parts<'a> {
    pub(crate) name: WideText<'a>,
    pub(crate) entry_point: WideText<'a>,
    pub(crate) profile: WideText<'a>,
    pub(crate) arguments: &'a [WideText<'a>],
    pub(crate) defines: &'a [Define<'a>],
}

impl Parts<'_> {
    /// An entry point or a profile that is given on its own replaces those among the arguments.
    pub(crate) fn join(&self) -> Answer<Vec<String>> {
        let mut words = Vec::from_iter(self.name.get().map(text::from_wide).transpose()?);
        let mut replaced = Vec::new();
        for (flag, value) in [('E', self.entry_point), ('T', self.profile)] {
            if let Some(value) = value.get().filter(|value| !value.is_empty()) {
                words.extend([format!("-{flag}"), text::from_wide(value)?]);
                replaced.push(flag);
            }
        }
        let mut arguments = read_all(self.arguments)?.into_iter();
        while let Some(word) = arguments.next() {
            match word.strip_prefix(['-', '/']).and_then(|it| it.strip_prefix(&replaced[..])) {
                Some("") => drop(arguments.next()),
                Some(_) => {}
                None => words.push(word),
            }
        }
        words.extend(spell_defines(self.defines)?);
        Ok(words)
    }
}

fn read(word: WideText<'_>) -> Answer<String> {
    text::from_wide(word.get().ok_or(status::INVALID_ARGUMENT)?)
}

pub(crate) fn read_all(words: &[WideText<'_>]) -> Answer<Vec<String>> {
    words.iter().copied().map(read).collect()
}

fn spell_defines(defines: &[Define<'_>]) -> Answer<Vec<String>> {
    let mut words = Vec::new();
    for define in defines {
        let mut word = read(define.name)?;
        if let Some(value) = define.value.get() {
            word = format!("{word}={}", text::from_wide(value)?);
        }
        words.extend(["-D".to_owned(), word]);
    }
    Ok(words)
}

#[derive(Default)]
pub(crate) struct Arguments(Mutex<List>);

#[derive(Default)]
struct List {
    words: Vec<Box<WideCStr>>,
    /// The address of each word, as the client reads them.
    addresses: Vec<*const WideChar>,
}

impl Arguments {
    pub(crate) fn add(&self, words: Vec<String>) {
        let List { words: kept, addresses } = &mut *self.list();
        kept.extend(words.iter().map(|it| WideCString::from_str_truncate(it).into_boxed_ucstr()));
        addresses.extend(kept[addresses.len()..].iter().map(|word| word.as_ptr()));
    }

    fn list(&self) -> MutexGuard<'_, List> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Class for Arguments {
    const TABLES: &[Table] = &[table!([ARGUMENTS]:
        get_arguments, get_count, add_arguments, add_arguments_utf8, add_defines,
    )];
}

extern "system" fn get_arguments(this: This<Arguments>) -> *const *const WideChar {
    let addresses = &this.list().addresses;
    if addresses.is_empty() { std::ptr::null() } else { addresses.as_ptr() }
}

extern "system" fn get_count(this: This<Arguments>) -> u32 {
    this.list().words.len() as u32
}

extern "system" fn add_arguments(
    this: This<Arguments>,
    words: Array<'_, WideText<'_>>,
    count: u32,
) -> Status {
    // SAFETY: the count is the array's.
    method(|| read_all(unsafe { words.get(count as usize) }?).map(|words| this.add(words)))
}

extern "system" fn add_arguments_utf8(
    this: This<Arguments>,
    words: Array<'_, *const c_char>,
    count: u32,
) -> Status {
    let read = |&word: &*const c_char| {
        if word.is_null() {
            return Err(status::INVALID_ARGUMENT);
        }
        // SAFETY: the client gives strings.
        let word = unsafe { CStr::from_ptr(word) }.to_str();
        word.map(str::to_owned).map_err(|_| status::BAD_ENCODING)
    };
    method(|| {
        // SAFETY: the count is the array's.
        let words = unsafe { words.get(count as usize) }?;
        this.add(words.iter().map(read).collect::<Answer<_>>()?);
        Ok(())
    })
}

extern "system" fn add_defines(
    this: This<Arguments>,
    defines: Array<'_, Define<'_>>,
    count: u32,
) -> Status {
    // SAFETY: the count is the array's.
    method(|| spell_defines(unsafe { defines.get(count as usize) }?).map(|words| this.add(words)))
}
