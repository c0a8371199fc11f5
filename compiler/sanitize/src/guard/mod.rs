//! Puts each access of a function under the conditions that make it safe.
//!
//! The conditions nest, so each may rely on those before it, and only the first that fails reports:
//!
//! ```text
//! %1 = if the descriptor's index is in range:
//!     %2 = if the element's index is in range:  leave Load ...
//!          else:                                report; leave 0
//!     leave %2
//! else: report; leave 0
//! ```

mod anchor;
mod conditions;
mod indices;
mod marks;
mod pointers;

use hlslc_hir::{Type, TypeId};
use hlslc_ir::{Aliases, BlockId, Builder, Exit, FunctionId, Item, Module, Op, Value, Values};
use hlslc_options::Options;
use hlslc_reflect::model::CheckKind;
use hlslc_source::Diagnostics;
use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use self::conditions::Condition;
use self::pointers::LastRanges;
use crate::build::Build;
use crate::runtime::{Entry, Runtime};
use crate::sites::{Recorded, Sites};

struct Guard<'a, 's> {
    entry: Entry,
    options: &'a Options,
    runtime: &'a mut Runtime,
    sites: &'a mut Sites<'s>,
    diagnostics: &'a mut Diagnostics,
    /// The indices that a mark has checked on the way here, each with its limit.
    marked: IndexSet<(Value, u32), FxBuildHasher>,
    last_ranges: LastRanges,
    aliases: Aliases,
}

/// A condition, as code.
struct Test {
    holds: Value,
    /// It has none if other code reports its failure.
    failure: Option<Failure>,
}

struct Failure {
    site: [Value; 2],
    words: Vec<Value>,
}

/// The functions of a legal module, each with the entry point that reaches it.
pub fn functions_with_entries(module: &Module) -> IndexMap<FunctionId, Entry, FxBuildHasher> {
    let mut functions = IndexMap::default();
    for (index, root) in module.roots().enumerate() {
        let entry = (index < module.entry_points.len()).then_some(index);
        for id in module.reachable_functions(root) {
            functions.entry(id).and_modify(|shared| *shared = None).or_insert(entry);
        }
    }
    functions
}

pub fn run(
    builder: &mut Builder,
    entry: Entry,
    options: &Options,
    runtime: &mut Runtime,
    sites: &mut Sites,
    diagnostics: &mut Diagnostics,
) {
    let (marked, last_ranges, aliases) = Default::default();
    let mut guard =
        Guard { entry, options, runtime, sites, diagnostics, marked, last_ranges, aliases };
    guard.block(builder, builder.function.body);
    guard.last_ranges.declare(builder);
    guard.aliases.apply(builder.function);
}

impl Guard<'_, '_> {
    fn block(&mut self, builder: &mut Builder, block: BlockId) {
        let (outer, marked) = (builder.block, self.marked.len());
        builder.rewrite_block(block, |builder, item| match item {
            Item::Inst(value) => self.inst(builder, value),
            Item::Node(node) => {
                builder.append(item);
                for inner in builder.function[node].kind.blocks() {
                    self.block(builder, inner);
                }
            }
        });
        builder.block = outer;
        self.marked.truncate(marked);
    }

    fn inst(&mut self, builder: &mut Builder, value: Value) {
        if let Op::Check(mark) = builder.function[value].op {
            return self.mark(builder, mark, value);
        }
        let conditions = self.conditions(builder, value);
        if conditions.is_empty() {
            return builder.append(value);
        }
        let Some(fallback) = fallback(builder, value) else {
            for condition in conditions {
                let test = self.test(builder, condition, value);
                self.report_unless(builder, test);
            }
            return builder.append(value);
        };
        let access = builder.function.values.push(builder.function[value].clone());
        let results = self.nest(builder, &conditions, 0, access, &fallback);
        self.aliases.add_all(&[value], &results);
    }

    /// Appends `access` under the `conditions` from the `next` on, and returns its result if it has one.
    fn nest(
        &mut self,
        builder: &mut Builder,
        conditions: &[Condition],
        next: usize,
        access: Value,
        fallback: &Values,
    ) -> Values {
        let Some(&condition) = conditions.get(next) else {
            builder.append(access);
            self.anchor(builder, conditions, access);
            return fallback.iter().map(|_| access).collect();
        };
        let Test { holds, failure } = self.test(builder, condition, access);
        let types: Vec<_> = fallback.iter().map(|_| builder.ty(access)).collect();
        let (node, [passed, failed]) = builder.branch(holds, &types);
        builder.within(passed, |builder| {
            let results = self.nest(builder, conditions, next + 1, access, fallback);
            builder.exit(Exit::Leave(node, results));
        });
        builder.within(failed, |builder| {
            self.report(builder, failure);
            builder.exit(Exit::Leave(node, fallback.clone()));
        });
        builder.function[node].results.clone()
    }

    fn report_unless(&mut self, builder: &mut Builder, Test { holds, failure }: Test) {
        let fails = builder.not(holds);
        builder.when(fails, |builder| self.report(builder, failure));
    }

    fn report(&mut self, builder: &mut Builder, failure: Option<Failure>) {
        if let Some(Failure { site, words }) = failure {
            self.runtime.report(builder, self.entry, site, &words);
        }
    }

    fn failure(
        &mut self,
        builder: &mut Builder,
        kind: CheckKind,
        format: &str,
        values: &[Value],
    ) -> Option<Failure> {
        let Recorded { types, words } = Recorded::new(builder, values);
        Some(Failure { site: self.sites.add(builder, kind, format, &types), words })
    }
}

/// The result of `access` if it is skipped. Inline SPIR-V may give what no branch can hand on, such
/// as a logical pointer. Such an instruction cannot be skipped, and has no answer here.
fn fallback(builder: &mut Builder, access: Value) -> Option<Values> {
    const COOPERATIVE_MATRIX: u32 = spirv::Op::TypeCooperativeMatrixKHR as u32;
    let (inst, types) = (&builder.function[access], &builder.module.types);
    let is_opaque = |ty| match ty {
        Type::Spirv(id) => types[id].layout.is_none() && types[id].opcode != COOPERATIVE_MATRIX,
        _ => matches!(ty, Type::Object(_)),
    };
    Some(match inst.op {
        _ if inst.ty == TypeId::VOID => Values::new(),
        _ if types.contains(inst.ty, &is_opaque) => return None,
        Op::InsertAt => Values::from_slice(&inst.operands[..1]),
        _ => Values::from_slice(&[builder.zero(inst.ty)]),
    })
}
