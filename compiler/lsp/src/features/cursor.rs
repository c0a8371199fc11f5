//! What stands before the cursor, from the text alone. Unfinished code may have no syntax tree.

use std::ops::Range;

use hlslc_check::index::MemberAccess;
use hlslc_preprocessor::{Token, TokenKind, tokenize};
use hlslc_source::{SourceMap, Symbols};

use crate::model::{Found, Owner, View};

#[derive(Clone)]
pub struct Lexeme<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
    pub range: Range<usize>,
    pub is_first_on_line: bool,
}

/// The tokens of `text`, without comments and with no preprocessing.
pub fn lex(text: &str) -> Vec<Lexeme<'_>> {
    lex_with(text, "")
}

/// The same as if `suffix` followed. The last token may reach into that.
fn lex_with<'a>(text: &'a str, suffix: &str) -> Vec<Lexeme<'a>> {
    let mut sources = SourceMap::new();
    let file = sources.add_file("", [text, suffix].concat());
    let file = sources.file(file);
    let tokens = tokenize(file, 0..file.text().len(), &mut Symbols::new());
    let lexemes = tokens.into_iter().map(|token| {
        let offset = |position: u32| (position - file.base()) as usize;
        let range = offset(token.span.start())..offset(token.span.end());
        let text = text.get(range.start..range.end.min(text.len())).unwrap_or_default();
        Lexeme { kind: token.kind, text, range, is_first_on_line: token.is_first_on_line() }
    });
    lexemes.collect()
}

/// The name that `offset` lies in or follows, unless that is in a comment or a string.
pub fn word_at(text: &str, offset: usize) -> Option<Range<usize>> {
    let rest = text[offset..].find(|it: char| !it.is_alphanumeric() && it != '_');
    let end = rest.map_or(text.len(), |length| offset + length);
    Cursor::new(text, end).map(|cursor| cursor.word).filter(|word| !word.is_empty())
}

pub struct Cursor<'a> {
    /// The part of a name that has been typed, which may be empty.
    pub word: Range<usize>,
    /// The tokens before that.
    pub before: Vec<Lexeme<'a>>,
    /// Whether the word starts its line.
    pub is_first_on_line: bool,
}

impl<'a> Cursor<'a> {
    /// There is none where no name could be typed: in a comment, a string or a number.
    pub fn new(text: &'a str, offset: usize) -> Option<Cursor<'a>> {
        let mut before = lex_with(&text[..offset], "_");
        let word =
            before.pop().filter(|it| it.kind == TokenKind::Identifier && it.range.end > offset)?;
        Some(Cursor {
            word: word.range.start..offset,
            before,
            is_first_on_line: word.is_first_on_line,
        })
    }

    /// The tokens before the word in its own line.
    pub fn line(&self) -> &[Lexeme<'a>] {
        let start = self.before.iter().rposition(|it| it.is_first_on_line);
        &self.before[start.filter(|_| !self.is_first_on_line).unwrap_or(self.before.len())..]
    }
}

/// The names that could be written at `offset`, after the tokens `before`. Each list has those of
/// one scope, and hides the later ones.
pub fn names_after(view: &View, before: &[Lexeme], offset: usize) -> Vec<Vec<Found>> {
    let model = view.model;
    let owner = match before.split_last() {
        Some((last, _)) if matches!(last.kind, TokenKind::Dot | TokenKind::Arrow) => {
            access_after(view, last).and_then(|access| access.members).map(Owner::Scope)
        }
        Some((last, rest)) if last.kind == TokenKind::ColonColon && ends_in_name(rest) => {
            qualifier(view, rest)
        }
        Some((last, _)) if last.kind == TokenKind::ColonColon => {
            return view.visible_at(offset, usize::MAX);
        }
        _ => return view.visible_at(offset, anchor(before, offset)),
    };
    owner.iter().map(|owner| model.members_of(owner)).collect()
}

/// A place in the scope of `offset`. A body that lacks its closing brace ends at its last token.
pub fn anchor(before: &[Lexeme], offset: usize) -> usize {
    before
        .last()
        .filter(|last| last.kind != TokenKind::CloseBrace)
        .map_or(offset, |last| last.range.start)
}

/// The member access whose `.` or `->` is `operator`. Its name is the compiler's next token, which
/// may lie lines away, or else one that the parser has supplied.
pub fn access_after(view: &View, operator: &Lexeme) -> Option<MemberAccess> {
    let tokens = &view.model.preprocessed.tokens;
    let is_it = |it: &Token| {
        it.kind == operator.kind && view.spelling(it.span) == Some(operator.range.clone())
    };
    let index = tokens.iter().position(is_it)?;
    let starts = [Some(tokens[index].span.end()), tokens.get(index + 1).map(|it| it.span.start())];
    let accesses = view.model.index.notes.accesses.iter();
    accesses.copied().find(|access| starts.contains(&Some(access.name.start())))
}

fn ends_in_name(tokens: &[Lexeme]) -> bool {
    without_arguments(tokens)
        .last()
        .is_some_and(|it| it.kind == TokenKind::Identifier && !hlslc_parser::is_keyword(it.text))
}

/// What the name at the end of `tokens` has members in.
fn qualifier(view: &View, tokens: &[Lexeme]) -> Option<Owner> {
    let mut names = Vec::new();
    let mut rest = tokens;
    while ends_in_name(rest) {
        let (name, before) = without_arguments(rest).split_last()?;
        names.push(name);
        rest = before;
        match before.split_last() {
            Some((last, before)) if last.kind == TokenKind::ColonColon => rest = before,
            _ => break,
        }
    }
    let start = names.last()?.range.start;
    let mut levels = view.visible_at(start, anchor(rest, start));
    let mut owner = None;
    for name in names.iter().rev() {
        let mut namesakes =
            levels.iter().flatten().filter(|it| view.model.name_of(it) == name.text);
        let inner = namesakes.find_map(|found| view.model.owner_named(found, owner.as_ref()));
        let inner = match (name.text, &owner, inner) {
            ("hlsl", None, None) => Owner::Standard(None),
            ("hlsl", None, Some(Owner::Scope(own))) => Owner::Standard(Some(own)),
            (.., inner) => inner?,
        };
        levels = vec![view.model.members_of(&inner)];
        owner = Some(inner);
    }
    owner
}

/// `tokens` without the template arguments that they may end in.
pub fn without_arguments<'t, 'a>(tokens: &'t [Lexeme<'a>]) -> &'t [Lexeme<'a>] {
    let mut depth = 0;
    for (index, token) in tokens.iter().enumerate().rev() {
        match token.text {
            ">" | ">>" => depth += token.text.len(),
            "<" if depth == 1 => return &tokens[..index],
            "<" if depth > 1 => depth -= 1,
            ";" | "{" | "}" => break,
            _ if depth == 0 => break,
            _ => {}
        }
    }
    tokens
}
