//! The bodies of functions, and when each is checked.

use hlslc_ast::{self as ast, Ident};
use hlslc_hir::{Block, Direction, FunctionId, Local, Parameter, Type, TypeId};
use hlslc_source::Span;

use crate::checker::{Checker, Frame};
use crate::report::Checked;
use crate::scope::{Entity, ScopeId, ScopeKind};
use crate::template::Limit;
use crate::{codes, limits};

impl<'a> Checker<'a, '_> {
    /// Records a call of `callee` from the code being checked.
    pub fn note_call(&mut self, callee: FunctionId, span: Span) -> Checked<()> {
        if self.frame.is_unevaluated {
            return Ok(());
        }
        let caller = self.frame.function;
        match caller {
            Some(caller) => self.functions[caller].calls.push((callee, span)),
            None => self.deferred.initializer_calls.push((callee, span)),
        }
        if self.functions[callee].requested_by.is_some() {
            return Ok(());
        }
        let depth = caller.map_or(0, |caller| self.functions[caller].depth) + 1;
        if self.waits_for_call(callee) || self.functions[callee].instance.is_some() {
            if depth > limits::TEMPLATE_DEPTH {
                return self.report_limit(Limit::Depth, span);
            }
            self.functions[callee].depth = depth;
            if !self.program[callee].is_library {
                self.templates.request_body(callee);
            }
        }
        self.functions[callee].requested_by = Some((span, caller));
        Ok(())
    }

    /// Checks a body ahead of its turn, since the call at `span` needs its result or its value.
    pub fn check_body_now(&mut self, function: FunctionId, span: Span) -> Checked<()> {
        let mark = self.context.diagnostics.mark();
        let result = self.outside_attempts(|checker| {
            checker.nested(span, |checker| {
                checker.find_out_of_line_body(function);
                checker.check_body(function);
                Ok(())
            })
        });
        if self.waits_for_call(function) {
            self.add_backtrace(mark, span, |checker| {
                format!("in `{}`, called here", checker.describe_function(function))
            });
        }
        result.or_else(|_| self.follow_on_error())
    }

    pub fn check_pending_bodies(&mut self) {
        while let Some(function) = self.templates.next_pending_body() {
            match self.templates.check_code_size() {
                Ok(()) => self.check_requested_body(function),
                Err(limit) => drop(self.report_limit::<()>(limit, self.program[function].span)),
            }
        }
    }

    /// Checks a body that waited for a call, and blames its errors on the calls that led to it.
    pub fn check_requested_body(&mut self, function: FunctionId) {
        let mark = self.context.diagnostics.mark();
        self.find_out_of_line_body(function);
        self.check_body(function);
        let mut next = Some(function).filter(|_| self.context.diagnostics.mark() != mark);
        while let Some(callee) = next.filter(|&callee| self.functions[callee].depth > 0)
            && let Some((span, caller)) = self.functions[callee].requested_by
        {
            self.add_backtrace(mark, span, |checker| {
                format!("in `{}`, called here", checker.describe_function(callee))
            });
            next = caller;
        }
    }

    pub fn check_body(&mut self, function: FunctionId) {
        let state = &mut self.functions[function];
        let Some((decl @ ast::Function { body: Some(body), .. }, outer)) = state.definition else {
            return;
        };
        if std::mem::replace(&mut state.is_checked, true) {
            return;
        }
        let this = state.owner.map(|_| self.program[function].parameters[0].local);
        let scope = self.scopes.add(outer, ScopeKind::Block);
        self.index_block(body.span, scope);
        let block = self.in_frame(
            Frame { function: Some(function), this, ..Frame::new(scope) },
            |checker| {
                let first_local = checker.program.locals.next_key();
                checker.declare_parameters(function, scope);
                checker.declare_parameter_packs(decl, scope);
                let mut block = Block::new();
                checker.statements(body.stmts, &mut block);
                if !checker.context.diagnostics.has_errors() {
                    checker.warn_of_body(function, first_local, &block, body.end);
                }
                block
            },
        );
        self.functions[function].awaits_result = false;
        let result = self.program[function].result;
        if result != TypeId::VOID && result != TypeId::ERROR {
            let _ = self
                .require_storable(result, decl.result.span)
                .and_then(|()| self.require_sized(result, decl.result.span, "be returned"));
            let is_closed = body.end.start() != body.end.end();
            if is_closed && self.reaches_end(&block) {
                let message = format!(
                    "`{}` may end without returning a value",
                    self.name(decl.name.name.symbol)
                );
                self.warn(&codes::MISSING_RETURN, body.end, message);
            }
        }
        self.program.functions[function].body = Some((block.into(), body.span));
    }

    fn declare_parameters(&mut self, function: FunctionId, scope: ScopeId) {
        for index in 0..self.program[function].parameters.len() {
            let Parameter { local, direction } = self.program[function].parameters[index];
            let Local { name, ty, span, .. } = self.program[local];
            (self.locals[local].owner, self.locals[local].is_parameter) = (Some(function), true);
            let is_valid = Some(local) == self.frame.this
                || self.require_storable(ty, span).is_ok()
                    && (direction != Direction::In || self.require_passable(ty, span).is_ok());
            let entity = if is_valid { Entity::Local(local) } else { Entity::Error };
            let name = Ident { symbol: name, span };
            self.warn_of_hiding(name);
            let _ = self.declare_in(scope, name, entity);
        }
    }

    /// An unsized array is passable: it takes its length from each call.
    fn require_passable(&mut self, ty: TypeId, span: Span) -> Checked<()> {
        match self.types.get(ty) {
            Type::Struct(_) => self.require_sized(ty, span, "be passed"),
            _ => Ok(()),
        }
    }
}
