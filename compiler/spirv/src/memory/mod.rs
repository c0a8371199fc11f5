//! Loads and stores: one routine each, for every kind of place.
//!
//! A place that one instruction can access is accessed whole, and converted if it has a layout. Any
//! other is accessed member by member, down to places that one can.

mod address;
mod atomic;
mod bytes;
mod convert;
mod place;
mod texel;

use hlslc_hir::{Modifiers, TypeId};
use hlslc_ir::Value;
use rspirv::dr::Operand;
use spirv::{MemoryAccess, Op, Scope, StorageClass};

pub(crate) use convert::Held;
use convert::Stored;
use place::Chain;
pub(crate) use place::Place;

use crate::codes;
use crate::decorations::Operands;
use crate::emitter::{Emitter, UINT2};
use crate::writer::{Id, Ids, Section, ids};

/// How a place can be accessed.
enum Route<'p> {
    Whole(&'p Chain),
    /// An 8-byte scalar whose address is a multiple of 4 only, or a pointer that is kept as integers.
    Words(&'p Chain),
    /// A scalar or pointer in a byte buffer.
    Bytes(&'p bytes::Bytes),
    Texel(&'p texel::Texel),
    Members(u32),
}

impl Emitter<'_, '_> {
    pub fn load(&mut self, place: &Place) -> Held {
        let ty = place.ty();
        Held::Value(match self.route(place) {
            Route::Whole(chain) => return self.load_whole(chain),
            Route::Words(chain) => {
                let words = self.as_words(chain);
                let bits = self.load_whole(&words);
                let bits = self.as_value(bits);
                self.bitcast(bits, words.ty, self.globals.types.value_type(ty))
            }
            Route::Bytes(bytes) => self.load_bytes(bytes),
            Route::Texel(texel) => self.load_texel(texel),
            Route::Members(count) => {
                let load = |index| {
                    let member = self.member(place.clone(), index);
                    let held = self.load(&member);
                    self.as_value(held)
                };
                let members: Ids = (0..count).map(load).collect();
                self.construct_members(ty, &members)
            }
        })
    }

    pub fn store(&mut self, place: &Place, value: Held) {
        let (ty, route) = (place.ty(), self.route(place));
        if let Route::Whole(chain) = route {
            return self.store_whole(chain, value);
        }
        let value = self.as_value(value);
        match route {
            Route::Words(chain) => {
                let bits = self.globals.pointer_bits(ty, chain.class).unwrap_or(UINT2);
                let words = self.bitcast(value, self.globals.types.value_type(ty), bits);
                let place = self.as_words(chain);
                self.store_whole(&place, Held::Value(words));
            }
            Route::Texel(texel) => self.store_texel(texel, value),
            _ if let Place::Bytes(bytes) = place => self.store_bytes(bytes, value),
            Route::Members(count) => {
                for index in 0..count {
                    let member = self.member(place.clone(), index);
                    let part = self.extract_member(value, ty, index);
                    self.store(&member, Held::Value(part));
                }
            }
            Route::Whole(_) | Route::Bytes(_) => {}
        }
    }

    fn route<'p>(&mut self, place: &'p Place) -> Route<'p> {
        let chain = match place {
            Place::Texel(texel) => return Route::Texel(texel),
            Place::Bytes(bytes) => {
                return self.member_count(place.ty()).map_or(Route::Bytes(bytes), Route::Members);
            }
            Place::Chain(chain) => chain,
        };
        if chain.rule.is_none() && self.globals.differs_from_value(chain.ty, chain.class) {
            return self.member_count(chain.ty).map_or(Route::Words(chain), Route::Members);
        }
        let shortfall = self.shortfall(chain);
        if shortfall.is_none() && chain.scattered_row.is_none() && !self.hides_order(chain) {
            return Route::Whole(chain);
        }
        match (self.member_count(chain.ty), shortfall) {
            (Some(count), _) => Route::Members(count),
            (None, Some((4, 8))) => Route::Words(chain),
            (None, _) => {
                self.report_shortfall(chain);
                Route::Whole(chain)
            }
        }
    }

    fn as_words(&mut self, chain: &Chain) -> Chain {
        match chain.physical {
            Some(_) => self.reinterpret(chain, UINT2),
            None => {
                let ty = self.globals.pointer_bits(chain.ty, chain.class).unwrap_or(UINT2);
                Chain { ty, ..chain.clone() }
            }
        }
    }

    fn load_whole(&mut self, chain: &Chain) -> Held {
        let (pointer, ty) = (self.pointer(chain), self.pointee(chain));
        let access = self.access_operands(chain, MemoryAccess::MAKE_POINTER_VISIBLE);
        let operands = [Operand::IdRef(pointer)].into_iter().chain(access);
        let id = match chain.is_volatile {
            true => self.globals.writer.define(Section::Body, Op::Load, Some(ty), operands),
            false => self.globals.writer.removable(Op::Load, ty, operands),
        };
        match chain.rule {
            Some(rule) => self.hold_stored(Stored { id, spirv_type: ty, ty: chain.ty, rule }),
            None => Held::Value(id),
        }
    }

    fn store_whole(&mut self, chain: &Chain, value: Held) {
        let value = match chain.rule {
            Some(rule) => {
                let spirv_type = self.pointee(chain);
                self.as_stored(value, chain.ty, rule, spirv_type)
            }
            None => self.as_value(value),
        };
        let pointer = self.pointer(chain);
        let access = self.access_operands(chain, MemoryAccess::MAKE_POINTER_AVAILABLE);
        self.write(Op::Store, ids(&[pointer, value]).chain(access));
    }

    /// `coherence` is the bit that makes this access coherent under the Vulkan memory model.
    fn access_operands(&mut self, chain: &Chain, coherence: MemoryAccess) -> Operands {
        let mut mask = MemoryAccess::NONE;
        mask.set(MemoryAccess::VOLATILE, chain.is_volatile);
        let mut operands = Operands::new();
        if let Some(physical) = &chain.physical {
            mask |= MemoryAccess::ALIGNED;
            operands.push(Operand::LiteralBit32(physical.address.alignment()));
        }
        if self.globals.has_vulkan_memory_model {
            let scope = match chain.class {
                StorageClass::Workgroup => Some(self.uint(Scope::Workgroup as u32)),
                // Their structs may have coherent members, but nothing writes them.
                StorageClass::PushConstant | StorageClass::ShaderRecordBufferKHR => None,
                _ => self.reaches_coherent_memory(chain).then(|| self.device_scope()),
            };
            let is_shared = scope.is_some() || chain.rule.is_some() && chain.is_writable;
            mask.set(MemoryAccess::NON_PRIVATE_POINTER, is_shared);
            mask.set(coherence, scope.is_some());
            operands.extend(scope.map(Operand::IdScope));
        }
        if !mask.is_empty() {
            operands.insert(0, Operand::MemoryAccess(mask));
        }
        operands
    }

    /// An access to a whole struct is as coherent as its most coherent member.
    fn reaches_coherent_memory(&self, chain: &Chain) -> bool {
        chain.is_coherent
            || chain.rule.is_some()
                && self.globals.types.has_field_with(chain.ty, Modifiers::GLOBALLYCOHERENT)
    }

    /// The pointer to a place, for an instruction that takes one.
    pub fn pointer_operand(&mut self, place: &Place) -> Id {
        match place {
            Place::Chain(chain) if chain.scattered_row.is_none() => self.pointer(chain),
            Place::Texel(texel) => self.texel_pointer(texel),
            Place::Bytes(bytes) if bytes.part.ty == TypeId::UINT => {
                let word = self.word(bytes, 0);
                self.pointer(&word)
            }
            _ => {
                let message = "this has no pointer of its type: copy it to a variable first";
                self.globals.error(&codes::NO_POINTER, message);
                0
            }
        }
    }

    /// The number of elements in the contents of a buffer.
    pub fn length(&mut self, contents: Value) -> Id {
        let buffer = self.function[contents].operands[0];
        let block = self.resource_operand(buffer);
        let (ty, operands) =
            (self.ty(TypeId::UINT), [Operand::IdRef(block), Operand::LiteralBit32(0)]);
        self.globals.writer.shared(Op::ArrayLength, ty, operands, None)
    }
}
