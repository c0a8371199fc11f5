//! Options for debug information.

use hlslc_source::PrefixMap;

/// What `-Zi` and `-fspv-debug` add to a module. By default, nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct DebugOptions {
    /// The main file's name.
    pub file: bool,
    /// The text of the source files.
    pub source: bool,
    /// The source line of each instruction.
    pub line: bool,
    /// The compiler's version and [`command_line`](DebugOptions::command_line).
    pub tool: bool,
    /// Scopes, types and variables, in `NonSemantic.Shader.DebugInfo.100`.
    pub rich: bool,
    /// The flags to record. The flag parser fills it in when debug information is on.
    pub command_line: String,
    /// `-fdebug-prefix-map`: how the module and the sites of its checks name files.
    #[doc(hidden)]
    pub prefix_map: PrefixMap,
}

impl DebugOptions {
    /// Whether the module gets any debug information.
    #[doc(hidden)]
    pub fn is_enabled(&self) -> bool {
        self.file || self.source || self.line || self.tool || self.rich
    }
}
