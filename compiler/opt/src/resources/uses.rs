//! Repeats each instruction that uses a choice for every combination of candidates.

use hlslc_hir::{BinaryOp, BranchHint, Number, TypeId};
use hlslc_ir::{Case, Editor, Exit, Function, Inst, Module, NodeKind, Op, Value, Values};
use hlslc_source::{Diagnostic, Span};
use smallvec::{SmallVec, smallvec};

use super::candidates::Choices;
use super::check::unset;
use super::derivatives::{make_explicit, share_in_quad, takes_derivatives};
use crate::errors::Errors;
use crate::graph::Graph;
use crate::limits::{MAX_COMBINATIONS, MAX_INSTRUCTIONS};
use crate::{Result, codes};

const INDEX_INSTEAD: &str =
    "put the resources in an array or a descriptor heap, and choose an index";

pub fn expand(module: &Module, function: &mut Function, choices: &Choices) -> Result<()> {
    let mut outcome = Ok(());
    Editor::new(module, function).rewrite(|editor, value| {
        if outcome.is_ok() && !choices.contains(value) {
            outcome = expand_inst(editor, choices, value);
        } else {
            editor.append(value);
        }
    });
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

fn expand_inst(editor: &mut Editor, choices: &Choices, value: Value) -> Result<()> {
    let function = &*editor.function;
    let mut inst = function[value].clone();
    if inst.op.is_place() {
        // Each access gets a copy of a place in a choice.
        if choice_behind(function, choices, value).is_none() {
            editor.append(value);
        }
        return Ok(());
    }
    let open = open_choices(function, choices, &inst);
    if open.is_empty() {
        editor.append(value);
        return Ok(());
    }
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
        make_explicit(&editor.module.types, editor, &mut inst, ty);
    }
    let needs_quads = takes_derivatives(inst.op);
    let result =
        Expansion { choices, inst: &inst, needs_quads, chosen: smallvec![] }.choose(editor, &open);
    if inst.ty != TypeId::VOID {
        // The next specialization replaces a cast that changes nothing by its operand.
        let copy = &mut editor.function[value];
        (copy.op, copy.operands) = (Op::Bitcast, smallvec![result]);
        editor.append(value);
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

/// Reports each use that no resource reaches, or too many. Returns whether there was none.
pub fn check_combinations(
    function: &Function,
    graph: &Graph,
    choices: &Choices,
    errors: &Errors,
) -> bool {
    let mut is_valid = true;
    let is_use = |&value: &Value| !choices.contains(value) && !function[value].op.is_place();
    for inst in graph.insts(function).filter(is_use).map(|value| &function[value]) {
        let (open, span) = (open_choices(function, choices, inst), inst.origin.span);
        errors.report(match choices.combinations(&open) {
            0 if choices.untraced.is_empty() => unset(span),
            0..=MAX_COMBINATIONS => continue,
            _ => {
                let widest = open.iter().max_by_key(|&&choice| choices.tags(choice).len());
                too_many_choices(widest.map_or(span, |&it| function[it].origin.span), Some(span))
            }
        });
        is_valid = false;
    }
    is_valid
}

pub fn too_many_choices(choice: Span, operation: Option<Span>) -> Diagnostic {
    let message = format!(
        "this choice lets one operation reach more than {MAX_COMBINATIONS} combinations of resources"
    );
    let error = Diagnostic::new(&codes::TOO_MANY_CHOICES, choice, message).note(INDEX_INSTEAD);
    operation.into_iter().fold(error, |error, span| error.label(span, "the operation"))
}

struct Expansion<'a> {
    choices: &'a Choices,
    inst: &'a Inst,
    /// Whether it takes derivatives, so that a quad must run it together.
    needs_quads: bool,
    /// The resource that stands for each choice that has been decided.
    chosen: SmallVec<[(Value, Value); 2]>,
}

impl Expansion<'_> {
    /// Emits the instruction for each way of deciding the `open` choices, and returns its result.
    fn choose(&mut self, editor: &mut Editor, open: &[Value]) -> Value {
        let Some((&choice, rest)) = open.split_first() else {
            return self.copy(editor, self.inst.clone());
        };
        let selector = editor.inst(Op::Extract(0), TypeId::UINT, &[choice]);
        match *self.choices.tags(choice) {
            [only] => self.with(editor, choice, only, rest),
            _ if self.needs_quads => self.by_quads(editor, choice, selector, rest),
            _ => self.switch(editor, choice, selector, rest),
        }
    }

    /// The descriptor indices in a handle, as far as a candidate has any.
    fn indices(&mut self, editor: &mut Editor, choice: Value, tag: u32) -> Values {
        let positions = 1..=self.choices.candidate(tag).indices as u32;
        positions.map(|at| editor.inst(Op::Extract(at), TypeId::UINT, &[choice])).collect()
    }

    /// Goes on with `choice` decided.
    fn with(&mut self, editor: &mut Editor, choice: Value, tag: u32, rest: &[Value]) -> Value {
        let indices = self.indices(editor, choice, tag);
        self.with_indices(editor, choice, tag, &indices, rest)
    }

    fn with_indices(
        &mut self,
        editor: &mut Editor,
        choice: Value,
        tag: u32,
        indices: &[Value],
        rest: &[Value],
    ) -> Value {
        let candidate = self.choices.candidate(tag);
        // Invocations may have chosen differently.
        let mark = |&index| editor.inst(Op::NonUniform, TypeId::UINT, &[index]);
        let indices: Values = indices.iter().map(mark).collect();
        let resource = editor.inst(candidate.op, candidate.ty, &indices);
        editor.function[resource].flags = candidate.flags;
        self.chosen.push((choice, resource));
        let result = self.choose(editor, rest);
        self.chosen.pop();
        result
    }

    /// A whole quad runs each candidate that any of its invocations chose, and a select picks the
    /// result.
    fn by_quads(
        &mut self,
        editor: &mut Editor,
        choice: Value,
        selector: Value,
        rest: &[Value],
    ) -> Value {
        let unused = editor.detached(Op::Undefined, self.inst.ty, &[]);
        let mut result = unused;
        for &tag in self.choices.tags(choice) {
            let label = editor.number(Number::uint(tag));
            let equal = Op::Binary(BinaryOp::Equal);
            let is_chosen = editor.inst(equal, TypeId::BOOL, &[selector, label]);
            let indices = self.indices(editor, choice, tag);
            let (condition, indices) = share_in_quad(editor, is_chosen, &indices);
            let merged = editor.guard(condition, unused, |editor| {
                self.with_indices(editor, choice, tag, &indices, rest)
            });
            result = editor.inst(Op::Select, self.inst.ty, &[is_chosen, merged, result]);
        }
        result
    }

    fn switch(
        &mut self,
        editor: &mut Editor,
        choice: Value,
        selector: Value,
        rest: &[Value],
    ) -> Value {
        let (ty, hint) = (self.inst.ty, BranchHint::None);
        let result_type = (ty != TypeId::VOID).then_some(ty);
        let kind = NodeKind::Switch { selector, cases: Vec::new(), hint };
        let node = editor.node(kind, result_type.as_slice());
        let tags = self.choices.tags(choice);
        let case = |(position, &tag): (usize, &u32)| {
            let (body, is_default) = (editor.new_block(), position == 0);
            editor.within(body, |editor| {
                let own = self.with(editor, choice, tag, rest);
                editor.exit(Exit::Leave(node, result_type.iter().map(|_| own).collect()));
            });
            let labels = (!is_default).then_some(Number::uint(tag)).into_iter().collect();
            Case { labels, is_default, initial: Values::new(), body }
        };
        let cases = tags.iter().enumerate().map(case).collect();
        editor.function[node].kind = NodeKind::Switch { selector, cases, hint };
        let result = editor.function[node].results.first().copied();
        result.unwrap_or_else(|| editor.detached(Op::Undefined, ty, &[]))
    }

    /// Appends `inst` with the chosen resources in its operands, and in the places among them.
    fn copy(&mut self, editor: &mut Editor, mut inst: Inst) -> Value {
        for operand in &mut inst.operands {
            if let Some(&(_, resource)) = self.chosen.iter().find(|it| it.0 == *operand) {
                *operand = resource;
            } else if choice_behind(editor.function, self.choices, *operand).is_some() {
                let place = editor.function[*operand].clone();
                *operand = self.copy(editor, place);
            }
        }
        let value = editor.function.values.push(inst);
        editor.append(value);
        value
    }
}
