//! A `;` that is the whole body of a statement, and was probably not meant to be.
//!
//! In `if (x) TRACE(x);` the macro may expand to nothing, which the tokens do not show. So the
//! parser only notes the places, and the source text decides.

use hlslc_ast::{Stmt, StmtKind};
use hlslc_preprocessor::{Token, TokenKind};
use hlslc_source::{Diagnostic, SourceMap, Span};

use crate::classify::Classifier;
use crate::codes;

pub struct EmptyBody {
    statement: Span,
    /// The `)` before the `;`.
    parenthesis: Span,
    semicolon: Span,
    /// The token after a loop. Empty loops are common, so one counts only if a body seems to follow.
    after_loop: Option<Token>,
}

impl Classifier<'_, '_> {
    /// Notes that `statement`, which ends before the latest terminal, has an empty body.
    #[cold]
    pub fn note_empty_body(&mut self, statement: &Stmt, semicolon: Span) {
        let Some([.., parenthesis, last, next]) = self.tokens.get(..=self.latest_start) else {
            return;
        };
        if parenthesis.kind == TokenKind::CloseParen && last.span == semicolon {
            let is_loop = matches!(statement.kind, StmtKind::While { .. } | StmtKind::For(_));
            self.empty_bodies.push(EmptyBody {
                statement: statement.span,
                parenthesis: parenthesis.span,
                semicolon,
                after_loop: is_loop.then_some(*next),
            });
        }
    }
}

impl EmptyBody {
    pub fn warning(&self, sources: &SourceMap) -> Option<Diagnostic> {
        let text = sources.snippet(self.parenthesis.to(self.semicolon))?;
        let gap = text.strip_prefix(')')?.strip_suffix(';')?;
        let column = |span| sources.location(span).map(|it| it.column);
        let seems_a_body = |next: Token| match next.kind {
            TokenKind::OpenBrace => true,
            TokenKind::CloseBrace => false,
            _ => column(next.span) > column(self.statement),
        };
        let is_suspect =
            gap.trim_matches([' ', '\t']).is_empty() && self.after_loop.is_none_or(seems_a_body);
        is_suspect.then(|| {
            Diagnostic::new(
                &codes::EMPTY_BODY,
                self.semicolon,
                "this `;` is the statement's whole body",
            )
            .note("if that is meant, put it on a line of its own")
        })
    }
}
