//! Simplifies control flow: a few early exits become `if` and `else`, and small pure arms become
//! selects. Each invocation still runs each convergent operation together with the same others.

use cranelift_entity::{EntitySet, SecondaryMap};
use hlslc_hir::{BinaryOp, BranchHint, Shape};
use hlslc_ir::{
    Aliases, BlockId, Editor, Exit, Function, Item, Module, NodeId, NodeKind, Op, ResourceKind,
    Traits, Value, Values,
};
use smallvec::SmallVec;

/// A scope with more guards stays a scope, since the validator is slow on nested `if`s.
const MAX_NESTED_GUARDS: u32 = 6;
/// What the two arms and the selects may cost, in simple instructions on scalars. A GPU runs one
/// for each component of a vector.
const MAX_SELECT_COST: u32 = 12;
/// The same under `[flatten]`.
const MAX_FLATTEN_COST: u32 = 256;

/// Returns whether it changed anything.
pub fn simplify(module: &Module, function: &mut Function, makes_selects: bool) -> bool {
    let mut pass = Simplifier {
        module,
        function,
        makes_selects,
        targets: SecondaryMap::new(),
        continued: EntitySet::new(),
        aliases: Aliases::default(),
        is_changed: false,
    };
    pass.block(pass.function.body);
    pass.aliases.apply(pass.function);
    pass.is_changed
}

struct Simplifier<'a> {
    module: &'a Module,
    function: &'a mut Function,
    makes_selects: bool,
    /// For each node, the outer nodes that exits in it go to.
    targets: SecondaryMap<NodeId, SmallVec<[NodeId; 2]>>,
    continued: EntitySet<NodeId>,
    aliases: Aliases,
    is_changed: bool,
}

impl Simplifier<'_> {
    fn block(&mut self, id: BlockId) {
        if let Exit::Continue(node, _) = self.function[id].exit {
            self.continued.insert(node);
        }
        if self.function.nodes_in(id).next().is_none() {
            return;
        }
        let mut items = Vec::with_capacity(self.function[id].items.len());
        for item in std::mem::take(&mut self.function[id].items) {
            let Item::Node(node) = item else {
                items.push(item);
                continue;
            };
            self.function[node].kind.blocks().into_iter().for_each(|block| self.block(block));
            self.place(node, &mut items);
        }
        self.function[id].items = items;
    }

    /// Appends a node whose blocks are simplified, or what replaces it.
    fn place(&mut self, node: NodeId, items: &mut Vec<Item>) {
        match self.function[node].kind {
            NodeKind::Loop { ref initial, body, .. } if !self.continued.contains(node) => {
                self.aliases.add_all(&self.function[body].parameters, initial);
                self.function[body].parameters.clear();
                self.function[node].kind = NodeKind::Scope { body };
                self.is_changed = true;
                self.place(node, items);
            }
            NodeKind::Scope { body } if self.can_nest(node, body, &mut { MAX_NESTED_GUARDS }) => {
                self.nest(node, body);
                match self.function[body].exit.leaving(node).cloned() {
                    Some(arguments) => {
                        self.aliases.add_all(&self.function[node].results, &arguments);
                        items.append(&mut self.function[body].items);
                        self.is_changed = true;
                    }
                    None => self.keep(node, items),
                }
            }
            NodeKind::If { condition, then, otherwise, hint }
                if self.should_select(node, [then, otherwise], hint) =>
            {
                self.select(node, condition, [then, otherwise], items);
            }
            _ => self.keep(node, items),
        }
    }

    fn keep(&mut self, node: NodeId, items: &mut Vec<Item>) {
        let mut targets = SmallVec::<[NodeId; 2]>::new();
        for block in self.function[node].kind.blocks() {
            let inner = self.function.nodes_in(block).flat_map(|inner| &self.targets[inner]);
            for target in inner.copied().chain(self.function[block].exit.target()) {
                if target != node && !targets.contains(&target) {
                    targets.push(target);
                }
            }
        }
        self.targets[node] = targets;
        items.push(Item::Node(node));
    }

    fn leaves(&self, block: BlockId, node: NodeId) -> bool {
        self.function[block].exit.leaving(node).is_some()
    }

    /// The nodes in `block` from which an exit leaves `scope`.
    fn guards(&self, scope: NodeId, block: BlockId) -> impl Iterator<Item = NodeId> {
        self.function.nodes_in(block).filter(move |&node| self.targets[node].contains(&scope))
    }

    /// Whether each guard is an `If` after which control goes on from at most one arm, without
    /// guards.
    fn can_nest(&self, scope: NodeId, block: BlockId, budget: &mut u32) -> bool {
        self.guards(scope, block).all(|guard| {
            let (&NodeKind::If { then, otherwise, .. }, 1..) =
                (&self.function[guard].kind, *budget)
            else {
                return false;
            };
            *budget -= 1;
            !(self.leaves(then, guard) && self.leaves(otherwise, guard))
                && [then, otherwise].into_iter().all(|arm| match self.leaves(arm, guard) {
                    true => self.guards(scope, arm).next().is_none(),
                    false => self.can_nest(scope, arm, budget),
                })
        })
    }

    /// Moves what follows each guard into it, so that only the block's own exit leaves `scope`.
    fn nest(&mut self, scope: NodeId, block: BlockId) {
        let Some(guard) = self.guards(scope, block).next() else { return };
        let mut items = std::mem::take(&mut self.function[block].items);
        let position = items.iter().position(|&item| item == Item::Node(guard));
        let mut rest = items.split_off(position.expect("the guard is in the block") + 1);
        items.pop();
        for arm in self.function[guard].kind.blocks() {
            if let Some(arguments) = self.function[arm].exit.leaving(guard).cloned() {
                self.aliases.add_all(&self.function[guard].results, &arguments);
                self.function[arm].items.append(&mut rest);
                self.function[arm].exit = std::mem::take(&mut self.function[block].exit);
                self.function[arm].exit_origin = self.function[block].exit_origin;
            }
            self.nest(scope, arm);
            if let Some(arguments) = self.function[arm].exit.leaving(scope).cloned() {
                self.function[arm].exit = Exit::Leave(guard, arguments);
            }
        }
        let copy = |result: Value| self.function.values.push(self.function.values[result].clone());
        let results: Values =
            self.function.nodes[scope].results.iter().copied().map(copy).collect();
        self.function[guard].results = results.clone();
        self.function[block].exit = Exit::Leave(scope, results);
        self.place(guard, &mut items);
        self.function[block].items = items;
    }

    fn should_select(&self, node: NodeId, arms: [BlockId; 2], hint: BranchHint) -> bool {
        let limit = match hint {
            _ if !self.makes_selects => return false,
            BranchHint::Branch => return false,
            BranchHint::None => MAX_SELECT_COST,
            BranchHint::Flatten => MAX_FLATTEN_COST,
        };
        let results = self.function[node].results.iter().map(|&result| {
            let ty = self.function[result].ty;
            match ty.shape() {
                Some(Shape::Scalar | Shape::Vector(_)) => Some(self.lane_count(result)),
                _ => self.module.types.as_pointer(ty).map(|_| 1),
            }
        });
        let items =
            arms.iter().flat_map(|&arm| &self.function[arm].items).map(|&item| match item {
                Item::Inst(value) => Some(self.speculation_cost(value)? * self.lane_count(value)),
                Item::Node(_) => None,
            });
        let within_limit =
            |sum: u32, cost: Option<u32>| Some(sum + cost?).filter(|&it| it <= limit);
        arms.iter().all(|&arm| self.leaves(arm, node))
            && results.chain(items).try_fold(0, within_limit).is_some()
    }

    fn lane_count(&self, value: Value) -> u32 {
        self.function[value].ty.shape().map_or(1, Shape::count)
    }

    /// What each component costs of an instruction that was not asked for, unless running it could
    /// do harm. An extraction is free even if it becomes a load from a constant buffer.
    fn speculation_cost(&self, value: Value) -> Option<u32> {
        let inst = &self.function[value];
        match inst.op {
            Op::Binary(BinaryOp::Divide | BinaryOp::Remainder) => {
                let divisor = self.function.number(inst.operands[1]).and_then(|it| it.as_integer());
                (inst.ty.component()?.is_float() || divisor? > 0).then_some(3)
            }
            Op::Construct | Op::Extract(_) | Op::Insert(_) | Op::Shuffle(_) | Op::Bitcast => {
                Some(0)
            }
            Op::Unary(_) | Op::Binary(_) | Op::Convert | Op::Select | Op::NonUniform => Some(1),
            Op::Math(op) if op.properties().has(Traits::CHEAP) => Some(1),
            Op::Math(op) => op.properties().has(Traits::SPECULATABLE).then_some(5),
            Op::Load => self.is_always_readable(inst.operands[0]).then_some(1),
            Op::Resource(_) | Op::Variable(_) | Op::Contents | Op::Member(_) => Some(0),
            _ => None,
        }
    }

    /// Whether a place is a fixed part of an input or of the push constants. A descriptor need not
    /// be valid while no invocation uses it.
    fn is_always_readable(&self, place: Value) -> bool {
        let Some(inst) = self.function.fixed_root(place) else { return false };
        match inst.op {
            Op::Variable(id) => self.module.variables[id].class == spirv::StorageClass::Input,
            Op::Contents if let Op::Resource(id) = self.function[inst.operands[0]].op => {
                self.module.resources[id].kind == ResourceKind::PushConstant
            }
            _ => false,
        }
    }

    fn select(
        &mut self,
        node: NodeId,
        condition: Value,
        arms: [BlockId; 2],
        items: &mut Vec<Item>,
    ) {
        let [a, b] = arms.map(|arm| {
            items.append(&mut self.function[arm].items);
            self.function[arm].exit.leaving(node).cloned().expect("both arms reach the end")
        });
        let results = self.function[node].results.clone();
        let mut editor = Editor::new(self.module, self.function);
        for ((result, a), b) in results.into_iter().zip(a).zip(b) {
            editor.origin = editor.function[result].origin;
            let select = editor.detached(Op::Select, editor.ty(result), &[condition, a, b]);
            items.push(Item::Inst(select));
            self.aliases.add(result, select);
        }
        self.is_changed = true;
    }
}
