//! The list of flags that `--help` prints.

use super::Flag;
use super::table::SECTIONS;

const USAGE: &str = "\
Compiles HLSL to SPIR-V for Vulkan.

Usage: hlslc -T <profile> [flags] <input>
       hlslc --batch <file> [-j <count>] [flags]

Flags are spelled as DXC's, with `-` or `/`. `@file` reads more of them from a file.
Flags that matter only to DXIL are ignored.
";

/// The flags that DXC has not, or writes with two dashes.
const LONG_NAMES: &[&str] = &[
    "batch",
    "permute",
    "incremental",
    "manifest",
    "depfile-format",
    "diagnostic-format",
    "explain-layout",
    "help",
    "host-include",
    "host-map",
    "host-pod",
    "host-structs",
    "host-types",
    "reflect",
    "version",
];

const HELP_COLUMN: usize = 34;

/// The text of `--help`.
pub fn help() -> String {
    let mut text = USAGE.to_owned();
    for (title, flags) in SECTIONS {
        text += &format!("\n{title}:\n");
        for flag in flags.iter().filter(|flag| !flag.help.is_empty()) {
            let mut usage = usage(flag);
            if usage.len() >= HELP_COLUMN {
                text += &format!("  {usage}\n");
                usage.clear();
            }
            text += &format!("  {usage:HELP_COLUMN$}{}\n", flag.help);
        }
    }
    text
}

/// A flag's name with its usual dashes.
pub(super) fn spelled(name: &str) -> String {
    format!("{}{name}", if LONG_NAMES.contains(&name) { "--" } else { "-" })
}

fn usage(flag: &Flag) -> String {
    let name = flag.names[0];
    let gap = if flag.values.is_empty() || name.ends_with('=') || name == "W" { "" } else { " " };
    format!("{}{gap}{}", spelled(name), flag.values)
}
