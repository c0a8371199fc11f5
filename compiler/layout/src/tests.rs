use hlslc_hir::{Field, Order, Register, Scalar, Struct};
use hlslc_source::{Diagnostics, Span, Symbols};

use super::*;

const FLOAT: TypeId = TypeId::FLOAT;
const FLOAT2: TypeId = TypeId::vector(Scalar::F32, 2);
const FLOAT3: TypeId = TypeId::vector(Scalar::F32, 3);
const FLOAT2X3: TypeId = TypeId::matrix(Scalar::F32, 2, 3);

struct Fixture {
    types: Types,
    symbols: Symbols,
    layouts: Layouts,
}

impl Fixture {
    fn new() -> Fixture {
        let layouts = Layouts::new(&Options::default());
        Fixture { types: Types::default(), symbols: Symbols::default(), layouts }
    }

    fn record(&mut self, members: &[TypeId]) -> (StructId, TypeId) {
        let name = self.symbols.intern("field");
        let field = |(&ty, at)| Field::new(name, ty, Span::new(at, at + 1));
        let fields = members.iter().zip(1..).map(field).collect();
        self.types.add_struct(Struct { fields, is_complete: true, ..Struct::default() })
    }

    /// The offsets, and then the size.
    fn measure(&self, id: StructId, rule: Rule) -> Vec<u32> {
        let found = self.layouts.of_struct(&self.types, id, rule);
        found.offsets.iter().copied().chain([found.layout.size]).collect()
    }

    fn faults(&self, ty: TypeId, rule: Rule) -> Vec<&'static str> {
        let mut diagnostics = Diagnostics::new();
        let uses = [(ty, rule, Span::NONE)];
        self.layouts.validate(&self.types, uses, [], &self.symbols, &mut diagnostics);
        diagnostics.iter().map(|diagnostic| diagnostic.code.id).collect()
    }
}

#[test]
fn each_rule_places_vectors_arrays_and_matrices() {
    let mut f = Fixture::new();
    let floats = f.types.array(FLOAT, Some(2));
    let (id, _) = f.record(&[FLOAT, FLOAT3, floats, FLOAT2, FLOAT2X3, FLOAT]);
    assert_eq!(f.measure(id, Rule::Std140), [0, 16, 32, 64, 80, 128, 144]);
    assert_eq!(f.measure(id, Rule::Std430), [0, 16, 28, 40, 48, 72, 80]);
    assert_eq!(f.measure(id, Rule::RelaxedStd140), [0, 4, 16, 48, 64, 112, 128]);
    assert_eq!(f.measure(id, Rule::RelaxedStd430), [0, 4, 16, 24, 32, 56, 64]);
    assert_eq!(f.measure(id, Rule::Registers), [0, 4, 16, 36, 48, 88, 92]);
    assert_eq!(f.measure(id, Rule::Scalar), [0, 4, 16, 24, 32, 56, 60]);
}

#[test]
fn a_matrix_of_one_row_takes_a_register_for_each_column() {
    let mut f = Fixture::new();
    let (id, _) = f.record(&[FLOAT, TypeId::matrix(Scalar::F32, 1, 3), FLOAT]);
    assert_eq!(f.measure(id, Rule::Registers), [0, 16, 52, 56]);
    assert_eq!(f.measure(id, Rule::RelaxedStd140), [0, 4, 16, 32]);
}

#[test]
fn only_a_column_major_row_is_scattered() {
    let f = Fixture::new();
    let element = |ty| {
        let (row, part) = f.layouts.member(&f.types, Part::new(ty, Rule::Std430), 1).unwrap();
        (row + f.layouts.member(&f.types, part, 2).unwrap().0, part.scatter)
    };
    assert_eq!(element(FLOAT2X3), (20, Some(8)));
    assert_eq!(element(f.types.with_order(FLOAT2X3, Order::RowMajor)), (24, None));
}

#[test]
fn byte_buffers_pack_all_but_structs() {
    let mut f = Fixture::new();
    let (_, record) = f.record(&[FLOAT3]);
    assert_eq!(f.layouts.array_stride(&f.types, FLOAT3, Rule::Bytes), 12);
    assert_eq!(f.layouts.array_stride(&f.types, record, Rule::Bytes), 16);
    assert_eq!(f.layouts.size_of(&f.types, record), 12);
}

#[test]
fn loose_uniforms_follow_the_highest_register() {
    let mut f = Fixture::new();
    let (id, _) = f.record(&[FLOAT, FLOAT, FLOAT]);
    for (index, number) in [(0, 10), (2, 1)] {
        let register = Register { slot: Some(('c', number)), space: None, span: Span::NONE };
        f.types[id].fields[index].annotations.register = Some(register);
    }
    assert_eq!(f.measure(id, Rule::RelaxedStd140), [160, 164, 16, 176]);
}

#[test]
fn bad_offsets_and_sizes_are_reported() {
    let mut f = Fixture::new();
    let mut with_offset = |offset, rule| {
        let (id, ty) = f.record(&[FLOAT2, FLOAT2]);
        f.types[id].fields[1].annotations.pack_offset = Some(offset);
        f.faults(ty, rule)
    };
    assert_eq!(with_offset(4, Rule::Scalar), ["E0601"]);
    assert_eq!(with_offset(12, Rule::RelaxedStd430), ["E0602"]);
    assert_eq!(with_offset(20, Rule::Std430), ["E0602"]);
    assert_eq!(with_offset(20, Rule::RelaxedStd430), [""; 0]);
    let huge = f.types.array(f.types.array(FLOAT3, Some(1 << 20)), Some(1 << 20));
    let (_, ty) = f.record(&[huge]);
    assert_eq!(f.faults(ty, Rule::Std430), ["E0603"]);
}

#[test]
fn constant_offsets_are_summed_before_they_count() {
    let start = Address::aligned(16);
    assert_eq!(start.after(8).alignment(), 8);
    assert_eq!(start.after(8).after(8).alignment(), 16);
    assert_eq!(start.after(4).after_steps(24).after(4).alignment(), 8);
    assert_eq!(start.after_steps(0).alignment(), 16);
}
