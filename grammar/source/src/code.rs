//! The kinds of diagnostics.

/// Whether a diagnostic stops the compilation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Severity {
    /// No output is written.
    Error,
    /// The output is still written.
    Warning,
}

/// A kind of diagnostic. Each crate declares its own with [`codes!`](crate::codes).
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Code {
    /// The stable name, such as `E0301`.
    pub id: &'static str,
    /// The severity before any flag or pragma changes it.
    pub severity: Severity,
    /// One line for the manual.
    pub summary: &'static str,
    /// For a warning, its name after `-W`.
    pub flag: Option<&'static str>,
    /// Whether it is shown without being asked for. Errors always are.
    pub on_by_default: bool,
    /// How a warning differs from others.
    pub policy: Policy,
}

bitflags::bitflags! {
    /// What the driver does with a warning, besides obeying flags and pragmas.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct Policy: u8 {
        /// `-WX` leaves it a warning, since `dxc -spirv -WX` passes in its case.
        const SPARED = 1;
        /// It is not shown in the body or the arguments of a macro.
        const NOT_IN_MACROS = 1 << 1;
        /// It is not shown in a header.
        const MAIN_FILE = 1 << 2;
    }
}

/// Declares a crate's [`Code`]s as statics, and a slice `ALL` of them.
///
/// ```
/// hlslc_source::codes! {
///     error UNKNOWN_NAME = "E0301", "a name is not declared";
///     warning("conversion", on) TRUNCATION = "W0301", "a vector is implicitly truncated";
///     warning("dxc-compat", off, SPARED) EXTENSION = "W0302", "DXC does not accept this";
/// }
/// assert_eq!(ALL.len(), 3);
/// assert_eq!(TRUNCATION.flag, Some("conversion"));
/// assert!(!EXTENSION.on_by_default);
/// assert_eq!(EXTENSION.policy, hlslc_source::Policy::SPARED);
/// ```
#[macro_export]
macro_rules! codes {
    (@is on) => { true };
    (@is off) => { false };
    (@code error, $id:literal, $summary:literal) => {
        $crate::codes!(@fields Error, None, on, [], $id, $summary)
    };
    (@code warning($flag:literal, $default:ident $(, $policy:ident)*), $id:literal, $summary:literal) => {
        $crate::codes!(@fields Warning, Some($flag), $default, [$($policy)*], $id, $summary)
    };
    (@fields $severity:ident, $flag:expr, $default:ident, [$($policy:ident)*], $id:literal, $summary:literal) => {
        $crate::Code {
            id: $id,
            severity: $crate::Severity::$severity,
            summary: $summary,
            flag: $flag,
            on_by_default: $crate::codes!(@is $default),
            policy: $crate::Policy::empty()$(.union($crate::Policy::$policy))*,
        }
    };
    ($(
        $(#[$meta:meta])*
        $kind:ident $(($($details:tt)*))? $name:ident = $id:literal, $summary:literal;
    )*) => {
        $(
            #[doc = concat!($id, ": ", $summary, ".\n")]
            $(#[$meta])*
            pub static $name: $crate::Code =
                $crate::codes!(@code $kind $(($($details)*))?, $id, $summary);
        )*
        /// Every code of this crate.
        pub static ALL: &[&$crate::Code] = &[$(&$name),*];
    };
}
