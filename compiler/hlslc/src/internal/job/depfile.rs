//! Dependency files, in the part of Make's syntax that Ninja and CMake also read.
//!
//! Those two know only the escapes of spaces, `#`, `$` and `:`. Where Make needs more, the text is
//! chosen so that they still read it, or else take the target to be out of date.

use std::path::{Path, PathBuf};

use hlslc_options::{DepfileFormat, Outputs};

/// Two words that Make expands to nothing and Ninja skips. Make reads `a: b=c` as an assignment, but
/// not if the `=` comes after the second word.
const NO_ASSIGNMENT: &str = " $^ $^";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Syntax {
    Common,
    MakeTarget,
    MakePrerequisite,
}

/// The rule that `target` depends on `source` and `headers`, and with `-MP` an empty rule for each
/// header. Fails with the path that the syntax cannot express.
pub(crate) fn rule<'a>(
    target: &'a Path,
    source: Option<&'a Path>,
    headers: &'a [PathBuf],
    outputs: &Outputs,
) -> Result<String, &'a Path> {
    let is_for_make = outputs.depfile_format == DepfileFormat::Make;
    let (target_syntax, prerequisite_syntax) = match is_for_make {
        true => (Syntax::MakeTarget, Syntax::MakePrerequisite),
        false => (Syntax::Common, Syntax::Common),
    };
    let paths = source.into_iter().chain(headers.iter().map(PathBuf::as_path));
    let prerequisites: Vec<String> =
        paths.map(|path| escape(path, prerequisite_syntax)).collect::<Result<_, _>>()?;

    let mut text = escape(target, target_syntax)? + ":";
    if is_for_make && looks_like_assignment(&prerequisites) {
        text += NO_ASSIGNMENT;
    }
    if !prerequisites.is_empty() {
        text += &format!(" {}", prerequisites.join(" \\\n  "));
    }
    text.push('\n');
    for header in headers.iter().filter(|_| outputs.phony_dependencies) {
        text += &format!("{}:\n", escape(header, target_syntax)?);
    }
    Ok(text)
}

fn looks_like_assignment(words: &[String]) -> bool {
    let starts_with_operator =
        |word: &String| word.trim_start_matches(['+', '?', '!']).starts_with('=');
    words.first().is_some_and(|word| word.contains('='))
        || words.get(1).is_some_and(starts_with_operator)
}

fn escape(path: &Path, syntax: Syntax) -> Result<String, &Path> {
    let is_readable = |name: &&str| !name.contains(['\n', '\r', '\t']) && !name.ends_with('\\');
    let name = path.to_str().filter(is_readable).ok_or(path)?;
    let mut text = String::with_capacity(name.len());
    for (index, letter) in name.char_indices() {
        // How many times the reader takes the backslashes off this letter.
        let unescapings = match (letter, syntax) {
            (':', _) if cfg!(windows) && index == 1 => 0,
            (' ' | '#' | ':', _) | ('%', Syntax::MakeTarget) | ('|', Syntax::MakePrerequisite) => 1,
            (';', Syntax::MakeTarget | Syntax::MakePrerequisite) => 2,
            _ => 0,
        };
        for _ in 0..unescapings {
            // Backslashes are themselves, except that they are doubled before an escape.
            let backslashes = text.len() - text.trim_end_matches('\\').len();
            text += &"\\".repeat(backslashes + 1);
        }
        match (letter, syntax) {
            ('$', _) => text += "$$",
            // No escape keeps a line that starts with `a=` from being an assignment.
            ('=', Syntax::MakeTarget) => text += "$(strip =)",
            _ => text.push(letter),
        }
    }
    Ok(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn special_characters_are_escaped() {
        let headers = ["my dir/a#1.h".into(), "$b:c\\ d.h".into()];
        let text = rule(Path::new("o.spv"), Some(Path::new("s.hlsl")), &headers, &<_>::default());
        let expected = "o.spv: s.hlsl \\\n  my\\ dir/a\\#1.h \\\n  $$b\\:c\\\\\\ d.h\n";
        assert_eq!(text.as_deref(), Ok(expected));
    }

    #[test]
    fn a_line_break_cannot_start_another_rule() {
        let headers = ["a.h\nall: b".into()];
        let text = rule(Path::new("o.spv"), None, &headers, &<_>::default());
        assert_eq!(text, Err(headers[0].as_path()));
    }
}
