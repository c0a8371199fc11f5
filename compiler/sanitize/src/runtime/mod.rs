//! The functions that checked code calls. Each is written into the module when it is first needed.

mod allocations;
mod arena;
mod buffer;
mod invocation;
mod records;

use hlslc_checks::layout::header;
use hlslc_hir::{Heap, Number, TypeId};
use hlslc_ir::{
    Builder, CheckOp, Exit, Function, FunctionId, Module, Op, Specialization, SpecializationId,
    SpecializationSource, Value,
};
use hlslc_source::{Diagnostic, Diagnostics, Span, Symbol, Symbols};
use rustc_hash::FxHashMap;

pub use self::allocations::{Found, RANGE};
use self::buffer::Buffer;
use crate::codes;

/// The index of the only entry point that reaches some code, if there is just one.
pub type Entry = Option<usize>;

/// A function of the runtime. One that reports has a copy for each entry point, since each names
/// its invocations in its own way. A `key` and a `tag` name a site.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Routine {
    /// `(key, tag, values...)`: reports a failure whose values have this many words.
    Report(Entry, usize),
    /// `()`: stores a zero in a word that is zero.
    Touch,
    /// `()`: the number of the heap's descriptors.
    HeapSize(Heap),
    /// `(pointer, address)`: the [`Found`](allocations::Found) allocation.
    Find,
    /// `(pointer, address, uint size, place of the last range)`: a [`Found`] whose state is
    /// [`PASSED`](Found::PASSED) if the access stays in its allocation.
    CheckAddress,
    /// `(bytes)`: the address of new memory, or 0.
    Allocate,
    /// `(key, tag, address)`.
    Free(Entry),
}

pub struct Runtime {
    /// The halves of the report buffer's address.
    address: [SpecializationId; 2],
    name: Symbol,
    /// Whether the module allocates. No other has a pointer into the arena.
    has_arena: bool,
    written: FxHashMap<Routine, FunctionId>,
}

impl Runtime {
    pub fn new(
        module: &mut Module,
        ids: [u32; 2],
        symbols: &mut Symbols,
        diagnostics: &mut Diagnostics,
    ) -> Runtime {
        for constant in module.specializations.values() {
            if let Some(id) = constant.id().filter(|id| ids.contains(id)) {
                let message =
                    format!("`{}` has the id {id}, which `-fsanitize` takes", constant.name);
                let error = Diagnostic::new(&codes::ID_CLASH, Span::NONE, message);
                diagnostics.report(error.note("`-fsanitize-ids` gives the checks two others"));
            }
        }
        invocation::list_used(module);
        let address = [("low", ids[0]), ("high", ids[1])].map(|(half, id)| {
            module.specializations.push(Specialization {
                name: format!("sanitize.report_buffer.{half}"),
                source: SpecializationSource::Host(id),
                default: Number::uint(0),
                decorations: Vec::new(),
            })
        });
        let mut insts = module.functions.values().flat_map(|it| it.values.values());
        let has_arena = insts.any(|inst| inst.op == Op::Check(CheckOp::Allocate));
        Runtime {
            address,
            name: symbols.intern("sanitize"),
            has_arena,
            written: FxHashMap::default(),
        }
    }

    pub fn call(&mut self, builder: &mut Builder, routine: Routine, arguments: &[Value]) -> Value {
        let callee = match self.written.get(&routine) {
            Some(&callee) => callee,
            None => self.write(builder, routine, arguments),
        };
        builder.call(callee, arguments)
    }

    /// Reports a failure of the site with this key and tag.
    pub fn report(
        &mut self,
        builder: &mut Builder,
        entry: Entry,
        site: [Value; 2],
        words: &[Value],
    ) {
        self.call(builder, Routine::Report(entry, words.len()), &[&site, words].concat());
    }

    /// The parameters take their types from the first call's `arguments`.
    fn write(&mut self, caller: &mut Builder, routine: Routine, arguments: &[Value]) -> FunctionId {
        let mut function = Function::new(self.name, Span::NONE, TypeId::VOID);
        let mut builder = Builder::new(&mut *caller.module, &mut function);
        let declare = |&argument: &Value| {
            let inst = &caller.function[argument];
            let op = if inst.op.is_place() { Op::PlaceParameter } else { Op::Parameter };
            builder.detached(op, inst.ty, &[])
        };
        let parameters: Vec<Value> = arguments.iter().map(declare).collect();
        builder.function[builder.block].parameters.extend_from_slice(&parameters);
        let result = self.body(&mut builder, routine, &parameters);
        builder.exit(Exit::Return(result));
        function.result = result.map_or(TypeId::VOID, |result| function[result].ty);
        let id = caller.module.functions.push(function);
        caller.module.runtime.insert(id);
        self.written.insert(routine, id);
        id
    }

    fn body(&mut self, builder: &mut Builder, routine: Routine, given: &[Value]) -> Option<Value> {
        let buffer = Buffer::new(builder, self.address);
        match routine {
            Routine::Report(entry, _) => {
                records::report(builder, buffer, entry, given);
                None
            }
            Routine::Touch => {
                let [word, zero] = [header::WORDS - 1, 0].map(|number| builder.uint(number));
                buffer.store(builder, word, 0, zero);
                None
            }
            Routine::HeapSize(heap) => Some(buffer.heap_size(builder, heap)),
            Routine::Find => {
                if self.has_arena {
                    arena::return_if_inside(builder, buffer, given[0]);
                }
                Some(allocations::find(builder, buffer, given[0], given[1]))
            }
            Routine::CheckAddress => Some(allocations::check(self, builder, buffer, given)),
            Routine::Allocate => Some(arena::allocate(builder, buffer, given[0])),
            Routine::Free(entry) => {
                arena::free(self, builder, buffer, entry, [given[0], given[1]], given[2]);
                None
            }
        }
    }
}
