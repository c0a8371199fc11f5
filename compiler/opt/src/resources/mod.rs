//! Resolves run-time choices between resources, since SPIR-V has no phi or select of them.
//!
//! A choice is a parameter, result or select of a resource type. Its *candidates* are the
//! declarations and heaps that can reach it. It becomes a *handle*, an array of the candidate's tag
//! and its descriptor indices, and each use becomes a switch on the tag. A buffer's counter is a
//! place in it, and so follows.

mod candidates;
mod check;
mod derivatives;
mod uses;

use hlslc_hir::TypeId;
use hlslc_ir::{Editor, Function, Inst, Module, Op, Value, Values};

use self::candidates::Choices;
pub use self::check::{check, check_exports};
use crate::Result;
use crate::errors::Errors;
use crate::graph::Graph;
use crate::limits::MAX_COMBINATIONS;

/// What has become of the choices in a function.
pub enum Resolution {
    NoChoices,
    /// The caller specializes again, to take handles apart.
    Expanded,
    /// They are left as they were, since some have errors. [`check`] reports those of the
    /// `untraced`.
    Refused {
        untraced: Vec<Value>,
    },
}

pub fn resolve(module: &Module, function: &mut Function, errors: &Errors) -> Result<Resolution> {
    let wide = wide_indices(module, function);
    for &index in &wide {
        errors.report(uses::too_many_choices(function[index].origin.span, None));
    }
    let is_choice = |inst| candidates::is_choice(&module.types, inst);
    if wide.is_empty() && !function.values.values().any(is_choice) {
        return Ok(Resolution::NoChoices);
    }
    let graph = Graph::new(function);
    let choices = Choices::new(&module.types, function, &graph);
    if wide.is_empty() && choices.is_empty() {
        return Ok(Resolution::NoChoices);
    }
    let can_expand = uses::check_combinations(function, &graph, &choices, errors);
    if !can_expand || !wide.is_empty() || !choices.untraced.is_empty() {
        return Ok(Resolution::Refused { untraced: choices.untraced });
    }
    let handle = module.types.array(TypeId::UINT, Some(1 + choices.most_indices() as u32));
    pass_handles(&mut Editor::new(module, function), &graph, &choices, handle);
    uses::expand(module, function, &choices)?;
    Ok(Resolution::Expanded)
}

/// The members of split resources that folding has left, since their run-time indices reach too
/// many.
fn wide_indices(module: &Module, function: &Function) -> Vec<Value> {
    let is_split = |inst: &Inst| matches!(inst.op, Op::Resources(_));
    if !function.values.values().any(is_split) {
        return Vec::new();
    }
    let is_wide = |&value: &Value| {
        let mut whole = &function[value];
        while let Op::Extract(_) | Op::ExtractAt = whole.op {
            whole = &function[whole.operands[0]];
        }
        is_split(whole) && module.types.as_object(function[value].ty).is_some()
    };
    function.live_insts().filter(is_wide).collect()
}

/// The choices that reach too many resources as the function stands.
pub fn wide_choices(module: &Module, function: &Function, graph: &Graph) -> Vec<Value> {
    let mut wide = wide_indices(module, function);
    let choices = Choices::new(&module.types, function, graph);
    if choices.untraced.is_empty() && !choices.is_empty() {
        for value in graph.insts(function).filter(|&value| !choices.contains(value)) {
            let open = uses::open_choices(function, &choices, &function[value]);
            if choices.combinations(&open) > MAX_COMBINATIONS {
                wide.extend(open);
            }
        }
    }
    wide
}

/// Makes each choice one between handles.
fn pass_handles(editor: &mut Editor, graph: &Graph, choices: &Choices, ty: TypeId) {
    let mut handles = rustc_hash::FxHashMap::default();
    editor.rewrite(|editor, value| {
        editor.append(value);
        if let Some(tag) = choices.tag_of(value) {
            handles.insert(value, make_handle(editor, value, tag, choices.most_indices(), ty));
        }
    });
    let unset = editor.detached(Op::Undefined, ty, &[]);
    let function = &mut *editor.function;
    let replace = |value: &mut Value| {
        if !choices.contains(*value) {
            *value = handles.get(value).copied().unwrap_or(unset);
        }
    };
    for edge in &graph.edges {
        let parameters = edge.to.parameters(function).clone();
        let pairs = parameters.iter().zip(edge.from.arguments_mut(function));
        pairs.filter(|pair| choices.contains(*pair.0)).for_each(|pair| replace(pair.1));
    }
    for choice in choices.values() {
        function[choice].ty = ty;
        function[choice].operands.iter_mut().skip(1).for_each(replace);
    }
}

fn make_handle(editor: &mut Editor, resource: Value, tag: u32, count: usize, ty: TypeId) -> Value {
    let mut members = Values::from_slice(&[editor.uint(tag)]);
    for index in editor.function[resource].operands.clone() {
        members.push(editor.inst(Op::Convert, TypeId::UINT, &[index]));
    }
    members.resize(1 + count, editor.detached(Op::Undefined, TypeId::UINT, &[]));
    editor.inst(Op::Construct, ty, &members)
}
