//! The colour of each word. What a conditional leaves out is marked as a comment, which every
//! editor dims.

use std::ops::Range;

use gen_lsp_types::{Position, SemanticToken};
use hlslc_check::index::{Kind, Meaning, Occurrence};
use hlslc_preprocessor::TokenKind;

use super::cursor::{Lexeme, lex};
use crate::model::{Model, View};

/// The protocol's names for the variants of [`Class`], in their order.
#[rustfmt::skip]
pub const CLASSES: [&str; 17] = [
    "namespace", "type", "struct", "enum", "enumMember", "typeParameter", "function", "method",
    "property", "variable", "parameter", "macro", "decorator", "keyword", "number", "string", "comment",
];

#[derive(Clone, Copy)]
enum Class {
    Namespace,
    Type,
    Struct,
    Enum,
    EnumMember,
    TypeParameter,
    Function,
    Method,
    Property,
    Variable,
    Parameter,
    Macro,
    Decorator,
    Keyword,
    Number,
    String,
    Comment,
}

/// The protocol's names for the bits of a token's modifiers.
pub const MODIFIERS: [&str; 3] = ["declaration", "readonly", "defaultLibrary"];

type Marked = (Range<usize>, Class, [bool; 3]);

pub fn semantic_tokens(view: &View) -> Vec<SemanticToken> {
    let (text, skipped) = (view.text(), skipped_ranges(view));
    let mut marked: Vec<Marked> = Vec::new();
    let lexemes = lex(text);
    for (index, lexeme) in lexemes.iter().enumerate() {
        let next_skipped = skipped.get(skipped.partition_point(|it| it.end <= lexeme.range.start));
        if !next_skipped.is_some_and(|it| it.contains(&lexeme.range.start)) {
            let class = match lexemes[..index].last() {
                Some(it) if it.kind == TokenKind::Hash && it.is_first_on_line => {
                    Some((Class::Keyword, [false; 3]))
                }
                Some(it) if it.kind == TokenKind::Dot => {
                    classify(view, lexeme).or_else(|| as_swizzle(lexeme.text))
                }
                _ => classify(view, lexeme),
            };
            marked.extend(class.map(|(class, modifiers)| (lexeme.range.clone(), class, modifiers)));
        }
    }
    marked.extend(skipped.into_iter().map(|range| (range, Class::Comment, [false; 3])));
    marked.sort_by_key(|it| it.0.start);
    encode(view, &marked)
}

/// In order. A header that is read twice may leave out a branch only once.
fn skipped_ranges(view: &View) -> Vec<Range<usize>> {
    let mut all = Vec::from_iter(
        view.model.preprocessed.log.skipped.iter().filter_map(|&span| view.site(span)),
    );
    all.sort_by_key(|it| (it.start, it.end));
    let always = all.chunk_by(|a, b| a == b).filter(|same| same.len() == view.files.len());
    always.map(|same| same[0].clone()).collect()
}

fn classify(view: &View, lexeme: &Lexeme) -> Option<(Class, [bool; 3])> {
    let class = match lexeme.kind {
        TokenKind::Number => Class::Number,
        TokenKind::String | TokenKind::Char => Class::String,
        TokenKind::Identifier => {
            let named = view.name_at(lexeme.range.start, |written| {
                let first = written
                    .occurrences
                    .first()
                    .filter(|_| lexeme.range.start < written.range.end)?;
                class_of(view.model, first, lexeme.text)
            });
            let is_keyword = hlslc_parser::is_keyword(lexeme.text)
                || hlslc_parser::CONTEXTUAL_KEYWORDS.contains(&lexeme.text)
                || matches!(lexeme.text, "alignof" | "defined" | "offsetof" | "static_assert");
            return named.or(is_keyword.then_some((Class::Keyword, [false; 3])));
        }
        _ => return None,
    };
    Some((class, [false; 3]))
}

/// For a member of something without a type, as in a template that has no instance.
fn as_swizzle(text: &str) -> Option<(Class, [bool; 3])> {
    let is_made_of = |letters: &str| text.chars().all(|letter| letters.contains(letter));
    let is_swizzle = text.len() <= 4 && (is_made_of("xyzw") || is_made_of("rgba"));
    is_swizzle.then_some((Class::Property, [false, false, true]))
}

fn class_of(model: &Model, occurrence: &Occurrence, text: &str) -> Option<(Class, [bool; 3])> {
    let &Occurrence { name, declared_at, meaning, .. } = occurrence;
    let class = match (model.kind_of(occurrence.declared(), meaning), meaning) {
        (_, Meaning::Attribute | Meaning::Annotation) => Class::Decorator,
        (_, Meaning::BuiltIn(_)) if text == "nullptr" => Class::Keyword,
        (_, Meaning::BuiltIn(_)) if text.ends_with("Heap") => Class::Variable,
        (_, Meaning::BuiltIn(_)) | (Some(Kind::Alias), _) => Class::Type,
        (Some(Kind::Namespace), _) => Class::Namespace,
        (Some(Kind::Struct | Kind::Buffer), _) => Class::Struct,
        (Some(Kind::Enum), _) => Class::Enum,
        (Some(Kind::Enumerator), _) => Class::EnumMember,
        (Some(Kind::TemplateParameter), _) => Class::TypeParameter,
        (Some(Kind::Function), _) => Class::Function,
        (Some(Kind::Method), _) => Class::Method,
        (Some(Kind::Field), _) => Class::Property,
        (Some(Kind::Global | Kind::Local), _) => Class::Variable,
        (Some(Kind::Parameter), _) => Class::Parameter,
        (Some(Kind::Macro), _) => Class::Macro,
        (None, _) => return None,
    };
    let is_declaration = model.declaration(name).is_some();
    Some((class, [is_declaration, model.is_constant(meaning), model.site(declared_at).is_none()]))
}

/// The protocol has each token within one line, and placed from the one before.
fn encode(view: &View, marked: &[Marked]) -> Vec<SemanticToken> {
    let (mut tokens, mut last) = (Vec::new(), Position::default());
    for (range, class, modifiers) in marked {
        let mut offset = range.start;
        for line in view.text()[range.clone()].split_inclusive(['\n', '\r']) {
            let start = view.document.text.position(offset + line.len() - line.trim_start().len());
            offset += line.len();
            if line.trim().is_empty() {
                continue;
            }
            tokens.push(SemanticToken {
                delta_line: start.line - last.line,
                delta_start: start.character
                    - if start.line == last.line { last.character } else { 0 },
                length: line.trim().encode_utf16().count() as u32,
                token_type: *class as u32,
                token_modifiers_bitset: (0..)
                    .zip(modifiers)
                    .map(|(bit, &is_set)| u32::from(is_set) << bit)
                    .sum(),
            });
            last = start;
        }
    }
    tokens
}
