//! Which arguments are paths, for a caller that must look at them before they are parsed.

use super::{find_unless_file, table};

/// What a path of the command line names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PathUse {
    /// A file to read.
    Input,
    /// A folder to search, or to rename.
    Folder,
    /// A file to write.
    Output,
}

/// Where the values of an argument are. An input is its own value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ArgumentShape {
    /// The offset of its value, if that is part of the argument.
    pub value_start: Option<usize>,
    /// How many of the following arguments are its values.
    pub separate_values: usize,
    /// What its value names, if that is a path.
    pub path_use: Option<PathUse>,
}

impl ArgumentShape {
    /// The shape of an argument that is no flag's value. `is_file` is as for
    /// [`Invocation::parse`](crate::Invocation::parse).
    pub fn of(arg: &str, is_file: &dyn Fn(&str) -> bool) -> ArgumentShape {
        let Some(found) = find_unless_file(arg, is_file) else {
            let path_use = (!arg.starts_with('-')).then_some(PathUse::Input);
            return ArgumentShape { value_start: Some(0), separate_values: 0, path_use };
        };
        ArgumentShape {
            value_start: found.attached.map(|value| arg.len() - value.len()),
            separate_values: found.separate_values(),
            path_use: match found.flag.values {
                table::FOLDER | table::PREFIXES => Some(PathUse::Folder),
                table::FILE if found.flag.names[0] == "batch" => Some(PathUse::Input),
                table::FILE => Some(PathUse::Output),
                _ => None,
            },
        }
    }
}
