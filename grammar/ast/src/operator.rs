//! Operators.

/// An operator with one operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UnaryOp {
    Plus,
    Neg,
    /// `!x`.
    Not,
    /// `~x`.
    BitNot,
    PreInc,
    PreDec,
    PostInc,
    PostDec,
    /// `&x`.
    AddressOf,
    /// `*p`.
    Deref,
    /// The `p->` of `p->m`, which means what `*p` does. It is always the base of a member access.
    Arrow,
}

/// An operator with two operands, other than an assignment or a comma.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BinaryOp {
    Mul,
    Div,
    Rem,
    Add,
    Sub,
    Shl,
    Shr,
    Lt,
    Gt,
    Le,
    Ge,
    Eq,
    Ne,
    BitAnd,
    BitXor,
    BitOr,
    /// `&&`.
    And,
    /// `||`.
    Or,
}

/// What follows `operator` in a function's name. The parser takes all of C++'s; DXC refuses some.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    /// A binary operator, or the unary one that is spelled the same.
    Binary(BinaryOp),
    /// `=`, or a compound assignment.
    Assign(Option<BinaryOp>),
    Not,
    BitNot,
    Inc,
    Dec,
    Call,
    Index,
    Arrow,
    Comma,
}

impl UnaryOp {
    /// The operator function that overloads it.
    pub fn operator(self) -> Operator {
        match self {
            UnaryOp::Plus => Operator::Binary(BinaryOp::Add),
            UnaryOp::Neg => Operator::Binary(BinaryOp::Sub),
            UnaryOp::Not => Operator::Not,
            UnaryOp::BitNot => Operator::BitNot,
            UnaryOp::PreInc | UnaryOp::PostInc => Operator::Inc,
            UnaryOp::PreDec | UnaryOp::PostDec => Operator::Dec,
            UnaryOp::AddressOf => Operator::Binary(BinaryOp::BitAnd),
            UnaryOp::Deref => Operator::Binary(BinaryOp::Mul),
            UnaryOp::Arrow => Operator::Arrow,
        }
    }

    /// How it is written.
    pub fn spelling(self) -> &'static str {
        self.operator().spelling()
    }
}

impl BinaryOp {
    /// How it is written.
    pub fn spelling(self) -> &'static str {
        Operator::Binary(self).spelling()
    }

    /// How tightly it binds, from 1 for `||` to 10 for `*`.
    pub fn precedence(self) -> u8 {
        match self {
            BinaryOp::Or => 1,
            BinaryOp::And => 2,
            BinaryOp::BitOr => 3,
            BinaryOp::BitXor => 4,
            BinaryOp::BitAnd => 5,
            BinaryOp::Eq | BinaryOp::Ne => 6,
            BinaryOp::Lt | BinaryOp::Gt | BinaryOp::Le | BinaryOp::Ge => 7,
            BinaryOp::Shl | BinaryOp::Shr => 8,
            BinaryOp::Add | BinaryOp::Sub => 9,
            BinaryOp::Mul | BinaryOp::Div | BinaryOp::Rem => 10,
        }
    }
}

impl Operator {
    /// The name under which its functions are declared, such as `operator+`.
    pub fn name(self) -> &'static str {
        match self {
            Operator::Binary(op) => match op {
                BinaryOp::Mul => "operator*",
                BinaryOp::Div => "operator/",
                BinaryOp::Rem => "operator%",
                BinaryOp::Add => "operator+",
                BinaryOp::Sub => "operator-",
                BinaryOp::Shl => "operator<<",
                BinaryOp::Shr => "operator>>",
                BinaryOp::Lt => "operator<",
                BinaryOp::Gt => "operator>",
                BinaryOp::Le => "operator<=",
                BinaryOp::Ge => "operator>=",
                BinaryOp::Eq => "operator==",
                BinaryOp::Ne => "operator!=",
                BinaryOp::BitAnd => "operator&",
                BinaryOp::BitXor => "operator^",
                BinaryOp::BitOr => "operator|",
                BinaryOp::And => "operator&&",
                BinaryOp::Or => "operator||",
            },
            Operator::Assign(op) => match op {
                Some(BinaryOp::Mul) => "operator*=",
                Some(BinaryOp::Div) => "operator/=",
                Some(BinaryOp::Rem) => "operator%=",
                Some(BinaryOp::Add) => "operator+=",
                Some(BinaryOp::Sub) => "operator-=",
                Some(BinaryOp::Shl) => "operator<<=",
                Some(BinaryOp::Shr) => "operator>>=",
                Some(BinaryOp::BitAnd) => "operator&=",
                Some(BinaryOp::BitXor) => "operator^=",
                Some(BinaryOp::BitOr) => "operator|=",
                _ => "operator=",
            },
            Operator::Not => "operator!",
            Operator::BitNot => "operator~",
            Operator::Inc => "operator++",
            Operator::Dec => "operator--",
            Operator::Call => "operator()",
            Operator::Index => "operator[]",
            Operator::Arrow => "operator->",
            Operator::Comma => "operator,",
        }
    }

    /// How it is written, such as `+`.
    pub fn spelling(self) -> &'static str {
        &self.name()["operator".len()..]
    }
}
