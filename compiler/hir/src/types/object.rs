//! Resources and the other built-in object types.

use std::fmt;

use super::TypeId;
use crate::Heap;

/// An instance of a built-in object type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Object {
    pub kind: ObjectKind,
    /// The template's type argument, or `void`.
    pub element: TypeId,
    /// The template's value argument, or 0: a patch's size, a ray query's flags, a sample count.
    pub count: u32,
    /// A ray query's second argument, or 0.
    pub query_flags: u32,
}

impl Object {
    pub const fn new(kind: ObjectKind, element: TypeId) -> Object {
        Object { kind, element, count: 0, query_flags: 0 }
    }
}

/// What a shader may do with a resource's memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Access {
    Read,
    ReadWrite,
    RasterizerOrdered,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Dimension {
    D1,
    D2,
    D3,
    Cube,
    /// `Buffer<T>` and its writable kin.
    Buffer,
    Subpass,
}

/// Everything that is an image in SPIR-V.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Texture {
    pub dimension: Dimension,
    pub access: Access,
    pub arrayed: bool,
    pub multisampled: bool,
    /// Whether it brings its own sampler, as `vk::SampledTexture2D` does.
    pub combined: bool,
}

impl Texture {
    /// How many integers name a texel, the layer included.
    pub fn coordinates(self) -> u8 {
        let position = match self.dimension {
            Dimension::D1 | Dimension::Buffer => 1,
            Dimension::D2 | Dimension::Subpass => 2,
            Dimension::D3 | Dimension::Cube => 3,
        };
        position + u8::from(self.arrayed)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Topology {
    Point,
    Line,
    Triangle,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ObjectKind {
    Texture(Texture),
    Sampler,
    ComparisonSampler,
    StructuredBuffer(Access),
    AppendBuffer,
    ConsumeBuffer,
    ByteBuffer(Access),
    /// Also the type of a `cbuffer`, of `$Globals`, of push constants and of a shader record.
    ConstantBuffer,
    /// Also the type of a `tbuffer`.
    TextureBuffer,
    AccelerationStructure,
    /// Not a resource: it lives in a variable, and its methods take it as a place.
    RayQuery,
    /// `dx::HitObject`. Not a resource: it is a value, whose zero is neither a hit nor a miss.
    HitObject,
    /// SPIR-V's hit object, which lives in a variable. The mid-end keeps the above in these.
    HitRecord,
    Stream(Topology),
    /// Not a resource: it is indexed like an array of `count` elements, which is also its value
    /// type.
    InputPatch,
    /// As [`InputPatch`](Self::InputPatch).
    OutputPatch,
    /// `ResourceDescriptorHeap` or `SamplerDescriptorHeap`. Only the checker sees it.
    Heap(Heap),
    /// An element of a heap that has not yet become a resource. Only the checker sees it.
    HeapSlot(Heap),
}

const ACCESS_PREFIXES: [(&str, Access); 3] = [
    ("RW", Access::ReadWrite),
    ("RasterizerOrdered", Access::RasterizerOrdered),
    ("", Access::Read),
];

const DIMENSIONS: [(&str, Dimension); 7] = [
    ("Texture1D", Dimension::D1),
    ("Texture2D", Dimension::D2),
    ("Texture3D", Dimension::D3),
    ("TextureCube", Dimension::Cube),
    ("TextureCUBE", Dimension::Cube),
    ("Buffer", Dimension::Buffer),
    ("SubpassInput", Dimension::Subpass),
];

const FIXED_NAMES: [(&str, ObjectKind); 19] = [
    ("SamplerState", ObjectKind::Sampler),
    ("SamplerComparisonState", ObjectKind::ComparisonSampler),
    ("AppendStructuredBuffer", ObjectKind::AppendBuffer),
    ("ConsumeStructuredBuffer", ObjectKind::ConsumeBuffer),
    ("ConstantBuffer", ObjectKind::ConstantBuffer),
    ("TextureBuffer", ObjectKind::TextureBuffer),
    ("RaytracingAccelerationStructure", ObjectKind::AccelerationStructure),
    ("RayQuery", ObjectKind::RayQuery),
    ("HitObject", ObjectKind::HitObject),
    ("HitRecord", ObjectKind::HitRecord),
    ("PointStream", ObjectKind::Stream(Topology::Point)),
    ("LineStream", ObjectKind::Stream(Topology::Line)),
    ("TriangleStream", ObjectKind::Stream(Topology::Triangle)),
    ("InputPatch", ObjectKind::InputPatch),
    ("OutputPatch", ObjectKind::OutputPatch),
    ("ResourceDescriptorHeap", ObjectKind::Heap(Heap::Resource)),
    ("SamplerDescriptorHeap", ObjectKind::Heap(Heap::Sampler)),
    ("ResourceDescriptorHeap[]", ObjectKind::HeapSlot(Heap::Resource)),
    ("SamplerDescriptorHeap[]", ObjectKind::HeapSlot(Heap::Sampler)),
];

impl ObjectKind {
    /// The kind that HLSL calls `name`, without its namespace.
    pub fn from_name(name: &str) -> Option<ObjectKind> {
        if let Some(&(_, kind)) = FIXED_NAMES.iter().find(|(spelling, _)| *spelling == name) {
            return Some(kind);
        }
        let (combined, name) = without_prefix(name, "Sampled");
        let (access, name) = leading(&ACCESS_PREFIXES, name)?;
        match name {
            "StructuredBuffer" => return Some(ObjectKind::StructuredBuffer(access)),
            "ByteAddressBuffer" => return Some(ObjectKind::ByteBuffer(access)),
            _ => {}
        }
        let (dimension, name) = leading(&DIMENSIONS, name)?;
        let (multisampled, name) = without_prefix(name, "MS");
        let (arrayed, name) = without_prefix(name, "Array");
        let texture = Texture { dimension, access, arrayed, multisampled, combined };
        name.is_empty().then_some(ObjectKind::Texture(texture))
    }

    /// Whether a descriptor stands behind it.
    pub fn is_resource(self) -> bool {
        use ObjectKind::*;
        !matches!(self, RayQuery | Stream(_) | InputPatch | OutputPatch | Heap(_) | HeapSlot(_))
            && !matches!(self, HitObject | HitRecord)
    }

    /// Whether it holds one struct, and stands for it where a struct is needed.
    pub fn is_block(self) -> bool {
        matches!(self, ObjectKind::ConstantBuffer | ObjectKind::TextureBuffer)
    }

    /// Whether it is indexed like an array of control points.
    pub fn is_patch(self) -> bool {
        matches!(self, ObjectKind::InputPatch | ObjectKind::OutputPatch)
    }

    pub fn texture(self) -> Option<Texture> {
        let ObjectKind::Texture(texture) = self else { return None };
        Some(texture)
    }

    pub fn is_sampler(self) -> bool {
        matches!(self, ObjectKind::Sampler | ObjectKind::ComparisonSampler)
    }

    pub fn access(self) -> Access {
        match self {
            ObjectKind::Texture(Texture { access, .. })
            | ObjectKind::StructuredBuffer(access)
            | ObjectKind::ByteBuffer(access) => access,
            ObjectKind::AppendBuffer | ObjectKind::ConsumeBuffer => Access::ReadWrite,
            _ => Access::Read,
        }
    }

    pub fn is_writable(self) -> bool {
        self.access() != Access::Read
    }

    /// Whether a hidden counter may accompany it.
    pub fn has_counter(self) -> bool {
        use ObjectKind::*;
        self.is_writable() && matches!(self, StructuredBuffer(_) | AppendBuffer | ConsumeBuffer)
    }
}

fn without_prefix<'a>(name: &'a str, prefix: &str) -> (bool, &'a str) {
    name.strip_prefix(prefix).map_or((false, name), |rest| (true, rest))
}

fn leading<'a, T: Copy>(table: &[(&str, T)], name: &'a str) -> Option<(T, &'a str)> {
    table.iter().find_map(|&(prefix, value)| Some((value, name.strip_prefix(prefix)?)))
}

fn spelling<T: PartialEq>(table: &[(&'static str, T)], wanted: T) -> &'static str {
    table.iter().find(|(_, value)| *value == wanted).map_or("", |(name, _)| name)
}

/// The name in HLSL, without namespace or template arguments.
impl fmt::Display for ObjectKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let access = spelling(&ACCESS_PREFIXES, self.access());
        let word = |present: bool, word: &'static str| if present { word } else { "" };
        match *self {
            ObjectKind::Texture(texture) => write!(
                f,
                "{}{access}{}{}{}",
                word(texture.combined, "Sampled"),
                spelling(&DIMENSIONS, texture.dimension),
                word(texture.multisampled, "MS"),
                word(texture.arrayed, "Array"),
            ),
            ObjectKind::StructuredBuffer(_) => write!(f, "{access}StructuredBuffer"),
            ObjectKind::ByteBuffer(_) => write!(f, "{access}ByteAddressBuffer"),
            other => f.write_str(spelling(&FIXED_NAMES, other)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_round_trip() {
        let names = "RWTexture2DArray Texture2DMSArray SampledTextureCubeArray TextureBuffer \
                     RasterizerOrderedByteAddressBuffer RWBuffer SubpassInputMS StructuredBuffer";
        for name in names.split_whitespace() {
            assert_eq!(ObjectKind::from_name(name).unwrap().to_string(), name);
        }
        assert_eq!(ObjectKind::from_name("Texture2DThing"), None);
    }
}
