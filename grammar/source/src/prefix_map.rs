//! Renaming the paths that enter a module, so that it does not depend on where its sources lie.

use std::borrow::Cow;

/// Prefixes of paths, and what replaces each. As in GCC and clang, a prefix need not end where a
/// folder's name does, and of those that fit the last holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PrefixMap(Vec<(String, String)>);

impl PrefixMap {
    /// Adds a prefix, which overrides the earlier ones.
    pub fn add(&mut self, old: &str, new: &str) {
        self.0.push((with_slashes(old), with_slashes(new)));
    }

    /// Whether it changes no path.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The name of `path`. One that is renamed has only slashes, so that all systems agree on it.
    pub fn apply<'p>(&self, path: &'p str) -> Cow<'p, str> {
        if self.is_empty() {
            return path.into();
        }
        let slashed = with_slashes(path);
        let renamed = self.0.iter().rev().find_map(|(old, new)| {
            // `/src/` also stands for the folder `/src` itself.
            if old.strip_suffix('/').is_some_and(|folder| is_same(folder, &slashed)) {
                return Some(new.clone());
            }
            let (head, rest) = slashed.split_at_checked(old.len())?;
            is_same(old, head).then(|| [new, rest].concat())
        });
        renamed.map_or(path.into(), |it| if it.is_empty() { ".".into() } else { it.into() })
    }
}

fn with_slashes(path: &str) -> String {
    path.replace('\\', "/")
}

fn is_same(prefix: &str, path: &str) -> bool {
    let has_drive = matches!(prefix.as_bytes(), [letter, b':', ..] if letter.is_ascii_alphabetic());
    if cfg!(windows) || has_drive { prefix.eq_ignore_ascii_case(path) } else { prefix == path }
}
