//! Sampling, gathering, loading and measuring textures.
//!
//! `this` is the first argument. The others always come in HLSL's order, so one intrinsic serves
//! every overload of every texture type:
//!
//! ```text
//! sampler?, location, comparand?, (bias | level | dx, dy | sample)?,
//! offsets..., clamp?, out status?
//! ```

use hlslc_hir::{Access, Dimension, Number, Scalar, Texture, TypeId};
use hlslc_ir::ImageOp::{self, *};
use hlslc_ir::{Effect, Function, ImageAccess, Op, StageLimit, Value, Values};
use hlslc_options::Stage;
use spirv::ImageOperands as Optional;

use super::Call;
use crate::{Body, codes};

const INT2: TypeId = TypeId::vector(Scalar::I32, 2);

/// How a sample finds its level of detail.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Level {
    Implicit,
    Biased,
    Given,
    Zero,
    FromGradients,
}

impl Level {
    fn takes_derivatives(self) -> bool {
        matches!(self, Level::Implicit | Level::Biased)
    }
}

/// The arguments of a call that have not yet been taken.
struct Arguments<'a> {
    inputs: &'a [Value],
    status: Option<Value>,
}

impl<'a> Arguments<'a> {
    fn after_this(body: &Body, call: Call<'a>) -> Arguments<'a> {
        let (inputs, outputs) = call.inputs_and_outputs(body.builder.function, 1);
        Arguments { inputs, status: outputs.first().copied() }
    }

    fn take(&mut self) -> Option<Value> {
        self.inputs.split_off_first().copied()
    }

    fn take_if(&mut self, is_present: bool) -> Option<Value> {
        if is_present { self.take() } else { None }
    }

    /// An offset or a clamp does nothing when it is zero, which is its default.
    fn take_unless_zero(&mut self, body: &Body, is_present: bool) -> Option<Value> {
        self.take_if(is_present).filter(|&value| !is_zero(body.builder.function, value))
    }
}

/// An image instruction whose operands are being collected, in SPIR-V's order.
#[derive(Clone)]
struct Image {
    operands: Values,
    optional: Optional,
    /// Whether it reaches the emitter, which judges its offset, even if its result is unused.
    is_kept: bool,
}

impl Image {
    fn new(operands: impl IntoIterator<Item = Option<Value>>) -> Image {
        Image {
            operands: operands.into_iter().flatten().collect(),
            optional: Optional::empty(),
            is_kept: false,
        }
    }

    /// The texture, its sampler, the location and the value to compare with.
    fn sampled(body: &Body, call: Call, rest: &mut Arguments, compares: bool) -> Image {
        let sampler = rest.take_if(!texture(body, call).combined);
        Image::new([Some(call.arguments[0]), sampler, rest.take(), rest.take_if(compares)])
    }

    fn with(mut self, kind: Optional, value: Option<Value>) -> Image {
        self.optional.set(kind, value.is_some());
        self.operands.extend(value);
        self
    }

    fn finish(self, body: &mut Body, op: ImageOp, ty: TypeId) -> Value {
        let effect = if self.is_kept { Effect::Writes } else { op.properties().effect };
        let access = ImageAccess { op, operands: self.optional, effect };
        body.builder.inst(Op::Image(access), ty, &self.operands)
    }

    /// Uses the second, sparse operation if the call asks for a status.
    fn read(
        self,
        body: &mut Body,
        call: Call,
        rest: &Arguments,
        [plain, sparse]: [ImageOp; 2],
        ty: TypeId,
    ) -> Value {
        debug_assert!(rest.inputs.is_empty(), "`{}` ignores an argument", call.name());
        let Some(place) = rest.status else { return self.finish(body, plain, ty) };
        let pair = body.pair(call, [TypeId::UINT, ty]);
        let both = self.finish(body, sparse, pair);
        let status = body.extract(both, 0);
        body.builder.store(place, status);
        body.extract(both, 1)
    }
}

pub(super) fn sample(body: &mut Body, call: Call, level: Level) -> Value {
    let result = filter(body, call, level, false);
    if level.takes_derivatives() {
        let advice = "; use `SampleLevel` or `SampleGrad`";
        check_stage(body, call, result, StageLimit::Derivative, advice);
    }
    result
}

pub(super) fn compare(body: &mut Body, call: Call, level: Level) -> Value {
    filter(body, call, level, true)
}

fn filter(body: &mut Body, call: Call, level: Level, compares: bool) -> Value {
    let mut rest = Arguments::after_this(body, call);
    let image = Image::sampled(body, call, &mut rest, compares);
    let image = match level {
        Level::Implicit => image,
        Level::Biased => image.with(Optional::BIAS, rest.take()),
        Level::Given => image.with(Optional::LOD, rest.take()),
        Level::Zero => image.with(Optional::LOD, Some(body.builder.zero(TypeId::FLOAT))),
        Level::FromGradients => {
            image.with(Optional::GRAD, rest.take()).with(Optional::GRAD, rest.take())
        }
    };
    let has_offset = texture(body, call).dimension != Dimension::Cube;
    let image = image
        .with(Optional::OFFSET, rest.take_unless_zero(body, has_offset))
        .with(Optional::MIN_LOD, rest.take_unless_zero(body, true));
    let ops = match (compares, level.takes_derivatives()) {
        (false, true) => [Sample, SparseSample],
        (false, false) => [SampleExplicit, SparseSampleExplicit],
        (true, true) => [Compare, SparseCompare],
        (true, false) => [CompareExplicit, SparseCompareExplicit],
    };
    let ty = texel_type(body, call, if compares { 1 } else { 4 });
    let texel = image.read(body, call, &rest, ops, ty);
    body.refill(&[texel], call.result)
}

pub(super) fn gather(body: &mut Body, call: Call) -> Value {
    let component = call.numbers().next().map(|number| body.builder.number(number));
    let mut rest = Arguments::after_this(body, call);
    let mut image = Image::sampled(body, call, &mut rest, component.is_none());
    image.operands.extend(component);
    let ops = match component {
        Some(_) => [Gather, SparseGather],
        None => [GatherCompare, SparseGatherCompare],
    };
    let ty = texel_type(body, call, 4);
    let texels = match rest.inputs.split_off(..4) {
        None => {
            let offset = rest.take_unless_zero(body, true);
            image.with(Optional::OFFSET, offset).read(body, call, &rest, ops, ty)
        }
        Some(offsets) if offsets.iter().all(|&it| is_constant(body.builder.function, it)) => {
            let array = body.types().array(INT2, Some(4));
            let offsets = body.construct(array, offsets);
            image.with(Optional::CONST_OFFSETS, Some(offsets)).read(body, call, &rest, ops, ty)
        }
        Some(offsets) => {
            let one = |(index, &offset)| {
                let image = image.clone().with(Optional::OFFSET, Some(offset));
                let texels = image.read(body, call, &rest, ops, ty);
                body.extract(texels, index)
            };
            let texels: Values = (0..).zip(offsets).map(one).collect();
            body.construct(ty, &texels)
        }
    };
    body.refill(&[texels], call.result)
}

pub(super) fn load(body: &mut Body, call: Call) -> Value {
    let (texture, this) = (texture(body, call), Some(call.arguments[0]));
    let is_subpass = texture.dimension == Dimension::Subpass;
    let mut rest = Arguments::after_this(body, call);
    let location = rest.take_if(!is_subpass).unwrap_or_else(|| body.builder.zero(INT2));
    let coordinates = Some(body.slice(location, 0, texture.coordinates()));
    let has_level = body.shape_of(location).count() > texture.coordinates().into();
    let level = has_level.then(|| body.extract(location, texture.coordinates().into()));
    let sample = rest.take_if(texture.multisampled);
    let offset = rest.take_unless_zero(body, true);
    if offset.is_none() && rest.status.is_none() {
        let operands: Values = [this, coordinates, level, sample].into_iter().flatten().collect();
        let place = body.builder.inst(Op::Texel, call.result, &operands);
        let result = body.builder.load(place);
        if is_subpass {
            check_stage(body, call, result, StageLimit::SubpassRead, "");
        }
        return result;
    }
    let ops = match texture.access {
        Access::Read => [Fetch, SparseFetch],
        _ => [Read, SparseRead],
    };
    let ty = texel_type(body, call, 4);
    let image = Image {
        is_kept: offset.is_some_and(|it| !is_constant(body.builder.function, it)),
        ..Image::new([this, coordinates])
    };
    let texel = image
        .with(Optional::LOD, level)
        .with(Optional::OFFSET, offset)
        .with(Optional::SAMPLE, sample)
        .read(body, call, &rest, ops, ty);
    body.refill(&[texel], call.result)
}

pub(super) fn level_of_detail(body: &mut Body, call: Call) -> Value {
    let image = Image::new(call.arguments.iter().copied().map(Some));
    let both = image.finish(body, QueryLod, TypeId::vector(Scalar::F32, 2));
    body.extract(both, call.attribute.uint(1).unwrap_or_default())
}

/// `GetDimensions(level?, out sizes..., out count?)`. The count is of levels if a level is given,
/// and of samples if the texture is multisampled.
pub(super) fn size(body: &mut Body, call: Call) -> Value {
    let (texture, this) = (texture(body, call), Some(call.arguments[0]));
    let (inputs, mut places) = call.inputs_and_outputs(body.builder.function, 1);
    let level = inputs.first().copied();
    let has_count = level.is_some() || texture.multisampled;
    let count_place = if has_count { places.split_off_last() } else { None };
    if !places.is_empty() {
        let has_levels = texture.access == Access::Read
            && texture.dimension != Dimension::Buffer
            && !texture.multisampled;
        let level = level.or(has_levels.then(|| body.builder.uint(0)));
        let op = if has_levels { QuerySizeLod } else { QuerySize };
        let ty = TypeId::lanes(Scalar::U32, places.len() as u8);
        let sizes = Image::new([this, level]).finish(body, op, ty);
        for (&place, size) in places.iter().zip(body.parts(sizes)) {
            body.builder.store(place, size);
        }
    }
    if let Some(&place) = count_place {
        let op = if texture.multisampled { QuerySamples } else { QueryLevels };
        let count = Image::new([this]).finish(body, op, TypeId::UINT);
        body.builder.store(place, count);
    }
    body.nothing()
}

fn check_stage(body: &mut Body, call: Call, result: Value, limit: StageLimit, advice: &str) {
    let options = body.unit.options;
    let stage = options.profile.stage;
    if stage != Stage::Library && !limit.allows(hlslc_interface::execution_model(stage, options)) {
        let message = format!("{} shaders cannot call `{}`{advice}", stage.name(), call.name());
        body.refuse_if_ignored(result, &codes::INTRINSIC_STAGE, message);
    }
}

fn texture(body: &Body, call: Call) -> Texture {
    body.this(call).kind.texture().expect("it is a texture")
}

/// The type in which an instruction returns `count` components of a texel.
fn texel_type(body: &Body, call: Call, count: u8) -> TypeId {
    TypeId::lanes(body.types().texel_scalar(body.this(call).element), count)
}

fn is_zero(function: &Function, value: Value) -> bool {
    let is_scalar_zero = |&part| function.number(part).is_some_and(|one: Number| !one.is_true());
    match function[value].op {
        Op::Zero => true,
        Op::Composite => function[value].operands.iter().all(is_scalar_zero),
        _ => is_scalar_zero(&value),
    }
}

/// Whether a vector is known already, as a constant expression is.
fn is_constant(function: &Function, value: Value) -> bool {
    matches!(function[value].op, Op::Zero | Op::Composite | Op::Number(_))
}
