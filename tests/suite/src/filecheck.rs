//! Matches text against `CHECK` comments, by the rules of LLVM's FileCheck.
//!
//! Unlike there, a pattern that ends in a digit must end a word, so `Binding 2` is not `Binding 20`.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::LazyLock;

use anyhow::{Context, Result, bail, ensure};
use regex::Regex;

/// `{{regex}}`, `[[NAME:regex]]`, `[[NAME]]`, or a run of spaces.
static PATTERN_PIECE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\{\{(?<regex>.*?\}*)\}\}|\[\[(?<name>\w+)(?::(?<definition>.*?\]*))?\]\]|[ \t]+")
        .expect("valid")
});

const WORD_END: &str = r"\b{end-half}";

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Anywhere,
    Next,
    Same,
    Not,
    Dag,
}

#[derive(Clone, Copy)]
struct Check<'a> {
    kind: Kind,
    pattern: &'a str,
    line_number: usize,
    line: &'a str,
}

/// Fails unless `text` satisfies those comments of `source` that start with one of `prefixes`.
pub fn check(source: &str, prefixes: &[&str], text: &str) -> Result<()> {
    let mut matcher = Matcher { text, ..Matcher::default() };
    let checks = parse(source, prefixes)?;
    ensure!(!checks.is_empty(), "there is nothing to check");
    for check in checks {
        matcher.apply(check)?;
    }
    matcher.close_group()?;
    matcher.check_absent(text.len())
}

fn parse<'a>(source: &'a str, prefixes: &[&str]) -> Result<Vec<Check<'a>>> {
    let mut checks = Vec::new();
    for (line_number, line) in (1..).zip(source.lines()) {
        let Some((head, pattern)) =
            line.split_once("//").and_then(|(_, comment)| comment.split_once(':'))
        else {
            continue;
        };
        let (prefix, suffix) = head.trim().split_once('-').unwrap_or((head.trim(), ""));
        if !prefixes.contains(&prefix) {
            continue;
        }
        let (kind, count) = match (suffix, suffix.strip_prefix("COUNT-").map(str::parse)) {
            ("", _) => (Kind::Anywhere, 1),
            ("NEXT", _) => (Kind::Next, 1),
            ("SAME", _) => (Kind::Same, 1),
            ("NOT", _) => (Kind::Not, 1),
            ("DAG", _) => (Kind::Dag, 1),
            (_, Some(Ok(count @ 1..))) => (Kind::Anywhere, count),
            _ => bail!("line {line_number}: unknown directive {prefix}-{suffix}"),
        };
        let pattern = pattern.trim();
        ensure!(!pattern.is_empty(), "line {line_number}: the pattern is empty");
        checks.extend(vec![Check { kind, pattern, line_number, line: line.trim() }; count]);
    }
    Ok(checks)
}

#[derive(Default)]
struct Matcher<'a> {
    text: &'a str,
    /// The end of the last match, leaving aside those of `group`.
    position: usize,
    captures: HashMap<String, &'a str>,
    /// The matches of the current run of `-DAG` lines.
    group: Vec<Range<usize>>,
    /// The `-NOT` lines that wait for the next match.
    forbidden: Vec<Check<'a>>,
}

impl<'a> Matcher<'a> {
    fn apply(&mut self, check: Check<'a>) -> Result<()> {
        if check.kind != Kind::Dag {
            self.close_group()?;
        }
        if check.kind == Kind::Not {
            self.forbidden.push(check);
            return Ok(());
        }
        let found = self
            .find(check)?
            .with_context(|| self.failure(check, "has no match after", self.position))?;
        let lines_passed = self.text[self.position..found.start].matches('\n').count();
        match check.kind {
            Kind::Dag => {
                self.group.push(found);
                return Ok(());
            }
            Kind::Next if lines_passed != 1 => {
                bail!(self.failure(check, "is not on the line after", self.position))
            }
            Kind::Same if lines_passed != 0 => {
                bail!(self.failure(check, "is not on", self.position))
            }
            _ => {}
        }
        self.check_absent(found.start)?;
        self.position = found.end;
        Ok(())
    }

    fn close_group(&mut self) -> Result<()> {
        if let Some(start) = self.group.iter().map(|found| found.start).min() {
            self.check_absent(start)?;
        }
        self.position = self.group.drain(..).map(|found| found.end).max().unwrap_or(self.position);
        Ok(())
    }

    /// Applies the waiting `-NOT` lines to the text from the last match up to `end`.
    fn check_absent(&mut self, end: usize) -> Result<()> {
        for check in std::mem::take(&mut self.forbidden) {
            if let Some(found) = self.regex(check)?.find_at(&self.text[..end], self.position) {
                bail!(self.failure(check, "matches", found.start()));
            }
        }
        Ok(())
    }

    /// Finds the next match that overlaps none of the group, and takes its captures.
    fn find(&mut self, check: Check) -> Result<Option<Range<usize>>> {
        let regex = self.regex(check)?;
        let mut start = self.position;
        while let Some(captures) = regex.captures_at(self.text, start) {
            let found = captures.get_match().range();
            match self.group.iter().find(|taken| taken.start < found.end && found.start < taken.end)
            {
                Some(taken) => start = taken.end,
                None => {
                    let named = |name: &str| Some((name.to_owned(), captures.name(name)?.as_str()));
                    self.captures.extend(regex.capture_names().flatten().filter_map(named));
                    return Ok(Some(found));
                }
            }
        }
        Ok(None)
    }

    fn regex(&self, Check { kind, pattern, line_number, .. }: Check) -> Result<Regex> {
        let (mut regex, mut end) = (String::from("(?m)"), 0);
        for piece in PATTERN_PIECE.captures_iter(pattern) {
            regex += &regex::escape(&pattern[end..piece.get_match().start()]);
            end = piece.get_match().end();
            let part = |name| piece.name(name).map(|part| part.as_str());
            regex += &match (part("regex"), part("name"), part("definition")) {
                (Some(regex), ..) => format!("(?:{regex})"),
                (_, Some(name), Some(definition)) => format!("(?<{name}>{definition})"),
                (_, Some(name), None) => {
                    let value = self.captures.get(name);
                    let value = value.with_context(|| {
                        format!("line {line_number}: no earlier line captures {name}")
                    })?;
                    // Without the boundary, %1 would match the start of %12.
                    regex::escape(value) + WORD_END
                }
                _ => r"[ \t]+".to_owned(),
            };
        }
        regex += &regex::escape(&pattern[end..]);
        if kind != Kind::Not && pattern.ends_with(|last: char| last.is_ascii_digit()) {
            regex += WORD_END;
        }
        Regex::new(&regex).with_context(|| format!("line {line_number}: bad pattern"))
    }

    fn failure(&self, check: Check, problem: &str, position: usize) -> String {
        let index = self.text[..position].matches('\n').count();
        let line = self.text.lines().nth(index).unwrap_or_default();
        format!(
            "line {}: {}\n{problem} line {} of the output: {line}",
            check.line_number,
            check.line,
            index + 1
        )
    }
}
