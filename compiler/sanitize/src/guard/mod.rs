//! Puts each access of a function under the conditions that make it safe.
//!
//! The conditions nest, so each may rely on those before it. The first that fails hands its site and
//! its values outwards, so that they all share the code that reports, which is the largest part:
//!
//! ```text
//! %1, %2 = if the descriptor's index is in range:
//!     %3, %4 = if the element's index is in range:  leave Load ..., no failure
//!              else:                                leave 0, that failure
//!     leave %3, %4
//! else: leave 0, that failure
//! if %2 is a failure: report it
//! ```

mod anchor;
mod conditions;
mod indices;
mod marks;
mod pointers;

use hlslc_hir::{BinaryOp, Type, TypeId};
use hlslc_ir::{Aliases, BlockId, Builder, Exit, FunctionId, Item, Module, Op, Value, Values};
use hlslc_options::Options;
use hlslc_reflect::model::CheckKind;
use hlslc_source::Diagnostics;
use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use self::conditions::Condition;
use self::pointers::LastRanges;
use crate::build::Build;
use crate::intervals::Intervals;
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
    intervals: Intervals,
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

/// What has become of a guarded access.
struct Outcome {
    /// Its value, if it has one.
    result: Values,
    /// A [`Failure`]'s site and words, or zeros. It is empty if no condition reports.
    failure: Vec<Value>,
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
    let intervals = match options.sanitize.bounds {
        true => Intervals::new(builder.module, builder.function, entry),
        false => Intervals::default(),
    };
    let mut guard = Guard {
        entry,
        options,
        runtime,
        sites,
        diagnostics,
        marked,
        intervals,
        last_ranges,
        aliases,
    };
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
        let Outcome { result, failure } = self.nest(builder, &conditions, 0, access, &fallback);
        self.aliases.add_all(&[value], &result);
        if let [key, tag, ref words @ ..] = failure[..] {
            let has_failed = builder.with(BinaryOp::NotEqual, key, 0);
            builder.when(has_failed, |builder| {
                self.runtime.report(builder, self.entry, [key, tag], words)
            });
        }
    }

    /// Appends `access` under the `conditions` from the `next` on.
    fn nest(
        &mut self,
        builder: &mut Builder,
        conditions: &[Condition],
        next: usize,
        access: Value,
        fallback: &Values,
    ) -> Outcome {
        let Some(&condition) = conditions.get(next) else {
            builder.append(access);
            self.anchor(builder, conditions, access);
            return Outcome {
                result: fallback.iter().map(|_| access).collect(),
                failure: Vec::new(),
            };
        };
        let Test { holds, failure } = self.test(builder, condition, access);
        let (node, arms) = builder.branch(holds, &[]);
        let passed =
            builder.within(arms[0], |it| self.nest(it, conditions, next + 1, access, fallback));
        let failure = failure.map(|it| [&it.site, &it.words[..]].concat()).unwrap_or_default();
        let (words, zero) = (passed.failure.len().max(failure.len()), builder.uint(0));
        let failed = Outcome { result: fallback.clone(), failure };
        for (arm, Outcome { mut result, mut failure }) in arms.into_iter().zip([passed, failed]) {
            failure.resize(words, zero);
            result.extend(failure);
            builder.within(arm, |builder| builder.exit(Exit::Leave(node, result)));
        }
        let ty = builder.ty(access);
        let mut declare = |ty| builder.detached(Op::Parameter, ty, &[]);
        let result: Values = fallback.iter().map(|_| declare(ty)).collect();
        let failure: Vec<_> = (0..words).map(|_| declare(TypeId::UINT)).collect();
        builder.function[node].results = result.iter().chain(&failure).copied().collect();
        Outcome { result, failure }
    }

    fn report_unless(&mut self, builder: &mut Builder, Test { holds, failure }: Test) {
        if let Some(Failure { site, words }) = failure {
            let fails = builder.not(holds);
            builder.when(fails, |builder| self.runtime.report(builder, self.entry, site, &words));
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
