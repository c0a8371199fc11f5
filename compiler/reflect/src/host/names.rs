//! Names that a host language accepts.

use rustc_hash::FxHashSet;

use super::model::{Enum, Name};
use super::{Flavor, Language, Target};

const RUST_KEYWORDS: &str = "_ Self abstract as async await become box break const continue crate \
    do dyn else enum extern false final fn for gen if impl in let loop macro match mod move mut \
    override priv pub ref return self static struct super trait true try type typeof unsafe \
    unsized use virtual where while yield";

/// Types that the generated Rust refers to.
const RUST_TYPES: &str = "Clone Copy Debug Default DeviceAddress Padded bool f32 f64 i16 i32 i64 \
    u8 u16 u32 u64 usize";

/// What else the code of host types refers to or binds, which no type or constant may hide.
const HELPER_WORDS: &str = "bytemuck hlslc hlslc_helpers i8 main new_value this";

/// Macros of `<math.h>`, `<float.h>` and `<limits.h>` that shaders often define as constants.
const C_CONSTANTS: &str = "DBL_MAX FLT_EPSILON FLT_MAX FLT_MIN INFINITY INT_MAX INT_MIN M_1_PI M_2_PI M_E \
    M_PI M_PI_2 M_PI_4 M_SQRT2 NAN UINT_MAX";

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

impl Target<'_> {
    /// `name`, with a `_` if no type, constant or namespace may be called that.
    pub(super) fn item_word(self, name: &str) -> String {
        Scope::of_types(self).unreserved(name)
    }

    /// The namespaces of an item, and then its own name. C has them all in one word.
    pub(super) fn path(self, name: &Name) -> Vec<String> {
        let parts = name.namespace.iter().chain([&name.own]).map(String::as_str);
        match self.language {
            Language::C => vec![self.item_word(&Vec::from_iter(parts).join("_"))],
            _ => parts.map(|part| self.item_word(part)).collect(),
        }
    }

    /// The last part of its [path](Self::path).
    pub(super) fn own_name(self, name: &Name) -> String {
        self.path(name).pop().unwrap_or_default()
    }

    /// The name of an enumerator, if the language declares it beside its enum and not inside.
    pub(super) fn outer_name(
        self,
        name: &Name,
        definition: &Enum,
        enumerator: &str,
    ) -> Option<Name> {
        let owner = match (self.language, &definition.unscoped_in) {
            (Language::C | Language::Cpp, Some(owner)) => owner,
            (Language::C, None) => &name.own,
            _ => return None,
        };
        let own = identifier(&format!("{owner} {enumerator}"));
        Some(Name { namespace: name.namespace.clone(), own })
    }

    /// What each enumerator is called where it is declared.
    pub(super) fn enumerator_names(self, name: &Name, definition: &Enum) -> Vec<String> {
        let mut scope = Scope::of_members(self);
        let spell = |enumerator: &String| match self.outer_name(name, definition, enumerator) {
            Some(outer) => self.own_name(&outer),
            None => scope.claim(enumerator),
        };
        definition.enumerators.iter().map(|it| &it.0).map(spell).collect()
    }
}

/// The names of one scope, which are all different.
pub(super) struct Scope<'a> {
    target: Target<'a>,
    names_types: bool,
    taken: FxHashSet<String>,
}

impl<'a> Scope<'a> {
    pub(super) fn of_types(target: Target<'a>) -> Self {
        Scope { names_types: true, ..Scope::of_members(target) }
    }

    pub(super) fn of_members(target: Target<'a>) -> Self {
        Scope { target, names_types: false, taken: FxHashSet::default() }
    }

    fn unreserved(&self, wanted: &str) -> String {
        let name = identifier(wanted);
        let is_reserved = match self.target.language {
            Language::Rust => {
                is_among(RUST_KEYWORDS, &name) || self.names_types && is_among(RUST_TYPES, &name)
            }
            Language::C | Language::Cpp => is_among(C_WORDS, &name) || is_of_stdint(&name),
        };
        let is_macro = self.target.language != Language::Rust && is_among(C_CONSTANTS, &name);
        let is_taken = self.target.flavor == Flavor::Types
            && (is_macro || self.names_types && is_among(HELPER_WORDS, &name));
        if is_reserved || is_taken { name + "_" } else { name }
    }

    /// A new name, as close to `wanted` as possible. A reserved word gains `_`, and a repeated
    /// name a number.
    pub(super) fn claim(&mut self, wanted: &str) -> String {
        let stem = self.unreserved(wanted);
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
