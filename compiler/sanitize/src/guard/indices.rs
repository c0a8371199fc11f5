//! The tests of indices: into arrays, buffers and heaps.

use hlslc_checks::layout::header::UNKNOWN_HEAP_SIZE;
use hlslc_hir::BinaryOp::{And, Equal, GreaterEqual, Less, LessEqual, Multiply, Or, Subtract};
use hlslc_hir::{Heap, ObjectKind, Scalar, TypeId};
use hlslc_ir::{Builder, Effect, Flags, ImageAccess, ImageOp, Op, Value, WaveOp};
use hlslc_layout::{Part, Rule};
use hlslc_reflect::model::CheckKind;

use super::{Guard, Test};
use crate::build::Build;
use crate::runtime::Routine;

const WORD: u32 = 4;

impl Guard<'_, '_> {
    /// Each mark reports, and the accesses after it are only guarded.
    pub(super) fn member(
        &mut self,
        builder: &mut Builder,
        index: Value,
        whole: TypeId,
        is_mark: bool,
    ) -> Test {
        let types = &builder.module.types;
        let (count, name) = (types.member_count(whole).unwrap_or(0), types.name(whole).to_string());
        let limit = builder.uint(count);
        let holds = is_below(builder, index, limit);
        if !is_mark && self.marked.contains(&(index, count)) {
            return Test { holds, failure: None };
        }
        let format = format!("index {} is out of range for a `{name}`", specifier(builder, index));
        Test { holds, failure: self.failure(builder, CheckKind::Bounds, &format, &[index]) }
    }

    pub(super) fn in_heap(&mut self, builder: &mut Builder, index: Value, heap: Heap) -> Test {
        let size = self.runtime.call(builder, Routine::HeapSize(heap), &[]);
        let whole = format!("`{}`, which has %u descriptors", ObjectKind::Heap(heap));
        let test = self.below(builder, index, size, &whole);
        let is_unknown = builder.with(Equal, size, UNKNOWN_HEAP_SIZE);
        Test { holds: builder.binary(Or, test.holds, is_unknown), ..test }
    }

    pub(super) fn in_contents(
        &mut self,
        builder: &mut Builder,
        index: Value,
        contents: Value,
    ) -> Test {
        let length = builder.inst(Op::Length, TypeId::UINT, &[contents]);
        let name = buffer_name(builder, builder.function[contents].operands[0]);
        self.below(builder, index, length, &format!("{name}, which has %u elements"))
    }

    pub(super) fn in_texels(&mut self, builder: &mut Builder, index: Value, buffer: Value) -> Test {
        let operands = spirv::ImageOperands::NONE;
        let query = ImageAccess { op: ImageOp::QuerySize, operands, effect: Effect::Pure };
        let length = builder.inst(Op::Image(query), TypeId::UINT, &[buffer]);
        let name = buffer_name(builder, buffer);
        self.below(builder, index, length, &format!("{name}, which has %u elements"))
    }

    pub(super) fn in_bytes(&mut self, builder: &mut Builder, place: Value, noun: &str) -> Test {
        let (types, layouts) = (&builder.module.types, &builder.module.layouts);
        let (inst, ty) = (&builder.function[place], builder.ty(place));
        let (buffer, offset) = (inst.operands[0], inst.operands[1]);
        let extent = layouts.extent(types, Part::new(ty, Rule::Bytes));
        let unit = layouts.widest_scalar(types, ty).clamp(1, WORD);
        let contents = builder.inst(Op::Contents, types.array(TypeId::UINT, None), &[buffer]);
        let words = builder.inst(Op::Length, TypeId::UINT, &[contents]);
        let size = builder.with(Multiply, words, WORD);
        // An access drops the low bits of its offset.
        let start = builder.with(And, offset, !(unit - 1));
        let room = builder.binary(Subtract, size, start);
        let fits =
            [builder.binary(LessEqual, start, size), builder.with(GreaterEqual, room, extent)];
        let name = buffer_name(builder, buffer);
        let format =
            format!("{noun} of {extent} bytes at offset %u leaves {name}, which has %u bytes");
        let failure = self.failure(builder, CheckKind::Bounds, &format, &[offset, size]);
        Test { holds: builder.all(&fits), failure }
    }

    pub(super) fn counted(&mut self, builder: &mut Builder, index: Value, count: Value) -> Test {
        // An atomic operation may just have raised it, which a cached load would miss.
        let length = builder.load(count);
        builder.function[length].flags |= Flags::VOLATILE;
        let Op::Member(field) = builder.function[count].op else { unreachable!("it is a field") };
        let owner = builder.module.types.as_struct(builder.ty(builder.function[count].operands[0]));
        let name = owner.map_or("", |it| self.sites.symbols.name(it.fields[field as usize].name));
        let whole = format!("an array whose `{name}` is {}", specifier(builder, length));
        self.below(builder, index, length, &whole)
    }

    pub(super) fn uniform(&mut self, builder: &mut Builder, index: Value) -> Test {
        let word = builder.convert(index, Scalar::U32);
        let holds = if self.options.target_env.spirv_version() < (1, 3) {
            builder.inst(Op::Wave(WaveOp::AllEqualByVote), TypeId::BOOL, &[word])
        } else {
            let scope = builder.uint(spirv::Scope::Subgroup as u32);
            builder.inst(Op::Wave(WaveOp::AllEqual), TypeId::BOOL, &[scope, word])
        };
        let format =
            "the descriptor index %u differs within the wave, and lacks `NonUniformResourceIndex`";
        Test { holds, failure: self.failure(builder, CheckKind::Nonuniform, format, &[word]) }
    }

    /// `whole` describes what has `length` elements, and prints that number.
    fn below(&mut self, builder: &mut Builder, index: Value, length: Value, whole: &str) -> Test {
        let format = format!("index {} is out of range for {whole}", specifier(builder, index));
        let failure = self.failure(builder, CheckKind::Bounds, &format, &[index, length]);
        Test { holds: is_below(builder, index, length), failure }
    }
}

fn scalar_of(builder: &Builder, integer: Value) -> Scalar {
    builder.ty(integer).as_scalar().expect("an index is a scalar")
}

/// Whether `0 <= index < length`, for integers of any types.
fn is_below(builder: &mut Builder, index: Value, length: Value) -> Value {
    let is_long = [index, length].iter().any(|&it| scalar_of(builder, it).bits() == 64);
    let common = if is_long { Scalar::U64 } else { Scalar::U32 };
    let [left, right] = [index, length].map(|integer| builder.convert(integer, common));
    let mut conditions = vec![builder.binary(Less, left, right)];
    // A negative index has become too large by itself.
    if scalar_of(builder, length).is_signed_integer() {
        conditions.push(builder.with(GreaterEqual, length, 0));
    }
    builder.all(&conditions)
}

/// What prints an integer in a format.
fn specifier(builder: &Builder, integer: Value) -> &'static str {
    let scalar = scalar_of(builder, integer);
    match (scalar.bits(), scalar.is_signed_integer()) {
        (64, true) => "%ld",
        (64, false) => "%lu",
        (_, true) => "%d",
        (_, false) => "%u",
    }
}

fn buffer_name(builder: &Builder, buffer: Value) -> String {
    match builder.function[buffer].op {
        Op::Resource(id) => format!("`{}`", builder.module.resources[id].name),
        _ => "a buffer of the heap".to_owned(),
    }
}
