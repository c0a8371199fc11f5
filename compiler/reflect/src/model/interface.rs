//! Entry points, descriptors and constants.

use hlslc_options::Stage;
use serde::{Serialize, Serializer};

use super::{Scalar, Type};

/// One entry point.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct EntryPoint {
    /// Its name in the module.
    pub name: String,
    /// Its stage.
    #[serde(serialize_with = "stage_name")]
    pub stage: Stage,
    /// `[numthreads]`, with the default of any specialization constant in it.
    pub workgroup_size: Option<[u32; 3]>,
    /// For each dimension of the workgroup, the id of the specialization constant that sets it.
    pub workgroup_size_ids: [Option<u32>; 3],
    /// What it reads from the stage before it, or from the system.
    pub inputs: Vec<StageVariable>,
    /// What it writes for the stage after it.
    pub outputs: Vec<StageVariable>,
}

fn stage_name<S: Serializer>(stage: &Stage, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(stage.name())
}

/// An input or output of a stage.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct StageVariable {
    /// Its semantic, such as `TEXCOORD0`, unless it is a built-in.
    pub semantic: Option<String>,
    /// Its first location, unless it is a built-in.
    pub location: Option<u32>,
    /// Its first component within the location.
    pub component: u32,
    /// SPIR-V's name for it, such as `Position`, if it is a built-in.
    pub built_in: Option<String>,
    /// Its type in the module, in HLSL's spelling, such as `float3` or `uint2[3]`.
    pub hlsl_type: String,
}

/// Vulkan's `VkDescriptorType`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names are Vulkan's")]
pub enum DescriptorType {
    Sampler,
    CombinedImageSampler,
    SampledImage,
    StorageImage,
    UniformTexelBuffer,
    StorageTexelBuffer,
    UniformBuffer,
    StorageBuffer,
    InputAttachment,
    AccelerationStructure,
}

/// A kind of resource.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Resource {
    /// The descriptor that the host must supply.
    pub descriptor_type: DescriptorType,
    /// Its type as HLSL spells it, such as `RWTexture2D<float4>`.
    pub hlsl_type: String,
    /// Whether its type allows writes.
    pub writable: bool,
    /// The layout of a buffer's memory. That of a structured buffer is an unsized array.
    pub contents: Option<Type>,
}

/// A place in a descriptor set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Slot {
    /// The descriptor set.
    pub set: u32,
    /// The binding number.
    pub binding: u32,
}

/// A resource, or an array of them, in a descriptor set.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Binding {
    /// Its name in the source.
    pub name: String,
    /// The descriptor set.
    pub set: u32,
    /// The binding number. Several resources may share one.
    pub binding: u32,
    /// The number of descriptors, or `None` for an unsized array.
    pub count: Option<u32>,
    /// What each descriptor is.
    #[serde(flatten)]
    pub resource: Resource,
    /// Where the storage buffers with its counters are, if the module declares them.
    pub counter: Option<Slot>,
    /// The `input_attachment_index` of a subpass input.
    pub input_attachment_index: Option<u32>,
    /// The indices of the entry points that use it.
    pub entry_points: Vec<usize>,
}

/// Push constants or a shader record.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Block {
    /// Its name in the source.
    pub name: String,
    /// The offset of its first member.
    pub offset: u32,
    /// The bytes from there to the end of its last member, rounded up to 4, as a
    /// `VkPushConstantRange` wants them.
    pub size: u32,
    /// Its layout.
    pub contents: Type,
    /// The indices of the entry points that use it.
    pub entry_points: Vec<usize>,
}

/// A constant that the pipeline may set.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SpecializationConstant {
    /// Its name in the source.
    pub name: String,
    /// Its `constantID`.
    pub id: u32,
    /// Its type.
    pub scalar: Scalar,
    /// Its value if the pipeline sets none.
    pub default: Value,
}

/// The value of a scalar. In JSON, an infinity or a NaN is `null`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Value {
    /// A `bool`.
    Bool(bool),
    /// A signed integer.
    Int(i64),
    /// An unsigned integer.
    Uint(u64),
    /// A floating-point number.
    Float(f64),
}

/// Which heap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum HeapKind {
    /// `ResourceDescriptorHeap`
    Resource,
    /// `SamplerDescriptorHeap`
    Sampler,
    /// The counters of the resource heap's buffers: storage buffers, at their buffers' indices.
    Counter,
}

/// A descriptor heap in use.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Heap {
    /// Which heap.
    pub kind: HeapKind,
    /// Where its descriptor array is, or `None` for a native heap.
    pub slot: Option<Slot>,
    /// The bytes per slot of a native heap, if a flag has fixed them.
    pub stride: Option<u32>,
    /// The kinds of resource that the code takes from it.
    pub resources: Vec<Resource>,
}
