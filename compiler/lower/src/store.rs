//! Writing to places.

use hlslc_hir::{Shape, Swizzle};
use hlslc_ir::{Op, Value};
use spirv::StorageClass;

use crate::Body;
use crate::place::{Place, Staging, Target};

impl Body<'_, '_> {
    /// Stores `value`, and gives what the target then holds, which a bit-field may have cut short.
    pub fn store(&mut self, target: &Target, value: Value) -> Value {
        self.volatile_if(target.is_volatile, |body| body.store_in(target, value))
    }

    fn store_in(&mut self, target: &Target, mut value: Value) -> Value {
        if target.is_precise {
            value = self.precise(value);
        }
        self.stage(target);
        match target.place {
            Place::Memory(place) => self.write(place, value),
            Place::Components(base, swizzle) => self.store_components(base, swizzle, value),
            Place::Bits(storage, bits, ty) => {
                let old = self.builder.load(storage);
                let new = self.insert_bits(old, bits, value);
                self.write(storage, new);
                value = self.extract_bits(new, bits, ty);
            }
            // A part of a temporary, which nothing can read again.
            Place::Value(_) => {}
        }
        if let Some(Staging { texel, copy }) = target.staging {
            let whole = self.builder.load(copy);
            self.write(texel, whole);
        }
        value
    }

    /// Stores to memory, and tells the debugger.
    pub fn write(&mut self, place: Value, value: Value) {
        self.builder.store(place, value);
        self.describe(place, value);
    }

    /// Another invocation may write the other components, so only private memory is rewritten whole.
    fn store_components(&mut self, base: Value, swizzle: Swizzle, value: Value) {
        let (ty, components) = (self.builder.ty(base), swizzle.components());
        let covers = |size: u8| (0..size).all(|at| components.contains(&at));
        match ty.shape().map(Shape::collapsed) {
            Some(Shape::Vector(size)) if covers(size) || self.is_private(base) => {
                let old = if covers(size) { value } else { self.builder.load(base) };
                let skipped = if covers(size) { 0 } else { size };
                let pick = |at: u8| match components.iter().position(|&written| written == at) {
                    Some(position) => skipped + position as u8,
                    None => at,
                };
                let merge = Op::Shuffle((0..size).map(pick).collect());
                let new = self.builder.inst(merge, ty, &[old, value]);
                self.write(base, new);
            }
            _ => {
                for (position, &at) in (0..).zip(components) {
                    let scalar = self.extract(value, position);
                    let place = self.component_place(base, at);
                    self.write(place, scalar);
                }
            }
        }
    }

    /// Whether it is known that no other invocation can reach the place.
    pub fn is_private(&self, place: Value) -> bool {
        let function = &self.builder.function;
        match function[function.root(place)].op {
            Op::Local(_) => true,
            Op::Variable(id) => self.builder.module.variables[id].class == StorageClass::Private,
            _ => false,
        }
    }
}
