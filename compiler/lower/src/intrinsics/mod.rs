//! Library functions without a body. Each has `[[hlslc::intrinsic("kind", ...)]]`, and becomes
//! instructions right at its call.
//!
//! A kind trusts the library's declaration for the number and types of its arguments. Strings after the
//! kind name an instruction ([`Call::word`]), and numbers are further operands.

mod atomics;
mod barriers;
mod bits;
mod buffers;
mod call;
mod logic;
mod math;
mod matrices;
mod rays;
mod steps;
mod system;
mod textures;
mod waves;

use hlslc_ir::Value;
use spirv::GroupOperation;

use crate::Body;
pub(crate) use call::Call;

/// The result, which means nothing if the function is `void`.
pub(crate) fn lower(body: &mut Body, call: Call) -> Value {
    match call.attribute.text(0).unwrap_or_default() {
        "glsl" => math::glsl(body, call),
        "abs" => math::abs(body, call),
        "sign" => math::sign(body, call),
        "mad" => math::mad(body, call),
        "modf" => math::modf(body, call),
        "frexp" => math::frexp(body, call),
        "derivative" => math::derivative(body, call),

        "test" => logic::test(body, call),
        "is_normal" => logic::is_normal(body, call),
        "reduce" => logic::reduce(body, call),
        "combine" => logic::combine(body, call),
        "select" => logic::select(body, call),

        "multiply" => matrices::multiply(body, call),
        "determinant" => matrices::determinant(body, call),
        "transpose" => matrices::transpose(body, call),

        "bitcast" => bits::bitcast(body, call),
        "count_bits" => bits::count(body, call),
        "reverse_bits" => bits::reverse(body, call),
        "find_high_bit" => bits::find_high(body, call),
        "find_low_bit" => bits::find_low(body, call),
        "join_double" => bits::join_double(body, call),
        "split_double" => bits::split_double(body, call),
        "pack_half" => bits::pack_half(body, call),
        "unpack_half" => bits::unpack_half(body, call),
        "dot_bytes" => bits::dot_bytes(body, call),

        "load_bytes" => buffers::load_bytes(body, call),
        "store_bytes" => buffers::store_bytes(body, call),
        "load_element" => buffers::load_element(body, call),
        "buffer_size" => buffers::size(body, call),
        "increment_counter" => buffers::increment_counter(body, call),
        "decrement_counter" => buffers::decrement_counter(body, call),
        "append" => buffers::append(body, call),
        "consume" => buffers::consume(body, call),

        "atomic" => atomics::on_place(body, call),
        "atomic_bytes" => atomics::on_bytes(body, call),
        "barrier" => barriers::barrier(body, call),

        "sample" => textures::sample(body, call, false),
        "sample_level_zero" => textures::sample(body, call, true),
        "gather" => textures::gather(body, call),
        "load_texel" => textures::load(body, call),
        "level_of_detail" => textures::level_of_detail(body, call),
        "texture_size" => textures::size(body, call),

        "wave" => waves::exchange(body, call),
        "wave_reduce" => waves::fold(body, call, GroupOperation::Reduce),
        "wave_prefix" => waves::fold(body, call, GroupOperation::ExclusiveScan),
        "wave_multi_prefix" => waves::fold(body, call, GroupOperation::PartitionedExclusiveScanNV),
        "wave_all_equal" => waves::all_equal(body, call),
        "wave_match" => waves::partition(body, call),
        "quad_vote" => waves::quad_vote(body, call),

        "trace_inline" => rays::trace_inline(body, call),
        "ray_query" => rays::query(body, call),
        "end_hit" => rays::end_hit(body, call),

        "stage" => {
            let (name, unit) = (call.attribute.text(1).unwrap_or_default(), &mut *body.unit);
            hlslc_interface::intrinsic(
                &mut body.builder,
                name,
                call.arguments,
                call.result,
                unit.options,
                unit.diagnostics,
            )
        }
        "built_in" => system::built_in(body, call),
        "wave_built_in" => system::wave_built_in(body, call),
        "is_helper_lane" => system::is_helper_lane(body, call),
        "non_uniform" => system::non_uniform(body, call),
        "read_clock" => system::read_clock(body, call),
        "non_semantic" => system::non_semantic(body, call),
        "matrix_length" => system::matrix_length(body, call),
        "unsupported" => system::unsupported(body, call),
        other => unreachable!("the library names the unknown intrinsic `{other}`"),
    }
}
