//! The checker: syntax trees in, the typed HIR out.
//!
//! Declarations are checked in order, so a name is visible only after its declaration. A template
//! is instantiated by checking its syntax tree again with its parameters bound, and prefers the
//! names that its definition could see. The bodies of instances wait until the end of the file, and
//! those of library functions until an entry point reaches them.
//!
//! A step that fails reports one diagnostic and returns `Reported`. `recovery` tells what then
//! takes its place, so that checking goes on and no error is reported twice.
//!
//! The checker walks the syntax tree in `decl`, `stmt`, `expr`, `ty` and `call`. What it learns is
//! kept by five types with private tables: `Scopes`, `Overloads`, `Templates`, `Constants` and
//! `Library`. The walk calls into `warn` for the warnings, and into `index` for an editor. Neither changes
//! anything else.
#![forbid(unsafe_code)]

mod budget;
mod builtin;
mod call;
mod checker;
pub mod codes;
mod constant;
mod conversion;
mod decl;
mod dialect;
mod expr;
mod flow;
pub mod index;
mod library;
mod limits;
mod long_vector;
mod options;
mod outline;
mod overloads;
mod pointer;
mod recovery;
mod report;
mod roots;
mod scope;
mod stmt;
mod switch;
mod template;
mod test_functions;
mod ty;
mod warn;

use hlslc_ast::Decl;
use hlslc_hir::{Outline, Program, Types};
use hlslc_source::Symbols;

pub use checker::Context;
use checker::{Checker, State};
use index::Index;
pub use library::{LibraryNames, add_library};
pub use options::{CheckOptions, Roots};

/// A longer unit may be one table of numbers, for which the estimates would waste much memory.
const MOST_RESERVED_TOKENS: usize = 1 << 17;

/// What the checker knows between two declarations of a unit. A clone can go on with others.
#[derive(Clone)]
pub struct Checkpoint<'a>(State<'a, ()>);

impl<'a> Checkpoint<'a> {
    /// The start of a unit.
    pub fn new(options: CheckOptions, symbols: &mut Symbols) -> Checkpoint<'a> {
        Checkpoint(State::new(options, symbols))
    }

    /// The options of the unit, which hold to its end.
    pub fn options(&self) -> CheckOptions {
        self.0.options
    }

    /// Makes room for what this many tokens usually declare, which spares moving it as it grows.
    pub fn reserve(&mut self, tokens: usize) {
        let (State { program, functions, scopes, .. }, tokens) =
            (&mut self.0, tokens.min(MOST_RESERVED_TOKENS));
        program.exprs.reserve(tokens * 2 / 3);
        program.locals.reserve(tokens / 12);
        program.functions.reserve(tokens / 40);
        functions.reserve(tokens / 40);
        scopes.reserve(tokens / 16, tokens / 8);
    }

    /// Checks the next declarations of a unit. The result is cheap to clone.
    pub fn declare(self, decls: &'a [Decl<'a>], context: Context<'a, '_>) -> Checkpoint<'a> {
        let mut state = self.after(decls, context).with_context(());
        state.share();
        Checkpoint(state)
    }

    /// Checks the last declarations of a unit, and what waited for its end. If there are
    /// errors, earlier ones included, the program has error nodes and no entry points to rely on.
    pub fn finish(self, decls: &'a [Decl<'a>], roots: Roots, context: Context<'a, '_>) -> Self {
        let mut checker = self.after(decls, context);
        checker.check_pending_bodies();
        checker.find_roots(roots);
        checker.check_long_vector_interfaces();
        checker.check_read_only_calls();
        checker.check_object_addresses();
        checker.warn_of_unused_globals();
        checker.complete_pointees();
        Checkpoint(checker.with_context(()))
    }

    /// What a finished unit has become.
    pub fn program(&self) -> (&Types, &Program) {
        (&self.0.types, &self.0.program)
    }

    /// The same, for good.
    pub fn into_program(self) -> (Types, Program) {
        (self.0.types, self.0.program)
    }

    /// The index of a finished unit whose options are [indexed](CheckOptions::indexed). What the
    /// context is told is of no use.
    pub fn into_index(self, context: Context<'a, '_>) -> Index {
        let mut checker = self.0.with_context(context);
        let placements = checker.placements();
        checker.sketch();
        checker.into_index(placements)
    }

    /// Outlines a unit whose last declarations [`finish`](Self::finish) has accepted. `questions`
    /// are aliases of types that the caller asks about, and the result is `None` if they have errors.
    /// Otherwise what the context was told is of no use.
    pub fn outline(
        self,
        decls: &'a [Decl<'a>],
        questions: &'a [Decl<'a>],
        context: Context<'a, '_>,
    ) -> Option<Outline> {
        let mut checker = self.after(decls, context);
        checker.check_pending_bodies();
        checker.outline(questions)
    }

    fn after<'c>(self, decls: &'a [Decl<'a>], context: Context<'a, 'c>) -> Checker<'a, 'c> {
        let mut checker = self.0.with_context(context);
        if let Some(notes) = &mut checker.notes {
            notes.add_declarations(decls, checker.unnamed);
        }
        checker.declare_all(decls, None);
        checker
    }
}
