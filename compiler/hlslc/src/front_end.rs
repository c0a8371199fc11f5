//! Parsing and checking, from the start or from a preamble.

use hlslc_ast::Arena;
use hlslc_check::{CheckOptions, Checkpoint, Context, LibraryNames, Roots};
use hlslc_hir::{Program, Types};
use hlslc_parser::Parser;
use hlslc_preprocessor::Token;
use hlslc_source::{Diagnostics, FileId, SourceMap, Symbols};

use crate::compilation::Compilation;
use crate::flood::prevent_flood;
use crate::guard::with_more_stack;
use crate::preamble::{OwnedState, Preamble, State};

impl Compilation<'_> {
    /// Runs even after errors of the preprocessor, and returns `None` if there are any in all.
    pub(crate) fn parse_and_check(&mut self, roots: Roots) -> Option<(Types, Program)> {
        let library = hlslc_check::add_library(&mut self.sources);
        let options = CheckOptions::new(self.options, self.may_show(hlslc_check::codes::OPTIONAL));
        let mut preambles = self.preambles.take();
        let preamble = preambles.as_mut().and_then(|preambles| {
            preambles.find_or_make(&self.unit, options, |tokens| {
                read_preamble(tokens, options, &self.sources, library, &mut self.symbols)
            })
        });
        let checked = self.go_on_after(preamble, options, roots, library);
        self.preambles = preambles;
        checked
    }

    fn go_on_after(
        &mut self,
        preamble: Option<&Preamble>,
        options: CheckOptions,
        roots: Roots,
        library: FileId,
    ) -> Option<(Types, Program)> {
        let arena = Arena::new();
        let state = preamble.map(|preamble| preamble.state.borrow_dependent());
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
        let rest = &unit.tokens[preamble.map_or(0, |preamble| preamble.tokens.len())..];
        checker.reserve(rest.len());
        let (decls, _) = parser.parse_unit(rest, sources, &arena, symbols, diagnostics);
        let is_well_formed = self.end_stage("parse").is_some();

        self.diagnostics.extend(state.into_iter().flat_map(|state| state.checker_warnings.clone()));
        let (decls, questions) =
            decls.split_at(decls.len().saturating_sub(self.settings.questions));
        let is_outlined = self.settings.wants_host_types || self.settings.questions > 0;
        let unchecked = is_outlined.then(|| checker.clone());
        let checked = checker.finish(decls, roots, self.context(&arena, library));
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
            let context = Context { diagnostics: &mut repeated, ..self.context(&arena, library) };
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

/// Returns `None` unless `tokens` are whole declarations without errors.
fn read_preamble(
    tokens: &[Token],
    options: CheckOptions,
    sources: &SourceMap,
    library: FileId,
    symbols: &mut Symbols,
) -> Option<OwnedState> {
    let state = OwnedState::try_new(Arena::new(), |arena| {
        let (mut parser_warnings, mut checker_warnings) = (Diagnostics::new(), Diagnostics::new());
        let parser = Parser::new(&LibraryNames);
        let (decls, parser) =
            parser.parse_unit(tokens, sources, arena, symbols, &mut parser_warnings);
        if parser_warnings.has_errors() {
            return Err(());
        }
        let (mut start, diagnostics) = (Checkpoint::new(options, symbols), &mut checker_warnings);
        start.reserve(tokens.len());
        let checker = start.declare(
            decls,
            Context {
                library_file: sources.file(library),
                symbols,
                diagnostics,
                arena,
                with_more_stack,
            },
        );
        if checker_warnings.has_errors() {
            return Err(());
        }
        Ok(State { parser, parser_warnings, checker, checker_warnings })
    });
    state.ok()
}
