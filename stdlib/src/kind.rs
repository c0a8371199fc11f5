//! What a library name stands for. The build script shares this file.

/// What a name stands for, as far as a parser needs to know.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Namespace,
    Type,
    TypeTemplate,
    Function,
    /// A group of overloads of which at least one is a template.
    FunctionTemplate,
    Value,
}
