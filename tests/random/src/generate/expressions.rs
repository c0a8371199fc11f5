//! Expressions of a given type, nested at most about `depth` deep.

use super::Generator;
use super::places::Purpose;
use crate::program::{Binary, Direction, Intrinsic, Node, Op, Unary};
use crate::types::{BOOL, Scalar, Shape, Type, UINT};

const COMPARISONS: [Binary; 6] = {
    use Binary::*;
    [Equal, NotEqual, Less, LessEqual, Greater, GreaterEqual]
};

fn splat(ty: &Type, value: u64) -> Node {
    Node::constant(ty.component(), value).convert(ty, true)
}

impl Generator<'_> {
    pub fn expression(&mut self, ty: &Type, depth: u32) -> Node {
        let Some(inner) = depth.checked_sub(1) else { return self.operand(ty, 0) };
        let special = match self.rng.u32(..100) {
            0..8 if !matches!(ty, Type::Array(..)) => Some(self.choice(ty, inner)),
            8..20 => self.call_for(ty, inner),
            20..23 => self.place(ty, Purpose::Write, inner).map(|it| self.update(it, inner)),
            23..25 => self
                .effect(inner)
                .map(|effect| Node::new(Op::Comma, ty, [effect, self.expression(ty, inner)])),
            25..29 => {
                let whole = self.palette_type();
                let whole = self.expression(&whole, inner);
                self.find_part(whole, ty, Purpose::Read)
            }
            29..45 => Some(self.operand(ty, depth)),
            _ => None,
        };
        special.unwrap_or_else(|| match *ty {
            Type::Numeric(scalar, shape) => self.computation(scalar, shape, inner),
            _ => self.operand(ty, depth),
        })
    }

    /// A place or a constant, or failing that something made of them.
    fn operand(&mut self, ty: &Type, depth: u32) -> Node {
        if ty.is_data() && self.chance(self.features.constants) {
            return self.literal(ty);
        }
        if self.chance(80)
            && let Some(place) = self.place(ty, Purpose::Read, depth)
        {
            return place;
        }
        let inner = depth.saturating_sub(1);
        match ty {
            Type::Bytes | Type::Records(_) => self.resource(ty, inner),
            Type::Pointer(pointee) => self.pointer(ty, pointee, depth),
            &Type::Numeric(scalar, Shape::Scalar) => {
                let word = self.place(&UINT, Purpose::Read, depth).expect("the input is in scope");
                self.conversion(word, scalar)
            }
            _ if ty.is_aggregate() && ty.is_flat() && self.chance(20) => self.flattening(ty, inner),
            _ => self.construction(ty, inner),
        }
    }

    pub fn condition(&mut self, depth: u32) -> Node {
        match self.rng.u32(..10) {
            0..4 => self.index(2, depth).convert(&BOOL, true),
            4..7 => self.truth(Shape::Scalar, depth),
            _ => self.expression(&BOOL, depth),
        }
    }

    /// An operand that may be skipped, and so is a good place for a side effect.
    fn lazy(&mut self, value: Node, depth: u32) -> Node {
        match self.chance(25).then(|| self.effect(depth)).flatten() {
            Some(effect) => Node::new(Op::Comma, &value.ty.clone(), [effect, value]),
            None => value,
        }
    }

    fn choice(&mut self, ty: &Type, depth: u32) -> Node {
        let condition = self.condition(depth);
        let [a, b] = [(); 2].map(|()| {
            let value = self.expression(ty, depth);
            self.lazy(value, 0)
        });
        Node::new(Op::Choose, ty, [condition, a, b])
    }

    fn construction(&mut self, ty: &Type, depth: u32) -> Node {
        let mut parts = ty.parts();
        if let &Type::Numeric(scalar, Shape::Vector(length @ 3..)) = ty
            && self.chance(60)
        {
            let first = self.rng.usize(1..length);
            parts =
                [first, length - first].map(|n| Type::Numeric(scalar, Shape::of_length(n))).into();
        }
        let depth = if parts.len() > 2 { 0 } else { depth };
        let parts: Vec<_> = parts.iter().map(|part| self.expression(part, depth)).collect();
        Node::new(Op::Construct, ty, parts)
    }

    /// A cast from a scalar, or from an aggregate with enough leaves.
    fn flattening(&mut self, ty: &Type, depth: u32) -> Node {
        let from = self.palette_type();
        let fits = from.is_aggregate() && from.is_flat() && from.size() >= ty.size() && from != *ty;
        let source = if fits && !from.has_floats() && !ty.has_floats() {
            self.expression(&from, depth)
        } else {
            self.index(8, depth)
        };
        source.convert(ty, false)
    }

    /// Converts each component, after bringing it into the range of the new type.
    fn conversion(&mut self, value: Node, to: Scalar) -> Node {
        let ty = value.ty.clone();
        let ready = match (ty.component(), to) {
            (from, _) if from.is_integer() && to.is_float() => {
                value.binary(Binary::And, splat(&ty, 7))
            }
            (from, Scalar::Bool) if from.is_integer() && self.chance(70) => {
                value.binary(Binary::And, splat(&ty, 1))
            }
            (from, Scalar::U8 | Scalar::U16 | Scalar::U32 | Scalar::U64) if from.is_float() => {
                Node::new(Op::Unary(Unary::Abs), &ty, [value])
            }
            _ => value,
        };
        ready.convert(&Type::Numeric(to, ty.shape()), self.rng.bool())
    }

    fn computation(&mut self, scalar: Scalar, shape: Shape, depth: u32) -> Node {
        let ty = &Type::Numeric(scalar, shape);
        match self.rng.u32(..100) {
            0..14 => {
                let from = Type::Numeric(self.scalar(), shape);
                let value = self.expression(&from, depth);
                self.conversion(value, scalar)
            }
            14..22 => self.reshaping(scalar, shape, depth),
            22..34 if shape != Shape::Scalar => self.construction(ty, depth),
            34..38 => {
                let mask = self.expression(&Type::Numeric(Scalar::Bool, shape), depth);
                let [a, b] = [(); 2].map(|()| self.expression(ty, depth));
                Node::new(Op::Intrinsic(Intrinsic::Select), ty, [mask, a, b])
            }
            _ if scalar == Scalar::Bool => self.truth(shape, depth),
            38..50 if let Some(product) = self.product(scalar, shape, depth) => product,
            50..60 => {
                let op = self.unary_operator(scalar, shape);
                Node::new(Op::Unary(op), ty, [self.expression(ty, depth)])
            }
            _ => {
                let op = self.binary_operator(scalar);
                let mut left = self.expression(ty, depth);
                if op == Binary::Remainder && scalar.is_signed() {
                    left = left.binary(Binary::And, splat(ty, u64::MAX >> (65 - scalar.bits())));
                }
                left.binary(op, self.right_operand(op, ty, depth))
            }
        }
    }

    /// A splat, a truncation, or the first leaves of an aggregate.
    fn reshaping(&mut self, scalar: Scalar, shape: Shape, depth: u32) -> Node {
        let ty = &Type::Numeric(scalar, shape);
        let from = match shape {
            Shape::Scalar | Shape::Vector(_) if self.features.aggregates && self.chance(30) => {
                return self.flattening(ty, depth);
            }
            Shape::Scalar | Shape::Vector(_) if let Some(length) = self.long_length(40) => {
                Shape::Vector(length.max(shape.size() + 1))
            }
            Shape::Scalar if self.features.vectors => Shape::Vector(2),
            Shape::Vector(length @ ..4) if self.chance(40) => Shape::Vector(length + 1),
            Shape::Matrix(..4, ..4) if self.chance(40) => Shape::Matrix(3, 3),
            _ => Shape::Scalar,
        };
        self.expression(&Type::Numeric(scalar, from), depth).convert(ty, self.rng.bool())
    }

    fn truth(&mut self, shape: Shape, depth: u32) -> Node {
        let (ty, inner) = (&Type::Numeric(Scalar::Bool, shape), depth.saturating_sub(1));
        let is_scalar = shape == Shape::Scalar;
        let compared = match self.rng.u32(..10) {
            0..3 if is_scalar && depth > 0 => {
                let (left, right) = (self.condition(inner), self.condition(inner));
                let op = self.pick(&[Op::AndAlso, Op::OrElse]);
                return Node::new(op, ty, [left, self.lazy(right, inner)]);
            }
            3 => return Node::new(Op::Unary(Unary::Not), ty, [self.expression(ty, depth)]),
            4 if is_scalar && self.features.vectors => {
                let many = Type::Numeric(Scalar::Bool, self.shape());
                let op = Op::Intrinsic(self.pick(&[Intrinsic::Any, Intrinsic::All]));
                return Node::new(op, ty, [self.expression(&many, depth)]);
            }
            5 if is_scalar && self.features.pointers => self.pointer_type(),
            _ => Type::Numeric(self.scalar(), shape),
        };
        let operands = [self.expression(&compared, depth), self.expression(&compared, inner)];
        Node::new(Op::Binary(self.pick(&COMPARISONS)), ty, operands)
    }

    /// `dot`, `mul` or `transpose`.
    fn product(&mut self, scalar: Scalar, shape: Shape, depth: u32) -> Option<Node> {
        use Shape::{Matrix, Vector};
        let (inner, coin) = (self.rng.usize(2..=3), self.rng.bool());
        let (intrinsic, shapes) = match shape {
            Shape::Scalar if let Some(length) = self.long_length(40) => {
                (Intrinsic::Dot, vec![Vector(length); 2])
            }
            Shape::Scalar if self.features.vectors && coin => {
                (Intrinsic::Dot, vec![Vector(inner); 2])
            }
            _ if !self.features.matrices || shape.is_long() => return None,
            Shape::Scalar => return None,
            Vector(length) if coin => (Intrinsic::Mul, vec![Matrix(length, inner), Vector(inner)]),
            Vector(length) => (Intrinsic::Mul, vec![Vector(inner), Matrix(inner, length)]),
            Matrix(rows, columns) if coin => (Intrinsic::Transpose, vec![Matrix(columns, rows)]),
            Matrix(rows, columns) => {
                (Intrinsic::Mul, vec![Matrix(rows, inner), Matrix(inner, columns)])
            }
        };
        let operand = |shape| self.expression(&Type::Numeric(scalar, shape), depth.min(1));
        let operands: Vec<_> = shapes.into_iter().map(operand).collect();
        Some(Node::new(Op::Intrinsic(intrinsic), &Type::Numeric(scalar, shape), operands))
    }

    fn unary_operator(&mut self, scalar: Scalar, shape: Shape) -> Unary {
        use Unary::*;
        self.pick(match scalar {
            _ if scalar.is_float() => &[Negate, Negate, Abs, Floor],
            Scalar::U32 if !matches!(shape, Shape::Matrix(..)) => {
                &[Negate, Complement, CountBits, ReverseBits, FirstBitLow, FirstBitHigh]
            }
            _ if scalar.is_signed() => &[Negate, Complement, Abs],
            _ => &[Negate, Complement],
        })
    }

    fn binary_operator(&mut self, scalar: Scalar) -> Binary {
        use Binary::*;
        match self.rng.u32(..10) {
            0 => self.pick(&[Min, Max]),
            1..5 if scalar.is_integer() => self.pick(&[And, Or, Xor, Xor, ShiftLeft, ShiftRight]),
            5 if scalar.is_integer() => self.pick(&[Divide, Remainder]),
            _ => self.pick(&[Add, Add, Subtract, Subtract, Multiply]),
        }
    }

    fn right_operand(&mut self, op: Binary, ty: &Type, depth: u32) -> Node {
        let is_constant = self.chance(self.features.constants + 10);
        let any = if is_constant { self.literal(ty) } else { self.expression(ty, depth) };
        match op {
            Binary::Divide | Binary::Remainder if is_constant => splat(ty, self.rng.u64(1..=8)),
            Binary::Remainder if ty.component().is_signed() => {
                any.binary(Binary::And, splat(ty, 127)).binary(Binary::Or, splat(ty, 1))
            }
            Binary::Divide | Binary::Remainder => any.binary(Binary::Or, splat(ty, 1)),
            _ => any,
        }
    }

    /// An assignment, an increment or a decrement.
    pub fn update(&mut self, place: Node, depth: u32) -> Node {
        let ty = &place.ty.clone();
        let scalar = ty.numeric().map(|it| it.0).filter(|&scalar| scalar != Scalar::Bool);
        let Some(scalar) = scalar.filter(|_| self.chance(55)) else {
            return place.assign(self.expression(ty, depth));
        };
        match self.binary_operator(scalar) {
            op @ (Binary::Add | Binary::Subtract) if self.chance(35) => {
                Node::new(Op::Step { op, is_prefix: self.rng.bool() }, ty, [place])
            }
            Binary::Min | Binary::Max | Binary::Remainder => {
                place.assign(self.expression(ty, depth))
            }
            op => Node::new(Op::Assign(Some(op)), ty, [place, self.right_operand(op, ty, depth)]),
        }
    }

    /// An expression that is there for its side effect.
    pub fn effect(&mut self, depth: u32) -> Option<Node> {
        if self.chance(25) {
            let callee = self.rng.choice(0..self.functions.len());
            if let Some(call) = callee.and_then(|callee| self.call(callee, depth)) {
                return Some(call);
            }
        }
        self.any_place(Purpose::Write, depth).map(|place| self.update(place, depth))
    }

    fn call_for(&mut self, ty: &Type, depth: u32) -> Option<Node> {
        let callee = self.rng.choice(0..self.functions.len())?;
        let calls = self.context.calls;
        let result = self.call(callee, depth).and_then(|it| self.find_part(it, ty, Purpose::Read));
        if result.is_none() {
            self.context.calls = calls;
        }
        result
    }

    pub fn call(&mut self, callee: usize, depth: u32) -> Option<Node> {
        self.context.calls = self.context.calls.checked_sub(1)?;
        let (mut arguments, function) = (Vec::new(), &self.functions[callee]);
        let result = function.result.clone();
        for parameter in function.parameters.clone() {
            arguments.push(match parameter.direction {
                Direction::In => self.expression(&parameter.ty, depth.min(1)),
                _ => self.output_argument(&parameter.ty, depth.min(1))?,
            });
        }
        Some(Node::new(Op::Call(callee), &result, arguments))
    }

    fn output_argument(&mut self, ty: &Type, depth: u32) -> Option<Node> {
        let other = self.scalar();
        if let Some((scalar, shape)) = ty.numeric()
            && scalar.is_integer()
            && other.is_integer()
            && self.chance(20)
            && let Some(place) = self.place(&Type::Numeric(other, shape), Purpose::Pass, depth)
        {
            return Some(place.convert(ty, true));
        }
        self.place(ty, Purpose::Pass, depth)
    }
}
