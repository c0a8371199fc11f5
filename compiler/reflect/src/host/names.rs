//! Names that a host language accepts.

use rustc_hash::FxHashSet;

use super::HostLanguage;

const RUST_KEYWORDS: &str = "_ Self abstract as async await become box break const continue crate \
    do dyn else enum extern false final fn for gen if impl in let loop macro match mod move mut \
    override priv pub ref return self static struct super trait true try type typeof unsafe \
    unsized use virtual where while yield";

/// Types that the generated Rust refers to.
const RUST_TYPES: &str = "Clone Copy Debug Default DeviceAddress Padded bool f32 f64 i16 i32 i64 \
    u8 u16 u32 u64 usize";

/// The keywords of C and C++, the types of `<stddef.h>`, and common macros.
const C_WORDS: &str = "EOF NULL _Alignas _Alignof _Atomic _Bool _Complex _Generic _Noreturn \
    _Static_assert _Thread_local alignas alignof and and_eq asm auto bitand bitor bool break case \
    catch char char16_t char32_t char8_t class co_await co_return co_yield compl complex concept \
    const const_cast consteval constexpr constinit continue decltype default delete do double \
    dynamic_cast else enum errno explicit export extern false far float for friend goto if inline \
    int interface linux long max_align_t mutable namespace near new noexcept not not_eq nullptr \
    nullptr_t operator or or_eq private protected ptrdiff_t public register reinterpret_cast \
    requires restrict return short signed size_t sizeof small static static_assert static_cast \
    std stderr stdin stdout struct switch template this thread_local throw true try typedef \
    typeid typename typeof typeof_unqual union unix unsigned using virtual void volatile wchar_t \
    while xor xor_eq";

/// Whether `name` has the form of a type or a limit of `<stdint.h>`, such as `uint8_t` or `SIZE_MAX`.
fn is_of_stdint(name: &str) -> bool {
    let Some((stem, "t" | "MAX" | "MIN" | "WIDTH")) = name.rsplit_once('_') else { return false };
    let stem = stem.to_ascii_lowercase();
    match stem.strip_prefix("int").or(stem.strip_prefix("uint")) {
        Some(kind) => matches!(
            kind.trim_end_matches(char::is_numeric),
            "" | "_least" | "_fast" | "ptr" | "max"
        ),
        None => matches!(&*stem, "size" | "ptrdiff" | "sig_atomic" | "wchar" | "wint"),
    }
}

fn is_among(words: &str, name: &str) -> bool {
    words.split(' ').any(|word| word == name)
}

/// The names of one scope, which are all different.
pub(super) struct Scope {
    language: HostLanguage,
    names_types: bool,
    taken: FxHashSet<String>,
}

impl Scope {
    pub(super) fn of_types(language: HostLanguage) -> Scope {
        Scope { names_types: true, ..Scope::of_members(language) }
    }

    pub(super) fn of_members(language: HostLanguage) -> Scope {
        Scope { language, names_types: false, taken: FxHashSet::default() }
    }

    fn is_reserved(&self, name: &str) -> bool {
        match self.language {
            HostLanguage::Rust => {
                is_among(RUST_KEYWORDS, name) || self.names_types && is_among(RUST_TYPES, name)
            }
            HostLanguage::C => is_among(C_WORDS, name) || is_of_stdint(name),
        }
    }

    /// A new name, as close to `wanted` as possible. A reserved word gains `_`, and a repeated
    /// name a number.
    pub(super) fn claim(&mut self, wanted: &str) -> String {
        let mut stem = identifier(wanted);
        if self.is_reserved(&stem) {
            stem.push('_');
        }
        let (mut name, mut number) = (stem.clone(), 1);
        while !self.taken.insert(name.clone()) {
            number += 1;
            name = format!("{}_{number}", stem.trim_end_matches('_'));
        }
        name
    }
}

/// `Pair<float, 3>` becomes `Pair_float_3`, and `$Globals` becomes `Globals`.
pub(super) fn identifier(name: &str) -> String {
    let parts = name.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_');
    match parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join("_") {
        name if name.is_empty() => "Unnamed".to_owned(),
        name if name.starts_with(|first: char| first.is_ascii_digit()) => format!("_{name}"),
        name => name,
    }
}
