//! Checks a function against the crate's invariants. Only debug builds run it.

use cranelift_entity::EntitySet;
use hlslc_hir::{TypeId, Types};

use crate::{BlockId, Exit, Function, Inst, Item, Module, NodeId, NodeKind, Op, Value};

/// Which of the crate's rules a function is held to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Any,
    Legal,
}

type Verdict = Result<(), String>;

macro_rules! require {
    ($condition:expr, $($message:tt)*) => {
        if !$condition {
            return Err(format!($($message)*));
        }
    };
}

// It comes after the macro, which it uses.
mod types;

impl Function {
    /// Describes the first rule that the function breaks.
    pub fn verify(&self, module: &Module, form: Form) -> Result<(), String> {
        let (visible, nodes) = (EntitySet::new(), Vec::new());
        Verifier { module, function: self, form, visible, nodes }.block(self.body, &[])
    }
}

struct Verifier<'a> {
    module: &'a Module,
    function: &'a Function,
    form: Form,
    visible: EntitySet<Value>,
    /// The enclosing nodes, outermost first.
    nodes: Vec<NodeId>,
}

impl Verifier<'_> {
    /// `inherited` are the parameters of another block that this one sees.
    fn block(&mut self, id: BlockId, inherited: &[Value]) -> Verdict {
        let block = &self.function[id];
        let mut defined = [inherited, &block.parameters].concat();
        defined.iter().try_for_each(|&value| self.define(value))?;
        for &item in &block.items {
            let values = match item {
                Item::Inst(ref value) => {
                    let inst = &self.function[*value];
                    self.inst(inst).map_err(|problem| format!("{problem} in {inst:?}"))?;
                    std::slice::from_ref(value)
                }
                Item::Node(node) => {
                    self.node(node)?;
                    &self.function[node].results
                }
            };
            values.iter().try_for_each(|&value| self.define(value))?;
            defined.extend(values);
        }
        self.exit(id).map_err(|problem| format!("{problem} in {:?}", block.exit))?;
        for value in defined {
            self.visible.remove(value);
        }
        Ok(())
    }

    fn define(&mut self, value: Value) -> Verdict {
        let inst = &self.function[value];
        require!(!inst.op.is_constant(), "a constant stands in a block: {inst:?}");
        require!(self.visible.insert(value), "{value} is defined twice");
        let types = &self.module.types;
        require!(
            inst.op.is_place() || inst.ty == types.value_type(inst.ty),
            "{value} has a layout"
        );
        let is_resolved = inst.is_resolved_resource(types);
        require!(
            self.form == Form::Any || is_resolved || !types.contains_resource(inst.ty),
            "a resource is not resolved: {inst:?}"
        );
        Ok(())
    }

    fn operand(&self, value: Value) -> Verdict {
        let inst = &self.function[value];
        require!(inst.op.is_constant() || self.visible.contains(value), "{value} is not visible");
        Ok(())
    }

    fn value(&self, value: Value, ty: TypeId) -> Verdict {
        self.operand(value)?;
        let (inst, types) = (&self.function[value], &self.module.types);
        require!(!inst.op.is_place(), "the place {value} is used as a value");
        require!(
            agree(types, inst.ty, ty),
            "{value} is {}, not {}",
            types.name(inst.ty),
            types.name(ty)
        );
        Ok(())
    }

    fn arguments(&self, arguments: &[Value], parameters: &[Value]) -> Verdict {
        require!(arguments.len() == parameters.len(), "{} values are needed", parameters.len());
        let mut pairs = arguments.iter().zip(parameters);
        pairs.try_for_each(|(&value, &parameter)| self.value(value, self.function[parameter].ty))
    }

    fn inst(&self, inst: &Inst) -> Verdict {
        inst.operands.iter().try_for_each(|&operand| self.operand(operand))?;
        self.check_types(inst)?;
        match (inst.op, &inst.operands[..]) {
            (Op::Precise | Op::NonUniform, _) if self.form == Form::Legal => {
                Err("a marker is left".into())
            }
            (Op::HitValue(_), _) if self.form == Form::Legal => {
                Err("a hit object has no variable".into())
            }
            (Op::ExtractAt, &[whole, _])
                if self.form == Form::Legal && !self.function[whole].ty.is_vector() =>
            {
                Err("an aggregate is indexed outside memory".into())
            }
            _ => Ok(()),
        }
    }

    fn node(&mut self, id: NodeId) -> Verdict {
        let function = self.function;
        let kind = &function[id].kind;
        let mut inherited: &[Value] = &[];
        match kind {
            NodeKind::If { condition, .. } => self.value(*condition, TypeId::BOOL)?,
            NodeKind::Switch { selector, cases, .. } => {
                self.operand(*selector)?;
                let defaults = cases.iter().filter(|case| case.is_default).count();
                require!(defaults == 1, "{id} has {defaults} defaults");
                for case in cases {
                    self.arguments(&case.initial, &function[case.body].parameters)?;
                }
            }
            NodeKind::Loop { initial, body, .. } => {
                inherited = &function[*body].parameters;
                self.arguments(initial, inherited)?;
            }
            NodeKind::Scope { .. } => {}
        }
        self.nodes.push(id);
        for (index, block) in kind.blocks().into_iter().enumerate() {
            self.block(block, if index == 0 { &[] } else { inherited })?;
        }
        self.nodes.pop();
        Ok(())
    }

    fn exit(&self, block: BlockId) -> Verdict {
        let function = self.function;
        let owner = self.nodes.last().map(|&node| (node, &function[node].kind));
        let parameters = |block: BlockId| &function[block].parameters;
        match (&function[block].exit, owner) {
            (Exit::Leave(node, values), _) => {
                self.path_to(*node)?;
                self.arguments(values, &function[*node].results)
            }
            (Exit::Continue(node, values), _)
                if let NodeKind::Loop { continuing, .. } = function[*node].kind =>
            {
                self.path_to(*node)?;
                self.arguments(values, parameters(continuing))
            }
            (Exit::Repeat(values), Some((_, &NodeKind::Loop { body, continuing, .. })))
                if continuing == block =>
            {
                self.arguments(values, parameters(body))
            }
            (
                Exit::RepeatIf { condition, repeat, leave },
                Some((node, &NodeKind::Loop { body, continuing, .. })),
            ) if continuing == block => {
                self.value(*condition, TypeId::BOOL)?;
                self.arguments(repeat, parameters(body))?;
                self.arguments(leave, &function[node].results)
            }
            (Exit::FallThrough(values), Some((_, NodeKind::Switch { cases, .. })))
                if let Some(pair) = cases.windows(2).find(|pair| pair[0].body == block) =>
            {
                self.arguments(values, parameters(pair[1].body))
            }
            (Exit::Return(Some(value)), _) => self.value(*value, function.result),
            (Exit::Return(None) | Exit::Unreachable, _) => Ok(()),
            (Exit::Terminate(op, values), _) => {
                values.iter().try_for_each(|&it| self.operand(it))?;
                self.check_signature(op.signature(), None, values, TypeId::VOID)
            }
            _ => Err("the exit has nowhere to go".into()),
        }
    }

    fn path_to(&self, target: NodeId) -> Verdict {
        let position = self.nodes.iter().rposition(|&node| node == target);
        let crossed = &self.nodes[position.ok_or("the target does not enclose the exit")? + 1..];
        let kind = |node: NodeId| &self.function[node].kind;
        let may_cross = |&node: &NodeId| match (kind(target), kind(node)) {
            (NodeKind::If { .. }, _) => false,
            _ if self.form == Form::Any => true,
            (_, NodeKind::If { .. }) => true,
            (NodeKind::Loop { .. }, inner) => !matches!(inner, NodeKind::Loop { .. }),
            _ => false,
        };
        require!(crossed.iter().all(may_cross), "the exit crosses a node that it may not");
        Ok(())
    }
}

/// Whether a value of one type can stand for one of the other.
fn agree(types: &Types, a: TypeId, b: TypeId) -> bool {
    a == b || types.value_type(a) == types.value_type(b) || types.are_like_resources(a, b)
}
