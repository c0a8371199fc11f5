//! The heads of functions and macros, as they are written. Those of templates and of functions with
//! errors have no types that could be printed instead.

use std::ops::Range;

use hlslc_ast::Ident;
use hlslc_check::index::{Meaning, ScopeId};
use hlslc_preprocessor::{Token, tokenize};
use hlslc_source::{SourceFile, Span, Symbols};

use super::Model;

pub struct Signature {
    pub label: String,
    /// Bytes of the label.
    pub parameters: Vec<Range<usize>>,
    pub declared_at: Span,
}

#[derive(Clone)]
struct Word {
    text: String,
    is_spaced: bool,
    span: Span,
}

/// How many tokens on each side of a name may belong to its head.
const LONGEST_HEAD: usize = 400;

impl Model {
    /// Of the user's function or macro that declares `name`. A macro may have none.
    pub fn signature(&self, name: Ident) -> Option<Signature> {
        if let Some(definition) = self.macro_definition(name.span) {
            let place = self.sources.resolve(definition)?;
            let words = lex(self.sources.file(place.file), place.range);
            return head(&words, 0).filter(|_| !words[1].is_spaced);
        }
        let (tokens, index) = (&self.preprocessed.tokens, self.token_index(name)?);
        let before = tokens[..index].iter().rev().take(LONGEST_HEAD);
        let start =
            index - before.take_while(|it| !ends_declaration(it.text(&self.symbols))).count();
        let head_tokens = tokens[start..].iter().take(2 * LONGEST_HEAD);
        let head_tokens = head_tokens.take_while(|it| !matches!(it.text(&self.symbols), ";" | "}"));
        head(&Vec::from_iter(head_tokens.map(|it| word(it, &self.symbols))), index - start)
    }

    /// The overloads of the library's `name`, whose text lies at `range`. If they are methods,
    /// `scope` has the arguments of their object's template.
    pub fn library_signatures(
        &self,
        name: &str,
        range: Range<u32>,
        scope: Option<ScopeId>,
    ) -> Vec<Signature> {
        let Some((_, library)) = self.sources.files().last() else { return Vec::new() };
        let mut words = lex(library, range.start as usize..range.end as usize);
        let bindings = scope
            .and_then(|scope| self.index.scopes[scope].parent)
            .map(|it| &self.index.scopes[it]);
        for (parameter, meaning) in
            bindings.iter().filter(|it| it.library_owner.is_none()).flat_map(|it| &it.names)
        {
            let argument = match *meaning {
                Meaning::Type(ty, _) => self.index.types.name(ty),
                Meaning::Constant(number, _) => number.to_string(),
                _ => continue,
            };
            let uses = words.iter_mut().filter(|word| word.text == self.name(parameter.symbol));
            uses.for_each(|word| word.text.clone_from(&argument));
        }
        let words = shorten(&words);
        let mut depth = 0;
        let names = words.iter().enumerate().filter(|(_, word)| {
            depth += nesting(&word.text);
            depth == 0 && word.text == name
        });
        names.filter_map(|(index, _)| head(&words, index)).collect()
    }
}

fn word(token: &Token, symbols: &Symbols) -> Word {
    Word { text: token.text(symbols).to_owned(), is_spaced: token.is_spaced(), span: token.span }
}

fn lex(file: &SourceFile, range: Range<usize>) -> Vec<Word> {
    let mut symbols = Symbols::new();
    tokenize(file, range, &mut symbols).iter().map(|token| word(token, &symbols)).collect()
}

fn ends_declaration(text: &str) -> bool {
    matches!(text, ";" | "{" | "}")
}

fn nesting(text: &str) -> i32 {
    i32::from(matches!(text, "(" | "[" | "{")) - i32::from(matches!(text, ")" | "]" | "}"))
}

/// The library's types as users write them: `float2` for `vector<float, 2>`, and so on.
fn shorten(mut words: &[Word]) -> Vec<Word> {
    let mut short: Vec<Word> = Vec::new();
    while let Some(first) = words.first() {
        let texts = Vec::from_iter(words.iter().take(8).map(|word| word.text.as_str()));
        let (text, count) = match texts[..] {
            ["vector", "<", scalar, ",", "1", ">", ..] => (scalar.to_owned(), 6),
            ["vector", "<", scalar, ",", size, ">", ..] if scalar.len() > 1 => {
                (format!("{scalar}{size}"), 6)
            }
            ["hlslc", "::", "Shaped", "<", scalar, ",", _, ">"] => (format!("{scalar}N"), 8),
            ["hlslc", "::", name, ..] => (name.to_owned(), 3),
            _ => (first.text.clone(), 1),
        };
        short.push(Word { text, ..first.clone() });
        words = &words[count..];
    }
    short
}

/// The head of the function whose name is `words[name]`, without attributes.
fn head(words: &[Word], name: usize) -> Option<Signature> {
    let is_boundary =
        |word: &Word| ends_declaration(&word.text) || matches!(&*word.text, "]" | ":");
    let start = words.get(..name)?.iter().rposition(is_boundary).map_or(0, |index| index + 1);
    let after_name = match words.get(name)?.text.as_str() {
        "operator" => name + 2,
        _ => name + 1,
    };
    let open = match words.get(after_name)?.text.as_str() {
        "(" => after_name,
        _ if after_name == name + 1 && words[after_name].text != "<" => return None,
        _ => after_name + words[after_name..].iter().position(|word| word.text == "(")?,
    };
    let mut label = join(&words[start..=open]);
    let mut parameters = Vec::new();
    for parameter in split_parameters(&words[open + 1..]) {
        label += if parameters.is_empty() { "" } else { ", " };
        let start = label.len();
        label += &join(without_attributes(parameter));
        parameters.push(start..label.len());
    }
    label = label + ")" + &trailing_result(&words[open..]);
    Some(Signature { label, parameters, declared_at: words[name].span })
}

/// The `-> type` after the parameters with which `words` start, if there is one.
fn trailing_result(words: &[Word]) -> String {
    let mut depth = 0;
    let after = words.iter().skip_while(|word| {
        depth += nesting(&word.text);
        depth > 0
    });
    let mut after = after.skip(1).skip_while(|word| word.text == "const").peekable();
    if after.peek().is_none_or(|word| word.text != "->") {
        return String::new();
    }
    let result = after.take_while(|word| !ends_declaration(&word.text) && word.text != ":");
    format!(" {}", join(&Vec::from_iter(result.cloned())))
}

/// `words` follow the opening parenthesis.
fn split_parameters(words: &[Word]) -> Vec<&[Word]> {
    let mut depth = 0;
    let closes = |word: &Word| {
        depth += nesting(&word.text);
        depth < 0
    };
    let words = &words[..words.iter().position(closes).unwrap_or(words.len())];
    let (mut depth, mut angles, mut is_in_default) = (0, 0, false);
    let parameters = words.split(|word| {
        depth += nesting(&word.text);
        match word.text.as_str() {
            "<" if !is_in_default => angles += 1,
            ">" | ">>" if !is_in_default => angles -= word.text.len() as i32,
            "=" => is_in_default = true,
            _ => {}
        }
        let separates = word.text == "," && depth == 0 && angles == 0;
        is_in_default &= !separates;
        separates
    });
    parameters
        .filter(|it| !matches!(it, []) && !matches!(it, [only] if only.text == "void"))
        .collect()
}

fn without_attributes(mut words: &[Word]) -> &[Word] {
    while words.first().is_some_and(|word| word.text == "[") {
        let mut depth = 0;
        let length = words.iter().take_while(|word| {
            depth += nesting(&word.text);
            depth > 0
        });
        words = words.get(length.count() + 1..).unwrap_or_default();
    }
    words
}

fn join(words: &[Word]) -> String {
    let spaced = words.iter().flat_map(|word| [if word.is_spaced { " " } else { "" }, &word.text]);
    spaced.collect::<String>().trim_start().to_owned()
}
