//! The checks that `-fsanitize` has put into a module.

use serde::{Deserialize, Serialize};

use super::Scalar;

/// What a host needs to hear from a module's checks, and to explain their failures.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Checks {
    /// The version of the report buffer's layout that the module follows.
    pub buffer_version: u32,
    /// The ids of the specialization constants that take the low and the high 32 bits of the
    /// report buffer's address.
    pub address_ids: [u32; 2],
    /// The checks.
    pub sites: Vec<CheckSite>,
}

/// One check, reached through one chain of calls.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CheckSite {
    /// Names it in the report buffer. Equal sites of different modules have the same id.
    pub id: u64,
    /// What it checks.
    pub kind: CheckKind,
    /// The code that it checks.
    pub place: SourcePlace,
    /// The inlined calls that lead there, innermost first.
    pub calls: Vec<InlinedCall>,
    /// What a failure means, as a format of `printf`. It is empty for an `assert` without one.
    pub format: String,
    /// The types of the values that a failure records. A vector has one for each component.
    pub values: Vec<Scalar>,
}

/// A check of `-fsanitize`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names are those of the flag")]
pub enum CheckKind {
    Assert,
    Null,
    Align,
    Bounds,
    Address,
    Uninit,
    Nonuniform,
}

/// A call that has been replaced by the body of its function.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct InlinedCall {
    /// The name of the function that is called.
    pub function: String,
    /// The call.
    pub place: SourcePlace,
}

/// A part of a source line, with `#line` applied. Lines and columns count from 1, columns in bytes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SourcePlace {
    /// The file's name.
    pub file: String,
    /// The line.
    pub line: u32,
    /// The column of the first byte.
    pub column: u32,
    /// The column of the byte after the last, or of the line's end if the code goes on.
    pub end_column: u32,
    /// The whole line, without its line break. It is empty if the line is too long to quote.
    pub text: String,
}
