//! The calls that are being inlined, and what their values and locals have become.

use cranelift_entity::EntityRef;
use hlslc_hir::TypeId;
use hlslc_ir::{BlockId, Function, Local, LocalId, Op, Origin, SiteId, Value, Values};
use hlslc_source::Diagnostic;

use super::Specializer;
use super::variables::{Slot, StepId};
use crate::codes;
use crate::summary::Summary;

/// What a value or local of the source function has become.
#[derive(Clone, Copy, Default)]
pub enum Mapping {
    #[default]
    Unmapped,
    /// A value, or a place in memory.
    Value(Value),
    /// A place in a promoted variable.
    Promoted(Slot, Option<StepId>),
}

/// One call that is being inlined.
#[derive(Clone, Copy)]
pub struct Frame<'m> {
    pub source: &'m Function,
    pub summary: &'m Summary,
    /// Where the mappings of its values begin. Those of its locals follow.
    pub base: usize,
    /// The origin of whatever has none.
    pub call: Origin,
    /// Where the copies of its sites begin.
    pub first_site: usize,
    pub is_inlined: bool,
}

impl Frame<'_> {
    pub fn value_index(&self, value: Value) -> usize {
        self.base + value.index()
    }

    pub fn local_index(&self, local: LocalId) -> usize {
        self.base + self.source.values.len() + local.index()
    }

    pub fn origin(&self, own: Origin) -> Origin {
        match own.site.expand() {
            _ if own.span.is_none() => self.call,
            Some(site) => {
                Origin { site: SiteId::new(self.first_site + site.index()).into(), ..own }
            }
            None => Origin { site: self.call.site, ..own },
        }
    }
}

impl Specializer<'_> {
    /// Makes room for the current frame's mappings, and declares the locals that last as long.
    pub(super) fn open_frame(&mut self) {
        let Frame { source, summary, base, .. } = self.frame;
        self.steps += source.values.len() / 4;
        self.mappings.resize(base + source.values.len() + source.locals.len(), Mapping::Unmapped);
        for (id, _) in source.locals.iter().filter(|(id, _)| summary.locals[*id].declarations > 1) {
            self.declare_local(id);
        }
    }

    pub(super) fn declare_local(&mut self, id: LocalId) {
        let mapping = self.declare(&self.frame.source[id], self.frame.summary.locals[id].usage);
        self.mappings[self.frame.local_index(id)] = mapping;
    }

    pub(super) fn set_mapping(&mut self, value: Value, mapping: Mapping) {
        self.mappings[self.frame.value_index(value)] = mapping;
    }

    pub(super) fn map_parameters(&mut self, block: BlockId, arguments: &[Value]) {
        let arguments = self.values(arguments);
        for (&parameter, argument) in self.frame.source[block].parameters.iter().zip(arguments) {
            self.set_mapping(parameter, Mapping::Value(argument));
        }
    }

    #[inline]
    pub(super) fn lookup(&mut self, value: Value) -> Mapping {
        match self.mappings[self.frame.value_index(value)] {
            Mapping::Unmapped => self.copy_constant(value),
            mapping => mapping,
        }
    }

    fn copy_constant(&mut self, value: Value) -> Mapping {
        let inst = &self.frame.source[value];
        debug_assert!(inst.op.is_constant(), "{value} is used before its definition");
        let members = self.values(&inst.operands);
        self.steps += members.len();
        let mapping = Mapping::Value(match inst.op {
            // One with a specialization constant in it must not become an instruction.
            Op::Composite => self.out.composite(inst.ty, &members),
            op => self.out.emit(op, inst.ty, &members),
        });
        self.set_mapping(value, mapping);
        mapping
    }

    #[inline]
    pub(super) fn value(&mut self, value: Value) -> Value {
        match self.lookup(value) {
            Mapping::Value(value) => value,
            _ => self.fail_by_address(self.frame.source[value].ty),
        }
    }

    /// A variable whose address is needed stays in memory, unless it holds a resource.
    #[cold]
    fn fail_by_address(&mut self, ty: TypeId) -> Value {
        let message = "this needs an address in a variable that holds resources, which has none";
        let error = Diagnostic::new(&codes::UNRESOLVED_RESOURCE, self.out.origin.span, message);
        self.context.errors.report(error.note("copy the member into a variable of its own"));
        // Any place of the type keeps the function well formed.
        let span = self.out.origin.span;
        let local = Local { name: None, ty, span, initializer: None, decorations: Vec::new() };
        let local = self.out.function.locals.push(local);
        self.out.append(Op::Local(local), ty, &[])
    }

    pub(super) fn values(&mut self, values: &[Value]) -> Values {
        values.iter().map(|&value| self.value(value)).collect()
    }
}
