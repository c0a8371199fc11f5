//! Parsing and checking, from the start or from a preamble.

use hlslc_ast::Arena;
use hlslc_check::{Context, LibraryNames, Progress};
use hlslc_hir::{Program, Types};
use hlslc_parser::Parser;
use hlslc_preprocessor::Token;
use hlslc_source::{Diagnostics, FileId, SourceMap, Symbols};

use crate::Options;
use crate::compilation::Compilation;
use crate::guard::with_more_stack;
use crate::preamble::{OwnedState, Preambles, State};

impl Compilation<'_> {
    pub(crate) fn parse_and_check(&mut self) -> Option<(Types, Program)> {
        let library = hlslc_check::add_library(&mut self.sources);
        let (mark, stages) = (self.diagnostics.mark(), self.trace.times.len());
        if let Some(mut preambles) = self.preambles.take() {
            let checked = self.after_preamble(&mut preambles, library);
            self.preambles = Some(preambles);
            if checked.is_some() {
                return checked;
            }
            // Recovery from an error looks back, so only the whole unit gives the right errors.
            self.diagnostics.truncate(mark);
            self.trace.times.truncate(stages);
        }
        self.in_full(library)
    }

    fn in_full(&mut self, library: FileId) -> Option<(Types, Program)> {
        let arena = Arena::new();
        let mut parser = Parser::new(&LibraryNames);
        let decls =
            parser.parse_unit(&self.unit.tokens, &arena, &mut self.symbols, &mut self.diagnostics);
        let is_well_formed = self.end_stage("parse").is_some();

        let checker = Progress::new(self.options, &mut self.symbols);
        let checked = checker.finish(decls, self.context(&arena, library));
        if !is_well_formed {
            self.diagnostics.sort_by_position(&self.sources);
        }
        self.end_stage("check").and(checked)
    }

    /// Returns `None` if there is no preamble, or there are errors.
    fn after_preamble(
        &mut self,
        preambles: &mut Preambles,
        library: FileId,
    ) -> Option<(Types, Program)> {
        let preamble = preambles.find_or_make(&self.unit, self.options, |tokens| {
            read_preamble(tokens, self.options, &self.sources, library, &mut self.symbols)
        })?;
        let state = preamble.state.borrow_dependent();
        let arena = Arena::new();
        let (mut parser, checker) = (state.parser.clone(), state.checker.clone());
        self.end_stage("preamble")?;

        self.repeat(&state.parser_warnings);
        let rest = &self.unit.tokens[preamble.tokens.len()..];
        let decls = parser.parse_unit(rest, &arena, &mut self.symbols, &mut self.diagnostics);
        self.end_stage("parse")?;

        self.repeat(&state.checker_warnings);
        let checked = checker.finish(decls, self.context(&arena, library));
        self.end_stage("check").and(checked)
    }

    fn repeat(&mut self, warnings: &Diagnostics) {
        warnings.iter().for_each(|warning| self.diagnostics.report(warning.clone()));
    }

    fn context<'a>(&mut self, arena: &'a Arena, library_file: FileId) -> Context<'a, '_> {
        let Compilation { options, sources, symbols, diagnostics, .. } = self;
        Context { options, sources, library_file, symbols, diagnostics, arena, with_more_stack }
    }
}

/// Returns `None` unless `tokens` are whole declarations without errors.
fn read_preamble(
    tokens: &[Token],
    options: &Options,
    sources: &SourceMap,
    library_file: FileId,
    symbols: &mut Symbols,
) -> Option<OwnedState> {
    let state = OwnedState::try_new(Arena::new(), |arena| {
        let (mut parser_warnings, mut checker_warnings) = (Diagnostics::new(), Diagnostics::new());
        let mut parser = Parser::new(&LibraryNames);
        let decls = parser.parse_unit(tokens, arena, symbols, &mut parser_warnings);
        if parser_warnings.has_errors() {
            return Err(());
        }
        let (start, diagnostics) = (Progress::new(options, symbols), &mut checker_warnings);
        let checker = start.declare(
            decls,
            Context {
                options,
                sources,
                library_file,
                symbols,
                diagnostics,
                arena,
                with_more_stack,
            },
        );
        if checker_warnings.has_errors() {
            return Err(());
        }
        // A copy has no spare capacity.
        Ok(State { parser, parser_warnings, checker: checker.clone(), checker_warnings })
    });
    state.ok()
}
