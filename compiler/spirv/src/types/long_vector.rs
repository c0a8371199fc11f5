//! Long vectors, which are arrays of their components unless `SPV_EXT_long_vector` may be used.
//! Either way they have the same bytes in a buffer.

use hlslc_hir::{Numeric, Scalar, TypeId};
use hlslc_layout::Rule;
use rspirv::dr::Operand;
use spirv::{Capability, Op};

use crate::globals::Globals;
use crate::writer::Id;

impl Globals<'_> {
    pub fn is_vector_as_array(&self, ty: TypeId) -> bool {
        ty.is_long_vector() && !self.options.has_native_long_vectors()
    }

    pub(super) fn long_vector_type(&mut self, scalar: Scalar, size: u16) -> Id {
        let component = self.value_type(TypeId::scalar(scalar));
        if !self.options.has_native_long_vectors() {
            return self.array_type(component, Some(size.into()));
        }
        self.require(Capability::LongVectorEXT);
        let operands = [Operand::IdRef(component), Operand::LiteralBit32(size.into())];
        self.simple_type(Op::TypeVector, operands)
    }

    pub(super) fn stored_vector_as_array(&mut self, vector: Numeric, rule: Rule) -> Id {
        let component = TypeId::scalar(vector.scalar);
        let stride = self.layouts.size_of(self.types, component);
        let component = self.stored_type(component, rule);
        self.strided_array(component, Some(vector.shape.count()), stride)
    }
}
