//! Repeats each instruction that uses a choice for every combination of candidates.

use hlslc_hir::{BinaryOp, BranchHint, Number, TypeId};
use hlslc_ir::{Case, Exit, Function, Inst, Item, Module, NodeKind, Op, Value, Values};
use hlslc_source::{Diagnostic, Span};
use smallvec::{SmallVec, smallvec};

use super::candidates::Choices;
use super::check::unset;
use super::derivatives::{make_explicit, share_in_quad, takes_derivatives};
use crate::edit::Editor;
use crate::graph::Graph;
use crate::limits::{MAX_COMBINATIONS, MAX_INSTRUCTIONS};
use crate::{Result, codes};

const INDEX_INSTEAD: &str =
    "put the resources in an array or a descriptor heap, and choose an index";

pub fn expand(
    module: &Module,
    function: &mut Function,
    graph: &Graph,
    choices: &Choices,
) -> Result<()> {
    let mut editor = Editor::new(function);
    let mut outcome = Ok(());
    for &block in &graph.blocks {
        editor.rewrite(block, |editor, item| match item {
            Item::Inst(value) if outcome.is_ok() && !choices.contains(value) => {
                outcome = expand_inst(module, editor, choices, value);
            }
            _ => editor.items.push(item),
        });
    }
    outcome
}

/// The choice that an operand is, or in whose memory it lies.
fn choice_behind(function: &Function, choices: &Choices, operand: Value) -> Option<Value> {
    let root = &function[function.root(operand)];
    let resource = if root.op.is_place() { *root.operands.first()? } else { operand };
    choices.contains(resource).then_some(resource)
}

/// The choices that `inst` depends on.
pub fn open_choices(function: &Function, choices: &Choices, inst: &Inst) -> Values {
    let mut open: Values =
        inst.operands.iter().filter_map(|&it| choice_behind(function, choices, it)).collect();
    open.sort_unstable();
    open.dedup();
    open
}

fn expand_inst(
    module: &Module,
    editor: &mut Editor,
    choices: &Choices,
    value: Value,
) -> Result<()> {
    let function = &*editor.function;
    let mut inst = function[value].clone();
    if inst.op.is_place() {
        // Each access gets a copy of a place in a choice.
        if choice_behind(function, choices, value).is_none() {
            editor.items.push(Item::Inst(value));
        }
        return Ok(());
    }
    let open = open_choices(function, choices, &inst);
    if open.is_empty() {
        editor.items.push(Item::Inst(value));
        return Ok(());
    }
    check_combinations(function, choices, &open, &inst)?;
    check_size(function, &inst)?;
    let candidates = |choice| choices.tags(choice).iter().map(|&tag| choices.candidate(tag));
    let is_indexed = |&choice: &Value| {
        choices.tags(choice).len() > 1 && candidates(choice).any(|it| it.indices > 0)
    };
    // Gradients cost less than sharing indices within a quad.
    if takes_derivatives(inst.op) && open.iter().any(is_indexed) {
        let image = inst.operands[0];
        let is_choice = choices.contains(image);
        let ty = if is_choice {
            choices.candidate(choices.tags(image)[0]).ty
        } else {
            function[image].ty
        };
        make_explicit(&module.types, editor, &mut inst, ty);
    }
    let needs_quads = takes_derivatives(inst.op);
    let result =
        Expansion { editor, choices, inst: &inst, needs_quads, chosen: smallvec![] }.choose(&open);
    if inst.ty != TypeId::VOID {
        editor.make_copy(value, result);
    }
    Ok(())
}

fn check_size(function: &Function, inst: &Inst) -> Result<()> {
    if function.values.len() <= MAX_INSTRUCTIONS {
        return Ok(());
    }
    let message = "the shader is too large once each use of a chosen resource is written out";
    let error = Diagnostic::new(&codes::TOO_LARGE, inst.origin.span, message)
        .note(format!("the limit is {MAX_INSTRUCTIONS} instructions"))
        .note(INDEX_INSTEAD);
    Err(error.into())
}

fn check_combinations(
    function: &Function,
    choices: &Choices,
    open: &[Value],
    inst: &Inst,
) -> Result<()> {
    let count = |choice: Value| choices.tags(choice).len();
    match choices.combinations(open) {
        0 => Err(unset(inst.origin.span)),
        1..=MAX_COMBINATIONS => Ok(()),
        _ => {
            let widest = open.iter().copied().max_by_key(|&choice| count(choice));
            let span = widest.map_or(inst.origin.span, |choice| function[choice].origin.span);
            Err(too_many_choices(span, Some(inst.origin.span)))
        }
    }
}

pub fn too_many_choices(choice: Span, operation: Option<Span>) -> Box<Diagnostic> {
    let message = format!(
        "this choice lets one operation reach more than {MAX_COMBINATIONS} combinations of resources"
    );
    let error = Diagnostic::new(&codes::TOO_MANY_CHOICES, choice, message).note(INDEX_INSTEAD);
    operation.into_iter().fold(error, |error, span| error.label(span, "the operation")).into()
}

struct Expansion<'a, 'f> {
    editor: &'a mut Editor<'f>,
    choices: &'a Choices,
    inst: &'a Inst,
    /// Whether it takes derivatives, so that a quad must run it together.
    needs_quads: bool,
    /// The resource that stands for each choice that has been decided.
    chosen: SmallVec<[(Value, Value); 2]>,
}

impl Expansion<'_, '_> {
    /// Emits the instruction for each way of deciding the `open` choices, and returns its result.
    fn choose(&mut self, open: &[Value]) -> Value {
        let Some((&choice, rest)) = open.split_first() else {
            return self.copy(self.inst.clone());
        };
        let selector = self.editor.inst(Op::Extract(0), TypeId::UINT, &[choice]);
        match *self.choices.tags(choice) {
            [only] => self.with(choice, only, rest),
            _ if self.needs_quads => self.by_quads(choice, selector, rest),
            _ => self.switch(choice, selector, rest),
        }
    }

    /// The descriptor indices in a handle, as far as a candidate has any.
    fn indices(&mut self, choice: Value, tag: u32) -> Values {
        let positions = 1..=self.choices.candidate(tag).indices as u32;
        positions.map(|at| self.editor.inst(Op::Extract(at), TypeId::UINT, &[choice])).collect()
    }

    /// Goes on with `choice` decided.
    fn with(&mut self, choice: Value, tag: u32, rest: &[Value]) -> Value {
        let indices = self.indices(choice, tag);
        self.with_indices(choice, tag, &indices, rest)
    }

    fn with_indices(
        &mut self,
        choice: Value,
        tag: u32,
        indices: &[Value],
        rest: &[Value],
    ) -> Value {
        let candidate = self.choices.candidate(tag);
        // Invocations may have chosen differently.
        let mark = |&index| self.editor.inst(Op::NonUniform, TypeId::UINT, &[index]);
        let indices: Values = indices.iter().map(mark).collect();
        let resource = self.editor.inst(candidate.op, candidate.ty, &indices);
        self.editor.function[resource].flags = candidate.flags;
        self.chosen.push((choice, resource));
        let result = self.choose(rest);
        self.chosen.pop();
        result
    }

    /// A whole quad runs each candidate that any of its invocations chose, and a select picks the result.
    fn by_quads(&mut self, choice: Value, selector: Value, rest: &[Value]) -> Value {
        let unused = self.editor.detached(Op::Undefined, self.inst.ty, &[]);
        let mut result = unused;
        for &tag in self.choices.tags(choice) {
            let label = self.editor.number(Number::uint(tag));
            let equal = Op::Binary(BinaryOp::Equal);
            let is_chosen = self.editor.inst(equal, TypeId::BOOL, &[selector, label]);
            let indices = self.indices(choice, tag);
            let (condition, indices) = share_in_quad(self.editor, is_chosen, &indices);

            let outer = std::mem::take(&mut self.editor.items);
            let own = self.with_indices(choice, tag, &indices, rest);
            let (items, node) =
                (std::mem::replace(&mut self.editor.items, outer), self.editor.next_node());
            let then = self.editor.block(items, Exit::Leave(node, smallvec![own]));
            let otherwise = self.editor.block(Vec::new(), Exit::Leave(node, smallvec![unused]));
            let merged = self.editor.detached(Op::Parameter, self.inst.ty, &[]);
            let kind = NodeKind::If { condition, then, otherwise, hint: BranchHint::None };
            self.editor.node(kind, smallvec![merged]);
            result = self.editor.inst(Op::Select, self.inst.ty, &[is_chosen, merged, result]);
        }
        result
    }

    fn switch(&mut self, choice: Value, selector: Value, rest: &[Value]) -> Value {
        let result = self.editor.detached(Op::Parameter, self.inst.ty, &[]);
        let has_result = self.inst.ty != TypeId::VOID;
        let listed = |value| has_result.then_some(value).into_iter().collect();
        let hint = BranchHint::None;
        let node = self
            .editor
            .node(NodeKind::Switch { selector, cases: Vec::new(), hint }, listed(result));
        let outer = std::mem::take(&mut self.editor.items);
        let tags = self.choices.tags(choice);
        let case = |(position, &tag): (usize, &u32)| {
            let own = self.with(choice, tag, rest);
            let items = std::mem::take(&mut self.editor.items);
            let is_default = position == 0;
            Case {
                labels: (!is_default).then_some(Number::uint(tag)).into_iter().collect(),
                is_default,
                initial: Values::new(),
                body: self.editor.block(items, Exit::Leave(node, listed(own))),
            }
        };
        let cases = tags.iter().enumerate().map(case).collect();
        self.editor.function[node].kind = NodeKind::Switch { selector, cases, hint };
        self.editor.items = outer;
        result
    }

    /// Appends `inst` with the chosen resources in its operands, and in the places among them.
    fn copy(&mut self, mut inst: Inst) -> Value {
        for operand in &mut inst.operands {
            if let Some(&(_, resource)) = self.chosen.iter().find(|it| it.0 == *operand) {
                *operand = resource;
            } else if choice_behind(self.editor.function, self.choices, *operand).is_some() {
                *operand = self.copy(self.editor.function[*operand].clone());
            }
        }
        let value = self.editor.function.values.push(inst);
        self.editor.items.push(Item::Inst(value));
        value
    }
}
