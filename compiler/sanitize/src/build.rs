//! Shorthands for the code that checks are made of.

use hlslc_hir::{BinaryOp, LoopHint, Number, Pointer, Scalar, Type, TypeId, UnaryOp};
use hlslc_ir::{Builder, Exit, NodeId, NodeKind, Op, Value, Values};

pub const UINT2: TypeId = TypeId::vector(Scalar::U32, 2);

pub fn pointer_to(builder: &Builder, pointee: TypeId) -> TypeId {
    let plain =
        Pointer { pointee, alignment: 0, is_const: false, is_coherent: false, is_volatile: false };
    builder.module.types.intern(Type::Pointer(plain))
}

pub trait Build: Sized {
    /// `op` on a scalar and a constant of its type.
    fn with(&mut self, op: BinaryOp, value: Value, constant: u32) -> Value;
    fn constant(&mut self, scalar: Scalar, value: u64) -> Value;
    fn not(&mut self, condition: Value) -> Value;
    /// Whether all of `conditions` hold, of which there is at least one.
    fn all(&mut self, conditions: &[Value]) -> Value;
    /// The low and the high word of a pointer, or of a scalar of 64 bits.
    fn halves(&mut self, value: Value) -> [Value; 2];
    fn return_if(&mut self, condition: Value, result: Option<Value>);
    /// A rolled loop over the state `initial`, with results of these types. `round` gets the loop and the
    /// state, and gives the next state unless it leaves.
    fn repeat<const N: usize>(
        &mut self,
        initial: [Value; N],
        results: &[TypeId],
        round: impl FnOnce(&mut Self, NodeId, [Value; N]) -> [Value; N],
    ) -> Values;
    fn leave_if(&mut self, condition: Value, node: NodeId, results: &[Value]);
}

impl Build for Builder<'_> {
    fn with(&mut self, op: BinaryOp, value: Value, constant: u32) -> Value {
        if (op, constant) == (BinaryOp::Add, 0) {
            return value;
        }
        let scalar = self.ty(value).as_scalar().expect("the value is a scalar");
        let constant = self.constant(scalar, constant.into());
        self.binary(op, value, constant)
    }

    fn constant(&mut self, scalar: Scalar, value: u64) -> Value {
        self.number(Number::from_bits(scalar, value))
    }

    fn not(&mut self, condition: Value) -> Value {
        self.inst(Op::Unary(UnaryOp::Not), TypeId::BOOL, &[condition])
    }

    fn all(&mut self, conditions: &[Value]) -> Value {
        let both = |a, b| self.binary(BinaryOp::And, a, b);
        conditions.iter().copied().reduce(both).expect("there is a condition")
    }

    fn halves(&mut self, value: Value) -> [Value; 2] {
        let words = self.inst(Op::Bitcast, UINT2, &[value]);
        [0, 1].map(|index| self.extract(words, index))
    }

    fn return_if(&mut self, condition: Value, result: Option<Value>) {
        self.when(condition, |builder| builder.exit(Exit::Return(result)));
    }

    fn repeat<const N: usize>(
        &mut self,
        initial: [Value; N],
        results: &[TypeId],
        round: impl FnOnce(&mut Self, NodeId, [Value; N]) -> [Value; N],
    ) -> Values {
        let [(body, state), (continuing, next)] = [(); 2].map(|()| {
            let block = self.new_block();
            let parameters = initial.map(|value| self.detached(Op::Parameter, self.ty(value), &[]));
            self.function[block].parameters.extend(parameters);
            (block, parameters)
        });
        let (initial, hint) = (Values::from_slice(&initial), LoopHint::DontUnroll);
        let node = self.node(NodeKind::Loop { initial, body, continuing, hint }, results);
        self.within(body, |builder| {
            let next = round(builder, node, state);
            builder.exit(Exit::Continue(node, Values::from_slice(&next)));
        });
        self.within(continuing, |builder| builder.exit(Exit::Repeat(Values::from_slice(&next))));
        self.function[node].results.clone()
    }

    fn leave_if(&mut self, condition: Value, node: NodeId, results: &[Value]) {
        self.when(condition, |builder| builder.exit(Exit::Leave(node, results.into())));
    }
}
