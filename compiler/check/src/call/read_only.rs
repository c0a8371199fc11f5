//! Methods that are called on read-only memory. On a `const` pointee they act in place, and so must
//! not write. On other memory they work on a copy, and what they write is lost.
//!
//! HLSL code rarely marks a method `const`, so its body decides. Bodies may be checked after their
//! calls, and the calls are judged at the end of the file.

use cranelift_entity::EntitySet;
use hlslc_hir::{ExprId, ExprKind, FunctionId};
use hlslc_source::{Diagnostic, Span};

use crate::checker::Checker;
use crate::codes;

/// What the body of a method does to `this`.
#[derive(Clone, Default)]
pub struct ThisUse {
    first_write: Option<Span>,
    /// The first `&` of `this` or a part of it.
    pub first_address: Option<Span>,
    /// The addresses of these through which it, or its caller, may write.
    writable_addresses: Vec<ExprId>,
    /// The methods that it calls on `this` or a part of it.
    pub methods: Vec<FunctionId>,
}

impl Checker<'_, '_> {
    pub fn note_write(&mut self, place: ExprId) {
        let span = self.span_of(place);
        if let Some(this) = self.use_of_this(place) {
            this.first_write.get_or_insert(span);
        }
    }

    /// Records that `address` is that of `place`.
    pub fn note_address(&mut self, place: ExprId, address: ExprId) {
        let (span, is_writable) = (self.span_of(address), self.read_only_reason(place).is_none());
        if let Some(this) = self.use_of_this(place) {
            this.first_address.get_or_insert(span);
            this.writable_addresses.extend(is_writable.then_some(address));
        }
    }

    /// Records that `pointer` is only used as one to `const`.
    pub fn note_const_use(&mut self, pointer: ExprId) {
        let Some(function) = self.frame.function else { return };
        match self.program[pointer].kind {
            ExprKind::Convert(inner) | ExprKind::Step { pointer: inner, .. } => {
                self.note_const_use(inner)
            }
            ExprKind::Conditional { then, otherwise, .. } => {
                self.note_const_use(then);
                self.note_const_use(otherwise);
            }
            _ => {
                let addresses = &mut self.functions[function].this_use.writable_addresses;
                if let Some(index) = addresses.iter().rposition(|&address| address == pointer) {
                    addresses.remove(index);
                }
            }
        }
    }

    /// Records that `method` acts on `object` in place.
    pub(super) fn note_method_call(&mut self, method: FunctionId, object: ExprId, span: Span) {
        if let Some(this) = self.use_of_this(object) {
            this.methods.push(method);
        } else if self.lies_in_pointee(object)
            && self.read_only_reason(object).is_some()
            && !self.frame.is_unevaluated
        {
            self.deferred.read_only_calls.push((method, span));
        }
    }

    /// Records that `method` acts on a copy of `object`. Only a temporary is meant to be dropped.
    pub(super) fn note_call_on_copy(&mut self, method: FunctionId, object: ExprId, span: Span) {
        let is_named = self.program.is_place(object)
            || matches!(self.program[self.program.root(object)].kind, ExprKind::Global(_));
        if !self.program[method].is_library
            && is_named
            && !self.frame.is_unevaluated
            && let Some(memory) = self.read_only_reason(object)
        {
            self.deferred.calls_on_copies.push((method, span, memory));
        }
    }

    pub fn lies_in_pointee(&self, place: ExprId) -> bool {
        matches!(self.program[self.program.root(place)].kind, ExprKind::Pointee { .. })
    }

    fn use_of_this(&mut self, place: ExprId) -> Option<&mut ThisUse> {
        let (function, this) = self.frame.function.zip(self.frame.this)?;
        let root = &self.program[self.program.root(place)].kind;
        let is_this = matches!(*root, ExprKind::Local(local) if local == this);
        (is_this && !self.frame.is_unevaluated).then(|| &mut self.functions[function].this_use)
    }

    pub fn check_read_only_calls(&mut self) {
        let mut harmless = EntitySet::new();
        for (method, span) in std::mem::take(&mut self.deferred.read_only_calls) {
            let Some(write) = self.find_write(method, &mut harmless) else { continue };
            harmless.clear();
            let name = self.describe_function(method);
            let message = format!("`{name}` changes its object, but this is a `const` pointee");
            let diagnostic = Diagnostic::new(&codes::NOT_ASSIGNABLE, span, message);
            self.emit(diagnostic.label(write, "written here"));
        }
        for (method, span, memory) in std::mem::take(&mut self.deferred.calls_on_copies) {
            let Some(write) = self.find_write(method, &mut harmless) else { continue };
            harmless.clear();
            let name = self.describe_function(method);
            let message =
                format!("`{name}` changes only a copy of its object, since that is {memory}");
            let warning = Diagnostic::new(&codes::WRITE_TO_COPY, span, message);
            self.emit(warning.label(write, "this write is lost").note("call it on a local copy"));
        }
    }

    /// A write to `this` in `method` or in those that it calls on it, other than those in `seen`.
    fn find_write(&self, method: FunctionId, seen: &mut EntitySet<FunctionId>) -> Option<Span> {
        let mut pending = vec![method];
        while let Some(method) = pending.pop() {
            let this = &self.functions[method].this_use;
            let address = this.writable_addresses.first().map(|&address| self.span_of(address));
            if let Some(write) = this.first_write.or(address) {
                return Some(write);
            }
            pending.extend(this.methods.iter().filter(|&&callee| seen.insert(callee)));
        }
        None
    }
}
