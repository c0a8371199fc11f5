//! Library functions without a body. Each names an [`Intrinsic`] in its `[[hlslc::intrinsic]]`, and
//! becomes instructions right at its call.
//!
//! The arguments are known by their order and their types, for which the library's declaration is
//! trusted. The IR's verifier shows where that trust is misplaced.

mod atomics;
mod barriers;
mod bits;
mod buffers;
mod call;
mod logic;
mod math;
mod matrices;
mod micromaps;
mod rays;
mod steps;
mod system;
mod textures;
mod waves;

use hlslc_hir::{BinaryOp, Intrinsic};
use hlslc_ir::{CheckOp, MathOp, Op, Scan, SystemOp, Terminator, Value, WaveOp};

use crate::Body;
pub(crate) use call::Call;
use textures::Level;

/// The result, which means nothing if the function is `void`.
pub(crate) fn lower(body: &mut Body, call: Call) -> Value {
    use Intrinsic::*;
    let Call { arguments, result, .. } = call;
    match call.function.annotations.intrinsic().expect("the checker has read the attribute") {
        Math => body.by_rows(Op::Math(call.named()), result, arguments),
        Min => math::bound(body, call, math::MIN),
        Max => math::bound(body, call, math::MAX),
        Clamp => math::bound(body, call, math::CLAMP),
        Saturate => math::saturate(body, call),
        Abs => math::abs(body, call),
        Sign => math::sign(body, call),
        Mad => math::mad(body, call),
        Reciprocal => unreachable!("it has a body"),
        Modf => math::modf(body, call),
        Frexp => math::frexp(body, call),
        Derivative => math::derivative(body, call),

        IsNormal => logic::is_normal(body, call),
        Any => logic::reduce(body, MathOp::Any, arguments[0]),
        All => logic::reduce(body, MathOp::All, arguments[0]),
        And => body.by_rows(Op::Binary(BinaryOp::And), result, arguments),
        Or => body.by_rows(Op::Binary(BinaryOp::Or), result, arguments),
        Select => body.by_rows(Op::Select, result, arguments),

        Multiply => matrices::product(body, result, arguments[0], arguments[1]),
        Determinant => matrices::determinant(body, call),
        Transpose => matrices::transpose(body, call),

        Bitcast => bits::bitcast(body, call),
        CountBits => bits::count(body, call),
        ReverseBits => bits::reverse(body, call),
        FindHighBit => bits::find_high(body, call),
        FindLowBit => bits::find_low(body, call),
        JoinDouble => bits::join_double(body, call),
        SplitDouble => bits::split_double(body, call),
        PackHalf => bits::pack_half(body, call),
        UnpackHalf => bits::unpack_half(body, call),
        DotBytes => bits::dot_bytes(body, call),

        LoadBytes => buffers::load_bytes(body, call),
        StoreBytes => buffers::store_bytes(body, call),
        LoadElement => buffers::load_element(body, call),
        BufferSize => buffers::size(body, call),
        IncrementCounter => buffers::increment_counter(body, call),
        DecrementCounter => buffers::decrement_counter(body, call),
        Append => buffers::append(body, call),
        Consume => buffers::consume(body, call),

        Atomic => atomics::on_place(body, call),
        AtomicBytes => atomics::on_bytes(body, call),
        Barrier => barriers::barrier(body, call),

        Sample => textures::sample(body, call, Level::Implicit),
        SampleBias => textures::sample(body, call, Level::Biased),
        SampleLevel => textures::sample(body, call, Level::Given),
        SampleGrad => textures::sample(body, call, Level::FromGradients),
        SampleCmp => textures::compare(body, call, Level::Implicit),
        SampleCmpBias => textures::compare(body, call, Level::Biased),
        SampleCmpLevel => textures::compare(body, call, Level::Given),
        SampleCmpLevelZero => textures::compare(body, call, Level::Zero),
        SampleCmpGrad => textures::compare(body, call, Level::FromGradients),
        Gather => textures::gather(body, call),
        LoadTexel => textures::load(body, call),
        LevelOfDetail => textures::level_of_detail(body, call),
        TextureSize => textures::size(body, call),

        Wave => waves::exchange(body, call),
        WaveReduce => waves::fold(body, call, Scan::All),
        WavePrefix => waves::fold(body, call, Scan::Prefix),
        WaveMultiPrefix => waves::fold(body, call, Scan::PartitionedPrefix),
        WaveAllEqual => waves::all_equal(body, call),
        WaveMatch => waves::partition(body, call),
        QuadAny => waves::quad_vote(body, call, WaveOp::QuadAny, BinaryOp::Or),
        QuadAll => waves::quad_vote(body, call, WaveOp::QuadAll, BinaryOp::And),

        TraceInline => rays::trace_inline(body, call),
        RayQuery => rays::query(body, call),
        HitObject => body.builder.inst(Op::HitValue(call.named()), result, arguments),
        ReorderByHint => body.builder.inst(Op::System(SystemOp::ReorderByHint), result, arguments),
        IgnoreHit => {
            rays::end_hit(body, Terminator::IgnoreIntersection, SystemOp::IgnoreIntersectionNv)
        }
        AcceptHit => rays::end_hit(body, Terminator::TerminateRay, SystemOp::TerminateRayNv),

        Stage => system::stage(body, call),
        BuiltIn => system::built_in(body, call),
        WaveBuiltIn => system::wave_built_in(body, call),
        IsHelperLane => system::is_helper_lane(body, call),
        NonUniform => body.builder.inst(Op::NonUniform, result, arguments),
        ReadClock => body.builder.inst(Op::System(SystemOp::ReadClock), result, arguments),
        Printf => body.builder.inst(Op::System(SystemOp::Printf), result, arguments),
        Assert => system::assert(body, call),
        Allocate => system::test_memory(body, call, CheckOp::Allocate),
        Free => system::test_memory(body, call, CheckOp::Free),
        DebugBreak => system::debug_break(body),
        MatrixLength => system::matrix_length(body, call),
        Unsupported => system::unsupported(body, call),
    }
}
