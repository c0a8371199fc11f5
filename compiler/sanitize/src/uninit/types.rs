//! The types of shadows, and the shadow of a variable that holds nothing.

use hlslc_hir::{Field, Scalar, Struct, StructId, Type, TypeId, Types};
use hlslc_ir::{Builder, Op, Value, Values};
use rustc_hash::FxHashMap;

use crate::build::Build;

#[derive(Default)]
pub struct ShadowTypes(FxHashMap<StructId, TypeId>);

impl ShadowTypes {
    /// It has the same members, so every step into `ty` is one into its shadow too. Resources and
    /// the like have none, and in a struct a `bool` that stays false holds their place.
    pub fn of(&mut self, types: &mut Types, ty: TypeId) -> Option<TypeId> {
        Some(match types.get(ty) {
            Type::Numeric(_) => ty.with_component(Scalar::Bool),
            Type::Enum(_) | Type::Pointer(_) => TypeId::BOOL,
            Type::Array(element, length @ Some(_)) => {
                let element = self.of(types, element)?;
                types.array(element, length)
            }
            Type::Struct(id) if !types.is_unsized(ty) => self.of_struct(types, id),
            Type::ResultId(_) | Type::Object(_) if types.value_type(ty) != ty => {
                self.of(types, types.value_type(ty))?
            }
            _ => return None,
        })
    }

    fn of_struct(&mut self, types: &mut Types, id: StructId) -> TypeId {
        if let Some(&known) = self.0.get(&id) {
            return known;
        }
        let Struct { name, span, fields, .. } = types[id].clone();
        let shadow = |field: Field| {
            Field::new(field.name, self.of(types, field.ty).unwrap_or(TypeId::BOOL), field.span)
        };
        let (name, fields) = (format!("unset.{name}"), fields.into_iter().map(shadow).collect());
        let (_, ty) =
            types.add_struct(Struct { name, span, fields, is_complete: true, ..<_>::default() });
        self.0.insert(id, ty);
        ty
    }

    /// The shadow of a `ty` of which nothing is set.
    pub fn unset(&mut self, builder: &mut Builder, ty: TypeId) -> Value {
        let ty = builder.module.types.value_type(ty);
        let Some(shadow) = self.of(&mut builder.module.types, ty) else {
            return builder.zero(TypeId::BOOL);
        };
        let types = &builder.module.types;
        let members: Values = match (types.as_struct(ty), types.member_count(ty)) {
            (_, None) => return builder.constant(Scalar::Bool, 1),
            (_, Some(0)) => return builder.zero(shadow),
            (Some(record), _) => {
                let fields = record.fields.iter().map(|it| (it.ty, it.bit_fields.is_empty()));
                let fields: Vec<_> = fields.collect();
                let member = |(ty, is_whole)| match is_whole {
                    true => self.unset(builder, ty),
                    // Setting one bit-field reads the others.
                    false => builder.zero(TypeId::BOOL),
                };
                fields.into_iter().map(member).collect()
            }
            (None, Some(count)) => {
                Values::from_elem(self.unset(builder, types.member_type(ty, 0)), count as usize)
            }
        };
        builder.inst(Op::Composite, shadow, &members)
    }
}
