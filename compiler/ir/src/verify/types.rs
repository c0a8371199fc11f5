//! Holds an instruction to the signature of its operation.

use hlslc_hir::{Dimension, ObjectKind, Scalar, Shape, TypeId, Types};
use smallvec::SmallVec;
use spirv::ImageOperands;

use super::{Verdict, Verifier, agree};
use crate::operation::signature::{self, Component, Pattern, Signature, Size};
use crate::{Function, Inst, Op, Scan, Slot, Traits, Value};

impl Verifier<'_> {
    pub(super) fn check_types(&self, inst: &Inst) -> Verdict {
        if let Some(signature) = inst.op.signature() {
            self.check_signature(signature, Some(inst.op), &inst.operands, inst.ty)?;
        }
        let (function, types) = (self.function, &self.module.types);
        let result_is = |ty: TypeId| {
            require!(agree(types, inst.ty, ty), "the result is not {}", types.name(ty));
            Ok(())
        };
        let has_lanes = |count: u32| {
            let fits = inst.ty.shape().and_then(Shape::vector_size).map(u32::from) == Some(count);
            require!(fits, "the result does not have {count} components");
            Ok(())
        };
        let count = |&value: &Value| function[value].ty.shape().map_or(0, Shape::count);
        match (inst.op, &inst.operands[..]) {
            (Op::Local(local), _) => result_is(function[local].ty),
            (Op::Variable(variable), _) => result_is(self.module.variables[variable].ty),
            (Op::Construct, parts) if inst.ty.is_vector() => {
                let is_alike = |&part: &Value| function[part].ty.component() == inst.ty.component();
                require!(parts.iter().all(is_alike), "a part has other components");
                has_lanes(parts.iter().map(count).sum())
            }
            (Op::Construct, members) => {
                let needed = types.member_count(inst.ty).ok_or("the result has no members")?;
                require!(members.len() == needed as usize, "{needed} members are needed");
                let declared = (0..needed).filter_map(|index| types.member(inst.ty, index));
                members.iter().zip(declared).try_for_each(|(&value, ty)| self.value(value, ty))
            }
            (Op::Shuffle(swizzle), [a, b]) => {
                let exists = |&lane: &u8| u32::from(lane) < count(a) + count(b);
                require!(swizzle.components().iter().all(exists), "no such component");
                has_lanes(swizzle.components().len() as u32)
            }
            (Op::Select, [condition, ..]) if count(condition) > 1 => has_lanes(count(condition)),
            // A pass may cast any value to its own type, to give it a second name.
            (Op::Bitcast, &[value]) if agree(types, inst.ty, function[value].ty) => Ok(()),
            (Op::Bitcast, &[value]) => {
                let (from, to) = (bits(types, function[value].ty), bits(types, inst.ty));
                require!(from.is_some() && from == to, "the sizes differ");
                Ok(())
            }
            (Op::Call(callee), arguments) => {
                let callee = &self.module.functions[callee];
                self.check_call(callee, arguments).and_then(|()| result_is(callee.result))
            }
            (Op::Instruction(id), operands) => {
                let slots = self.module.instruction(id).slots.iter();
                let needed = slots.filter(|slot| !matches!(slot, Slot::Literal(_))).count();
                require!(operands.len() == needed, "{needed} operands are needed");
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn check_call(&self, callee: &Function, arguments: &[Value]) -> Verdict {
        let (parameters, types) = (callee.parameters(), &self.module.types);
        require!(arguments.len() == parameters.len(), "{} arguments are needed", parameters.len());
        for (&value, &parameter) in arguments.iter().zip(parameters) {
            let (argument, parameter) = (&self.function[value], &callee[parameter]);
            let fits = argument.op.is_place() == parameter.op.is_place()
                && agree(types, argument.ty, parameter.ty);
            require!(fits, "{value} does not fit its parameter");
        }
        Ok(())
    }

    /// An exit has a signature, but no `op`.
    pub(super) fn check_signature(
        &self,
        signature: Signature,
        op: Option<Op>,
        operands: &[Value],
        result: TypeId,
    ) -> Verdict {
        let types = &self.module.types;
        let mut variables = Variables::default();
        if let Some(Op::Member(index) | Op::Extract(index) | Op::Insert(index)) = op {
            variables.member = index;
        }
        let mut rest = operands;
        let further = op.map(further_operands).unwrap_or_default();
        for &pattern in signature.operands.iter().chain(&further) {
            let (pattern, count) = match pattern {
                Pattern::Optional(inner) => (*inner, rest.len().min(1)),
                Pattern::Repeated(inner) => (*inner, rest.len()),
                Pattern::Sampler if variables.is_combined => {
                    let has_sampler =
                        rest.first().is_some_and(|&it| types.is_resource(self.function[it].ty));
                    (pattern, has_sampler.into())
                }
                _ => (pattern, 1),
            };
            let taken = rest.split_off(..count).ok_or("an operand is missing")?;
            for &value in taken {
                let Inst { op, ty, .. } = self.function[value];
                let needs_place = matches!(pattern, Pattern::Place(_));
                let kind = if needs_place { "place" } else { "value" };
                require!(op.is_place() == needs_place, "{value} is no {kind}");
                require!(variables.bind(types, pattern, ty), "{value} is {}", types.name(ty));
            }
        }
        require!(rest.is_empty(), "there are too many operands");
        let fits = variables.bind(types, signature.result, result);
        require!(fits, "the result cannot be {}", types.name(result));
        Ok(())
    }
}

/// What follows the operands of its row in the table.
fn further_operands(op: Op) -> SmallVec<[Pattern; 4]> {
    match op {
        Op::WaveFold(_, Scan::PartitionedPrefix) => SmallVec::from_elem(signature::BALLOT, 1),
        Op::Image(access) => {
            let samples = access.op.properties().has(Traits::SAMPLES);
            let all = [
                (ImageOperands::BIAS, signature::FLOAT),
                (ImageOperands::LOD, if samples { signature::FLOAT } else { signature::INDEX }),
                (ImageOperands::GRAD, signature::GRADIENT),
                (ImageOperands::GRAD, signature::GRADIENT),
                (ImageOperands::OFFSET, signature::OFFSET),
                (ImageOperands::CONST_OFFSETS, Pattern::Anything),
                (ImageOperands::SAMPLE, signature::INDEX),
                (ImageOperands::MIN_LOD, signature::FLOAT),
            ];
            let given = all.into_iter().filter(|&(kind, _)| access.operands.contains(kind));
            given.map(|(_, pattern)| pattern).collect()
        }
        _ => SmallVec::new(),
    }
}

/// What the operands so far have bound.
#[derive(Default)]
struct Variables {
    ty: Option<TypeId>,
    scalar: Option<Scalar>,
    sizes: SmallVec<[(Size, u16); 4]>,
    /// The index for [`Pattern::Part`].
    member: u32,
    is_combined: bool,
}

impl Variables {
    /// Whether `ty` fits the pattern, whose unbound variables it binds.
    fn bind(&mut self, types: &Types, pattern: Pattern, ty: TypeId) -> bool {
        let kind = || types.object_kind(ty);
        match pattern {
            Pattern::Anything => true,
            Pattern::Exactly(wanted) => agree(types, ty, wanted),
            Pattern::Numeric(component, rows, columns) => {
                let Some(numeric) = types.value_type(ty).numeric() else { return false };
                let (height, width) = match numeric.shape {
                    Shape::Scalar => (1, 1),
                    Shape::Vector(size) => (1, size.into()),
                    Shape::LongVector(size) => (1, size),
                    Shape::Matrix(height, width) => (height.into(), width.into()),
                };
                self.bind_component(component, numeric.scalar)
                    && self.bind_size(rows, height)
                    && self.bind_size(columns, width)
            }
            Pattern::T => agree(types, ty, *self.ty.get_or_insert(ty)),
            Pattern::Part => {
                let part = self.ty.and_then(|whole| types.member(whole, self.member));
                part.is_some_and(|part| agree(types, ty, part))
            }
            Pattern::Pointer => types.as_pointer(ty).is_some(),
            Pattern::Object(test) => kind().is_some_and(test),
            Pattern::Sampler => kind().is_some_and(ObjectKind::is_sampler),
            Pattern::Texture => self.bind_texture(types, ty),
            Pattern::Pair(members) => {
                let fits = |(index, &pattern)| {
                    types.member(ty, index).is_some_and(|ty| self.bind(types, pattern, ty))
                };
                types.as_struct(ty).is_some() && (0..).zip(members).all(fits)
            }
            Pattern::Place(inner) | Pattern::Optional(inner) | Pattern::Repeated(inner) => {
                self.bind(types, *inner, ty)
            }
        }
    }

    fn bind_component(&mut self, component: Component, scalar: Scalar) -> bool {
        match component {
            Component::Is(wanted) => scalar == wanted,
            Component::Bound(test) => test(scalar) && *self.scalar.get_or_insert(scalar) == scalar,
            Component::Free(test) => test(scalar),
        }
    }

    fn bind_size(&mut self, size: Size, actual: u16) -> bool {
        match (size, self.sizes.iter().find(|(variable, _)| *variable == size)) {
            (Size::Fixed(wanted), _) => actual == wanted.into(),
            (_, Some(&(_, wanted))) => actual == wanted,
            _ => {
                self.sizes.push((size, actual));
                size == Size::Lanes || actual > 1
            }
        }
    }

    fn bind_texture(&mut self, types: &Types, ty: TypeId) -> bool {
        let Some(object) = types.as_object(ty) else { return false };
        let ObjectKind::Texture(texture) = object.kind else { return false };
        let coordinates = u16::from(texture.coordinates());
        self.scalar = Some(types.texel_scalar(object.element));
        self.is_combined = texture.combined;
        self.sizes.extend([
            (Size::Coordinates, coordinates),
            (Size::Position, coordinates - u16::from(texture.arrayed)),
            (Size::Extent, coordinates - u16::from(texture.dimension == Dimension::Cube)),
        ]);
        true
    }
}

/// The size of what can be reinterpreted.
fn bits(types: &Types, ty: TypeId) -> Option<u32> {
    match ty.numeric() {
        Some(numeric) if numeric.scalar == Scalar::Bool => None,
        Some(numeric) => Some(numeric.scalar.bits() * numeric.shape.count()),
        None => types.as_pointer(ty).map(|_| 64),
    }
}
