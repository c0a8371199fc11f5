//! Questions about types that several stages ask.

use rustc_hash::FxHashSet;

use super::{
    Field, Numeric, Object, ObjectKind, Order, Pointer, Scalar, Shape, Struct, StructId, Type,
    TypeId, Types,
};
use crate::Modifiers;

impl Types {
    /// The numeric type in which `ty` computes: itself, or an enum's integer.
    #[inline]
    pub fn arithmetic(&self, ty: TypeId) -> Option<Numeric> {
        ty.numeric().or_else(|| match self.get(ty) {
            Type::Enum(id) => Some(Numeric::new(self[id].underlying, Shape::Scalar)),
            _ => None,
        })
    }

    pub fn as_struct(&self, ty: TypeId) -> Option<&Struct> {
        let Type::Struct(id) = self.get(ty) else { return None };
        Some(&self[id])
    }

    pub fn as_object(&self, ty: TypeId) -> Option<Object> {
        let Type::Object(object) = self.get(ty) else { return None };
        Some(object)
    }

    pub fn object_kind(&self, ty: TypeId) -> Option<ObjectKind> {
        self.as_object(ty).map(|object| object.kind)
    }

    pub fn as_pointer(&self, ty: TypeId) -> Option<Pointer> {
        let Type::Pointer(pointer) = self.get(ty) else { return None };
        Some(pointer)
    }

    /// The type under all array dimensions.
    pub fn innermost(&self, mut ty: TypeId) -> TypeId {
        while let Type::Array(element, _) = self.get(ty) {
            ty = element;
        }
        ty
    }

    /// How many [innermost](Self::innermost) elements it has, unless a dimension is unsized.
    pub fn flat_length(&self, ty: TypeId) -> Option<u32> {
        let Type::Array(element, length) = self.get(ty) else { return Some(1) };
        Some(length?.saturating_mul(self.flat_length(element)?))
    }

    /// Whether it is a resource or an array of them.
    pub fn is_resource(&self, ty: TypeId) -> bool {
        self.as_object(self.innermost(ty)).is_some_and(|object| object.kind.is_resource())
    }

    /// The declared type of a struct's field, an array's or patch's element, a matrix's row or a
    /// vector's component. Only a struct looks at `index`.
    pub fn member(&self, ty: TypeId, index: u32) -> Option<TypeId> {
        match self.get(ty) {
            Type::Numeric(Numeric { scalar, shape, .. }) => match shape {
                Shape::Scalar => None,
                Shape::Vector(_) | Shape::LongVector(_) => Some(TypeId::scalar(scalar)),
                Shape::Matrix(_, columns) => Some(TypeId::vector(scalar, columns)),
            },
            Type::Array(element, _) => Some(element),
            Type::Struct(id) => self[id].fields.get(index as usize).map(|field| field.ty),
            Type::Object(object) if object.kind.is_patch() => Some(object.element),
            _ => None,
        }
    }

    /// The same, for a type that is known to have this member.
    pub fn member_type(&self, ty: TypeId, index: u32) -> TypeId {
        self.member(ty, index).expect("the type has this member")
    }

    /// The modifiers of a member. Only a struct's field has any.
    pub fn member_modifiers(&self, ty: TypeId, index: u32) -> Modifiers {
        let field = self.as_struct(ty).map(|it| &it.fields[index as usize]);
        field.map_or(Modifiers::empty(), |it| it.annotations.modifiers)
    }

    /// How many [members](Self::member) it has. Scalars, unsized arrays and the like have no
    /// answer.
    pub fn member_count(&self, ty: TypeId) -> Option<u32> {
        match self.get(ty) {
            Type::Numeric(numeric) => match numeric.shape {
                Shape::Scalar => None,
                Shape::Vector(count) | Shape::Matrix(count, _) => Some(count.into()),
                Shape::LongVector(count) => Some(count.into()),
            },
            Type::Array(_, length) => length,
            Type::Struct(id) => Some(self[id].fields.len() as u32),
            Type::Object(object) if object.kind.is_patch() => Some(object.count),
            _ => None,
        }
    }

    /// The type with `order` on its matrix, which may lie under array dimensions. Their decorations
    /// stay.
    pub fn with_order(&self, ty: TypeId, order: Order) -> TypeId {
        match self.get(ty) {
            Type::Numeric(numeric) => Numeric { order, ..numeric }.id(),
            Type::Array(element, length) => {
                let array = Type::Array(self.with_order(element, order), length);
                self.insert(array, self.decoration_number(ty))
            }
            _ => ty,
        }
    }

    /// The type without matrix order and the decorations of arrays.
    pub fn without_layout(&self, ty: TypeId) -> TypeId {
        match self.get(ty) {
            Type::Array(element, length) => self.array(self.without_layout(element), length),
            _ => self.with_order(ty, Order::Default),
        }
    }

    /// Whether two types are equal [without their layouts](Self::without_layout).
    #[inline]
    pub fn same(&self, a: TypeId, b: TypeId) -> bool {
        a == b || self.without_layout(a) == self.without_layout(b)
    }

    /// Whether two resources are of one kind, and their elements have the [same](Self::same) native
    /// type. One converts to the other, and is still accessed as it was declared.
    pub fn are_like_resources(&self, a: TypeId, b: TypeId) -> bool {
        self.as_object(a).zip(self.as_object(b)).is_some_and(|(a, b)| {
            a.kind.is_resource()
                && a == Object { element: a.element, ..b }
                && self.same(self.native(a.element), self.native(b.element))
        })
    }

    /// The type with [native](Scalar::native) scalars, also in its elements and its pointee.
    pub fn native(&self, ty: TypeId) -> TypeId {
        match self.get(ty) {
            Type::Numeric(numeric) => Numeric { scalar: numeric.scalar.native(), ..numeric }.id(),
            Type::Array(element, length) => self.array(self.native(element), length),
            Type::Pointer(pointer) => self.intern(Type::Pointer(Pointer {
                pointee: self.native(pointer.pointee),
                ..pointer
            })),
            Type::Object(object) => {
                self.intern(Type::Object(Object { element: self.native(object.element), ..object }))
            }
            _ => ty,
        }
    }

    /// The type that the IR gives to a value of declared type `ty`.
    ///
    /// Scalars and enums become their representation, dimensions of 1 collapse, patches become
    /// arrays, and matrix order, alignment promises, `const` and `volatile` go. Structs, resources
    /// and pointees stay as declared, since they describe memory too: the value type of a struct's
    /// member is the value type of its field.
    pub fn value_type(&self, ty: TypeId) -> TypeId {
        match self.get(ty) {
            Type::Numeric(numeric) => {
                Numeric::new(numeric.scalar.stored(), numeric.shape.collapsed()).id()
            }
            Type::Array(element, length) => self.array(self.value_type(element), length),
            Type::Enum(id) => TypeId::scalar(self[id].underlying.stored()),
            Type::Pointer(pointer) => self.intern(Type::Pointer(Pointer {
                alignment: 0,
                is_const: false,
                is_volatile: false,
                ..pointer
            })),
            Type::Object(object) if object.kind.is_patch() => {
                self.array(self.value_type(object.element), Some(object.count))
            }
            Type::ResultId(inner) => self.value_type(inner),
            _ => ty,
        }
    }

    /// The declared type of the memory behind a buffer: `T` for a constant or texture buffer, `T[]`
    /// for a structured one and `uint[]` for a byte buffer.
    pub fn contents(&self, buffer: TypeId) -> Option<TypeId> {
        use ObjectKind::*;
        let object = self.as_object(buffer)?;
        match object.kind {
            ConstantBuffer | TextureBuffer => Some(object.element),
            StructuredBuffer(_) | AppendBuffer | ConsumeBuffer => {
                Some(self.array(object.element, None))
            }
            ByteBuffer(_) => Some(self.array(TypeId::UINT, None)),
            _ => None,
        }
    }

    /// The scalar in which instructions read and write an image of `element`s: that of its first
    /// leaf, or the nearest that Vulkan has texels of.
    pub fn texel_scalar(&self, element: TypeId) -> Scalar {
        let leaf = std::iter::successors(Some(element), |&ty| self.member(ty, 0)).last();
        match leaf.and_then(|leaf| self.value_type(leaf).component()) {
            Some(Scalar::Bool | Scalar::U8 | Scalar::U16) | None => Scalar::U32,
            Some(Scalar::I8 | Scalar::I16) => Scalar::I32,
            Some(Scalar::F16 | Scalar::F64) => Scalar::F32,
            Some(scalar) => scalar,
        }
    }

    /// Whether `test` holds for the type or for any element or field in it. Pointees are not
    /// entered.
    pub fn contains(&self, ty: TypeId, test: &impl Fn(Type) -> bool) -> bool {
        self.search(ty, test, &mut FxHashSet::default())
    }

    pub fn contains_long_vector(&self, ty: TypeId) -> bool {
        self.contains(ty, &|ty| matches!(ty, Type::Numeric(it) if it.id().is_long_vector()))
    }

    /// Whether it is the error type, or has a field of it, and so is not what the user wrote.
    pub fn has_error(&self, ty: TypeId) -> bool {
        self.contains(ty, &|ty| ty == Type::Error)
    }

    /// Each struct is searched once, since nesting can repeat it exponentially often.
    fn search(
        &self,
        ty: TypeId,
        test: &impl Fn(Type) -> bool,
        seen: &mut FxHashSet<StructId>,
    ) -> bool {
        let ty = self.get(ty);
        test(ty)
            || match ty {
                Type::Array(element, _) => self.search(element, test, seen),
                Type::Struct(id) => {
                    seen.insert(id)
                        && self[id].fields.iter().any(|field| self.search(field.ty, test, seen))
                }
                _ => false,
            }
    }

    /// Whether a field in it, at any depth, has this modifier.
    pub fn has_field_with(&self, ty: TypeId, modifier: Modifiers) -> bool {
        self.has_field(ty, &|field| field.annotations.modifiers.contains(modifier))
    }

    pub fn has_bit_fields(&self, ty: TypeId) -> bool {
        self.has_field(ty, &|field| !field.bit_fields.is_empty())
    }

    fn has_field(&self, ty: TypeId, has_it: &impl Fn(&Field) -> bool) -> bool {
        ty.numeric().is_none()
            && self.contains(
                ty,
                &|ty| matches!(ty, Type::Struct(id) if self[id].fields.iter().any(has_it)),
            )
    }

    /// Whether it has more than `limit` scalars, pointers and objects. It looks at no more than
    /// that.
    pub fn has_more_scalars(&self, ty: TypeId, limit: u32) -> bool {
        self.scalars_within(ty, limit).is_none()
    }

    fn scalars_within(&self, ty: TypeId, limit: u32) -> Option<u32> {
        let count = match self.get(ty) {
            Type::Numeric(numeric) => numeric.shape.count(),
            Type::Array(element, length) => {
                self.scalars_within(element, limit)?.checked_mul(length?)?
            }
            Type::Struct(id) => self[id].fields.iter().try_fold(0, |sum, field| {
                Some(sum + self.scalars_within(field.ty, limit - sum)?)
            })?,
            _ => 1,
        };
        (count <= limit).then_some(count)
    }

    pub fn contains_resource(&self, ty: TypeId) -> bool {
        let Type::Struct(id) = self.get(self.innermost(ty)) else { return self.is_resource(ty) };
        let known = self.has_resource.borrow()[id];
        known.unwrap_or_else(|| {
            let answer = self[id].fields.iter().any(|field| self.contains_resource(field.ty));
            *self.has_resource.borrow_mut()[id].insert(answer)
        })
    }

    pub fn is_hit_object(&self, ty: TypeId) -> bool {
        self.object_kind(ty) == Some(ObjectKind::HitObject)
    }

    /// Whether it holds a hit object or a ray query.
    pub fn contains_traversal_state(&self, ty: TypeId) -> bool {
        use ObjectKind::{HitObject, RayQuery};
        self.contains(
            ty,
            &|ty| matches!(ty, Type::Object(it) if matches!(it.kind, HitObject | RayQuery)),
        )
    }

    pub fn contains_hit_object(&self, ty: TypeId) -> bool {
        let is_hit = |ty| matches!(ty, Type::Object(it) if it.kind == ObjectKind::HitObject);
        ty.numeric().is_none() && self.contains(ty, &is_hit)
    }

    /// Whether it is an unsized array, or a struct that ends in one.
    pub fn is_unsized(&self, ty: TypeId) -> bool {
        match self.get(ty) {
            Type::Array(_, length) => length.is_none(),
            Type::Struct(id) => self[id].fields.last().is_some_and(|last| self.is_unsized(last.ty)),
            _ => false,
        }
    }
}
