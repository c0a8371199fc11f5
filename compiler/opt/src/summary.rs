//! What each function, and each loop in it, does to the variables that might become SSA values.

use bitflags::bitflags;
use cranelift_entity::SecondaryMap;
use hlslc_hir::{ObjectKind, Type};
use hlslc_ir::{
    BlockId, Effect, Function, FunctionId, Item, LocalId, Module, NodeId, NodeKind, Op, Value,
    Variable, VariableId,
};
use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use smallvec::SmallVec;

/// A write is tracked this many members deep. Below that, it counts as one of the whole member.
const MAX_PATH: usize = 4;

bitflags! {
    /// How a variable is used, in the functions that it is passed to as well.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct AccessKinds: u8 {
        const WRITTEN = 1;
        /// A part of an array in it is written. Here a long vector counts as an array.
        const ELEMENT_WRITTEN = 1 << 1;
        /// An array in it has an index that is not constant.
        const INDEXED = 1 << 2;
        /// An instruction needs its address.
        const ESCAPES = 1 << 3;
        /// A part of it is written.
        const PART_WRITTEN = 1 << 4;
        /// It carries the arguments of exits to their join.
        const JOINS = 1 << 5;
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Root {
    Local(LocalId),
    Parameter(Value),
    Static(VariableId),
}

/// A write to some part of the member that `path` leads to.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Write {
    pub root: Root,
    pub path: SmallVec<[u32; MAX_PATH]>,
}

#[derive(Clone, Copy, Default)]
pub struct LocalUsage {
    pub usage: AccessKinds,
    /// How many instructions name it. With one, it lives from there to the end of that block.
    pub declarations: u32,
    /// How many loops had begun before its life did.
    loops_before: u32,
}

#[derive(Clone, Default)]
pub struct Summary {
    pub locals: SecondaryMap<LocalId, LocalUsage>,
    pub statics: IndexMap<VariableId, AccessKinds, FxBuildHasher>,
    /// The tables that inlining it reaches, each after those in it.
    pub tables: IndexSet<FunctionId, FxBuildHasher>,
    /// The writes in each loop to what outlives an iteration.
    pub loops: FxHashMap<NodeId, Vec<Write>>,
    /// The loops that may change or order memory other than their locals, statics and parameters.
    pub loops_with_effects: FxHashSet<NodeId>,
    /// How often the function may do so.
    effects: usize,
    /// Whether a block other than its body returns.
    pub returns_early: bool,
    /// Whether calls to it stay calls.
    pub stays_call: bool,
    /// In itself, or in a function that it calls.
    pub has_precise: bool,
    pub has_non_uniform: bool,
    /// Through one that may overlap a bound buffer, which a restrict pointer does not.
    pub writes_through_pointer: bool,
    parameters: SecondaryMap<Value, AccessKinds>,
    /// The writes that a caller can see.
    writes: Vec<Write>,
}

pub type Summaries = SecondaryMap<FunctionId, Summary>;

/// Whether it is a `static` variable and nothing more.
pub fn is_static(variable: &Variable) -> bool {
    variable.class == spirv::StorageClass::Private && variable.decorations.is_empty()
}

impl Summary {
    /// `callees` holds the summary of every function that `function` calls.
    pub fn new(module: &Module, callees: &Summaries, function: &Function) -> Summary {
        let mut summary = Summary::default();
        for inst in function.values.values() {
            if let Op::Local(local) = inst.op {
                summary.locals[local].declarations += 1;
            }
        }
        let mut scan = Scan { module, callees, function, summary, writes: Vec::new(), loops: 0 };
        scan.block(function.body);
        let Scan { mut summary, mut writes, .. } = scan;
        writes.retain(|write| !matches!(write.root, Root::Local(_)));
        writes.sort_unstable();
        writes.dedup();
        summary.writes = writes;
        summary.stays_call = function.is_noinline && summary.can_stay_call(module, function);
        summary
    }

    /// A resource can enter a call as an argument of its own, but in no other way, and cannot
    /// leave. A hit object can do neither.
    fn can_stay_call(&self, module: &Module, function: &Function) -> bool {
        let types = &module.types;
        let parameters = function.parameters().iter().map(|&it| function[it].ty);
        let statics = self.statics.keys().map(|&id| module.variables[id].ty);
        let mut shared = parameters.chain(statics).chain([function.result]);
        if shared.any(|ty| types.contains_hit_object(ty)) {
            return false;
        }
        let is_passable = |&parameter: &Value| {
            let inst = &function[parameter];
            !types.contains_resource(inst.ty)
                || inst.op == Op::Parameter && types.as_object(inst.ty).is_some()
        };
        !types.contains_resource(function.result)
            && function.parameters().iter().all(is_passable)
            && self.statics.keys().all(|&id| !types.contains_resource(module.variables[id].ty))
    }
}

struct Scan<'a> {
    module: &'a Module,
    callees: &'a Summaries,
    function: &'a Function,
    summary: Summary,
    writes: Vec<Write>,
    loops: u32,
}

impl Scan<'_> {
    fn block(&mut self, id: BlockId) {
        let block = &self.function[id];
        for &item in &block.items {
            match item {
                Item::Inst(value) => self.inst(value),
                Item::Node(node) => self.node(node),
            }
        }
        let returns = matches!(block.exit, hlslc_ir::Exit::Return(_));
        self.summary.returns_early |= returns && id != self.function.body;
    }

    fn node(&mut self, id: NodeId) {
        let kind = &self.function[id].kind;
        let (first_write, loops_before) = (self.writes.len(), self.loops);
        let effects_before = self.summary.effects;
        let is_loop = matches!(kind, NodeKind::Loop { .. });
        self.loops += u32::from(is_loop);
        for block in kind.blocks() {
            self.block(block);
        }
        if is_loop {
            let mut writes = self.writes.split_off(first_write);
            writes.retain(|write| match write.root {
                Root::Local(local) => self.summary.locals[local].loops_before <= loops_before,
                _ => true,
            });
            writes.sort_unstable();
            writes.dedup();
            self.writes.extend_from_slice(&writes);
            self.summary.loops.insert(id, writes);
            if self.summary.effects > effects_before {
                self.summary.loops_with_effects.insert(id);
            }
        }
    }

    fn inst(&mut self, value: Value) {
        let inst = &self.function[value];
        match inst.op {
            Op::Local(local) if self.summary.locals[local].declarations == 1 => {
                self.summary.locals[local].loops_before = self.loops;
            }
            Op::Variable(id) if is_static(&self.module.variables[id]) => {
                self.summary.statics.entry(id).or_default();
            }
            Op::Load => self.access(inst.operands[0], AccessKinds::empty(), &[]),
            Op::Store => self.access(inst.operands[0], AccessKinds::WRITTEN, &[]),
            Op::Precise => self.summary.has_precise = true,
            Op::NonUniform => self.summary.has_non_uniform = true,
            Op::Call(callee) => self.call(callee, &inst.operands),
            Op::Length | Op::AddressOf => {}
            op if op.is_place() => {}
            op => {
                self.summary.effects += usize::from(self.module.effect(op) == Effect::Writes);
                self.escape(&inst.operands);
            }
        }
    }

    fn escape(&mut self, operands: &[Value]) {
        for &operand in operands {
            let inst = &self.function[operand];
            // A ray query has memory of its own in any case, so what is around it needs none.
            let is_query = || self.module.types.object_kind(inst.ty) == Some(ObjectKind::RayQuery);
            if inst.op.is_place() && !is_query() {
                self.access(operand, AccessKinds::ESCAPES | AccessKinds::WRITTEN, &[]);
            }
        }
    }

    fn call(&mut self, id: FunctionId, arguments: &[Value]) {
        let callee = &self.callees[id];
        self.summary.has_precise |= callee.has_precise;
        for (&variable, &usage) in &callee.statics {
            *self.summary.statics.entry(variable).or_default() |= usage;
        }
        self.summary.effects += usize::from(callee.stays_call || callee.effects > 0);
        if callee.stays_call {
            return self.escape(arguments);
        }
        self.summary.tables.extend(&callee.tables);
        self.summary.tables.extend(self.module.functions[id].is_table.then_some(id));
        let statics = callee.writes.iter().filter(|write| matches!(write.root, Root::Static(_)));
        self.writes.extend(statics.cloned());
        for (&parameter, &argument) in self.module.functions[id].parameters().iter().zip(arguments)
        {
            if !self.function[argument].op.is_place() {
                continue;
            }
            let usage = callee.parameters[parameter];
            self.access(argument, usage - AccessKinds::WRITTEN, &[]);
            let root = Root::Parameter(parameter);
            let first = callee.writes.partition_point(|write| write.root < root);
            for write in callee.writes[first..].iter().take_while(|write| write.root == root) {
                self.access(argument, AccessKinds::WRITTEN, &write.path);
            }
        }
    }

    /// Notes a use of the member of `place` that `below` leads to.
    fn access(&mut self, mut place: Value, mut usage: AccessKinds, below: &[u32]) {
        let function = self.function;
        let is_write = usage.contains(AccessKinds::WRITTEN);
        let mut reversed: SmallVec<[u32; 8]> = below.iter().rev().copied().collect();
        while let Op::Member(_) | Op::Element = function[place].op {
            let index = function.constant_step(place);
            place = function[place].operands[0];
            usage |= if is_write { AccessKinds::PART_WRITTEN } else { AccessKinds::empty() };
            let whole = function[place].ty;
            if whole.is_long_vector()
                || matches!(self.module.types.get(whole), Type::Array(..) | Type::Object(_))
            {
                usage |= if index.is_none() { AccessKinds::INDEXED } else { AccessKinds::empty() };
                usage |= if is_write { AccessKinds::ELEMENT_WRITTEN } else { AccessKinds::empty() };
            }
            match index {
                Some(index) => reversed.push(index),
                None => reversed.clear(),
            }
        }
        let (root, known) = match function[place].op {
            Op::Local(local) => (Root::Local(local), &mut self.summary.locals[local].usage),
            Op::PlaceParameter => (Root::Parameter(place), &mut self.summary.parameters[place]),
            Op::Variable(id) if let Some(known) = self.summary.statics.get_mut(&id) => {
                (Root::Static(id), known)
            }
            Op::Pointee { .. } if is_write => {
                let pointer = function[place].operands[0];
                self.summary.writes_through_pointer |= !self.module.is_restrict(function, pointer);
                return self.summary.effects += 1;
            }
            _ => return self.summary.effects += usize::from(is_write),
        };
        *known |= usage;
        if is_write && (self.loops > 0 || !matches!(root, Root::Local(_))) {
            let path = reversed.into_iter().rev().take(MAX_PATH).collect();
            self.writes.push(Write { root, path });
        }
    }
}
