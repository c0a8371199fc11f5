//! Operators, which the HIR and the IR share. The operands' type picks the instruction.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UnaryOp {
    Negate,
    /// `!` of a `bool`, `~` of an integer.
    Not,
}

/// An operator on two operands of one type, applied to each component.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BinaryOp {
    Add,
    Subtract,
    Multiply,
    Divide,
    /// The result has the sign of the dividend.
    Remainder,
    /// Bitwise, or logical for `bool`, as are `Or` and `Xor`.
    And,
    Or,
    Xor,
    /// In the HIR only the low bits of the amount count. In the IR it is already masked.
    ShiftLeft,
    /// Arithmetic for a signed type.
    ShiftRight,
    Equal,
    /// The one comparison that is true of a NaN.
    NotEqual,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
}

impl BinaryOp {
    /// Whether the result is `bool`, in the operands' shape.
    pub fn is_comparison(self) -> bool {
        use BinaryOp::*;
        matches!(self, Equal | NotEqual | Less | LessEqual | Greater | GreaterEqual)
    }

    pub fn is_shift(self) -> bool {
        matches!(self, BinaryOp::ShiftLeft | BinaryOp::ShiftRight)
    }

    pub fn is_bitwise(self) -> bool {
        matches!(self, BinaryOp::And | BinaryOp::Or | BinaryOp::Xor)
    }
}

/// `&&` and `||`, where they evaluate their right side only if it decides the result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LogicalOp {
    And,
    Or,
}
