//! The checker: syntax trees in, the typed HIR out.
//!
//! Declarations are checked in order, so a name is visible only after its declaration. A template is
//! instantiated by checking its syntax tree again with its parameters bound, and prefers the names that
//! its definition could see. The bodies of instances wait until the end of the file, and those of
//! library functions until an entry point reaches them.
//!
//! A step that fails reports one diagnostic and returns `Reported`. Checking goes on
//! with the next statement or declaration, and a name whose declaration failed stays silent.
#![forbid(unsafe_code)]

mod budget;
mod builtin;
mod call;
mod checker;
pub mod codes;
mod constant;
mod decl;
mod expr;
mod flow;
mod library;
mod limits;
mod lookup;
mod path;
mod recovery;
mod report;
mod roots;
mod scope;
mod stmt;
mod switch;
mod template;
mod ty;
mod unknown;

use hlslc_ast::Decl;
use hlslc_hir::{Program, Types};

use checker::Checker;
pub use checker::{Context, Progress};
pub use library::{LibraryNames, add_library};

impl<'a> Progress<'a> {
    /// Checks the next declarations of a unit.
    pub fn declare(self, decls: &'a [Decl<'a>], context: Context<'a, '_>) -> Progress<'a> {
        let mut checker = Checker::resume(self, context);
        checker.assess_earlier_errors(decls);
        checker.declare_all(decls, None);
        checker.suspend()
    }

    /// Checks the last declarations of a unit, and what waited for its end. There is no result if
    /// there are errors, earlier ones included.
    pub fn finish(
        self,
        decls: &'a [Decl<'a>],
        context: Context<'a, '_>,
    ) -> Option<(Types, Program)> {
        let mut checker = Checker::resume(self, context);
        checker.assess_earlier_errors(decls);
        checker.declare_all(decls, None);
        checker.check_pending_bodies();
        checker.find_roots();
        checker.check_read_only_calls();
        checker.complete_pointees();
        (!checker.diagnostics.has_errors()).then_some((checker.types, checker.program))
    }
}
