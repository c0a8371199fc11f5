//! Literals. Before HLSL 202x one without a suffix has no type of its own: arithmetic on such
//! literals is done in 64 bits, and the result takes the type that its context needs. An intrinsic
//! such as `max` hands that on: its call on literals is a literal too, and is bound again when its
//! type is known.

use hlslc_ast::{self as ast, FloatSuffix, IntSuffix, Literal};
use hlslc_hir::{
    Argument, BinaryOp, ExprId, ExprKind, Intrinsic, Number, ObjectKind, Scalar, Type,
};
use hlslc_options::HlslVersion;
use hlslc_source::Span;
use smallvec::SmallVec;

use crate::checker::Checker;
use crate::codes;
use crate::report::Checked;

/// What a tree of literal type does that limits the types it can be computed in.
#[derive(Clone, Copy, Default)]
struct Needs {
    /// Whether it does anything but choose and arrange constants.
    computes: bool,
    /// Whether it divides or shifts right, where sign and width change the low bits.
    is_order_sensitive: bool,
    /// Whether it can make a negative number of others.
    negates: bool,
    /// Whether an intrinsic computes in it, which never happens in fewer than 32 bits.
    has_intrinsic: bool,
    /// Whether one of those has no form for doubles.
    lacks_double: bool,
    least: i128,
    greatest: i128,
}

impl Needs {
    /// The first of `scalars` that holds all the constants, or else `int64_t`.
    fn first_fit(self, scalars: &[Scalar]) -> Scalar {
        scalars
            .iter()
            .copied()
            .find(|it| it.holds(self.least) && it.holds(self.greatest))
            .unwrap_or(Scalar::I64)
    }
}

impl Checker<'_, '_> {
    pub(super) fn literal(&mut self, literal: Literal, span: Span) -> ExprId {
        let is_typed = self.version() >= HlslVersion::V202x;
        let number = match literal {
            Literal::Bool(value) => Number::bool(value),
            Literal::Char(value) => Number::int(value.into()),
            Literal::Int { value, suffix, decimal } => {
                Number::from_bits(integer_type(value, suffix, decimal, is_typed), value)
            }
            Literal::Float { value, suffix } => {
                let scalar = match suffix {
                    FloatSuffix::None if !is_typed => Scalar::LiteralFloat,
                    FloatSuffix::Half if self.options.enable_16bit_types => Scalar::F16,
                    FloatSuffix::Half if is_typed => Scalar::WideHalf,
                    FloatSuffix::Double => Scalar::F64,
                    _ => Scalar::F32,
                };
                let expr = self.add_number(Number::from_float(scalar, value), span);
                self.note_float_literal(expr);
                return expr;
            }
        };
        self.add_number(number, span)
    }

    /// Gives `expr` a type that the HIR allows, where nothing says which.
    #[inline]
    pub fn materialize(&mut self, expr: ExprId) -> Checked<ExprId> {
        match self.types.get(self.type_of(expr)) {
            Type::Numeric(numeric) if numeric.scalar.is_literal() => {
                self.give_literal_type(expr, None)
            }
            Type::Null => {
                return self.error(
                    &codes::TYPE_MISMATCH,
                    self.span_of(expr),
                    "`nullptr` needs a pointer type to convert to",
                );
            }
            Type::Object(object)
                if matches!(object.kind, ObjectKind::Heap(_) | ObjectKind::HeapSlot(_)) =>
            {
                let message = "a descriptor heap can only be indexed, and its element assigned or cast to a resource type";
                return self.error(&codes::WRONG_HEAP, self.span_of(expr), message);
            }
            _ => {}
        }
        Ok(expr)
    }

    /// Retypes a tree of literal type in place: to `wanted` if that gives the same result as
    /// converting afterwards would, and otherwise to a type that holds its constants.
    pub fn give_literal_type(&mut self, expr: ExprId, wanted: Option<Scalar>) {
        let mut needs = Needs::default();
        self.survey(expr, &mut needs);
        let is_float = self.type_of(expr).component() == Some(Scalar::LiteralFloat);
        let suits_intrinsics =
            |wanted: Scalar| !needs.has_intrinsic || wanted == Scalar::F64 && !needs.lacks_double;
        let scalar = match wanted {
            Some(wanted) if !needs.computes => wanted,
            Some(wanted) if is_float && wanted.is_float() && suits_intrinsics(wanted) => wanted,
            _ if is_float => Scalar::F32,
            Some(wanted) if wanted.is_integer() && !needs.is_order_sensitive => wanted,
            Some(wanted) if wanted.is_integer() && wanted.bits() == 64 => Scalar::I64,
            _ => needs.first_fit(&[Scalar::I32, Scalar::U32]),
        };
        self.retype(expr, scalar);
    }

    /// The type in which an intrinsic such as `firstbithigh` sees a tree of integer literals. As in
    /// DXC, it is unsigned if it can be, and `~` stays within 32 bits.
    pub fn own_integer_type(&self, expr: ExprId, written: Option<&ast::Expr>) -> Scalar {
        let mut needs = Needs::default();
        self.survey(expr, &mut needs);
        let is_complement = |kind: &ast::ExprKind| {
            matches!(kind, ast::ExprKind::Unary { op: ast::UnaryOp::BitNot, .. })
        };
        let is_mask = (-1 << 32..0).contains(&needs.least)
            && needs.greatest < 1 << 32
            && written.is_some_and(|written| has_operand(written, &is_complement));
        match needs.negates {
            _ if is_mask => Scalar::U32,
            true => needs.first_fit(&[Scalar::I32, Scalar::U32]),
            false => needs.first_fit(&[Scalar::U32, Scalar::I32, Scalar::U64]),
        }
    }

    /// `call`, or its value if it is a literal that is known already.
    pub fn fold_literal_call(&mut self, call: ExprId) -> ExprId {
        let is_literal = self.type_of(call).as_scalar().is_some_and(Scalar::is_literal);
        match is_literal.then(|| self.evaluate_scalar(call)).flatten() {
            Some(number) => self.add_number(number, self.span_of(call)),
            None => call,
        }
    }

    /// The operands of `expr` that have its own literal scalar.
    fn literal_operands(&self, expr: ExprId) -> SmallVec<[ExprId; 2]> {
        let values: SmallVec<[ExprId; 3]>;
        let operands: &[ExprId] = match &self.program[expr].kind {
            ExprKind::Binary(_, a, b)
            | ExprKind::Conditional { then: a, otherwise: b, .. }
            | ExprKind::Select { then: a, otherwise: b, .. } => &[*a, *b],
            ExprKind::Unary(_, a)
            | ExprKind::Splat(a)
            | ExprKind::Convert(a)
            | ExprKind::Truncate(a)
            | ExprKind::Swizzle(a, _)
            | ExprKind::Member(a, _)
            | ExprKind::Element(a, _)
            | ExprKind::Sequence(_, a) => &[*a],
            ExprKind::Flatten(parts) => parts,
            ExprKind::Call(_, arguments) => {
                let value = |argument: &Argument| match *argument {
                    Argument::Value(value) => Some(value),
                    _ => None,
                };
                values = arguments.iter().filter_map(value).collect();
                &values
            }
            _ => &[],
        };
        let scalar = self.type_of(expr).component();
        operands
            .iter()
            .copied()
            .filter(|&operand| self.type_of(operand).component() == scalar)
            .collect()
    }

    fn survey(&self, expr: ExprId, needs: &mut Needs) {
        match self.program[expr].kind {
            ExprKind::Number(number) => {
                let value = number.as_integer().unwrap_or(0);
                (needs.least, needs.greatest) = (needs.least.min(value), needs.greatest.max(value));
            }
            ExprKind::Binary(op, ..) => {
                needs.computes = true;
                needs.negates |= op == BinaryOp::Subtract;
                needs.is_order_sensitive |=
                    op.is_shift() || matches!(op, BinaryOp::Divide | BinaryOp::Remainder);
            }
            ExprKind::Unary(..) => (needs.computes, needs.negates) = (true, true),
            ExprKind::Convert(_) => needs.computes = true,
            ExprKind::Call(function, _) => {
                let intrinsic = self.program[function].annotations.intrinsic();
                if intrinsic != Some(Intrinsic::Select) {
                    (needs.computes, needs.is_order_sensitive) = (true, true);
                    needs.has_intrinsic = true;
                    // A body in HLSL takes doubles. The optimizer evaluates or narrows what
                    // GLSL.std.450 lacks for them.
                    needs.lacks_double |= intrinsic.is_some_and(|it| it != Intrinsic::Math)
                        && !self.is_generic_over(function, Scalar::F64);
                }
            }
            _ => {}
        }
        self.literal_operands(expr).into_iter().for_each(|operand| self.survey(operand, needs));
    }

    fn retype(&mut self, expr: ExprId, scalar: Scalar) {
        self.literal_operands(expr).into_iter().for_each(|operand| self.retype(operand, scalar));
        let span = self.span_of(expr);
        // These fail only at the limits of templates, which has been reported then.
        if let ExprKind::Call(function, ref arguments) = self.program[expr].kind
            && let arguments = arguments.clone()
            && let Ok(instance) = self.instance_with_scalar(function, scalar, span)
            && (scalar.is_literal() || self.note_call(instance, span).is_ok())
        {
            self.program.exprs[expr].kind = ExprKind::Call(instance, arguments);
        }
        let expr = &mut self.program.exprs[expr];
        expr.ty = expr.ty.with_component(scalar);
        if let ExprKind::Number(number) = &mut expr.kind {
            *number = number.convert(scalar);
        }
    }
}

/// Whether `test` holds for `written`, or for an operand of the operators in it.
pub(super) fn has_operand(written: &ast::Expr, test: &impl Fn(&ast::ExprKind) -> bool) -> bool {
    test(&written.kind)
        || match written.kind {
            ast::ExprKind::Unary { operand, .. } => has_operand(operand, test),
            ast::ExprKind::Binary { left, right, .. }
            | ast::ExprKind::Conditional { then: left, otherwise: right, .. } => {
                has_operand(left, test) || has_operand(right, test)
            }
            _ => false,
        }
}

/// The first type that holds `value`, of those that C lists for its spelling.
fn integer_type(value: u64, suffix: IntSuffix, decimal: bool, is_typed: bool) -> Scalar {
    let candidates: &[Scalar] = match suffix {
        IntSuffix::None if !is_typed => return Scalar::LiteralInt,
        IntSuffix::None if decimal => &[Scalar::I32, Scalar::I64],
        IntSuffix::None => &[Scalar::I32, Scalar::U32, Scalar::I64],
        IntSuffix::Unsigned => &[Scalar::U32],
        // Before HLSL 202x a `long` has 32 bits.
        IntSuffix::Long if !is_typed && decimal => &[Scalar::I32, Scalar::I64],
        IntSuffix::Long | IntSuffix::UnsignedLong if !is_typed => &[Scalar::U32],
        IntSuffix::Long | IntSuffix::LongLong => &[Scalar::I64],
        IntSuffix::UnsignedLong | IntSuffix::UnsignedLongLong => &[],
    };
    candidates.iter().copied().find(|scalar| scalar.holds(value.into())).unwrap_or(Scalar::U64)
}
