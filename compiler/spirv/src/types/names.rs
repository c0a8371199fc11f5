//! The names that DXC gives to the types of resources, by which reflection tools know them.

use hlslc_hir::{Numeric, Object, ObjectKind, Scalar, Shape, Type, TypeId, Types};
use hlslc_ir::{Resource, ResourceKind};

use crate::globals::Globals;

impl Globals<'_> {
    /// The name of a buffer's block. One from a heap has no `resource`.
    pub fn block_name(&self, buffer: Object, resource: Option<&Resource>) -> String {
        let element = element_name(self.types, buffer.element);
        match (buffer.kind, resource.map(|resource| resource.kind)) {
            (_, Some(ResourceKind::PushConstant)) => format!("type.PushConstant.{element}"),
            (_, Some(ResourceKind::ShaderRecord)) => {
                format!("type.ShaderRecordBufferKHR.{element}")
            }
            (ObjectKind::ByteBuffer(_), _) => format!("type.{}", buffer.kind),
            _ if resource.is_some_and(|resource| is_declared_block(self.types, resource)) => {
                format!("type.{element}")
            }
            (kind, _) => format!("type.{kind}.{element}"),
        }
    }
}

/// What `-fspv-reflect` says of a resource, such as `rwtexture2d:<float4>`.
pub(crate) fn user_type(types: &Types, resource: &Resource) -> Option<String> {
    let object = types.as_object(types.innermost(resource.ty))?;
    let kind = object.kind.to_string().to_lowercase();
    Some(match object.kind {
        ObjectKind::Sampler | ObjectKind::ComparisonSampler => return None,
        ObjectKind::Texture(texture) if texture.combined => return None,
        ObjectKind::ConstantBuffer if is_declared_block(types, resource) => "cbuffer".to_owned(),
        ObjectKind::TextureBuffer if is_declared_block(types, resource) => "tbuffer".to_owned(),
        _ if object.element == TypeId::VOID => kind,
        _ if object.count > 0 => {
            format!("{kind}:<{},{}>", types.name(object.element), object.count)
        }
        _ => format!("{kind}:<{}>", types.name(object.element)),
    })
}

/// Whether it is a `cbuffer`, a `tbuffer` or `$Globals`, whose struct has the resource's name.
fn is_declared_block(types: &Types, resource: &Resource) -> bool {
    let members = types.as_object(resource.ty).and_then(|object| types.as_struct(object.element));
    members.is_some_and(|members| members.name == resource.name)
}

fn element_name(types: &Types, ty: TypeId) -> String {
    match types.get(ty) {
        Type::Numeric(Numeric { scalar, shape, .. }) => match shape.collapsed() {
            Shape::Scalar => scalar_name(scalar).to_owned(),
            Shape::Vector(size) => format!("v{size}{}", scalar_name(scalar)),
            Shape::LongVector(size) => format!("v{size}{}", scalar_name(scalar)),
            Shape::Matrix(rows, columns) => format!("mat{rows}v{columns}{}", scalar_name(scalar)),
        },
        Type::Struct(id) => types[id].name.split('<').next().unwrap_or_default().to_owned(),
        _ => String::new(),
    }
}

fn scalar_name(scalar: Scalar) -> &'static str {
    match scalar.native() {
        Scalar::I16 => "short",
        Scalar::U16 => "ushort",
        Scalar::I64 => "int64",
        Scalar::U64 => "uint64",
        other => other.name(),
    }
}
