//! The system values, and the built-ins that `[[vk::builtin]]` names.

use hlslc_hir::{Scalar, TypeId, Types};
use spirv::{BuiltIn, ExecutionMode};

use super::point::{Point, points};

/// The type that Vulkan gives a built-in, to which the declared type is adapted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    /// A scalar or a vector.
    Lanes(Scalar, u8),
    Array(Scalar, u32),
    /// An array as long as the declarations make it.
    Open(Scalar),
}

impl Form {
    /// The type, where the declaration has `count` scalars.
    pub fn ty(self, types: &Types, count: u32) -> TypeId {
        match self {
            Form::Lanes(scalar, lanes) => TypeId::lanes(scalar, lanes),
            Form::Array(scalar, length) => types.array(TypeId::scalar(scalar), Some(length)),
            Form::Open(scalar) => types.array(TypeId::scalar(scalar), Some(count)),
        }
    }
}

const BOOL: Form = Form::Lanes(Scalar::Bool, 1);
const UINT: Form = Form::Lanes(Scalar::U32, 1);
const UINT3: Form = Form::Lanes(Scalar::U32, 3);
const FLOAT: Form = Form::Lanes(Scalar::F32, 1);
const FLOAT3: Form = Form::Lanes(Scalar::F32, 3);
const FLOAT4: Form = Form::Lanes(Scalar::F32, 4);

#[derive(Debug)]
pub(super) struct SystemValue {
    pub name: &'static str,
    pub form: Form,
    /// The built-in that it is at these points.
    pub built_ins: &'static [(Point, BuiltIn)],
    /// Where it is an ordinary variable with a location.
    pub ordinary: Point,
    /// The first minor version of shader model 6 that has it.
    pub since: u8,
    pub modes: &'static [ExecutionMode],
}

impl SystemValue {
    const fn new(name: &'static str, form: Form, built_ins: &'static [(Point, BuiltIn)]) -> Self {
        SystemValue { name, form, built_ins, ordinary: Point::empty(), since: 0, modes: &[] }
    }

    const fn ordinary(self, ordinary: Point) -> Self {
        SystemValue { ordinary, ..self }
    }

    const fn since(self, since: u8) -> Self {
        SystemValue { since, ..self }
    }

    const fn modes(self, modes: &'static [ExecutionMode]) -> Self {
        SystemValue { modes, ..self }
    }

    pub fn built_in(&self, point: Point) -> Option<BuiltIn> {
        self.built_ins.iter().find(|(points, _)| point.is(*points)).map(|&(_, built_in)| built_in)
    }
}

/// `name` is without its index.
pub(super) fn system_value(name: &str) -> Option<&'static SystemValue> {
    SYSTEM_VALUES.iter().find(|value| value.name.eq_ignore_ascii_case(name))
}

/// The semantics that start with `SV_`.
pub fn system_value_names() -> impl Iterator<Item = &'static str> {
    SYSTEM_VALUES.iter().map(|value| value.name)
}

pub(super) fn vulkan_built_in_names() -> impl Iterator<Item = &'static str> {
    VULKAN_BUILT_INS.iter().map(|value| value.name)
}

pub(super) fn vulkan_built_in(name: &str) -> Option<&'static SystemValue> {
    VULKAN_BUILT_INS.iter().find(|value| value.name == name)
}

macro_rules! row {
    ($name:literal, $form:expr $(, $($point:ident)|+ => $built_in:ident)*) => {
        SystemValue::new($name, $form, &[$((points!($($point)|+), BuiltIn::$built_in)),*])
    };
}

#[rustfmt::skip]
static SYSTEM_VALUES: &[SystemValue] = &[
    row!("SV_Position", FLOAT4, PLACED_VERTEX => Position, PIXEL_IN => FragCoord)
        .ordinary(Point::UNPLACED),
    row!("SV_Target", FLOAT4).ordinary(Point::PIXEL_OUT),
    row!("SV_ClipDistance", Form::Open(Scalar::F32), PLACED_VERTEX | PIXEL_IN => ClipDistance)
        .ordinary(Point::UNPLACED),
    row!("SV_CullDistance", Form::Open(Scalar::F32), PLACED_VERTEX | PIXEL_IN => CullDistance)
        .ordinary(Point::UNPLACED),

    row!("SV_DispatchThreadID", UINT3, WORKGROUP_IN => GlobalInvocationId),
    row!("SV_GroupID", UINT3, WORKGROUP_IN => WorkgroupId),
    row!("SV_GroupThreadID", UINT3, WORKGROUP_IN => LocalInvocationId),
    row!("SV_GroupIndex", UINT, WORKGROUP_IN => LocalInvocationIndex),

    row!("SV_VertexID", UINT, VERTEX_IN => VertexIndex),
    row!("SV_InstanceID", UINT, VERTEX_IN => InstanceIndex)
        .ordinary(points!(VERTEX_OUT | PASSED_VERTEX | DOMAIN_OUT | GEOMETRY_OUT | PIXEL_IN)),
    row!("SV_StartVertexLocation", UINT, VERTEX_IN => BaseVertex).since(8),
    row!("SV_StartInstanceLocation", UINT, VERTEX_IN => BaseInstance).since(8),
    row!("SV_ViewID", UINT,
        VERTEX_IN | HULL_IN | PATCH_IN | DOMAIN_IN | GEOMETRY_IN | PIXEL_IN | MESH_IN => ViewIndex)
        .since(1),

    row!("SV_PrimitiveID", UINT,
        HULL_IN | PATCH_IN | DOMAIN_IN | GEOMETRY_IN | GEOMETRY_OUT | PIXEL_IN | MESH_PRIMITIVE_OUT
            => PrimitiveId),
    row!("SV_RenderTargetArrayIndex", UINT,
        VERTEX_OUT | DOMAIN_OUT | GEOMETRY_OUT | PIXEL_IN | MESH_PRIMITIVE_OUT => Layer)
        .ordinary(points!(UNPLACED | PASSED_VERTEX)),
    row!("SV_ViewportArrayIndex", UINT,
        VERTEX_OUT | DOMAIN_OUT | GEOMETRY_OUT | PIXEL_IN | MESH_PRIMITIVE_OUT => ViewportIndex)
        .ordinary(points!(UNPLACED | PASSED_VERTEX)),
    row!("SV_ShadingRate", UINT,
        VERTEX_OUT | GEOMETRY_OUT | MESH_PRIMITIVE_OUT => PrimitiveShadingRateKHR,
        PIXEL_IN => ShadingRateKHR)
        .since(4),
    row!("SV_CullPrimitive", BOOL, MESH_PRIMITIVE_OUT | PIXEL_IN => CullPrimitiveEXT),
    row!("SV_GSInstanceID", UINT, GEOMETRY_IN => InvocationId),

    row!("SV_OutputControlPointID", UINT, HULL_IN => InvocationId),
    row!("SV_TessFactor", Form::Array(Scalar::F32, 4), PER_PATCH => TessLevelOuter),
    row!("SV_InsideTessFactor", Form::Array(Scalar::F32, 2), PER_PATCH => TessLevelInner),
    row!("SV_DomainLocation", FLOAT3, DOMAIN_IN => TessCoord),

    row!("SV_IsFrontFace", BOOL, PIXEL_IN => FrontFacing).ordinary(Point::GEOMETRY_OUT),
    row!("SV_SampleIndex", UINT, PIXEL_IN => SampleId),
    row!("SV_Coverage", Form::Array(Scalar::U32, 1), PIXEL_IN | PIXEL_OUT => SampleMask),
    row!("SV_InnerCoverage", BOOL, PIXEL_IN => FullyCoveredEXT),
    row!("SV_Barycentrics", FLOAT3, PIXEL_IN => BaryCoordKHR).since(1),
    row!("SV_StencilRef", UINT, PIXEL_OUT => FragStencilRefEXT),
    row!("SV_Depth", FLOAT, PIXEL_OUT => FragDepth).modes(&[ExecutionMode::DepthReplacing]),
    row!("SV_DepthLessEqual", FLOAT, PIXEL_OUT => FragDepth)
        .modes(&[ExecutionMode::DepthReplacing, ExecutionMode::DepthLess]),
    row!("SV_DepthGreaterEqual", FLOAT, PIXEL_OUT => FragDepth)
        .modes(&[ExecutionMode::DepthReplacing, ExecutionMode::DepthGreater]),
];

const INPUT: Point = Point::OUTPUT.complement();

#[rustfmt::skip]
static VULKAN_BUILT_INS: &[SystemValue] = &[
    row!("PointSize", FLOAT, PLACED_VERTEX | PIXEL_IN => PointSize),
    row!("HelperInvocation", BOOL, PIXEL_IN => HelperInvocation),
    row!("BaseVertex", UINT, VERTEX_IN => BaseVertex),
    row!("BaseInstance", UINT, VERTEX_IN => BaseInstance),
    row!("DrawIndex", UINT, VERTEX_IN | MESH_IN | AMPLIFICATION_IN => DrawIndex),
    SystemValue::new("DeviceIndex", UINT, &[(INPUT, BuiltIn::DeviceIndex)]),
    row!("ViewportMaskNV", Form::Open(Scalar::I32), MESH_PRIMITIVE_OUT => ViewportMaskNV),
];
