//! Cuts a library file into declarations, and names each.

use crate::kind::Kind;
use crate::token::{Token, tokens};

pub struct Declaration {
    pub owner: String,
    pub name: String,
    pub kind: Kind,
    pub text: String,
}

pub fn file(source: &str) -> Result<Vec<Declaration>, String> {
    scope(source, "")
}

/// The declarations of a file, or of the body of the namespace or struct `owner`.
fn scope(source: &str, owner: &str) -> Result<Vec<Declaration>, String> {
    let tokens = tokens(source)?;
    let (mut rest, mut found) = (&tokens[..], Vec::new());
    while !rest.is_empty() {
        let (one, after) = rest.split_at(length(rest));
        let text = &source[one[0].range.start..one[one.len() - 1].range.end];
        let mut declared = declaration(one, text, owner)?;
        let docs = docs_before(&source[..one[0].range.start]);
        for entry in declared.iter_mut().filter(|it| it.owner == owner && !it.text.is_empty()) {
            entry.text.insert_str(0, &docs);
        }
        found.extend(declared);
        rest = after;
    }
    Ok(found)
}

/// The `///` lines with which `text` ends.
fn docs_before(text: &str) -> String {
    let lines = text.trim_end().lines().rev().map(str::trim).take_while(|it| it.starts_with("///"));
    lines.fold(String::new(), |docs, line| format!("{line}\n{docs}"))
}

/// How many tokens the first declaration has. It ends at a semicolon, or at braces without one.
fn length(tokens: &[Token]) -> usize {
    let is_last = |index: usize| {
        let precedes_semicolon = tokens.get(index + 1).is_some_and(|next| next.text == ";");
        tokens[index].text == ";" || tokens[index].text.starts_with('{') && !precedes_semicolon
    };
    (0..tokens.len()).find(|&index| is_last(index)).map_or(tokens.len(), |last| last + 1)
}

/// The entries that one declaration makes: its own, and those of its members.
fn declaration(all: &[Token], text: &str, owner: &str) -> Result<Vec<Declaration>, String> {
    let is_template = all.iter().any(|token| token.text == "template");
    let type_kind = if is_template { Kind::TypeTemplate } else { Kind::Type };
    let function_kind = if is_template { Kind::FunctionTemplate } else { Kind::Function };
    let words = significant(all);
    let body = all.iter().find_map(|token| token.inside('{')).unwrap_or("");
    let entry = |name: &str, kind, text: &str| Declaration {
        owner: owner.into(),
        name: name.into(),
        kind,
        text: if text.is_empty() { String::new() } else { format!("{text}\n") },
    };
    let qualified = |name: &str| format!("{owner}::{name}").trim_start_matches("::").to_owned();

    let (own, mut members) = match words[..] {
        ["namespace", name, ..] => {
            (entry(name, Kind::Namespace, ""), scope(body, &qualified(name))?)
        }
        ["struct", name, ..] => {
            let members = scope(body, &qualified(name))?;
            if members.iter().any(|member| member.kind == Kind::Value) {
                (entry(name, type_kind, text), Vec::new())
            } else {
                let head = &text[..text.len() - body.len() - "{};".len()];
                (entry(name, type_kind, &format!("{head}{{}};")), members)
            }
        }
        ["enum", name, ..] => {
            let items = tokens(body)?;
            let names = items.split(|token| token.text == ",").filter_map(|item| item.first());
            let values = names.map(|name| entry(name.text, Kind::Value, text));
            (entry(name, Kind::Type, text), values.collect())
        }
        ["using", name, ..] | ["typedef", .., name, ";"] => {
            (entry(name, type_kind, text), Vec::new())
        }
        _ => {
            let ends_name = |word: &str| word.starts_with('(') || word == "=" || word == ";";
            let pair = words.windows(2).find(|pair| ends_name(pair[1]));
            let pair = pair.ok_or(format!("this declares no name: {text}"))?;
            let kind = if pair[1].starts_with('(') { function_kind } else { Kind::Value };
            (entry(pair[0], kind, text), Vec::new())
        }
    };
    members.push(own);
    Ok(members)
}

/// The tokens' texts, without attributes, array sizes and the template head.
fn significant<'s>(tokens: &[Token<'s>]) -> Vec<&'s str> {
    let texts = tokens.iter().map(|token| token.text);
    let mut words = texts.filter(|text| !text.starts_with('[')).peekable();
    if words.next_if_eq(&"template").is_some() {
        let mut depth = 0;
        words.find(|&word| {
            depth += i32::from(word == "<") - i32::from(word == ">");
            depth == 0
        });
    }
    words.collect()
}
