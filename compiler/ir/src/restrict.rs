//! Recognizes the pointers that `[[vk::restrict_pointer]]` speaks for.

use hlslc_hir::BinaryOp;

use crate::{CheckOp, Decoration, Function, Module, Op, Value};

impl Module {
    /// Whether `pointer` is the value of a restrict variable, or a cast of or a step from one.
    pub fn is_restrict(&self, function: &Function, mut pointer: Value) -> bool {
        while let Op::Bitcast
        | Op::Check(CheckOp::Step)
        | Op::Binary(BinaryOp::Add | BinaryOp::Subtract) = function[pointer].op
        {
            pointer = function[pointer].operands[0];
        }
        if function[pointer].op != Op::Load {
            return false;
        }
        let decorations = match function[function.root(function[pointer].operands[0])].op {
            Op::Local(local) => &function[local].decorations,
            Op::Variable(variable) => &self.variables[variable].decorations,
            _ => return false,
        };
        decorations.contains(&Decoration::new(spirv::Decoration::RestrictPointer, &[]))
    }
}
