//! One forward copy of a function that inlines its calls, turns its variables into SSA values,
//! folds, unrolls and merges duplicates.
//!
//! # How it works
//!
//! This is online partial evaluation (Jones, Gomard and Sestoft, *Partial Evaluation and Automatic
//! Program Generation*, 1993). The pass walks the source in execution order, like an interpreter,
//! and writes out only what it cannot compute. SSA form is built on the way, as in Brandis and
//! Mössenböck, *Single-Pass Generation of Static Single-Assignment Form for Structured Languages*
//! (1994). That needs no dominance frontiers, since every join is known when its branch begins.
//!
//! 1. A variable is split into *cells*, one for each member that is tracked apart (`split`). A
//!    store sets a cell and a load reads it, so neither leaves an instruction (`variables`).
//! 2. Every other instruction goes through the [`Folder`], which may answer with a constant or with
//!    an equal instruction that is already there.
//! 3. A call goes on in the callee, with the parameters mapped to the arguments (`inline`).
//! 4. A branch on a constant copies only the arm that runs. Otherwise each arm is copied, its
//!    changes to cells are recorded, and they are undone for the next arm (`branches`, `cells`).
//! 5. Where the arms meet, a cell on which they differ becomes a result of the node: a phi (`join`).
//! 6. A loop is unrolled, or gets a parameter for each cell that it writes (`loops`).
//!
//! Running the pass again on its own result promotes the arrays whose indices have become constant.
//!
//! # An example
//!
//! ```text
//! source                        cells          output
//! int x = 1, y = 2;             x: 1  y: 2
//! if (c) {                                     %r = if c
//!     x = twice(y);             x: 4  y: 2         leave 4
//! }                             x: 1  y: 2     else
//!                                                  leave 1
//!                               x: %r y: 2
//! return x + y;                                return %r + 2
//! ```
//!
//! `twice(y)` is inlined and folds to 4. The end of the arm records that `x` changed, and restores
//! it for the empty `else`. The two edges bring 4 and 1, so `x` becomes the node's result. Neither
//! changed `y`, which the join therefore never looks at.

mod branches;
mod budget;
mod cells;
mod frame;
mod inline;
mod join;
mod loops;
mod split;
mod variables;

use std::ops::ControlFlow::{Break, Continue};

use cranelift_entity::{PrimaryMap, SecondaryMap};
use hlslc_hir::TypeId;
use hlslc_ir::{
    BlockId, Exit, Flags, Function, FunctionId, Inst, Item, Local, Module, NodeId, NodeKind, Op,
    Origin, Value, VariableId,
};
use hlslc_source::Diagnostic;
use rustc_hash::FxHashMap;

use self::branches::Flow;
use self::cells::Cells;
use self::frame::{Frame, Mapping};
use self::join::Target;
use self::loops::{Iteration, Loop};
use self::split::{Splits, Storage};
use self::variables::{Step, StepId};
use crate::demands::Demand;
use crate::fold::{Assumptions, Folder, Index};
use crate::summary::Summary;
use crate::{Context, Result};

/// An operand costs far less than an instruction, but one instruction may have thousands.
const OPERANDS_PER_STEP: usize = 8;

/// The exit of the source function with which the current block is to end.
#[derive(Clone, Copy)]
struct Ending<'m> {
    exit: &'m Exit,
    /// The loop that a `RepeatIf` is known to leave.
    leaves: Option<NodeId>,
    origin: Origin,
}

impl Ending<'_> {
    fn unreachable() -> Ending<'static> {
        Ending { exit: &Exit::Unreachable, leaves: None, origin: Origin::default() }
    }
}

struct Specializer<'m> {
    module: &'m Module,
    context: &'m Context<'m>,
    out: Folder<'m>,
    frame: Frame<'m>,
    mappings: Vec<Mapping>,
    statics: SecondaryMap<VariableId, Mapping>,
    /// The value of each table that one evaluation serves.
    tables: FxHashMap<FunctionId, Value>,
    splits: Splits,
    cells: Cells,
    paths: PrimaryMap<StepId, Step>,
    /// The joins around the current block, innermost last.
    targets: Vec<Target>,
    iteration: Option<Iteration>,
    depth: u32,
    /// The work done so far, which bounds the time that a shader can take.
    steps: usize,
    /// The part of `steps` that went into loops with the `[unroll]` hint.
    unroll_steps: usize,
    /// The `unroll_steps` at which the outermost attempt that is under way gives up.
    unroll_limit: Option<usize>,
    demand: Option<&'m Demand>,
    /// The limit that was passed.
    failure: Option<Box<Diagnostic>>,
}

/// Whether specializing `function` again would promote one of its locals.
pub fn can_promote(module: &Module, function: &Function, summary: &Summary) -> bool {
    let mut splits = Splits::default();
    function.locals.iter().any(|(id, local)| {
        let split = splits.get(&module.types, local.ty, summary.locals[id].usage);
        local.decorations.is_empty() && !matches!(splits[split].storage, Storage::Memory)
    })
}

/// Whether specializing `function` again would cut up a value that a variable has kept whole, and
/// brought to a join.
pub fn can_cut_joins(module: &Module, function: &Function) -> bool {
    let is_cuttable = |&value: &Value| {
        let ty = function[value].ty;
        ty.numeric().is_none() && split::is_cut_only_at_joins(&module.types, ty)
    };
    let nodes = function.live_blocks().into_iter().flat_map(|block| function.nodes_in(block));
    nodes.map(|node| &function[node]).any(|node| {
        let parameters = node.kind.blocks().into_iter().flat_map(|it| &function[it].parameters);
        parameters.chain(&node.results).any(is_cuttable)
    })
}

/// The specialized copy of `source`, whose summary is `summary`. With a `demand`, it unrolls only
/// the loops of that, and `source` must have no calls to inline.
pub fn run(
    context: &Context,
    assumptions: Assumptions,
    source: &Function,
    summary: &Summary,
    demand: Option<&Demand>,
) -> Result<Function> {
    let module = context.module;
    let mut function = Function::new(source.name, source.span, source.result);
    (function.is_noinline, function.decorations) = (source.is_noinline, source.decorations.clone());
    let call = Origin::at(source.span);
    function.sites = source.sites.clone();
    let mut specializer = Specializer {
        module,
        context,
        out: Folder::new(module, assumptions, function),
        frame: Frame { source, summary, base: 0, call, first_site: 0, is_inlined: false },
        mappings: Vec::new(),
        statics: SecondaryMap::new(),
        tables: FxHashMap::default(),
        splits: Splits::default(),
        cells: Cells::default(),
        paths: PrimaryMap::new(),
        targets: Vec::new(),
        iteration: None,
        depth: 0,
        steps: 0,
        // What earlier rounds have unrolled counts against this one.
        unroll_steps: source.values.len(),
        unroll_limit: None,
        demand,
        failure: None,
    };
    // Loads and stores of variables, which are over half of the source, will be gone.
    specializer.out.reserve(source.values.len() / 2);
    specializer.root();
    specializer.failure.map_or(Ok(specializer.out.function), Err)
}

impl<'m> Specializer<'m> {
    fn root(&mut self) {
        let Frame { source, summary, call, .. } = self.frame;
        self.out.origin = call;
        for (&id, &usage) in summary.statics.iter().filter(|(id, _)| !self.context.is_shared[**id])
        {
            let hlslc_ir::Variable { ty, span, .. } = self.module.variables[id];
            let local = Local { name: None, ty, span, initializer: None, decorations: Vec::new() };
            self.statics[id] = self.declare(&local, usage);
        }
        self.open_frame();
        for &parameter in source.parameters() {
            let Inst { op, ty, flags, .. } = source[parameter];
            self.out.flags = flags;
            let copy = self.out.detached(op, ty, &[]);
            self.out.function[self.out.block].parameters.push(copy);
            self.set_mapping(parameter, Mapping::Value(copy));
        }
        self.evaluate_tables();
        let ending = self.visit(source.body);
        self.take(ending);
        self.is_over_budget();
    }

    /// Copies the items of a source block into the current block.
    fn visit(&mut self, id: BlockId) -> Ending<'m> {
        let block = &self.frame.source[id];
        self.depth += 1;
        self.check_depth();
        let mut flow = Continue(());
        for &item in &block.items {
            self.steps += 1;
            flow = match item {
                _ if self.is_over_budget() => Break(Ending::unreachable()),
                Item::Inst(value) => self.item(value),
                Item::Node(node) => self.node(node),
            };
            if flow.is_break() {
                break;
            }
        }
        self.depth -= 1;
        let origin = self.frame.origin(block.exit_origin);
        flow.break_value().unwrap_or(Ending { exit: &block.exit, leaves: None, origin })
    }

    fn node(&mut self, id: NodeId) -> Flow<'m> {
        let node = &self.frame.source[id];
        (self.out.origin, self.out.flags) = (self.frame.origin(node.origin), Flags::empty());
        match node.kind {
            NodeKind::If { condition, then, otherwise, hint } => {
                self.branch(id, condition, [then, otherwise], hint)
            }
            NodeKind::Switch { selector, ref cases, hint } => {
                self.switch(id, selector, cases, hint)
            }
            NodeKind::Loop { ref initial, body, continuing, hint } => {
                self.repeat(Loop { id, initial, body, continuing, hint })
            }
            NodeKind::Scope { body } => self.scope_of(id, |this| this.visit(body)),
        }
    }

    fn item(&mut self, value: Value) -> Flow<'m> {
        let inst = &self.frame.source[value];
        (self.out.origin, self.out.flags) = (self.frame.origin(inst.origin), inst.flags);
        let mapping = match inst.op {
            Op::Call(callee) if let Some(&table) = self.tables.get(&callee) => {
                Mapping::Value(table)
            }
            Op::Call(callee) if !self.context.summaries[callee].stays_call => {
                self.inline(callee, &inst.operands)?
            }
            _ => self.inst(inst),
        };
        self.set_mapping(value, mapping);
        Continue(())
    }

    /// Kept out of line, so that the frames of the recursion stay small.
    #[inline(never)]
    fn inst(&mut self, inst: &Inst) -> Mapping {
        let first = inst.operands.first().map(|&operand| self.lookup(operand));
        match (inst.op, first) {
            (Op::Local(id), _) => {
                if self.frame.summary.locals[id].declarations == 1 {
                    self.declare_local(id);
                }
                self.mappings[self.frame.local_index(id)]
            }
            (Op::Variable(id), _) if !matches!(self.statics[id], Mapping::Unmapped) => {
                self.statics[id]
            }
            (Op::Member(_) | Op::Element, Some(Mapping::Promoted(slot, path))) => {
                let base = self.frame.source[inst.operands[0]].ty;
                let index = self.index(inst, base);
                self.step_into(slot, path, base, index)
            }
            (Op::Load, Some(Mapping::Promoted(slot, path))) => {
                Mapping::Value(self.load_promoted(slot, path))
            }
            (Op::Store, Some(place)) => {
                let value = self.value(inst.operands[1]);
                match place {
                    Mapping::Promoted(slot, path) => self.store_promoted(slot, path, value),
                    Mapping::Value(place) => self.out.store(place, value),
                    Mapping::Unmapped => unreachable!("a lookup maps its value"),
                }
                Mapping::Value(value)
            }
            (op, _) => {
                let operands = self.values(&inst.operands);
                self.steps += operands.len() / OPERANDS_PER_STEP;
                Mapping::Value(self.out.emit(op, inst.ty, &operands))
            }
        }
    }

    /// An index that is out of bounds counts as dynamic.
    fn index(&mut self, step: &Inst, base: TypeId) -> Index {
        if let Op::Member(index) = step.op {
            return Index::Constant(index);
        }
        let (value, count) = (self.value(step.operands[1]), self.module.types.member_count(base));
        match self.out.constant_index(value) {
            Some(index) if count.is_some_and(|count| index < count) => Index::Constant(index),
            _ => Index::Dynamic(value),
        }
    }
}
