//! The parser, from text to an outline of the tree and diagnostics.

mod errors;
mod outline;
mod trees;

use std::io;

use hlslc_ast::Arena;
use hlslc_parser::{Library, NameKind, Parser};
use hlslc_preprocessor::{Config, FileCache, Includer, Input, preprocess};
use hlslc_source::{Diagnostics, SourceMap, Symbols};

use crate::outline::Outline;

/// A few predeclared names, and no files.
struct World;

impl Library for World {
    fn kind(&self, namespace: Option<&str>, name: &str) -> Option<NameKind> {
        match (namespace, name) {
            (None, "vk") => Some(NameKind::Namespace),
            (None, "SamplerState") => Some(NameKind::Type),
            (None, _) if self.takes_signedness(name) => Some(NameKind::Type),
            (None, "Texture2D") | (Some("vk"), "BufferPointer") => Some(NameKind::TypeTemplate),
            (None, "distance") | (Some("vk"), "RawBufferLoad") => Some(NameKind::FunctionTemplate),
            _ => None,
        }
    }

    fn takes_signedness(&self, name: &str) -> bool {
        let scalar = name.trim_end_matches(['1', '2', '3', '4', 'x']);
        ["bool", "int", "uint", "uint64_t", "half", "float", "double"].contains(&scalar)
    }

    fn has_member_template(&self, name: &str) -> bool {
        name == "Load"
    }
}

impl Includer for World {
    fn read(&self, _: &str) -> io::Result<Vec<u8>> {
        Err(io::ErrorKind::NotFound.into())
    }
}

struct Parsed {
    outline: String,
    messages: String,
}

fn parse(source: &str) -> Parsed {
    let (mut sources, mut symbols, mut sink) =
        (SourceMap::new(), Symbols::new(), Diagnostics::new());
    let input = Input { name: "main.hlsl", text: source.to_owned().into() };
    let unit = preprocess(
        input,
        &Config::default(),
        &World,
        &FileCache::new(),
        &mut sources,
        &mut symbols,
        &mut sink,
    );
    let arena = Arena::new();
    let (decls, _) =
        Parser::new(&World).parse_unit(&unit.tokens, &sources, &arena, &mut symbols, &mut sink);
    sink.sort_by_position(&sources);
    let messages = sink.iter().filter(|it| it.code.on_by_default).map(|it| {
        let at = sources.location(it.span).expect("a syntax error has a place");
        let notes: String = it.notes.iter().map(|note| format!(" ({note})")).collect();
        format!("{}:{}: {} {}{notes}\n", at.line, at.column, it.code.id, it.message)
    });
    Parsed { outline: Outline(&symbols).unit(decls), messages: messages.collect() }
}
