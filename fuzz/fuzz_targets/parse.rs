#![no_main]

use hlslc_ast::Arena;
use hlslc_check::LibraryNames;
use hlslc_parser::{Parser, Snippet};
use hlslc_source::{Diagnostics, SourceMap, Symbols};

// A snippet skips the preprocessor, so any sequence of tokens reaches the parser.
libfuzzer_sys::fuzz_target!(|source: &[u8]| {
    let mut sources = SourceMap::new();
    let file = sources.add_file("fuzz.hlsl", hlslc_preprocessor::decode(source.to_vec()));
    let file = sources.file(file);
    let snippet = Snippet { file, range: 0..file.text().len(), namespace: None, type_params: &[] };
    let arena = Arena::new();
    let mut parser = Parser::new(&LibraryNames);
    parser.parse_snippet(snippet, &arena, &mut Symbols::new(), &mut Diagnostics::new());
});
