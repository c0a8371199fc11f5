//! Dependency files, in the part of Make's syntax that Ninja also reads.

use std::path::{Path, PathBuf};

/// The rule that `target` depends on `source` and `headers`. With `phony`, each header also gets an
/// empty rule. Fails with the path that the syntax cannot express.
pub(crate) fn rule<'a>(
    target: &'a Path,
    source: Option<&'a Path>,
    headers: &'a [PathBuf],
    phony: bool,
) -> Result<String, &'a Path> {
    let mut text = format!("{}:", escape(target)?);
    let prerequisites = source.into_iter().chain(headers.iter().map(PathBuf::as_path));
    for (index, path) in prerequisites.enumerate() {
        text += if index == 0 { " " } else { " \\\n  " };
        text += &escape(path)?;
    }
    text.push('\n');
    for header in headers.iter().filter(|_| phony) {
        text += &format!("{}:\n", escape(header)?);
    }
    Ok(text)
}

fn escape(path: &Path) -> Result<String, &Path> {
    let name = path.to_str().filter(|name| !name.contains(['\n', '\r', '\t'])).ok_or(path)?;
    let mut text = String::with_capacity(name.len());
    for (index, letter) in name.char_indices() {
        match letter {
            ' ' => {
                // Backslashes are themselves, except that they are doubled before a space.
                let before = &name[..index];
                text += &before[before.trim_end_matches('\\').len()..];
                text.push('\\');
            }
            ':' if cfg!(windows) && index == 1 => {}
            '#' | ':' => text.push('\\'),
            '$' => text.push('$'),
            _ => {}
        }
        text.push(letter);
    }
    Ok(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn special_characters_are_escaped() {
        let headers = ["my dir/a#1.h".into(), "$b:c\\ d.h".into()];
        let text = rule(Path::new("o.spv"), Some(Path::new("s.hlsl")), &headers, false);
        let expected = "o.spv: s.hlsl \\\n  my\\ dir/a\\#1.h \\\n  $$b\\:c\\\\\\ d.h\n";
        assert_eq!(text.as_deref(), Ok(expected));
    }

    #[test]
    fn a_line_break_cannot_start_another_rule() {
        let headers = ["a.h\nall: b".into()];
        assert_eq!(rule(Path::new("o.spv"), None, &headers, false), Err(headers[0].as_path()));
    }
}
