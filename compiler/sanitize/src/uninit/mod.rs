//! Marks each use of a value that may be unset.
//!
//! # How it works
//!
//! As in MemorySanitizer (Stepanov and Serebryany, 2015), a variable has a *shadow*: a second one
//! of the same shape, with a `bool` for each scalar that is true while the scalar is unset (`types`).
//! Whatever only copies is done to the shadows too. Any other instruction is a use, before which a
//! mark tests the shadow (`body`).
//!
//! This runs on the code as written, since the mid-end may compute what the source never does. The
//! mid-end then folds most shadows to `false`, and drops their marks.
//!
//! Shadows follow arguments and results through further parameters. A function gets an instance for
//! each set of arguments that have shadows, so a large buffer or pointee never needs one.

mod body;
mod types;

use cranelift_entity::{EntitySet, PrimaryMap};
use hlslc_ir::{CheckOp, Function, FunctionId, Module, Op};
use hlslc_source::{Diagnostic, Diagnostics};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use self::types::ShadowTypes;
use crate::codes;

/// How many instructions the instances may start with, in all.
const MAX_COPIED_INSTRUCTIONS: usize = 1 << 20;

/// What has a shadow in one call.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Signature {
    /// The numbers of the arguments. Their shadows follow the last argument.
    arguments: Vec<usize>,
    /// Whether the place for the result's shadow follows those.
    result: bool,
}

struct Shadows {
    types: ShadowTypes,
    originals: PrimaryMap<FunctionId, Function>,
    /// The functions that have an unset variable, in themselves or in what they call.
    sources: EntitySet<FunctionId>,
    instances: IndexMap<(FunctionId, Signature), FunctionId, FxBuildHasher>,
}

pub fn mark_uses(module: &mut Module, diagnostics: &mut Diagnostics) {
    let mut sources = EntitySet::new();
    for id in module.callees_first() {
        let function = &module.functions[id];
        let is_source = function.live_insts().any(|value| match function[value].op {
            Op::Call(callee) => sources.contains(callee),
            op => matches!(op, Op::Check(CheckOp::Unset(_))),
        });
        sources.extend(is_source.then_some(id));
    }
    // Others call these, so they keep their signatures.
    let roots = module.roots().filter(|&root| sources.contains(root));
    let instances = roots.map(|root| ((root, Signature::default()), root)).collect();
    let (types, originals) = (ShadowTypes::default(), module.functions.clone());
    let mut shadows = Shadows { types, originals, sources, instances };
    let (mut next, mut copied) = (0, 0);
    while let Some(((original, signature), &id)) = shadows.instances.get_index(next) {
        let (function, signature) = (&shadows.originals[*original], signature.clone());
        if id != *original {
            copied += function.values.len();
            if copied > MAX_COPIED_INSTRUCTIONS {
                return diagnostics.report(too_large(function));
            }
            module.functions[id] = function.clone();
            module.functions[id]
                .decorations
                .retain(|it| !it.is(spirv::Decoration::LinkageAttributes));
        }
        module.edit(id, |builder| body::run(builder, &mut shadows, &signature));
        next += 1;
    }
}

impl Shadows {
    /// Its body is written later, if it is new.
    fn instance(
        &mut self,
        module: &mut Module,
        callee: FunctionId,
        signature: Signature,
    ) -> FunctionId {
        let Function { name, span, result, .. } = self.originals[callee];
        let declare = || module.functions.push(Function::new(name, span, result));
        *self.instances.entry((callee, signature)).or_insert_with(declare)
    }
}

fn too_large(function: &Function) -> Diagnostic {
    let message =
        "this function is called with too many combinations of variables that may be unset";
    let note = format!(
        "each needs a copy, and all copies may have {MAX_COPIED_INSTRUCTIONS} instructions; \
         leave `uninit` out of `-fsanitize`"
    );
    Diagnostic::new(&codes::TOO_LARGE, function.span, message).note(note)
}
