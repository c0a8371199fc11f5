//! Parsing and checking, from the start or from a preamble.

use hlslc_ast::{Arena, Decl};
use hlslc_check::index::Index;
use hlslc_check::{CheckOptions, Checkpoint, Context, LibraryNames, Roots};
use hlslc_hir::{Program, Types};
use hlslc_ir::Resource;
use hlslc_options::Linkage;
use hlslc_parser::{Parser, Used};
use hlslc_preprocessor::Token;
use hlslc_source::{Diagnostics, FileId, SourceMap, Symbols};

use crate::compilation::Compilation;
use crate::flood::prevent_flood;
use crate::guard::with_more_stack;
use crate::preamble::{Preamble, Reader, State};

/// The declarations that follow a preamble, and the checker that is to take them.
struct Parsed<'a> {
    decls: &'a [Decl<'a>],
    checker: Checkpoint<'a>,
    is_well_formed: bool,
    arena: &'a Arena,
    library: FileId,
}

impl Compilation<'_> {
    /// Runs even after errors of the preprocessor, and returns `None` if there are any in all.
    pub(crate) fn parse_and_check(&mut self, roots: Roots) -> Option<(Types, Program)> {
        self.parse(|compilation, parsed| compilation.check_parsed(parsed, roots))
    }

    /// The front end for an editor, which also needs the bindings.
    pub(crate) fn parse_and_index(&mut self) -> (Index, Vec<Resource>) {
        self.parse(|compilation, Parsed { decls, checker, arena, library, .. }| {
            let roots = compilation.options.into();
            let checker = checker.finish(decls, roots, compilation.context(arena, library));
            let (types, program) = checker.program();
            let resources = compilation.resources(types, program);
            let diagnostics = &mut Diagnostics::new();
            let context = Context { diagnostics, ..compilation.context(arena, library) };
            (checker.into_index(context), resources)
        })
    }

    /// Obeys `-fskip-unused-functions`, and tells whether it has.
    pub(crate) fn skip_unused_functions(&mut self) -> bool {
        // Host types also come from the pointers of functions that are never called.
        let needs_all = self.is_outlined() || self.diagnostics.has_errors();
        if !self.options.skip_unused_functions || needs_all {
            return false;
        }
        let used = match self.options.into() {
            Roots::EntryPoint(name) => Used::Named(name),
            Roots::Library { linkage: Linkage::Internal, .. } => Used::Marked,
            Roots::Library { .. } | Roots::None => return false,
        };
        let unused =
            hlslc_parser::unused_functions(&self.unit.tokens, used, &LibraryNames, &self.symbols);
        self.unit.remove(&unused);
        self.end_stage("skip");
        !unused.is_empty()
    }

    pub(crate) fn check_options(&self) -> CheckOptions {
        let options = CheckOptions::new(self.options, self.may_show(hlslc_check::codes::OPTIONAL));
        if self.settings.is_indexed { options.indexed() } else { options }
    }

    pub(crate) fn is_outlined(&self) -> bool {
        self.settings.wants_host_types || self.settings.questions > 0
    }

    /// Calls `then` while the syntax tree lives.
    fn parse<T>(&mut self, then: impl FnOnce(&mut Self, Parsed) -> T) -> T {
        let library = hlslc_check::add_library(&mut self.sources);
        let options = self.check_options();
        let mut preambles = self.preambles.take();
        let preamble = preambles.as_mut().and_then(|preambles| {
            let Compilation { unit, sources, symbols, .. } = self;
            let read: &mut Reader<'_> = &mut |start, tokens, arena| {
                read_preamble(start, tokens, arena, options, sources, library, symbols)
            };
            let name = sources.main_file().map_or("", |it| sources.file(it).name());
            match self.cache.is_for_editing {
                true => preambles.before_edit(unit, name, options, read),
                false => preambles.find_or_make(unit, &self.plan, options, read),
            }
        });
        let preamble =
            preamble.filter(|it| it.state().parser.is_valid_for(&self.unit.tokens, &self.symbols));
        let covered = preamble.map_or(0, |preamble| preamble.end);
        let arena = hlslc_parser::arena_for(&self.unit.tokens[covered..]);
        let state = preamble.map(Preamble::state);
        let new_parser = Parser::new(&LibraryNames);
        let (parser, mut checker) = match state {
            Some(state) => (&state.parser, state.checker.clone()),
            None => (&new_parser, Checkpoint::new(options, &mut self.symbols)),
        };
        if let Some(state) = state {
            self.end_stage("preamble");
            self.diagnostics.extend(state.parser_warnings.clone());
        }

        let Compilation { unit, sources, symbols, diagnostics, .. } = self;
        let rest = &unit.tokens[covered..];
        let (decls, _) = parser.parse_unit(rest, sources, &arena, symbols, diagnostics);
        let length = rest.len();
        if !self.plan.is_variant && !self.settings.is_indexed {
            // The checker can take over their memory.
            self.unit.tokens = Vec::new();
        }
        checker.reserve(length);
        let is_well_formed = self.end_stage("parse").is_some();
        self.diagnostics.extend(state.into_iter().flat_map(|state| state.checker_warnings.clone()));

        let result = then(self, Parsed { decls, checker, is_well_formed, arena: &arena, library });
        self.preambles = preambles;
        result
    }

    fn check_parsed(&mut self, parsed: Parsed, roots: Roots) -> Option<(Types, Program)> {
        let Parsed { decls, checker, is_well_formed, arena, library } = parsed;
        let (decls, questions) =
            decls.split_at(decls.len().saturating_sub(self.settings.questions));
        let unchecked = self.is_outlined().then(|| checker.clone());
        let checked = checker.finish(decls, roots, self.context(arena, library)).into_program();
        if !is_well_formed {
            self.diagnostics.sort_by_position(&self.sources);
            prevent_flood(&mut self.diagnostics);
        }
        if !self.diagnostics.has_errors() && self.may_show(&[&hlslc_parser::codes::EXTENSION]) {
            let (types, program) = &checked;
            let Compilation { symbols, options, diagnostics, .. } = self;
            hlslc_lint::check_program(program, types, symbols, options, diagnostics);
        }
        self.end_stage("check")?;

        // An outline makes instances that the module must not see, so it takes a run of its own.
        if let Some(checker) = unchecked {
            let mut repeated = Diagnostics::new();
            let context = Context { diagnostics: &mut repeated, ..self.context(arena, library) };
            match checker.outline(decls, questions, context) {
                Some(outline) => self.trace.declarations = self.declarations(&outline),
                None => self.diagnostics.extend(repeated.into_iter().filter(|it| it.is_error())),
            }
            self.end_stage("outline")?;
        }
        Some(checked)
    }

    fn context<'a>(&mut self, arena: &'a Arena, library: FileId) -> Context<'a, '_> {
        let Compilation { sources, symbols, diagnostics, .. } = self;
        Context {
            library_file: sources.file(library),
            symbols,
            diagnostics,
            arena,
            with_more_stack,
        }
    }
}

/// A [`Reader`].
fn read_preamble<'a>(
    start: Option<&State<'a>>,
    tokens: &[Token],
    arena: &'a Arena,
    options: CheckOptions,
    sources: &SourceMap,
    library: FileId,
    symbols: &mut Symbols,
) -> Option<State<'a>> {
    let State { parser, mut parser_warnings, mut checker, mut checker_warnings } =
        start.cloned().unwrap_or_else(|| State {
            parser: Parser::new(&LibraryNames),
            parser_warnings: Diagnostics::new(),
            checker: Checkpoint::new(options, symbols),
            checker_warnings: Diagnostics::new(),
        });
    let (decls, mut parser) =
        parser.parse_unit(tokens, sources, arena, symbols, &mut parser_warnings);
    if parser_warnings.has_errors() {
        return None;
    }
    parser.share();
    checker.reserve(tokens.len());
    let (library_file, diagnostics) = (sources.file(library), &mut checker_warnings);
    let context = Context { library_file, symbols, diagnostics, arena, with_more_stack };
    let checker = checker.declare(decls, context);
    let is_sound = !checker_warnings.has_errors();
    is_sound.then_some(State { parser, parser_warnings, checker, checker_warnings })
}
