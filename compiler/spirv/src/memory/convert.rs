//! Converts between values and their [stored types](crate::types).

use hlslc_hir::{Scalar, Shape, TypeId};
use hlslc_layout::{MatrixLayout, Rule};
use spirv::Op;

use crate::arithmetic::scalar_of;
use crate::emitter::Emitter;
use crate::writer::{Id, Ids};

/// A value of the IR.
#[derive(Clone, Copy)]
pub(crate) enum Held {
    Value(Id),
    /// An aggregate as it was loaded. It is converted only if it is used whole, and not just to be
    /// stored with the same layout.
    Stored(Stored),
}

#[derive(Clone, Copy)]
pub(crate) struct Stored {
    pub id: Id,
    pub spirv_type: Id,
    pub ty: TypeId,
    pub rule: Rule,
}

impl Emitter<'_, '_> {
    pub(super) fn hold_stored(&mut self, stored: Stored) -> Held {
        match self.is_aggregate(stored.ty) {
            true => Held::Stored(stored),
            false => Held::Value(self.decode(stored)),
        }
    }

    pub fn extract_stored(&mut self, whole: Stored, index: u32) -> Held {
        let member = self.stored_member(whole, self.member_type(whole.ty, index), index);
        self.hold_stored(member)
    }

    #[inline]
    pub fn as_value(&mut self, held: Held) -> Id {
        match held {
            Held::Value(id) => id,
            Held::Stored(stored) => self.decode(stored),
        }
    }

    /// `held` as a `spirv_type`, which is `ty` laid out by `rule`.
    pub(super) fn as_stored(&mut self, held: Held, ty: TypeId, rule: Rule, spirv_type: Id) -> Id {
        match held {
            Held::Stored(stored) if stored.spirv_type == spirv_type => stored.id,
            Held::Stored(stored)
                if self.can_copy(stored.ty, stored.rule) && self.can_copy(ty, rule) =>
            {
                self.pure(Op::CopyLogical, spirv_type, &[stored.id])
            }
            _ => {
                let id = self.as_value(held);
                self.encode(Stored { id, spirv_type, ty, rule })
            }
        }
    }

    fn can_copy(&mut self, ty: TypeId, rule: Rule) -> bool {
        self.globals.version >= (1, 4) && self.globals.keeps_its_shape(ty, rule)
    }

    fn stored_member(&mut self, whole: Stored, ty: TypeId, index: u32) -> Stored {
        let spirv_type = self.globals.stored_type(ty, whole.rule);
        Stored { id: self.extract(whole.id, index, spirv_type), spirv_type, ty, rule: whole.rule }
    }

    fn decode(&mut self, stored: Stored) -> Id {
        let Stored { id, spirv_type, ty, rule } = stored;
        let value_type = self.ty(ty);
        if spirv_type == value_type {
            return id;
        }
        if self.can_copy(ty, rule) {
            return self.pure(Op::CopyLogical, value_type, &[id]);
        }
        let as_array = self.globals.matrix_as_array(ty, rule);
        if let Some(matrix) = as_array.filter(|matrix| !matrix.is_row_major) {
            return self.decode_columns(stored, matrix);
        }
        if as_array.is_none() && !self.is_aggregate(ty) {
            let words = self.globals.types.value_type(ty).with_component(Scalar::U32);
            return self.convert(id, words, Scalar::Bool);
        }
        let count = self.member_count(ty).unwrap_or(0);
        let decode = |index| {
            let member = self.stored_member(stored, self.member_type(ty, index), index);
            self.decode(member)
        };
        let members: Ids = (0..count).map(decode).collect();
        self.construct(value_type, &members)
    }

    /// Here `target.id` is the value, and the rest of `target` says what to make of it.
    fn encode(&mut self, target: Stored) -> Id {
        let Stored { id, spirv_type, ty, rule } = target;
        if spirv_type == self.ty(ty) {
            return id;
        }
        if !self.has_known_members(id) && self.can_copy(ty, rule) {
            return self.pure(Op::CopyLogical, spirv_type, &[id]);
        }
        let as_array = self.globals.matrix_as_array(ty, rule);
        if let Some(matrix) = as_array.filter(|matrix| !matrix.is_row_major) {
            return self.encode_columns(target, matrix);
        }
        if as_array.is_none() && !self.is_aggregate(ty) {
            return self.convert(id, self.globals.types.value_type(ty), Scalar::U32);
        }
        let count = self.member_count(ty).unwrap_or(0);
        let encode = |index| {
            let member = self.extract_member(id, ty, index);
            self.encode_as(member, self.member_type(ty, index), rule)
        };
        let members: Ids = (0..count).map(encode).collect();
        self.construct(spirv_type, &members)
    }

    fn encode_as(&mut self, id: Id, ty: TypeId, rule: Rule) -> Id {
        let spirv_type = self.globals.stored_type(ty, rule);
        self.encode(Stored { id, spirv_type, ty, rule })
    }

    fn decode_columns(&mut self, stored: Stored, matrix: MatrixLayout) -> Id {
        let (column_type, row_type) = (column_type(stored.ty), self.member_type(stored.ty, 0));
        let decode = |index| {
            let column = self.stored_member(stored, column_type, index);
            self.decode(column)
        };
        let columns: Ids = (0..matrix.count.into()).map(decode).collect();
        let rows = self.transpose(&columns, column_type, row_type);
        self.construct_members(stored.ty, &rows)
    }

    fn encode_columns(&mut self, target: Stored, matrix: MatrixLayout) -> Id {
        let (column_type, row_type) = (column_type(target.ty), self.member_type(target.ty, 0));
        let row = |index| self.extract_member(target.id, target.ty, index);
        let rows: Ids = (0..matrix.length.into()).map(row).collect();
        let columns = self.transpose(&rows, row_type, column_type);
        let columns: Ids = columns
            .into_iter()
            .map(|column| self.encode_as(column, column_type, target.rule))
            .collect();
        self.construct(target.spirv_type, &columns)
    }

    /// Regroups the components of `vectors`, each a `from`, into vectors of type `to`.
    fn transpose(&mut self, vectors: &[Id], from: TypeId, to: TypeId) -> Ids {
        let gather = |index| {
            let components: Ids =
                vectors.iter().map(|&vector| self.extract_member(vector, from, index)).collect();
            self.construct_members(to, &components)
        };
        (0..from.shape().map_or(0, Shape::count)).map(gather).collect()
    }
}

fn column_type(matrix: TypeId) -> TypeId {
    let Some(Shape::Matrix(rows, _)) = matrix.shape() else { unreachable!("the type is a matrix") };
    TypeId::vector(scalar_of(matrix), rows)
}
