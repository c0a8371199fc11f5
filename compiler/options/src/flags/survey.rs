//! Which flags a list of arguments has, even if some are wrong or meant for DXC.

use std::ops::Range;

use super::{BATCH_FLAGS, State, find_unless_file};

/// What a caller must know before it parses a list of arguments, or hands it to DXC.
#[derive(Debug)]
pub struct Survey {
    flags: Vec<FlagUse>,
    /// Whether an argument names a source file.
    pub has_input: bool,
}

/// One use of a flag that hlslc knows.
#[derive(Debug)]
pub struct FlagUse {
    name: &'static str,
    /// The arguments that spell it.
    pub arguments: Range<usize>,
    /// Its first value.
    pub value: Option<String>,
}

impl Survey {
    /// `is_file` is as for [`Invocation::parse`](crate::Invocation::parse).
    pub fn of(args: &[String], is_file: &dyn Fn(&str) -> bool) -> Survey {
        let (mut flags, mut strays) = (Vec::new(), State::default());
        let mut index = 0;
        while let Some(arg) = args.get(index).filter(|arg| *arg != "--") {
            let start = index;
            index += 1;
            let Some(found) = find_unless_file(arg, is_file) else {
                strays.add_stray(arg, is_file);
                continue;
            };
            index = args.len().min(index + found.separate_values());
            let value =
                found.attached.map(str::to_owned).or(args[start + 1..index].first().cloned());
            flags.push(FlagUse { name: found.flag.names[0], arguments: start..index, value });
        }
        Survey { flags, has_input: !strays.inputs.is_empty() || index + 1 < args.len() }
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &FlagUse> {
        self.flags.iter()
    }

    /// The uses of the flag whose first spelling, without a dash, is `name`.
    pub fn uses(&self, name: &str) -> impl DoubleEndedIterator<Item = &FlagUse> {
        self.flags.iter().filter(move |flag| flag.name == name)
    }

    /// Whether any of the flags with these names is used.
    pub fn has_any(&self, names: &[&str]) -> bool {
        self.flags.iter().any(|flag| names.contains(&flag.name))
    }

    /// Whether DXC would take this for a job whose target is DXIL.
    pub fn is_for_dxil(&self) -> bool {
        !self.has_any(&["spirv", "help", "version", "host-types", "explain-layout"])
            && !self.has_any(&BATCH_FLAGS)
    }
}
