//! The ray-tracing part of a description: acceleration structures, hit groups and the shader binding table.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::data::{Blob, DataFormat, Values};
use super::resources::Resources;
use super::schema::{Pipeline, one};
use crate::{
    AccelerationStructure, Format, Geometry, IDENTITY, Instance, Numeric, Primitives, RayGroup,
    Record, Trace,
};

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct AccelerationStructures {
    #[serde(rename = "BLAS")]
    bottom: Vec<BottomLevel>,
    #[serde(rename = "TLAS")]
    top: Vec<TopLevel>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "PascalCase", deny_unknown_fields, default)]
struct BottomLevel {
    name: String,
    triangles: Vec<Triangles>,
    #[serde(rename = "AABBs")]
    boxes: Vec<Boxes>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "PascalCase", deny_unknown_fields, default)]
struct Triangles {
    vertex_buffer: String,
    vertex_format: Option<Format>,
    vertex_stride: Option<u32>,
    vertex_count: u32,
    index_buffer: Option<String>,
    index_format: IndexFormat,
    index_count: u32,
    opaque: Option<bool>,
    transform: Option<[f32; 12]>,
}

/// The values are sizes in bytes.
#[derive(Clone, Copy, Default, Deserialize)]
enum IndexFormat {
    Uint16 = 2,
    #[default]
    Uint32 = 4,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Boxes {
    #[serde(rename = "AABBBuffer")]
    buffer: String,
    #[serde(rename = "AABBCount")]
    count: u32,
    #[serde(rename = "AABBStride")]
    stride: Option<u32>,
    #[serde(rename = "Opaque")]
    opaque: Option<bool>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase", deny_unknown_fields)]
struct TopLevel {
    name: String,
    #[serde(default = "one")]
    array_size: u32,
    /// A list of instances, or a list of such lists if this is an array.
    instances: serde_norway::Value,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "PascalCase", deny_unknown_fields, default)]
struct InstanceEntry {
    #[serde(rename = "BLAS")]
    bottom: String,
    transform: Option<[f32; 12]>,
    #[serde(rename = "InstanceID")]
    id: u32,
    instance_mask: Option<u32>,
    instance_contribution_to_hit_group_index: u32,
    instance_flags: Vec<InstanceFlag>,
}

/// The values are those of `VkGeometryInstanceFlagBitsKHR`.
#[derive(Clone, Copy, Deserialize)]
enum InstanceFlag {
    TriangleCullDisable = 1,
    TriangleFrontCounterclockwise = 2,
    ForceOpaque = 4,
    ForceNonOpaque = 8,
}

impl AccelerationStructures {
    pub fn is_empty(&self) -> bool {
        self.bottom.is_empty() && self.top.is_empty()
    }

    /// Builds the top-level structures, by name.
    pub fn build(
        &self,
        resources: &mut Resources,
    ) -> Result<BTreeMap<&str, Vec<AccelerationStructure>>> {
        let mut bottom = BTreeMap::new();
        for entry in &self.bottom {
            bottom.insert(
                entry.name.as_str(),
                entry.build(resources).with_context(|| format!("BLAS '{}'", entry.name))?,
            );
        }
        let mut top = BTreeMap::new();
        for entry in &self.top {
            let mut array = Vec::new();
            for list in entry.instance_lists().with_context(|| format!("TLAS '{}'", entry.name))? {
                let instances = list
                    .iter()
                    .map(|instance| instance.resolve(&bottom))
                    .collect::<Result<Vec<_>>>()?;
                array.push(resources.gpu.top_level(&instances)?);
            }
            top.insert(entry.name.as_str(), array);
        }
        Ok(top)
    }
}

impl BottomLevel {
    fn build(&self, resources: &mut Resources) -> Result<AccelerationStructure> {
        let mut geometries = self
            .triangles
            .iter()
            .map(|entry| entry.geometry(resources))
            .collect::<Result<Vec<_>>>()?;
        for Boxes { buffer, count, stride, opaque } in &self.boxes {
            geometries.push(Geometry {
                primitives: Primitives::Boxes(resources.buffer(buffer)?),
                count: *count,
                stride: stride.unwrap_or(size_of::<[f32; 6]>() as u32),
                opaque: opaque.unwrap_or(true),
            });
        }
        resources.gpu.bottom_level(&geometries)
    }
}

impl Triangles {
    fn geometry(&self, resources: &mut Resources) -> Result<Geometry> {
        let indices = self.index_buffer.as_ref().map(|name| resources.buffer(name)).transpose()?;
        let corners = if indices.is_some() { self.index_count } else { self.vertex_count };
        let primitives = Primitives::Triangles {
            vertices: resources.buffer(&self.vertex_buffer)?,
            format: self.vertex_format.unwrap_or(Format::new(Numeric::Float, 32, 3)?),
            indices: indices.map(|buffer| (buffer, self.index_format as u32)),
            transform: self.transform.unwrap_or(IDENTITY),
        };
        let stride = self.vertex_stride.unwrap_or(size_of::<[f32; 3]>() as u32);
        Ok(Geometry { primitives, count: corners / 3, stride, opaque: self.opaque.unwrap_or(true) })
    }
}

impl TopLevel {
    fn instance_lists(&self) -> Result<Vec<Vec<InstanceEntry>>> {
        let lists = match self.array_size {
            1 => vec![Vec::deserialize(&self.instances)?],
            _ => Vec::deserialize(&self.instances)?,
        };
        ensure!(
            lists.len() == self.array_size as usize,
            "Instances must be a list of {} lists",
            self.array_size
        );
        Ok(lists)
    }
}

impl InstanceEntry {
    fn resolve(&self, bottom: &BTreeMap<&str, AccelerationStructure>) -> Result<Instance> {
        let structure = bottom
            .get(self.bottom.as_str())
            .with_context(|| format!("no BLAS is named '{}'", self.bottom))?;
        Ok(Instance {
            structure: structure.clone(),
            transform: self.transform.unwrap_or(IDENTITY),
            id: self.id,
            mask: self.instance_mask.map_or(u8::MAX, |mask| mask as u8),
            hit_group_offset: self.instance_contribution_to_hit_group_index,
            flags: self.instance_flags.iter().fold(0, |flags, &flag| flags | flag as u8),
        })
    }
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct RayTracingConfig {
    #[serde(rename = "MaxTraceRecursionDepth")]
    recursion_depth: Option<u32>,
    #[serde(rename = "MaxPayloadSizeInBytes")]
    _payload_size: IgnoredAny,
    #[serde(rename = "MaxAttributeSizeInBytes")]
    _attribute_size: IgnoredAny,
    #[serde(rename = "PipelineFlags")]
    _flags: IgnoredAny,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "PascalCase", deny_unknown_fields, default)]
pub struct HitGroup {
    name: String,
    closest_hit: Option<String>,
    any_hit: Option<String>,
    intersection: Option<String>,
    /// Follows from `intersection`.
    #[serde(rename = "Type")]
    _type: IgnoredAny,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "PascalCase", deny_unknown_fields, default)]
pub struct BindingTable {
    ray_gen: RecordEntry,
    miss: Vec<RecordEntry>,
    hit_group: Vec<RecordEntry>,
    callable: Vec<RecordEntry>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "PascalCase", deny_unknown_fields, default)]
struct RecordEntry {
    shader_name: String,
    local_root_data: Values,
    /// The format of the data, if not bytes.
    format: Option<DataFormat>,
}

impl Pipeline {
    pub(super) fn trace(&self, resources: &mut Resources) -> Result<Trace> {
        let table =
            self.shader_binding_table.as_ref().context("ray tracing needs a ShaderBindingTable")?;
        let mut record = |entry: &RecordEntry, hit: bool| {
            let name = &entry.shader_name;
            let group = if hit {
                self.hit_group(name)?
            } else {
                RayGroup::General(self.shader_index(name)?)
            };
            let data =
                Blob::encode(entry.format.unwrap_or(DataFormat::Hex8), &entry.local_root_data)?;
            Ok(Record { group, data: resources.resolve(&data)? })
        };
        Ok(Trace {
            generation: record(&table.ray_gen, false)?,
            misses: table.miss.iter().map(|entry| record(entry, false)).collect::<Result<_>>()?,
            hits: table.hit_group.iter().map(|entry| record(entry, true)).collect::<Result<_>>()?,
            callables: table
                .callable
                .iter()
                .map(|entry| record(entry, false))
                .collect::<Result<_>>()?,
            recursion_depth: self.ray_tracing_pipeline_config.recursion_depth.unwrap_or(1),
            extent: self.dispatch_parameters.groups(),
        })
    }

    fn hit_group(&self, name: &str) -> Result<RayGroup> {
        let group = self.hit_groups.iter().find(|group| group.name == name);
        let group = group.with_context(|| format!("no hit group is named '{name}'"))?;
        let [closest, any, intersection] =
            [&group.closest_hit, &group.any_hit, &group.intersection]
                .map(|name| name.as_deref().map(|name| self.shader_index(name)).transpose());
        Ok(RayGroup::Hit { closest: closest?, any: any?, intersection: intersection? })
    }

    fn shader_index(&self, name: &str) -> Result<u32> {
        let index = self.shaders.iter().position(|shader| shader.entry == name);
        Ok(index.with_context(|| format!("no shader is named '{name}'"))? as u32)
    }
}
