//! Completion. The text before the cursor decides what kind of word is due, and the model which
//! words of that kind there are.

mod includes;
mod words;

use std::ops::Range;

use gen_lsp_types::{
    CompletionItem, CompletionItemKind, CompletionItemTextEdit, CompletionList, Documentation,
    TextEdit,
};
use hlslc_check::index::Kind;
use hlslc_preprocessor::TokenKind::{
    Arrow, CloseBrace, ColonColon, Dot, Hash, Identifier, Number, OpenBrace, Semicolon,
};
use rustc_hash::FxHashSet;

use super::cursor::{Cursor, Lexeme, access_after, anchor, names_after};
use super::markdown;
use crate::model::{Found, Model, View};

/// The editor asks again as the user types, so the best few are enough.
const MOST_ITEMS: usize = 200;

enum Proposal {
    Name(Found),
    Word(String, CompletionItemKind),
}

/// Proposals, the likeliest group first.
type Groups = Vec<Vec<Proposal>>;

/// `is_triggered` is set if the editor asks only because a sign such as `>` was typed.
pub fn completion(view: &View, offset: usize, is_triggered: bool) -> Option<CompletionList> {
    if let Some((typed, proposals)) = includes::proposals(view, offset) {
        return Some(list(view, typed, vec![proposals]));
    }
    let cursor = Cursor::new(view.text(), offset)?;
    let groups = special_proposals(view, &cursor).or_else(|| {
        let is_qualified =
            cursor.before.last().is_some_and(|it| matches!(it.kind, Dot | Arrow | ColonColon));
        (is_qualified || !is_triggered && !is_new_name(view, &cursor)).then(|| names(view, &cursor))
    })?;
    Some(list(view, cursor.word, groups))
}

/// Directives, attributes and semantics.
fn special_proposals(view: &View, cursor: &Cursor) -> Option<Groups> {
    if let [Lexeme { kind: Hash, .. }] = cursor.line() {
        return Some(vec![words::directives()]);
    }
    let is_statement = view.is_among_statements(anchor(&cursor.before, cursor.word.start));
    let start =
        cursor.before.iter().rposition(|it| matches!(it.kind, Semicolon | OpenBrace | CloseBrace));
    let tokens = &cursor.before[start.map_or(0, |index| index + 1)..];
    let texts = Vec::from_iter(tokens.iter().map(|token| token.text));
    Some(vec![match texts[..] {
        [.., "[", "vk", "::"] => words::attributes("vk::", None),
        [.., "[", "["] => words::attributes("", None),
        ["["] | [.., "else", "["] => words::attributes("", Some(is_statement)),
        [.., "["]
            if tokens[tokens.len() - 1].is_first_on_line
                || texts[0] == "[" && texts.ends_with(&["]", "["]) && !texts.contains(&"=") =>
        {
            words::attributes("", Some(is_statement))
        }
        [.., ":"]
            if !is_statement
                && !texts.iter().any(|it| {
                    matches!(*it, "?" | "struct" | "class" | "enum" | "public" | "private")
                }) =>
        {
            words::semantics()
        }
        _ => return None,
    }])
}

/// Whether the word is the name that a declaration gives, as in `float wi`.
fn is_new_name(view: &View, cursor: &Cursor) -> bool {
    let follows_type =
        cursor.line().last().is_some_and(|it| it.kind == Identifier || it.text == ">");
    follows_type && view.declarations().any(|(name, _)| name.start == cursor.word.start)
}

fn names(view: &View, cursor: &Cursor) -> Groups {
    let model = view.model;
    let mut levels = names_after(view, &cursor.before, cursor.word.start);
    let is_operator =
        |found: &Found| matches!(found, Found::Declared(name, _) if model.is_operator(*name));
    levels.iter_mut().for_each(|level| level.retain(|found| !is_operator(found)));
    let mut others = Vec::new();
    match &cursor.before[..] {
        [.., Lexeme { kind: Number, .. }, Lexeme { kind: Dot, .. }] => {}
        [.., operator @ Lexeme { kind: Dot | Arrow, .. }] => {
            levels.iter_mut().for_each(|level| level.retain(|found| is_of_object(model, found)));
            if let Some(access) = access_after(view, operator) {
                others = words::built_in_members(
                    &model.index.types,
                    access.object,
                    &view.text()[cursor.word.clone()],
                );
            }
        }
        [.., Lexeme { text: "hlsl", .. }, Lexeme { kind: ColonColon, .. }] => {
            others = words::numeric_types();
        }
        [.., Lexeme { kind: ColonColon, .. }] => {}
        _ => others = words::keywords_and_types(),
    }
    let levels = levels.into_iter().map(|level| level.into_iter().map(Proposal::Name).collect());
    levels.chain([others]).collect()
}

/// Whether it may follow a dot.
fn is_of_object(model: &Model, found: &Found) -> bool {
    let Found::Declared(name, meaning) = *found else { return true };
    matches!(model.kind_of(name, meaning), Some(Kind::Field | Kind::Method | Kind::Function))
}

fn list(view: &View, typed: Range<usize>, groups: Groups) -> CompletionList {
    let (model, word) = (view.model, &view.text()[typed.clone()]);
    let label = |proposal| label_of(model, proposal);
    let mut seen = FxHashSet::default();
    let ranked =
        groups.iter().enumerate().flat_map(|(group, all)| all.iter().map(move |it| (group, it)));
    let fitting = ranked.filter_map(|(group, proposal)| {
        let text = label(proposal);
        let closeness = closeness(word, text).filter(|_| !text.is_empty())?;
        seen.insert(text).then_some((closeness, group, text, proposal))
    });
    let mut fitting = Vec::from_iter(fitting);
    fitting.sort_by_key(|&(closeness, group, text, _)| (closeness, group, text));

    let range = view.document.text.range(typed);
    let items = fitting.iter().take(MOST_ITEMS).enumerate().map(|(rank, &(.., text, proposal))| {
        CompletionItem {
            label: text.to_owned(),
            sort_text: Some(format!("{rank:03}")),
            text_edit: Some(CompletionItemTextEdit::TextEdit(TextEdit {
                range,
                new_text: text.to_owned(),
            })),
            ..details(model, proposal)
        }
    });
    // Even a short list may grow: each letter of a swizzle brings new ones.
    CompletionList { is_incomplete: true, items: items.collect(), ..CompletionList::default() }
}

fn label_of<'p>(model: &'p Model, proposal: &'p Proposal) -> &'p str {
    match proposal {
        Proposal::Name(found) => model.name_of(found),
        Proposal::Word(text, _) => text,
    }
}

/// How far `name` is from starting with `typed`, if it has those letters in that order at all.
pub(super) fn closeness(typed: &str, name: &str) -> Option<u8> {
    let mut letters = name.bytes();
    match name.get(..typed.len()) {
        Some(start) if start == typed => Some(0),
        Some(start) if start.eq_ignore_ascii_case(typed) => Some(1),
        _ => typed
            .bytes()
            .all(|wanted| letters.any(|it| it.eq_ignore_ascii_case(&wanted)))
            .then_some(2),
    }
}

fn details(model: &Model, proposal: &Proposal) -> CompletionItem {
    let (kind, detail, documentation) = match proposal {
        Proposal::Word(_, kind) => (*kind, None, None),
        Proposal::Name(Found::BuiltIn(_, text)) => {
            (CompletionItemKind::Struct, None, Some((*text).to_owned()))
        }
        &Proposal::Name(Found::Declared(name, meaning)) => {
            let kind = item_kind(model.kind_of(name, meaning));
            (kind, Some(model.describe(name, meaning)), model.documentation(name.span))
        }
        Proposal::Name(found @ Found::Library(name, entry, _)) => {
            use hlslc_stdlib::Kind::*;
            let kind = match entry.kind {
                Namespace => CompletionItemKind::Module,
                Type | TypeTemplate => CompletionItemKind::Struct,
                Function | FunctionTemplate => CompletionItemKind::Function,
                Value => CompletionItemKind::Constant,
            };
            let first = model.signatures_of(found).into_iter().next();
            (kind, first.map(|it| it.label), hlslc_stdlib::documentation_of(name, entry))
        }
    };
    let documentation = documentation.map(markdown).map(Documentation::MarkupContent);
    CompletionItem { kind: Some(kind), detail, documentation, ..CompletionItem::default() }
}

fn item_kind(kind: Option<Kind>) -> CompletionItemKind {
    match kind {
        Some(Kind::Namespace) => CompletionItemKind::Module,
        Some(Kind::Struct | Kind::Alias | Kind::Buffer) => CompletionItemKind::Struct,
        Some(Kind::Enum) => CompletionItemKind::Enum,
        Some(Kind::Enumerator) => CompletionItemKind::EnumMember,
        Some(Kind::Function) => CompletionItemKind::Function,
        Some(Kind::Method) => CompletionItemKind::Method,
        Some(Kind::Field) => CompletionItemKind::Field,
        Some(Kind::TemplateParameter) => CompletionItemKind::TypeParameter,
        Some(Kind::Macro) => CompletionItemKind::Constant,
        Some(Kind::Global | Kind::Local | Kind::Parameter) | None => CompletionItemKind::Variable,
    }
}
