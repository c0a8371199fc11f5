//! The conditions of `#if` and `#elif`, in 64-bit arithmetic.

use hlslc_ast::{BinaryOp, IntSuffix, Literal};
use hlslc_source::Span;

use crate::engine::{Engine, Fatal, Result};
use crate::limits::MAX_NESTING;
use crate::{Token, TokenKind, codes, literal};

impl Engine<'_> {
    /// Whether the condition of the directive at `at` holds. A malformed one does not.
    pub fn condition(&mut self, at: Span, line: &[Token]) -> Result<bool> {
        let (expansions, diagnostics) = (self.sources.expansion_count(), self.diagnostics.mark());
        let holds = self.within(line, |engine| {
            let next = engine.next_expanded()?;
            let mut evaluator = Evaluator { engine, next, last: at, depth: 0 };
            match evaluator.whole_line() {
                Ok(value) => Ok(value.is_true()),
                Err(Failure::Malformed) => Ok(false),
                Err(Failure::Fatal) => Err(Fatal),
            }
        });
        // They would move the spans of all later expansions, and keep variants from sharing them.
        if self.diagnostics.mark() == diagnostics && !self.config.keeps_log {
            self.sources.forget_expansions(expansions);
        }
        holds
    }
}

/// Why a condition has no value. The error has been reported.
enum Failure {
    Malformed,
    Fatal,
}

impl From<Fatal> for Failure {
    fn from(_: Fatal) -> Failure {
        Failure::Fatal
    }
}

#[derive(Clone, Copy)]
struct Value {
    bits: u64,
    unsigned: bool,
}

impl Value {
    fn truth(holds: bool) -> Value {
        Value { bits: holds.into(), unsigned: false }
    }

    fn is_true(self) -> bool {
        self.bits != 0
    }

    /// `None` for a division by zero.
    fn apply(self, op: BinaryOp, other: Value) -> Option<Value> {
        let is_shift = matches!(op, BinaryOp::Shl | BinaryOp::Shr);
        let unsigned = self.unsigned || (other.unsigned && !is_shift);
        let widen = |bits: u64| if unsigned { i128::from(bits) } else { i128::from(bits as i64) };
        let (a, b) = (widen(self.bits), widen(other.bits));
        let number = |value: i128| Value { bits: value as u64, unsigned };
        Some(match op {
            BinaryOp::Mul => number(a.wrapping_mul(b)),
            BinaryOp::Div => number(a.checked_div(b)?),
            BinaryOp::Rem => number(a.checked_rem(b)?),
            BinaryOp::Add => number(a + b),
            BinaryOp::Sub => number(a - b),
            BinaryOp::Shl => number(a << other.bits.min(64)),
            BinaryOp::Shr => number(a >> other.bits.min(64)),
            BinaryOp::BitAnd => number(a & b),
            BinaryOp::BitXor => number(a ^ b),
            BinaryOp::BitOr => number(a | b),
            BinaryOp::Lt => Value::truth(a < b),
            BinaryOp::Gt => Value::truth(a > b),
            BinaryOp::Le => Value::truth(a <= b),
            BinaryOp::Ge => Value::truth(a >= b),
            BinaryOp::Eq => Value::truth(a == b),
            BinaryOp::Ne => Value::truth(a != b),
            BinaryOp::And => Value::truth(a != 0 && b != 0),
            BinaryOp::Or => Value::truth(a != 0 || b != 0),
        })
    }
}

/// Recursive descent. `live` is false in an operand that does not count, which may divide by zero.
struct Evaluator<'v, 'e> {
    engine: &'v mut Engine<'e>,
    next: Token,
    /// The last token taken.
    last: Span,
    depth: usize,
}

impl Evaluator<'_, '_> {
    fn whole_line(&mut self) -> Result<Value, Failure> {
        let value = self.conditional(true)?;
        self.expect(TokenKind::End, "an operator").and(Ok(value))
    }

    fn malformed<T>(&mut self, span: Span, message: impl Into<String>) -> Result<T, Failure> {
        self.engine.report(&codes::BAD_CONDITION, span, message);
        Err(Failure::Malformed)
    }

    fn advance(&mut self) -> Result<Token, Failure> {
        self.last = self.last.to(self.next.span);
        let following = self.engine.next_expanded()?;
        Ok(std::mem::replace(&mut self.next, following))
    }

    fn expect(&mut self, kind: TokenKind, what: &str) -> Result<Token, Failure> {
        if self.next.kind == kind { self.advance() } else { self.unexpected(what) }
    }

    fn unexpected<T>(&mut self, what: &str) -> Result<T, Failure> {
        let (span, found) = match self.next.kind {
            TokenKind::Missing => return Err(Failure::Malformed),
            TokenKind::End => (self.last, "the end of the line".to_owned()),
            _ => (self.next.span, format!("`{}`", self.next.text(self.engine.symbols))),
        };
        self.malformed(span, format!("expected {what}, found {found}"))
    }

    fn nested(
        &mut self,
        parse: impl FnOnce(&mut Self) -> Result<Value, Failure>,
    ) -> Result<Value, Failure> {
        if self.depth == MAX_NESTING {
            let message = format!("this condition nests deeper than the limit of {MAX_NESTING}");
            return Ok(self.engine.fatal(self.last, message)?);
        }
        self.depth += 1;
        let value = parse(self);
        self.depth -= 1;
        value
    }

    fn conditional(&mut self, live: bool) -> Result<Value, Failure> {
        let condition = self.binary(live)?;
        if self.next.kind != TokenKind::Question {
            return Ok(condition);
        }
        self.advance()?;
        let then = self.nested(|this| this.conditional(live && condition.is_true()))?;
        self.expect(TokenKind::Colon, "`:`")?;
        let otherwise = self.nested(|this| this.conditional(live && !condition.is_true()))?;
        let bits = if condition.is_true() { then.bits } else { otherwise.bits };
        Ok(Value { bits, unsigned: then.unsigned || otherwise.unsigned })
    }

    fn binary(&mut self, live: bool) -> Result<Value, Failure> {
        let first = self.unary(live)?;
        self.operators(first, 0, live)
    }

    /// Applies to `left` the operators that follow and bind more tightly than `floor`.
    fn operators(&mut self, mut left: Value, floor: u8, live: bool) -> Result<Value, Failure> {
        while let TokenKind::Binary(op) = self.next.kind
            && op.precedence() > floor
        {
            let span = self.advance()?.span;
            let is_decided =
                matches!((op, left.is_true()), (BinaryOp::And, false) | (BinaryOp::Or, true));
            let right = self.nested(|this| {
                let first = this.unary(live && !is_decided)?;
                this.operators(first, op.precedence(), live && !is_decided)
            })?;
            left = match left.apply(op, right) {
                None if live => return self.malformed(span, "division by zero"),
                value => value.unwrap_or(left),
            };
        }
        Ok(left)
    }

    fn unary(&mut self, live: bool) -> Result<Value, Failure> {
        let apply: fn(Value) -> Value = match self.next.kind {
            TokenKind::Bang => |value| Value::truth(!value.is_true()),
            TokenKind::Tilde => |value| Value { bits: !value.bits, ..value },
            TokenKind::Binary(BinaryOp::Sub) => {
                |value| Value { bits: value.bits.wrapping_neg(), ..value }
            }
            TokenKind::Binary(BinaryOp::Add) => |value| value,
            TokenKind::OpenParen => {
                self.advance()?;
                let value = self.nested(|this| this.conditional(live))?;
                self.expect(TokenKind::CloseParen, "`)`")?;
                return Ok(value);
            }
            _ => return self.primary(),
        };
        self.advance()?;
        self.nested(|this| this.unary(live)).map(apply)
    }

    fn primary(&mut self) -> Result<Value, Failure> {
        let text = self.next.text(self.engine.symbols);
        let value = match self.next.kind {
            TokenKind::Identifier if text == "defined" => return self.defined(),
            TokenKind::Identifier => Ok(Value::truth(text == "true")),
            TokenKind::Char => {
                literal::character(text).map(|byte| Value { bits: byte.into(), unsigned: false })
            }
            TokenKind::Number => literal::number(text).and_then(|literal| match literal {
                Literal::Int { value, suffix, .. } => {
                    let is_marked = matches!(
                        suffix,
                        IntSuffix::Unsigned | IntSuffix::UnsignedLong | IntSuffix::UnsignedLongLong
                    );
                    Ok(Value { bits: value, unsigned: is_marked || value > i64::MAX as u64 })
                }
                _ => Err(format!("`{text}` is not an integer")),
            }),
            _ => return self.unexpected("a value"),
        };
        self.engine.spend(text.len(), self.next.span)?;
        if self.next.kind == TokenKind::Identifier {
            self.engine.log_use(self.next);
        }
        let span = self.advance()?.span;
        value.or_else(|message| self.malformed(span, message))
    }

    fn defined(&mut self) -> Result<Value, Failure> {
        let has_parens = self.engine.take_open_paren()?;
        self.next = self.engine.next_unexpanded()?;
        let name = self.expect(TokenKind::Identifier, "a macro name")?;
        self.engine.log_use(name);
        if has_parens {
            self.expect(TokenKind::CloseParen, "`)`")?;
        }
        Ok(Value::truth(self.engine.macros.is_defined(name.symbol)))
    }
}
