//! Sampling, gathering, loading and measuring textures.
//!
//! `this` is the first argument. The others are found by the names of their parameters, so one kind
//! serves every overload of every texture type.

use hlslc_hir::{Access, Dimension, Number, ObjectKind, Scalar, Texture, TypeId};
use hlslc_ir::{Effect, Function, ImageOp, Op, Value, Values};
use hlslc_options::Stage;
use spirv::ImageOperands as Optional;
use spirv::Op::*;

use super::Call;
use crate::{Body, codes};

const INT2: TypeId = TypeId::vector(Scalar::I32, 2);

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
    fn sampled(call: Call) -> Image {
        let [state, location, comparand] =
            ["state", "location", "comparand"].map(|name| call.argument(name));
        Image::new([Some(call.arguments[0]), state, location, comparand])
    }

    fn with(mut self, kind: Optional, value: Option<Value>) -> Image {
        self.optional.set(kind, value.is_some());
        self.operands.extend(value);
        self
    }

    fn finish(self, body: &mut Body, opcode: spirv::Op, ty: TypeId) -> Value {
        let needs_derivatives = matches!(
            opcode,
            ImageQueryLod
                | ImageSampleImplicitLod
                | ImageSampleDrefImplicitLod
                | ImageSparseSampleImplicitLod
                | ImageSparseSampleDrefImplicitLod
        );
        let is_pinned = needs_derivatives || opcode == ImageSparseRead;
        let effect = match (self.is_kept, is_pinned) {
            (true, _) => Effect::Writes,
            (_, true) => Effect::Pinned,
            _ => Effect::Pure,
        };
        let op = Op::Image(ImageOp { opcode, operands: self.optional, effect });
        body.builder.inst(op, ty, &self.operands)
    }

    /// Uses the second, sparse opcode if the call asks for a status.
    fn read(
        self,
        body: &mut Body,
        call: Call,
        [plain, sparse]: [spirv::Op; 2],
        ty: TypeId,
    ) -> Value {
        let Some(place) = call.argument("status") else { return self.finish(body, plain, ty) };
        let pair = body.pair(call, [TypeId::UINT, ty]);
        let both = self.finish(body, sparse, pair);
        let status = body.extract(both, 0);
        body.builder.store(place, status);
        body.extract(both, 1)
    }
}

pub(super) fn sample(body: &mut Body, call: Call, at_level_zero: bool) -> Value {
    let level = at_level_zero.then(|| body.builder.zero(TypeId::FLOAT)).or(call.argument("level"));
    let image = Image::sampled(call)
        .with(Optional::BIAS, call.argument("bias"))
        .with(Optional::LOD, level)
        .with(Optional::GRAD, call.argument("dx"))
        .with(Optional::GRAD, call.argument("dy"))
        .with(Optional::OFFSET, unless_zero(body, call, "offset"))
        .with(Optional::MIN_LOD, unless_zero(body, call, "clamp"));
    let is_explicit = image.optional.intersects(Optional::LOD | Optional::GRAD);
    let compares = call.argument("comparand").is_some();

    let opcodes = match (compares, is_explicit) {
        (false, false) => [ImageSampleImplicitLod, ImageSparseSampleImplicitLod],
        (false, true) => [ImageSampleExplicitLod, ImageSparseSampleExplicitLod],
        (true, false) => [ImageSampleDrefImplicitLod, ImageSparseSampleDrefImplicitLod],
        (true, true) => [ImageSampleDrefExplicitLod, ImageSparseSampleDrefExplicitLod],
    };
    let ty = texel_type(body, call, if compares { 1 } else { 4 });
    let texel = image.read(body, call, opcodes, ty);
    let result = body.refill(&[texel], call.result);
    if !is_explicit && !compares {
        let stages = [Stage::Pixel, Stage::Compute, Stage::Mesh, Stage::Amplification];
        limit_to(body, call, result, &stages, "; use `SampleLevel` or `SampleGrad`");
    }
    result
}

pub(super) fn gather(body: &mut Body, call: Call) -> Value {
    let mut image = Image::sampled(call);
    let component = call.numbers().next().map(|number| body.builder.number(number));
    image.operands.extend(component);
    let opcodes = match component {
        Some(_) => [ImageGather, ImageSparseGather],
        None => [ImageDrefGather, ImageSparseDrefGather],
    };
    let ty = texel_type(body, call, 4);
    let names = ["offset1", "offset2", "offset3", "offset4"];
    let offsets: Values = names.into_iter().filter_map(|name| call.argument(name)).collect();
    let texels = if offsets.is_empty() {
        image
            .with(Optional::OFFSET, unless_zero(body, call, "offset"))
            .read(body, call, opcodes, ty)
    } else if offsets.iter().all(|&offset| is_constant(&body.builder.function, offset)) {
        let array = body.types().array(INT2, Some(4));
        let offsets = body.construct(array, &offsets);
        image.with(Optional::CONST_OFFSETS, Some(offsets)).read(body, call, opcodes, ty)
    } else {
        let one = |(index, &offset)| {
            let texels =
                image.clone().with(Optional::OFFSET, Some(offset)).read(body, call, opcodes, ty);
            body.extract(texels, index)
        };
        let texels: Values = (0..).zip(&offsets).map(one).collect();
        body.construct(ty, &texels)
    };
    body.refill(&[texels], call.result)
}

pub(super) fn load(body: &mut Body, call: Call) -> Value {
    let (texture, this) = (texture(body, call), Some(call.arguments[0]));

    let location = call.argument("location").unwrap_or_else(|| body.builder.zero(INT2));
    let coordinates = Some(body.slice(location, 0, texture.coordinates()));
    let has_level = body.shape_of(location).count() > texture.coordinates().into();
    let level = has_level.then(|| body.extract(location, texture.coordinates().into()));
    let (offset, sample) = (unless_zero(body, call, "offset"), call.argument("index"));
    if offset.is_none() && call.argument("status").is_none() {
        let operands: Values = [this, coordinates, level, sample].into_iter().flatten().collect();
        let place = body.builder.inst(Op::Texel, call.result, &operands);
        let result = body.builder.load(place);
        if texture.dimension == Dimension::Subpass {
            limit_to(body, call, result, &[Stage::Pixel], "");
        }
        return result;
    }
    let opcodes = match texture.access {
        Access::Read => [ImageFetch, ImageSparseFetch],
        _ => [ImageRead, ImageSparseRead],
    };
    let ty = texel_type(body, call, 4);
    let image = Image {
        is_kept: offset.is_some_and(|it| !is_constant(&body.builder.function, it)),
        ..Image::new([this, coordinates])
    };
    let texel = image
        .with(Optional::LOD, level)
        .with(Optional::OFFSET, offset)
        .with(Optional::SAMPLE, sample)
        .read(body, call, opcodes, ty);
    body.refill(&[texel], call.result)
}

pub(super) fn level_of_detail(body: &mut Body, call: Call) -> Value {
    let both = Image::sampled(call).finish(body, ImageQueryLod, TypeId::vector(Scalar::F32, 2));
    body.extract(both, call.attribute.uint(1).unwrap_or_default())
}

/// `GetDimensions`.
pub(super) fn size(body: &mut Body, call: Call) -> Value {
    let (texture, this) = (texture(body, call), Some(call.arguments[0]));
    let names = ["width", "height", "depth"];
    let places: Values = names.into_iter().filter_map(|name| call.argument(name)).collect();
    if !places.is_empty() {
        let has_levels = texture.access == Access::Read
            && texture.dimension != Dimension::Buffer
            && !texture.multisampled;
        let level = call.argument("level").or(has_levels.then(|| body.builder.uint(0)));
        let opcode = if has_levels { ImageQuerySizeLod } else { ImageQuerySize };
        let ty = TypeId::lanes(Scalar::U32, places.len() as u8);
        let sizes = Image::new([this, level]).finish(body, opcode, ty);
        for (place, size) in places.into_iter().zip(body.parts(sizes)) {
            body.builder.store(place, size);
        }
    }
    for (name, opcode) in [("levels", ImageQueryLevels), ("samples", ImageQuerySamples)] {
        if let Some(place) = call.argument(name) {
            let count = Image::new([this]).finish(body, opcode, TypeId::UINT);
            body.builder.store(place, count);
        }
    }
    body.nothing()
}

fn limit_to(body: &mut Body, call: Call, result: Value, stages: &[Stage], advice: &str) {
    let stage = body.unit.options.profile.stage;
    if stage != Stage::Library && !stages.contains(&stage) {
        let message = format!("{} shaders cannot call `{}`{advice}", stage.name(), call.name());
        body.refuse_if_ignored(result, &codes::INTRINSIC_STAGE, message);
    }
}

fn texture(body: &Body, call: Call) -> Texture {
    let ObjectKind::Texture(texture) = body.this(call).kind else {
        unreachable!("it is a texture")
    };
    texture
}

/// The type in which an instruction returns `count` components of a texel.
fn texel_type(body: &Body, call: Call, count: u8) -> TypeId {
    TypeId::lanes(body.types().texel_scalar(body.this(call).element), count)
}

/// An argument that does nothing when it is zero, which is its default.
fn unless_zero(body: &Body, call: Call, name: &str) -> Option<Value> {
    call.argument(name).filter(|&value| !is_zero(&body.builder.function, value))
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
