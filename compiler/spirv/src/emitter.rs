//! The state of the function being written, and the ids of its values.

use cranelift_entity::SecondaryMap;
use hlslc_hir::{Number, Scalar, Type, TypeId};
use hlslc_ir::{Function, FunctionId, LocalId, MembersId, Op, Origin, StageLimit, Value};
use rspirv::dr::Operand;
use rustc_hash::FxHashMap;

use crate::codes;
use crate::composite::Derivation;
use crate::debug::Notes;
use crate::flow::Flow;
use crate::function::Usage;
use crate::globals::Globals;
use crate::memory::Held;
use crate::writer::{Id, Ids, Section, ids};

pub(crate) const UINT2: TypeId = TypeId::vector(Scalar::U32, 2);

pub(crate) struct Emitter<'g, 'a> {
    pub globals: &'g mut Globals<'a>,
    pub function: &'a Function,
    pub usage: Usage,
    pub flow: Flow,
    pub notes: Notes,
    pub locals: SecondaryMap<LocalId, Option<Id>>,
    pub derivations: FxHashMap<Id, Derivation>,
    values: SecondaryMap<Value, Option<Held>>,
}

impl<'g, 'a> Emitter<'g, 'a> {
    pub fn new(globals: &'g mut Globals<'a>, which: FunctionId) -> Emitter<'g, 'a> {
        let function = &globals.module.functions[which];
        Emitter {
            globals,
            function,
            usage: Usage::default(),
            flow: Flow::new(function),
            notes: Notes::default(),
            locals: SecondaryMap::new(),
            derivations: FxHashMap::default(),
            values: SecondaryMap::with_capacity(function.values.len()),
        }
    }

    /// Blames what follows on `origin`, if it has a span.
    pub fn locate(&mut self, origin: Origin) {
        if !origin.span.is_none() {
            self.globals.writer.span = origin.span;
            self.mark_origin(origin);
        }
    }

    #[inline]
    pub fn ty(&mut self, ty: TypeId) -> Id {
        self.globals.value_type(ty)
    }

    pub fn uint(&mut self, value: u32) -> Id {
        self.globals.uint(value)
    }

    /// Writes an instruction whose operands are all ids.
    pub fn inst(&mut self, op: spirv::Op, ty: TypeId, operands: &[Id]) -> Id {
        self.inst_with(op, ty, ids(operands))
    }

    pub fn inst_with(
        &mut self,
        op: spirv::Op,
        ty: TypeId,
        operands: impl IntoIterator<Item = Operand>,
    ) -> Id {
        let ty = self.ty(ty);
        self.globals.writer.define(Section::Body, op, Some(ty), operands)
    }

    /// Writes an instruction without a result.
    pub fn write(&mut self, op: spirv::Op, operands: impl IntoIterator<Item = Operand>) {
        self.globals.writer.write(Section::Body, op, operands);
    }

    /// An instruction whose result depends on its operands alone. It is shared, and dropped if unused.
    pub fn pure(&mut self, op: spirv::Op, ty: Id, operands: &[Id]) -> Id {
        self.globals.writer.shared(op, ty, ids(operands), None)
    }

    /// Notes that the function does something that not every stage may do.
    pub fn restrict(&mut self, operation: StageLimit) {
        if !self.usage.restricted.iter().any(|&(known, _)| known == operation) {
            self.usage.restricted.push((operation, self.globals.writer.span));
        }
    }

    pub fn bind(&mut self, value: Value, id: Id) {
        self.hold(value, Held::Value(id));
    }

    pub fn hold(&mut self, value: Value, held: Held) {
        self.values[value] = Some(held);
    }

    /// A value in whichever form it is at hand.
    pub fn held(&mut self, value: Value) -> Held {
        if let Some(held) = self.values[value] {
            return held;
        }
        let id = self.constant(value);
        if self.globals.constant(id).is_some() {
            self.bind(value, id);
        }
        Held::Value(id)
    }

    /// The id of a value. This may write instructions.
    pub fn value(&mut self, value: Value) -> Id {
        let held = self.held(value);
        self.as_value(held)
    }

    pub fn values(&mut self, values: &[Value]) -> Ids {
        values.iter().map(|&value| self.value(value)).collect()
    }

    /// The id of a value, the descriptor of a resource, or the pointer to a place.
    pub fn operand(&mut self, value: Value) -> Id {
        match self.function[value].op {
            Op::Resource(_) | Op::FromHeap { .. } => self.resource_operand(value),
            op if op.is_place() => {
                let place = self.place(value);
                self.pointer_operand(&place)
            }
            _ => self.value(value),
        }
    }

    pub fn operands(&mut self, values: &[Value]) -> Ids {
        values.iter().map(|&value| self.operand(value)).collect()
    }

    fn constant(&mut self, value: Value) -> Id {
        let inst = &self.function[value];
        match inst.op {
            Op::Resource(_) => self.resource_operand(value),
            Op::Composite => self.construct_from(inst),
            op => self.lone_constant(op, inst.ty),
        }
    }

    /// A constant without operands.
    fn lone_constant(&mut self, op: Op, ty: TypeId) -> Id {
        match op {
            Op::Number(number) => self.globals.number(number),
            Op::Zero => self.zero(ty),
            Op::Table(list) => self.table(list, ty),
            Op::Specialization(which) => self.globals.specialization(which),
            Op::String(string) => self.globals.string(self.globals.module.string(string)),
            op => {
                if op != Op::Undefined {
                    let name = self.globals.types.name(ty);
                    let message = format!("a `{name}` cannot be used as a value here");
                    self.globals.error(&codes::NOT_REPRESENTABLE, message);
                }
                let ty = self.ty(ty);
                self.globals.undefined(ty)
            }
        }
    }

    fn table(&mut self, list: MembersId, ty: TypeId) -> Id {
        if let Some(&id) = self.globals.constants.tables.get(&(list, ty)) {
            return id;
        }
        let (module, spirv_type) = (self.globals.module, self.ty(ty));
        let member = |index| {
            let ty = module.types.value_type(self.member_type(ty, index));
            self.lone_constant(module.members.get(list, index), ty)
        };
        let members: Ids = (0..module.members.count(list)).map(member).collect();
        let id = self.globals.constant_composite(spirv_type, &members);
        self.globals.constants.tables.insert((list, ty), id);
        id
    }

    /// Buffer pointers and ray queries have no null constant, and so neither has anything that holds one.
    fn zero(&mut self, ty: TypeId) -> Id {
        let (types, id) = (self.globals.types, self.ty(ty));
        if let Some(scalar) = ty.as_scalar() {
            return self.globals.number(Number::from_bits(scalar, 0));
        }
        if !types.contains(ty, &|ty| matches!(ty, Type::Pointer(_) | Type::Object(_))) {
            return self.globals.null(id);
        }
        if types.is_hit_object(ty) {
            return self.globals.null(id);
        }
        if types.as_object(ty).is_some() {
            return self.globals.undefined(id);
        }
        let Some(count) = self.member_count(ty) else {
            let words = self.zero(UINT2);
            return self.pure(spirv::Op::Bitcast, id, &[words]);
        };
        let members: Ids = (0..count).map(|index| self.zero(self.member_type(ty, index))).collect();
        self.construct(id, &members)
    }
}
