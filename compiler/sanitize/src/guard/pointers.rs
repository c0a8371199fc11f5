//! The tests of accesses through pointers.

use hlslc_hir::BinaryOp::{And, Equal, GreaterEqual, NotEqual, Or};
use hlslc_hir::{Scalar, TypeId};
use hlslc_ir::{Builder, CheckOp, Function, Local, Op, Value};
use hlslc_layout::{Address, Part};
use hlslc_reflect::model::CheckKind;
use hlslc_source::Span;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::{Failure, Guard, Test};
use crate::build::{Build, pointer_to};
use crate::runtime::{Found, RANGE, Routine};
use crate::sites::Recorded;

/// A pointer below this is taken for null and an offset.
const NULL_PAGE: u32 = 1 << 12;
/// Each kept range takes four registers.
const KEPT_RANGES: usize = 4;

/// The types of the [values](hlslc_checks::layout::address_values) of a site of `address`.
pub const ADDRESS_VALUES: [Scalar; 5] =
    [Scalar::U64, Scalar::U32, Scalar::U64, Scalar::U64, Scalar::U32];

/// The locals that hold the allocations which a function has last found. Pointers of one type
/// mostly stay in one allocation, so each type has its own for as long as there are any.
#[derive(Default)]
pub struct LastRanges {
    pointees: IndexSet<TypeId, FxBuildHasher>,
    places: Vec<Value>,
}

impl LastRanges {
    fn place(&mut self, builder: &mut Builder, pointee: TypeId) -> Value {
        let index = self.pointees.insert_full(pointee).0 % KEPT_RANGES;
        if index == self.places.len() {
            let local = builder.function.locals.push(Local {
                name: None,
                ty: RANGE,
                span: Span::NONE,
                initializer: None,
                decorations: Vec::new(),
            });
            self.places.push(builder.detached(Op::Local(local), RANGE, &[]));
        }
        self.places[index]
    }

    /// Makes each empty at the start of the function.
    pub fn declare(&self, builder: &mut Builder) {
        builder.origin = Default::default();
        builder.prepend(builder.function.body, |builder| {
            for &place in &self.places {
                builder.append(place);
                let empty = builder.zero(RANGE);
                builder.store(place, empty);
            }
        });
    }
}

impl Guard<'_, '_> {
    /// `null` and `align` are one test, since the code that reports is the larger part of each.
    pub(super) fn pointer(&mut self, builder: &mut Builder, place: Value, noun: &str) -> Test {
        let checks = self.options.sanitize;
        let address = address_of(builder, place);
        let Recorded { types, words } = Recorded::new(builder, &[address]);
        let null = checks.null.then(|| {
            let [low, high] = builder.halves(first_pointer(builder.function, place));
            let sides =
                [builder.with(GreaterEqual, low, NULL_PAGE), builder.with(NotEqual, high, 0)];
            let format = format!("{noun} goes through a null pointer, to the address 0x%lx");
            let site = self.sites.add(builder, CheckKind::Null, &format, &types);
            (builder.binary(Or, sides[0], sides[1]), site)
        });
        let align = checks.align.then(|| {
            let alignment = describe(builder, place).0.alignment();
            let rest = builder.with(And, words[0], alignment - 1);
            let format =
                format!("{noun} needs a multiple of {alignment}, but its address is 0x%lx");
            let site = self.sites.add(builder, CheckKind::Align, &format, &types);
            (builder.with(Equal, rest, 0), site)
        });
        let tests = null.into_iter().chain(align);
        let both = tests.reduce(|(first, first_site), (second, second_site)| {
            let site = [0, 1].map(|at| builder.select(first, second_site[at], first_site[at]));
            (builder.all(&[first, second]), site)
        });
        let (holds, site) = both.expect("one of the checks is on");
        Test { holds, failure: Some(Failure { site, words }) }
    }

    pub(super) fn allocated(&mut self, builder: &mut Builder, place: Value, noun: &str) -> Test {
        let site = self.sites.add(builder, CheckKind::Address, noun, &ADDRESS_VALUES);
        let (pointer, address) =
            (first_pointer(builder.function, place), address_of(builder, place));
        let pointee = builder.ty(builder.function.root(place));
        let last = self.last_ranges.place(builder, pointee);
        let [pointer, address] =
            [pointer, address].map(|it| builder.inst(Op::Bitcast, TypeId::UINT64, &[it]));
        let size = builder.module.layouts.extent(&builder.module.types, describe(builder, place).1);
        let size = builder.uint(size);
        let found =
            self.runtime.call(builder, Routine::CheckAddress, &[pointer, address, size, last]);
        let found = Found::unpack(builder, found);
        let failure = Some(Failure { site, words: found.words(builder, address, size) });
        Test { holds: builder.with(Equal, found.state, Found::PASSED), failure }
    }
}

fn address_of(builder: &mut Builder, place: Value) -> Value {
    builder.inst(Op::AddressOf, pointer_to(builder, TypeId::UINT), &[place])
}

/// The pointer at which the path to `place` starts, before any index, step, cast or `&`.
fn first_pointer(function: &Function, place: Value) -> Value {
    let of_pointee = |place| function[function.root(place)].operands[0];
    let mut pointer = of_pointee(place);
    loop {
        let inst = &function[pointer];
        pointer = match inst.op {
            Op::Check(CheckOp::Step) => inst.operands[1],
            Op::AddressOf => of_pointee(inst.operands[0]),
            Op::Bitcast if function[inst.operands[0]].ty.numeric().is_none() => inst.operands[0],
            _ => return pointer,
        };
    }
}

/// What the module promises of the address of a place in a pointee, and how that is laid out.
fn describe(builder: &Builder, place: Value) -> (Address, Part) {
    let (inst, types, layouts) =
        (&builder.function[place], &builder.module.types, &builder.module.layouts);
    if let Op::Pointee { alignment, offset } = inst.op {
        return (
            Address::aligned(alignment).after(offset),
            Part::new(inst.ty, layouts.storage_rule()),
        );
    }
    let (address, whole) = describe(builder, inst.operands[0]);
    let step = match inst.op {
        Op::Member(index) => {
            layouts.member(types, whole, index).map(|(offset, part)| (address.after(offset), part))
        }
        _ => {
            layouts.element(types, whole).map(|(stride, part)| (address.after_steps(stride), part))
        }
    };
    step.expect("the type has this member")
}
