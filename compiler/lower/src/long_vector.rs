//! Computing with long vectors.
//!
//! The IR holds a long vector as it holds an array of scalars. To compute with one, it is cut into
//! *pieces*: vectors of four components, and a last one of what is left. The pieces of the result
//! are taken apart again, and the next operation finds them behind its components, so a chain of
//! operations works on vectors throughout. With `SPV_EXT_long_vector` it is its own only piece.

use hlslc_hir::{Shape, TypeId};
use hlslc_ir::{Op, Value, Values};

use crate::Body;

const PIECE_SIZE: u32 = 4;

impl Body<'_, '_> {
    /// Whether no instruction may compute with a whole value of this type, for its length.
    pub fn is_cut_into_pieces(&self, ty: TypeId) -> bool {
        ty.is_long_vector() && !self.unit.options.has_native_long_vectors()
    }

    /// The pieces of a long vector. Any other value is its own only piece.
    pub fn pieces(&mut self, value: Value) -> Values {
        let ty = self.builder.ty(value);
        if !self.is_cut_into_pieces(ty) {
            return Values::from_slice(&[value]);
        }
        piece_types(ty).map(|(start, piece)| self.piece(value, start, piece)).collect()
    }

    /// As [`map_rows`](Self::map_rows), for a result that is cut into pieces.
    pub fn map_pieces(
        &mut self,
        ty: TypeId,
        operands: &[Value],
        apply: &mut dyn FnMut(&mut Self, TypeId, &[Value]) -> Value,
    ) -> Value {
        let pieces: Vec<Values> = operands.iter().map(|&operand| self.pieces(operand)).collect();
        let compute = |(index, (_, piece))| {
            let own = |of_operand: &Values| *of_operand.get(index).unwrap_or(&of_operand[0]);
            apply(self, piece, &pieces.iter().map(own).collect::<Values>())
        };
        let results: Values = piece_types(ty).enumerate().map(compute).collect();
        self.join_pieces(ty, &results)
    }

    /// The long vector of type `ty` with the components of these scalars and vectors.
    pub fn join_pieces(&mut self, ty: TypeId, pieces: &[Value]) -> Value {
        let components: Values = pieces.iter().flat_map(|&piece| self.parts(piece)).collect();
        self.construct(ty, &components)
    }

    fn piece(&mut self, whole: Value, start: u32, ty: TypeId) -> Value {
        let ty = self.types().value_type(ty);
        let count = ty.shape().map_or(1, Shape::count);
        let components: Values = (start..start + count).map(|at| self.extract(whole, at)).collect();
        self.vector_behind(&components, ty).unwrap_or_else(|| self.construct(ty, &components))
    }

    /// The vector of type `ty` that was taken apart into `components`.
    fn vector_behind(&self, components: &[Value], ty: TypeId) -> Option<Value> {
        let function = &self.builder.function;
        let vector = *function[components[0]].operands.first()?;
        let is_its = |(index, &component): (u32, &Value)| {
            function[component].op == Op::Extract(index)
                && function[component].operands[0] == vector
        };
        (function[vector].ty == ty && (0..).zip(components).all(is_its)).then_some(vector)
    }
}

/// The first component and the type of each piece of a long vector.
fn piece_types(ty: TypeId) -> impl Iterator<Item = (u32, TypeId)> {
    let numeric = ty.numeric().expect("it is a long vector");
    let size = numeric.shape.count();
    let piece =
        move |start: u32| TypeId::lanes(numeric.scalar, (size - start).min(PIECE_SIZE) as u8);
    (0..size).step_by(PIECE_SIZE as usize).map(move |start| (start, piece(start)))
}
