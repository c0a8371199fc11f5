//! The arguments of attributes that become ids: constants, specialization constants, and integer
//! arithmetic on them.

use hlslc_hir::{Attribute, AttributeValue, BinaryOp, ExprId, ExprKind, Modifiers, Number, Scalar};
use hlslc_ir::{Module, Operand, Specialization, SpecializationSource};
use hlslc_source::Diagnostic;

use crate::globals::GlobalValue;
use crate::{Fallible, Interface, codes, error};

/// The most operators and operands in one argument, with those of the constants that it names.
const MAX_STEPS: u32 = 256;

impl Interface<'_> {
    pub(crate) fn id_operand(
        &self,
        module: &mut Module,
        attribute: &Attribute,
        index: usize,
    ) -> Fallible<Operand> {
        let mut builder = OperandBuilder { interface: self, module, steps: 0 };
        let operand = match attribute.arguments.get(index) {
            Some(AttributeValue::Number(number)) => {
                Some(Operand::Constant(number.convert(number.scalar().stored())))
            }
            Some(AttributeValue::Expr(expr)) => builder.operand(*expr),
            _ => None,
        };
        if builder.steps > MAX_STEPS {
            let message = format!("an argument has more than {MAX_STEPS} operators and operands");
            return error(&codes::ATTRIBUTE_VALUE, attribute.span, message);
        }
        operand.ok_or_else(|| {
            let name = attribute.kind.name();
            let message = format!("each argument of `{name}` must be a constant, a specialization constant, or integer arithmetic on them");
            Diagnostic::new(&codes::ATTRIBUTE_VALUE, attribute.span, message)
        })
    }
}

struct OperandBuilder<'a> {
    interface: &'a Interface<'a>,
    module: &'a mut Module,
    steps: u32,
}

impl OperandBuilder<'_> {
    fn operand(&mut self, id: ExprId) -> Option<Operand> {
        self.steps += 1;
        if self.steps > MAX_STEPS {
            return None;
        }
        let program = self.interface.program;
        match program[id].kind {
            ExprKind::Number(number) => {
                let scalar = self.module.types.value_type(program[id].ty).as_scalar()?;
                Some(Operand::Constant(number.convert(scalar)))
            }
            ExprKind::Global(global) => match self.interface.globals[global] {
                GlobalValue::Specialization(id) => Some(Operand::Specialization(id)),
                _ if program[global].annotations.modifiers.contains(Modifiers::CONST) => {
                    self.operand(program[global].initializer?)
                }
                _ => None,
            },
            // The sign matters only to arithmetic, which converts its own operands.
            ExprKind::Convert(inner) => {
                self.word(id).and(self.word(inner)).and_then(|_| self.operand(inner))
            }
            ExprKind::Binary(op, left, right) => {
                let scalar = self.word(id)?;
                let left = self.operand_as(left, scalar)?;
                let mut right = self.operand_as(right, scalar)?;
                if matches!(op, BinaryOp::ShiftLeft | BinaryOp::ShiftRight) {
                    let mask = Operand::Constant(Number::from_integer(scalar, 31));
                    right = self.compute(BinaryOp::And, scalar, [right, mask])?;
                }
                self.compute(op, scalar, [left, right])
            }
            _ => None,
        }
    }

    /// The type of an expression, if it is an integer of 32 bits.
    fn word(&self, id: ExprId) -> Option<Scalar> {
        let scalar = self.module.types.value_type(self.interface.program[id].ty).as_scalar();
        scalar.filter(|scalar| matches!(scalar, Scalar::I32 | Scalar::U32))
    }

    fn operand_as(&mut self, id: ExprId, scalar: Scalar) -> Option<Operand> {
        let operand = self.operand(id)?;
        if self.default(operand).scalar() == scalar {
            return Some(operand);
        }
        // A shader has no constant bitcast, but a sum may change the sign.
        self.compute(
            BinaryOp::Add,
            scalar,
            [operand, Operand::Constant(Number::from_integer(scalar, 0))],
        )
    }

    fn compute(&mut self, op: BinaryOp, scalar: Scalar, operands: [Operand; 2]) -> Option<Operand> {
        let [left, right] = operands.map(|operand| self.default(operand).convert(scalar));
        let default = left.binary(op, right)?;
        if let [Operand::Constant(_), Operand::Constant(_)] = operands {
            return Some(Operand::Constant(default));
        }
        let source = SpecializationSource::Computed(op, operands);
        let specialization =
            Specialization { name: String::new(), source, default, decorations: Vec::new() };
        Some(Operand::Specialization(self.module.specializations.push(specialization)))
    }

    fn default(&self, operand: Operand) -> Number {
        match operand {
            Operand::Constant(number) => number,
            Operand::Specialization(id) => self.module.specializations[id].default,
            Operand::Literal(_) | Operand::Text(_) => unreachable!("an expression gives an id"),
        }
    }
}
