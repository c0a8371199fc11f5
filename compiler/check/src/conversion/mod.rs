//! Which conversions exist between two types, and what each costs.

mod apply;
mod function;

use hlslc_hir::{Field, FunctionId, Numeric, ObjectKind, Pointer, Scalar, Shape, Type, TypeId};
use hlslc_options::HlslVersion;
use hlslc_source::Span;

use crate::checker::Checker;
use crate::limits;
use crate::template::TemplateArg;
use crate::ty::{TRUNCATION_COST, conversion_cost};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Conversion {
    Identity,
    /// Between scalars, vectors, matrices and enums.
    Arithmetic,
    /// What [`hlslc_hir::ExprKind::Convert`] does in one step.
    Direct,
    ToBase,
    /// From a constant buffer to what it holds.
    Contents,
    /// From one scalar to every leaf of an aggregate.
    Spread,
    /// From the leaves of one type to those of another.
    Flat,
    /// The same with bit-fields left in their integers, as DXC casts them.
    Repack,
    FromHeap,
    FromNull,
    FromAddress,
    ToAddress,
    /// Through a conversion operator.
    Operator(FunctionId),
}

/// Whether a value of shape `from` converts to `to`, by splatting, truncating or reshaping.
fn shape_converts(from: Shape, to: Shape) -> bool {
    let is_line = |rows: u8, columns: u8| rows == 1 || columns == 1;
    match (from, to) {
        _ if from.count() == 1 || to.count() == 1 => true,
        (Shape::Matrix(rows, columns), Shape::Matrix(fewer_rows, fewer_columns)) => {
            fewer_rows <= rows && fewer_columns <= columns
        }
        (Shape::Matrix(rows, columns), _) | (_, Shape::Matrix(rows, columns))
            if !is_line(rows, columns) =>
        {
            from.count() == to.count()
        }
        _ => to.count() <= from.count(),
    }
}

/// The shape in which two operands meet: the larger if the smaller splats, and otherwise the
/// smaller.
#[inline]
pub fn common_shape(left: Shape, right: Shape) -> Option<Shape> {
    if left == right || right == Shape::Scalar {
        return Some(left);
    }
    let (larger, smaller) =
        if left.count() >= right.count() { (left, right) } else { (right, left) };
    if shape_converts(smaller, larger) {
        Some(larger)
    } else {
        shape_converts(larger, smaller).then_some(smaller)
    }
}

impl Checker<'_, '_> {
    #[inline]
    pub fn arithmetic(&self, ty: TypeId) -> Option<Numeric> {
        self.types.arithmetic(ty)
    }

    pub fn is_scoped_enum(&self, ty: TypeId) -> bool {
        matches!(self.types.get(ty), Type::Enum(id) if self.types[id].is_scoped)
    }

    /// Whether two types are equal but for matrix order, and for `min16float` in place of a 16-bit
    /// `half` and the like.
    pub fn differ_in_name_only(&self, a: TypeId, b: TypeId) -> bool {
        let instance = |ty: TypeId| match self.types.get(ty) {
            Type::Struct(id) => self.classes[id].instance.as_ref(),
            _ => None,
        };
        match instance(a).zip(instance(b)) {
            Some(((template, ours), (other, theirs))) => {
                let native = |&argument: &TemplateArg| self.native_argument(argument);
                template == other && ours.iter().map(native).eq(theirs.iter().map(native))
            }
            None => self.types.same(self.types.native(a), self.types.native(b)),
        }
    }

    /// What overload resolution charges for converting `from` to `to`, if it converts.
    pub fn implicit_cost(&mut self, from: TypeId, to: TypeId) -> Option<u64> {
        /// More than a promotion, and less than a change of sign.
        const INEXACT: u64 = 1 << 18;
        Some(match self.conversion(from, to, false)? {
            Conversion::Identity => 0,
            Conversion::Arithmetic => {
                let target = self.arithmetic(to)?;
                let from_enum = match target.scalar {
                    _ if from.numeric().is_some() => 0,
                    // As in DXC, an enum fits these worse than any number.
                    Scalar::Bool | Scalar::PackedI8 | Scalar::PackedU8 => TRUNCATION_COST,
                    _ => 1,
                };
                conversion_cost(self.arithmetic(from)?, target) + from_enum
            }
            // As in DXC, leaving fields behind is a truncation.
            Conversion::ToBase => {
                let is_truncation = self.leaf_count(to) < self.leaf_count(from);
                INEXACT * u64::from(self.base_distance(from, to)?)
                    + TRUNCATION_COST * u64::from(is_truncation)
            }
            Conversion::Operator(function) => {
                (1 << 56) + self.implicit_cost(self.program[function].result, to)?
            }
            // Of two pointer parameters, the one that keeps more of the promise is better.
            Conversion::Direct => match (self.types.as_pointer(from), self.types.as_pointer(to)) {
                (Some(from), Some(to)) => {
                    let lost = self
                        .promise(from, Span::NONE)
                        .ok()?
                        .ilog2()
                        .saturating_sub(self.promise(to, Span::NONE).ok()?.ilog2());
                    let distance = self.pointee_distance(from.pointee, to.pointee)?;
                    let steps = 2 * distance + u32::from(from.is_const != to.is_const);
                    1 + u64::from(lost) + INEXACT * u64::from(steps)
                }
                _ => INEXACT,
            },
            _ => INEXACT,
        })
    }

    pub fn conversion(
        &mut self,
        from: TypeId,
        to: TypeId,
        is_explicit: bool,
    ) -> Option<Conversion> {
        if self.types.same(from, to) {
            return Some(Conversion::Identity);
        }
        if let (Some(source), Some(target)) = (self.arithmetic(from), self.arithmetic(to)) {
            let is_allowed = is_explicit || to.numeric().is_some() && !self.is_scoped_enum(from);
            return (is_allowed && shape_converts(source.shape, target.shape))
                .then_some(Conversion::Arithmetic);
        }
        let conversion = match (self.types.get(from), self.types.get(to)) {
            (_, Type::Void) => return is_explicit.then_some(Conversion::Direct),
            (Type::Void | Type::String, _) | (_, Type::String) => return None,
            (Type::Null, Type::Pointer(_)) => Conversion::FromNull,
            (Type::Pointer(from), Type::Pointer(to)) => {
                // As from an address, a cast from `void` is taken at its word.
                let is_recovered = is_explicit && from.pointee == TypeId::VOID;
                let from = match is_recovered {
                    true => Pointer { pointee: to.pointee, alignment: to.alignment, ..from },
                    false => from,
                };
                return self.pointer_converts(from, to).then_some(Conversion::Direct);
            }
            (Type::Pointer(_), Type::Numeric(_)) if to == TypeId::BOOL && is_explicit => {
                Conversion::Direct
            }
            (Type::Pointer(_), Type::Numeric(_))
                if to == TypeId::UINT64 || is_explicit && is_address(to) =>
            {
                Conversion::ToAddress
            }
            (Type::Numeric(_), Type::Pointer(_)) if is_explicit && is_address(from) => {
                Conversion::FromAddress
            }
            (Type::Pointer(_), Type::Numeric(_))
            | (Type::Numeric(_), Type::Pointer(_))
            | (Type::Null, _) => return None,
            (Type::ResultId(inner), _) if self.types.same(inner, to) => Conversion::Direct,
            (Type::Object(slot), Type::Object(object))
                if matches!(slot.kind, ObjectKind::HeapSlot(_)) && object.kind.is_resource() =>
            {
                Conversion::FromHeap
            }
            (Type::Object(_), Type::Object(_)) if self.types.are_like_resources(from, to) => {
                Conversion::Direct
            }
            (Type::Object(buffer), Type::Struct(_)) if buffer.kind.is_block() => {
                return self.base_distance(buffer.element, to).map(|_| Conversion::Contents);
            }
            _ => return self.aggregate_conversion(from, to, is_explicit),
        };
        Some(conversion)
    }

    fn aggregate_conversion(
        &mut self,
        from: TypeId,
        to: TypeId,
        is_explicit: bool,
    ) -> Option<Conversion> {
        self.attempt(|checker| {
            checker.require_complete(from, Span::NONE).and(checker.require_complete(to, Span::NONE))
        })
        .ok()?;
        if self.base_distance(from, to).is_some() {
            return Some(Conversion::ToBase);
        }
        if let Some(function) = self.conversion_function(from, to, is_explicit) {
            return Some(Conversion::Operator(function));
        }
        let is_aggregate =
            |ty: TypeId| matches!(self.types.get(ty), Type::Array(_, Some(_)) | Type::Struct(_));
        let is_struct = |ty: TypeId| self.types.as_struct(ty).is_some();
        let is_flat = |ty: TypeId| {
            (is_aggregate(ty) || self.arithmetic(ty).is_some()) && !self.types.is_unsized(ty)
        };
        if !is_flat(from) || !is_flat(to) {
            return None;
        }
        if self.options.enable_16bit_types && self.differ_in_name_only(from, to) {
            return Some(Conversion::Flat).filter(|_| !self.types.contains_resource(to));
        }
        if is_explicit && !is_aggregate(from) && self.leaf_count(from) == 1 {
            return Some(Conversion::Spread);
        }
        if is_explicit && self.repacks(from, to) {
            return Some(Conversion::Repack);
        }
        let is_named =
            self.types.as_struct(to).is_none_or(|definition| !definition.name.is_empty());
        let is_strict =
            self.version() >= HlslVersion::V2021 && (is_struct(from) || is_struct(to)) && is_named;
        if !is_explicit && (is_strict || !is_aggregate(from) || !is_aggregate(to)) {
            return None;
        }
        let (sources, targets) = self
            .attempt(|checker| {
                Ok((checker.leaves(from, Span::NONE)?, checker.leaves(to, Span::NONE)?))
            })
            .ok()?;
        let fits = match is_explicit {
            true => {
                sources.len() >= targets.len()
                    && sources.iter().zip(&targets).all(|(&from, &to)| self.leaf_converts(from, to))
            }
            false => sources == targets,
        };
        fits.then_some(Conversion::Flat)
    }

    fn holds_only_numbers(&self, ty: TypeId) -> bool {
        !self
            .types
            .contains(ty, &|it| matches!(it, Type::Pointer(_) | Type::Object(_) | Type::Spirv(_)))
    }

    fn repacks(&self, from: TypeId, to: TypeId) -> bool {
        let is_plain =
            |ty| self.leaf_count(ty) <= limits::FLAT_SCALARS && self.holds_only_numbers(ty);
        let has_enough = match (self.types.has_bit_fields(from), self.types.has_bit_fields(to)) {
            (false, false) => false,
            (true, false) => self.leaf_count(from) >= self.leaf_count(to),
            (false, true) if self.have_like_fields(from, to) => false,
            (_, true) => self.packed_leaf_count(from) >= self.packed_leaf_count(to),
        };
        has_enough
            && !matches!(self.types.get(from), Type::Array(..))
            && is_plain(from)
            && is_plain(to)
    }

    /// Whether two structs declare fields of the same types. DXC casts those field by field.
    fn have_like_fields(&self, a: TypeId, b: TypeId) -> bool {
        let declared = |field: &Field| match &field.bit_fields[..] {
            [] => vec![field.ty],
            run => run.iter().map(|bits| bits.ty).collect(),
        };
        let fields = |ty: TypeId| Some(self.types.as_struct(ty)?.fields.iter().flat_map(declared));
        fields(a).zip(fields(b)).is_some_and(|(a, b)| a.eq(b))
    }

    pub fn leaf_converts(&mut self, from: TypeId, to: TypeId) -> bool {
        if from.numeric().is_some() && to.numeric().is_some() {
            return true;
        }
        match (self.types.get(from), self.types.get(to)) {
            (Type::Pointer(from), Type::Pointer(to)) => self.pointer_converts(from, to),
            (Type::Object(_), _) => from == to || self.types.are_like_resources(from, to),
            _ => from == to || self.arithmetic(from).is_some() && self.arithmetic(to).is_some(),
        }
    }

    fn pointer_converts(&mut self, from: Pointer, to: Pointer) -> bool {
        self.pointee_distance(from.pointee, to.pointee).is_some()
            && (to.is_const || !from.is_const)
            && (to.is_coherent || !from.is_coherent)
            && (from.alignment == to.alignment
                || self.attempt(|checker| {
                    Ok(checker.promise(to, Span::NONE)? <= checker.promise(from, Span::NONE)?)
                }) == Ok(true))
    }
}

/// Whether a cast turns `ty` into a pointer.
fn is_address(ty: TypeId) -> bool {
    ty == TypeId::vector(Scalar::U32, 2) || ty.as_scalar().is_some_and(Scalar::is_integer)
}
