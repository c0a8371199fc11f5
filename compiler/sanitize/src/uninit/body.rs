//! Does to the shadows what one function does to its values, and marks the uses.

use cranelift_entity::SecondaryMap;
use hlslc_hir::{BinaryOp, Shape, Type, TypeId};
use hlslc_ir::{
    BlockId, Builder, CheckOp, Exit, FunctionId, Inst, Item, LocalId, MathOp, NodeKind, Op,
    StageOp, Value, Values, WaveOp,
};
use hlslc_source::Symbol;

use super::{Shadows, Signature};

/// The shadow of a value is a value, and that of a place is a place.
#[derive(Clone, Copy)]
struct Shadow {
    value: Value,
    /// The variable that it is of, or was last read from.
    name: Option<Symbol>,
}

struct Body<'a> {
    shared: &'a mut Shadows,
    /// What has none is set.
    shadows: SecondaryMap<Value, Option<Shadow>>,
    locals: SecondaryMap<LocalId, Option<Shadow>>,
    /// The places through which exits hand on the shadows of a node's results.
    joins: SecondaryMap<Value, Option<Value>>,
    /// The place for the shadow of the function's result.
    result: Option<Value>,
    /// The shadow of each `out` parameter, and that of its argument, which takes it at the return.
    /// They differ, since another parameter may be the same variable.
    outputs: Vec<[Value; 2]>,
}

pub(super) fn run(builder: &mut Builder, shared: &mut Shadows, signature: &Signature) {
    let (shadows, locals, joins) = Default::default();
    let mut body = Body { shared, shadows, locals, joins, result: None, outputs: Vec::new() };
    let (blocks, start) = (builder.function.live_blocks(), builder.new_block());
    builder.within(start, |builder| body.declare(builder, signature));
    // Each block follows the one around it, and so the definitions of its operands.
    for block in blocks {
        builder.rewrite_block(block, |builder, item| body.item(builder, item));
        body.exit(builder, block);
    }
    let (first, function) = (builder.function.body, &mut *builder.function);
    let declarations = std::mem::take(&mut function[start].items);
    function[first].items.splice(..0, declarations);
}

impl Body<'_> {
    fn shadow_type(&mut self, builder: &mut Builder, ty: TypeId) -> Option<TypeId> {
        self.shared.types.of(&mut builder.module.types, ty)
    }

    /// A new local that is the shadow of a `ty`, of which all is set.
    fn new_place(&mut self, builder: &mut Builder, ty: TypeId) -> Option<Value> {
        let ty = self.shadow_type(builder, ty)?;
        let (place, set) = (builder.local(None, ty), builder.zero(ty));
        builder.store(place, set);
        Some(place)
    }

    fn new_parameter(&mut self, builder: &mut Builder, op: Op, ty: TypeId) -> Option<Value> {
        let ty = self.shadow_type(builder, ty)?;
        let (parameter, body) = (builder.detached(op, ty, &[]), builder.function.body);
        builder.function[body].parameters.push(parameter);
        Some(parameter)
    }

    fn declare(&mut self, builder: &mut Builder, signature: &Signature) {
        for &index in &signature.arguments {
            let parameter = builder.function.parameters()[index];
            let Inst { op, ty, .. } = builder.function[parameter];
            let shadow = self.new_parameter(builder, op, ty);
            self.shadows[parameter] = shadow.map(|value| Shadow { value, name: None });
        }
        if signature.result {
            self.result = self.new_parameter(builder, Op::PlaceParameter, builder.function.result);
        }
        for id in builder.function.locals.keys() {
            let (name, ty) = (builder.function[id].name, builder.function[id].ty);
            self.locals[id] = self.new_place(builder, ty).map(|value| Shadow { value, name });
        }
    }

    fn item(&mut self, builder: &mut Builder, item: Item) {
        let node = match item {
            Item::Inst(value) => return self.shadows[value] = self.inst(builder, value),
            Item::Node(node) => node,
        };
        if let NodeKind::If { condition: value, .. } | NodeKind::Switch { selector: value, .. } =
            builder.function[node].kind
        {
            self.require_set(builder, value);
        }
        let results = builder.function[node].results.clone();
        for &result in &results {
            self.joins[result] = self.new_place(builder, builder.ty(result));
        }
        builder.append(item);
        for result in results {
            let shadow = self.joins[result].map(|place| builder.load(place));
            self.shadows[result] = shadow.map(|value| Shadow { value, name: None });
        }
    }

    fn exit(&mut self, builder: &mut Builder, block: BlockId) {
        builder.origin = builder.function[block].exit_origin;
        match builder.function[block].exit.clone() {
            Exit::Leave(node, values) => {
                for (result, value) in
                    builder.function[node].results.clone().into_iter().zip(values)
                {
                    self.copy(builder, value, self.joins[result]);
                }
            }
            Exit::Return(value) => {
                value.inspect(|&value| self.copy(builder, value, self.result));
                for &[own, argument] in &self.outputs {
                    let shadow = builder.load(own);
                    builder.store(argument, shadow);
                }
            }
            Exit::RepeatIf { condition, .. } => self.require_set(builder, condition),
            Exit::Terminate(_, values) => {
                values.iter().for_each(|&it| self.require_set(builder, it))
            }
            _ => {}
        }
    }

    /// Appends the instruction and what goes with it, and returns the shadow of its result.
    fn inst(&mut self, builder: &mut Builder, value: Value) -> Option<Shadow> {
        let Inst { op, ty, operands, .. } = builder.function[value].clone();
        match op {
            Op::Check(CheckOp::Unset(name)) => {
                self.unset(builder, operands[0], name);
                return None;
            }
            Op::Call(callee) => return self.call(builder, value, callee),
            _ => {}
        }
        let shadow_type = self.shadow_type(builder, ty);
        let keeps_shape = |builder: &Builder| {
            operands.first().and_then(|&it| self.shadows[it]).map(|it| builder.ty(it.value))
                == shadow_type
        };
        // The operands that are only copied. The others are used.
        let copied = match op {
            Op::Member(_) | Op::Element | Op::Load | Op::Extract(_) | Op::ExtractAt => vec![0],
            Op::Insert(_) | Op::Shuffle(_) | Op::Construct => (0..operands.len()).collect(),
            Op::InsertAt => vec![0, 2],
            Op::Select => vec![1, 2],
            Op::Copy | Op::Precise | Op::NonUniform | Op::Convert | Op::Bitcast
                if keeps_shape(builder) =>
            {
                builder.append(value);
                return self.shadows[operands[0]];
            }
            _ => {
                self.act(builder, value, op, &operands);
                return if let Op::Local(id) = op { self.locals[id] } else { None };
            }
        };
        for index in (0..operands.len()).filter(|index| !copied.contains(index)) {
            self.require_set(builder, operands[index]);
        }
        builder.append(value);
        let name = copied.iter().find_map(|&index| self.shadows[operands[index]])?.name;
        let (shadow_type, mut mirrored) = (shadow_type?, operands);
        for index in copied {
            mirrored[index] = self.shadow_or_set(builder, mirrored[index]);
        }
        Some(Shadow { value: builder.inst(op, shadow_type, &mirrored), name })
    }

    /// An instruction whose result is set.
    fn act(&mut self, builder: &mut Builder, value: Value, op: Op, operands: &[Value]) {
        match (op, operands) {
            (Op::Store, &[place, stored]) => {
                // What reaches a buffer is a result, which the host or another shader will use.
                if let Op::Contents | Op::Bytes | Op::Texel | Op::Pointee { .. } =
                    builder.function[builder.function.root(place)].op
                {
                    self.require_set(builder, stored);
                }
                self.copy(builder, stored, self.shadows[place].map(|it| it.value));
            }
            (Op::Describe(_) | Op::Stage(StageOp::Append) | Op::Check(CheckOp::Index(_)), _) => {}
            // Only the lane that is read has to have the value.
            (Op::Wave(WaveOp::BroadcastFirst | WaveOp::Shuffle | WaveOp::QuadBroadcast), _) => {
                operands[2..].iter().for_each(|&lane| self.require_set(builder, lane));
            }
            _ => {
                for &operand in operands {
                    match self.shadows[operand] {
                        Some(shadow) if builder.function[operand].op.is_place() => {
                            let set = builder.zero(builder.ty(shadow.value));
                            builder.store(shadow.value, set);
                        }
                        _ => self.require_set(builder, operand),
                    }
                }
            }
        }
        builder.append(value);
    }

    fn unset(&mut self, builder: &mut Builder, place: Value, name: Symbol) {
        let ty = builder.ty(place);
        let is_opaque = |ty| matches!(ty, Type::Object(_) | Type::Spirv(_) | Type::String);
        if builder.function[place].op == Op::PlaceParameter {
            let Some(value) = self.new_place(builder, ty) else { return };
            let argument = self.shadows[place].replace(Shadow { value, name: Some(name) });
            self.outputs.extend(argument.map(|argument| [value, argument.value]));
        } else if self.shadows[place].is_some() && !builder.module.types.contains(ty, &is_opaque) {
            // A use that fails then gets zero, as a load that fails does.
            let zero = builder.zero(ty);
            builder.store(place, zero);
        }
        if let Some(shadow) = self.shadows[place] {
            let unset = self.shared.types.unset(builder, ty);
            builder.store(shadow.value, unset);
        }
    }

    fn call(&mut self, builder: &mut Builder, call: Value, callee: FunctionId) -> Option<Shadow> {
        let passed = builder.function[call].operands.iter().enumerate();
        let (arguments, mut shadows): (Vec<usize>, Values) =
            passed.filter_map(|(index, &it)| Some((index, self.shadows[it]?.value))).unzip();
        let mut result = None;
        if !arguments.is_empty() || self.shared.sources.contains(callee) {
            if !self.shared.originals[callee].is_table {
                result = self.new_place(builder, builder.ty(call));
            }
            shadows.extend(result);
            let signature = Signature { arguments, result: result.is_some() };
            builder.function[call].op =
                Op::Call(self.shared.instance(builder.module, callee, signature));
            builder.function[call].operands.extend(shadows);
        }
        builder.append(call);
        result.map(|place| Shadow { value: builder.load(place), name: None })
    }

    fn shadow_or_set(&mut self, builder: &mut Builder, value: Value) -> Value {
        self.shadows[value].map(|shadow| shadow.value).unwrap_or_else(|| {
            let ty = self.shadow_type(builder, builder.ty(value));
            builder.zero(ty.unwrap_or(TypeId::BOOL))
        })
    }

    /// Stores the shadow of `value`, if there is a `place` for it.
    fn copy(&mut self, builder: &mut Builder, value: Value, place: Option<Value>) {
        if let Some(place) = place {
            let shadow = self.shadow_or_set(builder, value);
            builder.store(place, shadow);
        }
    }

    /// Marks a use. Nothing computes with a whole struct or array, so these are only ever copied.
    fn require_set(&mut self, builder: &mut Builder, used: Value) {
        let Some(Shadow { value, name }) = self.shadows[used] else { return };
        let rows: Values = match builder.ty(value).shape() {
            _ if builder.function[used].op.is_place() => return,
            Some(Shape::Matrix(..) | Shape::LongVector(_)) => {
                let count = builder.module.types.member_count(builder.ty(value)).unwrap_or(0);
                (0..count).map(|index| builder.extract(value, index)).collect()
            }
            Some(_) => Values::from_slice(&[value]),
            None => return,
        };
        let any = rows.into_iter().reduce(|a, b| builder.binary(BinaryOp::Or, a, b));
        let mut any = any.expect("a matrix has rows");
        if builder.ty(any).is_vector() {
            any = builder.inst(Op::Math(MathOp::Any), TypeId::BOOL, &[any]);
        }
        builder.inst(Op::Check(CheckOp::Use(name)), TypeId::VOID, &[any]);
    }
}
