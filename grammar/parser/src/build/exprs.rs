//! Expressions. The grammar reads binary operators as a flat chain, and precedence is applied here.

use hlslc_ast::{BinaryOp, Condition, Expr, ExprKind, Literal, Path, TypeOrExpr, UnaryOp};
use hlslc_preprocessor::literal;
use hlslc_source::{Span, Symbol};

use super::{ArenaList, Builder, Core, Typed};
use crate::codes;
use crate::terminal::{Lexeme, LiteralToken};

/// An expression, with what its parent needs to know.
#[derive(Clone, Copy)]
pub struct Operand<'a> {
    pub expr: &'a Expr<'a>,
    /// With its parentheses.
    pub span: Span,
    height: u32,
    /// In a chain, how many operators before it still wait for their right operand to end.
    waiting: u8,
    has_parentheses: bool,
}

impl<'a> From<Operand<'a>> for Condition<'a> {
    fn from(Operand { expr, has_parentheses, .. }: Operand<'a>) -> Condition<'a> {
        Condition::Expr { expr, has_parentheses }
    }
}

/// The expressions of a list, and the height of the highest.
#[derive(Default)]
pub struct Operands<'a> {
    pub(super) exprs: ArenaList<'a, &'a Expr<'a>>,
    height: u32,
}

pub struct Pending<'a> {
    left: Operand<'a>,
    op: BinaryOp,
    op_span: Span,
}

impl<'a> Builder<'_, 'a> {
    #[inline]
    fn node(&self, kind: ExprKind<'a>, span: Span, child_height: u32) -> Operand<'a> {
        let height = self.above(child_height, span);
        Operand {
            expr: self.alloc(Expr { kind, span }),
            span,
            height,
            waiting: 0,
            has_parentheses: false,
        }
    }

    #[inline]
    pub fn leaf(&self, kind: ExprKind<'a>, span: Span) -> Operand<'a> {
        self.node(kind, span, 0)
    }

    /// Makes an expression part of a type or a name.
    pub fn embed(&self, operand: Operand<'a>) -> &'a Expr<'a> {
        self.embedded_height.update(|height| height.max(operand.height));
        operand.expr
    }

    #[inline]
    fn height_of(&self, path: &Path<'a>) -> u32 {
        if path.parts.is_some() { self.embedded_height.get() } else { 0 }
    }

    #[inline]
    pub fn name(&self, path: Path<'a>) -> Operand<'a> {
        self.node(ExprKind::Name(path), path.span(), self.height_of(&path))
    }

    pub fn literal(&self, lexeme: Lexeme, span: Span) -> Operand<'a> {
        let Lexeme(_, text) = lexeme;
        let value = match lexeme.literal() {
            LiteralToken::Missing => return self.leaf(ExprKind::Error, span),
            LiteralToken::Bool(value) => Ok(Literal::Bool(value)),
            LiteralToken::Number => literal::number(self.input().scopes.symbols.name(text)),
            LiteralToken::Char => {
                literal::character(self.input().scopes.symbols.name(text)).map(Literal::Char)
            }
        };
        if matches!(value, Ok(Literal::Float { value: f64::INFINITY, .. })) {
            self.check_infinity(text, span);
        }
        let kind = value.map_err(|message| self.report(&codes::BAD_LITERAL, span, message));
        self.leaf(kind.map_or(ExprKind::Error, ExprKind::Literal), span)
    }

    #[cold]
    fn check_infinity(&self, text: Symbol, span: Span) {
        if !self.input().scopes.symbols.name(text).contains("#INF") {
            self.report(
                &codes::LITERAL_RANGE,
                span,
                "this number is too large, and becomes infinity",
            );
        }
    }

    pub fn strings(&self, tokens: &[Lexeme], span: Span) -> &'a str {
        let value =
            |&Lexeme(_, token): &Lexeme| literal::string(self.input().scopes.symbols.name(token));
        let joined: Result<String, String> = tokens.iter().map(value).collect();
        let joined = joined.map_err(|message| self.report(&codes::BAD_LITERAL, span, message));
        self.arena.alloc_str(&joined.unwrap_or_default())
    }

    #[inline]
    pub fn parenthesized(&self, inner: Operand<'a>, span: Span) -> Operand<'a> {
        Operand { span, has_parentheses: true, ..inner }
    }

    #[inline]
    pub fn unary(&self, op: UnaryOp, operand: Operand<'a>, span: Span) -> Operand<'a> {
        self.node(ExprKind::Unary { op, operand: operand.expr }, span, operand.height)
    }

    /// Adds `op right` to a chain whose last operand is `left`.
    #[inline]
    pub fn chain(
        &self,
        left: Operand<'a>,
        op: BinaryOp,
        op_span: Span,
        right: Operand<'a>,
    ) -> Operand<'a> {
        let left = self.fold(left, op.precedence());
        self.pending.borrow_mut().push(Pending { left, op, op_span });
        Operand { waiting: left.waiting + 1, ..right }
    }

    /// Applies the waiting operators whose precedence is at least `floor`.
    #[inline]
    pub fn fold(&self, mut right: Operand<'a>, floor: u8) -> Operand<'a> {
        while right.waiting > 0 {
            let next = self.pending.borrow_mut().pop_if(|it| it.op.precedence() >= floor);
            let Some(Pending { left, op, op_span }) = next else { break };
            let has_parentheses = [left.has_parentheses, right.has_parentheses];
            let kind = ExprKind::Binary {
                op,
                op_span,
                left: left.expr,
                right: right.expr,
                has_parentheses,
            };
            right = Operand { waiting: right.waiting - 1, ..self.pair(kind, left, right) };
        }
        right
    }

    #[inline]
    fn pair(&self, kind: ExprKind<'a>, left: Operand<'a>, right: Operand<'a>) -> Operand<'a> {
        self.node(kind, left.span.to(right.span), left.height.max(right.height))
    }

    pub fn assign(
        &self,
        target: Operand<'a>,
        op: Option<BinaryOp>,
        op_span: Span,
        value: Operand<'a>,
    ) -> Operand<'a> {
        self.pair(
            ExprKind::Assign { op, op_span, target: target.expr, value: value.expr },
            target,
            value,
        )
    }

    pub fn comma(&self, left: Operand<'a>, right: Operand<'a>) -> Operand<'a> {
        self.pair(ExprKind::Comma { left: left.expr, right: right.expr }, left, right)
    }

    pub fn conditional(
        &self,
        condition: Operand<'a>,
        then: Operand<'a>,
        otherwise: Operand<'a>,
    ) -> Operand<'a> {
        let kind = ExprKind::Conditional {
            condition: condition.expr,
            then: then.expr,
            otherwise: otherwise.expr,
            has_parentheses: condition.has_parentheses,
        };
        self.node(
            kind,
            condition.span.to(otherwise.span),
            condition.height.max(then.height).max(otherwise.height),
        )
    }

    #[inline]
    pub fn with_operand(&self, earlier: Operands<'a>, next: Operand<'a>) -> Operands<'a> {
        Operands {
            exprs: self.with(earlier.exprs, next.expr),
            height: earlier.height.max(next.height),
        }
    }

    pub fn list(&self, elements: Operands<'a>, span: Span) -> Operand<'a> {
        let (elements, height) = (elements.exprs.finish(), elements.height);
        self.node(ExprKind::List(elements), span, height)
    }

    pub fn call(&self, callee: Operand<'a>, args: Operands<'a>, span: Span) -> Operand<'a> {
        let (args, height) = (args.exprs.finish(), args.height);
        self.node(ExprKind::Call { callee: callee.expr, args }, span, height.max(callee.height))
    }

    pub fn construct(&self, core: Core<'a>, args: Operands<'a>, span: Span) -> Operand<'a> {
        let (args, height) = (args.exprs.finish(), args.height);
        let ty = self.ty(&Typed::from(core), &[]);
        self.node(ExprKind::Construct { ty, args }, span, height.max(self.embedded_height.get()))
    }

    pub fn cast(
        &self,
        ty: &'a hlslc_ast::Type<'a>,
        operand: Operand<'a>,
        span: Span,
    ) -> Operand<'a> {
        let height = operand.height.max(self.embedded_height.get());
        self.node(ExprKind::Cast { ty, operand: operand.expr }, span, height)
    }

    pub fn index(&self, base: Operand<'a>, index: Operand<'a>, span: Span) -> Operand<'a> {
        self.node(
            ExprKind::Index { base: base.expr, index: index.expr },
            span,
            base.height.max(index.height),
        )
    }

    #[inline]
    pub fn member(&self, base: Operand<'a>, name: Path<'a>) -> Operand<'a> {
        let height = base.height.max(self.height_of(&name));
        self.node(ExprKind::Member { base: base.expr, name }, base.span.to(name.span()), height)
    }

    pub fn expansion(&self, pattern: Operand<'a>, ellipsis: Span) -> Operand<'a> {
        self.node(ExprKind::Expansion(pattern.expr), pattern.span.to(ellipsis), pattern.height)
    }

    pub fn size_of(&self, operand: TypeOrExpr<'a>, span: Span) -> Operand<'a> {
        self.measure(ExprKind::SizeOf(operand), span)
    }

    /// An expression whose operands are all embedded.
    pub fn measure(&self, kind: ExprKind<'a>, span: Span) -> Operand<'a> {
        self.node(kind, span, self.embedded_height.get())
    }
}
