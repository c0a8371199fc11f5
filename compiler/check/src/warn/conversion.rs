//! Implicit conversions that may lose something.

use hlslc_ast as ast;
use hlslc_hir::{ExprId, ExprKind, Number, Numeric, Scalar, Shape, TypeId};
use hlslc_source::{Code, Diagnostic, Span};

use crate::checker::Checker;
use crate::codes;

/// DXC does not look for these anywhere in the operands of a comparison.
pub static SILENT_IN_COMPARISONS: &[&Code] =
    &[&codes::LITERAL_CONVERSION, &codes::CONSTANT_CONVERSION];

/// The part of an operand that DXC points at. It matters where the operand spans lines.
pub fn focus(operand: &ast::Expr) -> Span {
    match operand.kind {
        ast::ExprKind::Binary { op_span, .. } | ast::ExprKind::Assign { op_span, .. } => op_span,
        ast::ExprKind::Member { name, .. } => name.name.span,
        _ => operand.span,
    }
}

/// The least number of bits that a type promises. `bool`s and literals do not take part.
fn precision(scalar: Scalar) -> Option<u32> {
    use Scalar::*;
    match scalar {
        Bool | LiteralInt | LiteralFloat => None,
        Min10Float | NarrowMin10Float => Some(10),
        Min12Int | NarrowMin12Int => Some(12),
        Min16Float | Min16Int | Min16Uint => Some(16),
        _ => Some(scalar.bits()),
    }
}

/// Whether DXC takes a constant to be in the range of `target`, which has `bits` bits.
fn is_in_range(number: Number, target: Scalar, bits: u32) -> bool {
    let Some(integer) = number.as_integer() else {
        return target.is_float() && number.to_f64().abs() <= greatest_float(bits);
    };
    if target.is_float() {
        number.bits() as f64 <= greatest_float(bits)
    } else if target.is_signed_integer() {
        (-1 << (bits - 1)..1 << (bits - 1)).contains(&integer)
    } else {
        (0..1 << bits).contains(&integer)
    }
}

fn greatest_float(bits: u32) -> f64 {
    match bits {
        10 => 2.0,
        16 => 65504.0,
        _ => f32::MAX.into(),
    }
}

/// The width of an integer type or `bool` to DXC's evaluator of constants.
fn width(integer: Scalar) -> u32 {
    precision(integer).map_or(1, u32::next_power_of_two)
}

/// Whether `value` is left whole, but for its fraction, in an integer type or `bool`.
fn holds_whole_part(integer: Scalar, value: f64) -> bool {
    let is_signed = integer.is_signed_integer();
    let limit = f64::from(width(integer) - u32::from(is_signed)).exp2();
    (if is_signed { -limit } else { 0.0 }..limit).contains(&value.trunc())
}

impl Checker<'_, '_> {
    pub fn note_float_literal(&mut self, number: ExprId) {
        self.evidence.float_literals.insert(number);
    }

    /// A literal is still one with a sign before it.
    pub fn note_sign(&mut self, operand: ExprId, signed: ExprId) {
        if self.evidence.float_literals.contains(operand) {
            self.note_float_literal(signed);
        }
    }

    /// `expr` is implicitly converted to `to`, which is `blamed` on a place.
    #[inline]
    pub fn warn_of_conversion(&mut self, expr: ExprId, to: TypeId, blamed: Span) {
        if let Some((source, target)) = self.type_of(expr).numeric().zip(to.numeric()) {
            self.warn_of_truncation(source, target, blamed);
            self.warn_of_narrowing(expr, source, target, blamed);
        }
        self.warn_of_changed_constant(expr, to);
    }

    #[inline]
    pub fn warn_of_truncation(&mut self, source: Numeric, target: Numeric, blamed: Span) {
        if target.shape.count() < source.shape.count() {
            let message = format!("`{source}` is implicitly truncated to `{target}`");
            self.warn(&codes::TRUNCATION, blamed, message);
        }
    }

    /// `source` is the type that `expr` has by then.
    #[inline]
    pub fn warn_of_narrowing(
        &mut self,
        expr: ExprId,
        source: Numeric,
        target: Numeric,
        blamed: Span,
    ) {
        let Some((from, to)) = precision(source.scalar).zip(precision(target.scalar)) else {
            return;
        };
        let is_harmless = || {
            let constant = self.evaluate_scalar(expr).filter(|_| source.shape == Shape::Scalar);
            constant.is_some_and(|it| is_in_range(it.convert(source.scalar), target.scalar, to))
        };
        if to < from && !is_harmless() {
            let message =
                format!("`{source}` is implicitly converted to `{target}`, which has fewer bits");
            self.warn(&codes::NARROWING, blamed, message);
        }
    }

    /// `expr` is implicitly converted to `to`, and may be a constant that this changes.
    #[inline]
    pub fn warn_of_changed_constant(&mut self, expr: ExprId, to: TypeId) {
        if let Some(number) = self.number_of(expr)
            && let Some(Numeric { scalar, shape: Shape::Scalar, .. }) = to.numeric()
            && !scalar.is_float()
            && !scalar.is_literal()
            && let Some(code) = self.change_of_constant(expr, number, scalar)
        {
            let changed = number.convert(scalar);
            let message =
                format!("{number} becomes {changed} as it is converted to `{}`", scalar.name());
            self.warn(code, self.span_of(expr), message);
        }
    }

    fn change_of_constant(
        &self,
        expr: ExprId,
        number: Number,
        to: Scalar,
    ) -> Option<&'static Code> {
        if let Some(value) = number.as_integer() {
            let fits = (-1 << (width(to) - 1)..1 << width(to)).contains(&value);
            return (!fits && to != Scalar::Bool && self.may_run())
                .then_some(&codes::CONSTANT_CONVERSION);
        }
        let value = number.to_f64();
        // DXC judges a literal without its sign.
        let is_exact = || value.fract() == 0.0 && holds_whole_part(to, value.abs());
        if self.frame.is_unevaluated {
            None
        } else if self.evidence.float_literals.contains(expr) && !is_exact() {
            Some(&codes::LITERAL_CONVERSION)
        } else {
            (to != Scalar::Bool && !holds_whole_part(to, value))
                .then_some(&codes::CONSTANT_OVERFLOW)
        }
    }

    /// `value` is assigned to `target`, by the operator at `span`.
    #[inline]
    pub fn warn_of_bit_field_overflow(&mut self, target: ExprId, value: ExprId, span: Span) {
        let ExprKind::BitField { width, .. } = self.program[target].kind else { return };
        let scalar = self.arithmetic(self.type_of(target)).map_or(Scalar::Bool, |it| it.scalar);
        let Some(integer) = self.number_of(value).and_then(Number::as_integer) else { return };
        let is_enum = self.type_of(target).numeric().is_none();
        let (signed, unsigned) = (-1 << (width - 1)..1 << (width - 1), 0..1 << width);
        let fits = (scalar.is_signed_integer() && signed.contains(&integer))
            || (!scalar.is_signed_integer() || is_enum || width == 1)
                && unsigned.contains(&integer);
        if !fits && scalar != Scalar::Bool {
            let message = format!("{integer} does not fit a bit-field of {width} bits");
            self.warn(&codes::BIT_FIELD_CONSTANT, span, message);
        }
    }

    /// `left` is shifted by `right`.
    #[inline]
    pub fn warn_of_literal_shift(&mut self, left: ExprId, right: ExprId, op_span: Span) {
        let is_literal = |expr| self.type_of(expr).component().is_some_and(Scalar::is_literal);
        if is_literal(left) && !is_literal(right) {
            let message = "the type of this shift comes from its count, since the literal has none";
            let warning = Diagnostic::new(&codes::LITERAL_SHIFT, op_span, message);
            self.emit_warning(warning.note("give the literal a suffix, as in `1u` or `1ull`"));
        }
    }
}
