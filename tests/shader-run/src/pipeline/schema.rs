//! The keys of a pipeline description. Those that only Direct3D or sparse resources use are read and ignored.

use std::mem;
use std::str::FromStr;

use anyhow::{Context, Error, Result, bail, ensure};
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::data::{Blob, DataFormat, Values};
use super::kind::Kind;
use super::rays::{AccelerationStructures, BindingTable, HitGroup, RayTracingConfig};
use super::results::Expectation;
use crate::{AddressMode, Checks, Comparison, Filter, Format, HeapLayout, SamplerState, Stage};

/// Shaders, the resources that they use, and the results that they must leave.
#[derive(Default, Deserialize)]
#[serde(rename_all = "PascalCase", deny_unknown_fields, default)]
pub struct Pipeline {
    pub(super) shaders: Vec<ShaderEntry>,
    pub(super) buffers: Vec<HostBuffer>,
    pub(super) samplers: Vec<SamplerEntry>,
    pub(super) descriptor_sets: Vec<DescriptorSet>,
    pub(super) heaps: HeapLayout,
    pub(super) push_constants: Vec<PushBlock>,
    pub(super) dispatch_parameters: DispatchParameters,
    pub(super) bindings: RasterBindings,
    pub(super) acceleration_structures: AccelerationStructures,
    pub(super) ray_tracing_pipeline_config: RayTracingConfig,
    pub(super) hit_groups: Vec<HitGroup>,
    pub(super) shader_binding_table: Option<BindingTable>,
    pub(super) results: Vec<Expectation>,
    #[serde(skip)]
    pub(super) checks: Option<Checks>,
    #[serde(rename = "RuntimeSettings")]
    _runtime_settings: IgnoredAny,
}

impl FromStr for Pipeline {
    type Err = Error;

    fn from_str(yaml: &str) -> Result<Self> {
        // LLVM's YAML parser takes a tab for a space, even in indentation.
        let yaml = &without_empty_items(yaml).replace('\t', " ");
        let document = serde_norway::Deserializer::from_str(yaml)
            .next()
            .context("the description is empty")?;
        let pipeline = Self::deserialize(document)?;
        ensure!(!pipeline.shaders.is_empty(), "the description has no Shaders");
        Ok(pipeline)
    }
}

/// Blanks each comma that follows no item, as in `[1,, 2]`, which LLVM's YAML parser allows.
fn without_empty_items(yaml: &str) -> String {
    let (mut previous, mut in_comment) = (' ', false);
    let blank = |character: char| {
        in_comment = character == '#' || in_comment && character != '\n';
        if in_comment || character.is_whitespace() {
            return character;
        }
        let before = mem::replace(&mut previous, character);
        if character == ',' && matches!(before, ',' | '[') { ' ' } else { character }
    };
    yaml.chars().map(blank).collect()
}

impl Pipeline {
    /// Gives the shaders a report buffer, which knows the buffers and the sizes of the heaps.
    pub fn set_checks(&mut self, checks: Option<Checks>) {
        self.checks = checks;
    }

    /// The stage and name of each shader, in the order in which [`Pipeline::run`] takes their modules.
    pub fn entry_points(&self) -> impl Iterator<Item = (Stage, &str)> {
        self.shaders.iter().map(|shader| (shader.stage, shader.entry.as_str()))
    }

    pub fn heap_layout_mut(&mut self) -> &mut HeapLayout {
        &mut self.heaps
    }

    /// Whether anything is checked after a run.
    pub fn has_results(&self) -> bool {
        !self.results.is_empty()
    }

    pub(super) fn has_stage(&self, stage: Stage) -> bool {
        self.shaders.iter().any(|shader| shader.stage == stage)
    }

    pub(super) fn buffer(&self, name: &str) -> Result<&HostBuffer> {
        self.buffers
            .iter()
            .find(|buffer| buffer.name == name)
            .with_context(|| format!("no buffer is named '{name}'"))
    }
}

pub fn one() -> u32 {
    1
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase", deny_unknown_fields)]
pub struct ShaderEntry {
    pub stage: Stage,
    pub entry: String,
    #[serde(default)]
    pub specialization_constants: Vec<SpecializationConstant>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase", deny_unknown_fields)]
pub struct SpecializationConstant {
    #[serde(rename = "ConstantID")]
    pub id: u32,
    #[serde(rename = "Type")]
    pub format: DataFormat,
    pub value: Values,
}

/// The initial or expected contents of a resource, or of each resource of an array.
#[derive(Deserialize)]
#[serde(try_from = "BufferEntry")]
pub struct HostBuffer {
    pub name: String,
    pub format: DataFormat,
    pub elements: Vec<Blob>,
    pub counters: Vec<u32>,
    pub extent: Option<Extent>,
    channels: u32,
    texel_format: Option<Format>,
}

impl HostBuffer {
    pub fn texel_format(&self) -> Result<Format> {
        self.texel_format.map_or_else(|| self.format.texel_format(self.channels), Ok)
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase", deny_unknown_fields)]
struct BufferEntry {
    name: String,
    format: DataFormat,
    #[serde(default = "one")]
    channels: u32,
    #[serde(default = "one")]
    array_size: u32,
    #[serde(default)]
    fill_size: usize,
    fill_value: Option<Values>,
    data: Option<Values>,
    #[serde(default)]
    counters: Vec<u32>,
    output_props: Option<Extent>,
    texel_format: Option<Format>,
    #[serde(default, rename = "Stride")]
    _stride: IgnoredAny,
}

impl BufferEntry {
    fn elements(&self) -> Result<Vec<Blob>> {
        let count = self.array_size as usize;
        ensure!(count > 0, "ArraySize cannot be 0");
        match (&self.data, self.fill_size) {
            (None, 0) | (Some(_), 1..) => bail!("give either Data or FillSize"),
            (None, size) => {
                let value = Blob::encode(
                    self.format,
                    self.fill_value.as_ref().unwrap_or(&Values::Text("0".into())),
                )?;
                let bytes = value.bytes.iter().copied().cycle().take(size).collect();
                Ok(vec![Blob { bytes, ..Blob::default() }; count])
            }
            (Some(values), 0) if count == 1 => Ok(vec![Blob::encode(self.format, values)?]),
            (Some(Values::List(lists)), 0) if lists.len() == count => {
                lists.iter().map(|values| Blob::encode(self.format, values)).collect()
            }
            (Some(_), 0) => bail!("Data must be a list of {count} lists"),
        }
    }
}

impl TryFrom<BufferEntry> for HostBuffer {
    type Error = String;

    fn try_from(entry: BufferEntry) -> Result<Self, String> {
        let elements =
            entry.elements().map_err(|error| format!("buffer '{}': {error:#}", entry.name))?;
        let BufferEntry {
            name,
            format,
            channels,
            counters,
            output_props: extent,
            texel_format,
            ..
        } = entry;
        Ok(Self { name, format, elements, counters, extent, channels, texel_format })
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "PascalCase", deny_unknown_fields)]
pub struct Extent {
    pub width: u32,
    #[serde(default = "one")]
    pub height: u32,
    #[serde(default = "one")]
    pub depth: u32,
    #[serde(default = "one")]
    pub mip_levels: u32,
    /// The length of a texture array, in which a cube counts as one.
    #[serde(default = "one")]
    pub layers: u32,
}

#[derive(Default, PartialEq, Deserialize)]
enum SamplerKind {
    #[default]
    Sampler,
    SamplerComparison,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "PascalCase", deny_unknown_fields, default)]
pub struct SamplerEntry {
    pub name: String,
    kind: SamplerKind,
    min_filter: Filter,
    mag_filter: Filter,
    mip_filter: Option<Filter>,
    address: AddressMode,
    #[serde(rename = "MinLOD")]
    min_lod: f32,
    #[serde(rename = "MaxLOD")]
    max_lod: Option<f32>,
    #[serde(rename = "MipLODBias")]
    lod_bias: f32,
    comparison_op: Comparison,
}

impl SamplerEntry {
    pub fn state(&self) -> SamplerState {
        let Self { min_filter, mag_filter, address, min_lod, lod_bias, .. } = *self;
        let default = SamplerState::default();
        SamplerState {
            min_filter,
            mag_filter,
            mip_filter: self.mip_filter.unwrap_or(default.mip_filter),
            address,
            min_lod,
            max_lod: self.max_lod.unwrap_or(default.max_lod),
            lod_bias,
            comparison: (self.kind == SamplerKind::SamplerComparison).then_some(self.comparison_op),
        }
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase", deny_unknown_fields)]
pub struct DescriptorSet {
    pub resources: Vec<Resource>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase", deny_unknown_fields)]
pub struct Resource {
    pub name: String,
    pub kind: Kind,
    #[serde(default)]
    pub has_counter: bool,
    pub vulkan_binding: Option<VulkanBinding>,
    pub heap_index: Option<u32>,
    /// Short for the same number as both binding and heap index.
    pub slot: Option<u32>,
    #[serde(default, rename = "DirectXBinding")]
    _directx_binding: IgnoredAny,
    #[serde(default, rename = "TilesMapped")]
    _tiles_mapped: IgnoredAny,
    #[serde(default, rename = "IsReserved")]
    _is_reserved: IgnoredAny,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "PascalCase", deny_unknown_fields)]
pub struct VulkanBinding {
    pub binding: u32,
    pub counter_binding: Option<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase", deny_unknown_fields)]
pub struct PushBlock {
    pub values: Vec<PushValues>,
    #[serde(default, rename = "Stage")]
    _stage: IgnoredAny,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase", deny_unknown_fields)]
pub struct PushValues {
    pub format: DataFormat,
    #[serde(default)]
    pub offset: usize,
    pub data: Values,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "PascalCase", deny_unknown_fields, default)]
pub struct DispatchParameters {
    dispatch_group_count: Vec<u32>,
    pub vertex_count: Option<u32>,
    pub instance_count: Option<u32>,
}

impl DispatchParameters {
    /// The group count, in which a dimension that is left out is 1.
    pub fn groups(&self) -> [u32; 3] {
        [0, 1, 2].map(|axis| self.dispatch_group_count.get(axis).copied().unwrap_or(1))
    }
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "PascalCase", deny_unknown_fields, default)]
pub struct RasterBindings {
    pub vertex_buffer: Option<String>,
    pub vertex_attributes: Vec<VertexAttribute>,
    pub render_target: Option<String>,
    pub render_targets: Vec<String>,
    pub topology: TopologyName,
    pub patch_control_points: Option<u32>,
}

#[derive(Default, Deserialize)]
pub enum TopologyName {
    #[serde(rename = "PointList")]
    Points,
    #[serde(rename = "LineList")]
    Lines,
    #[default]
    #[serde(rename = "TriangleList")]
    Triangles,
    #[serde(rename = "PatchList")]
    Patches,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase", deny_unknown_fields)]
pub struct VertexAttribute {
    pub format: DataFormat,
    pub channels: u32,
    pub offset: u32,
    #[serde(default, rename = "Name")]
    _semantic: IgnoredAny,
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(rest: &str) -> Result<Pipeline> {
        format!("Shaders: [{{Stage: Compute, Entry: main}}]\n{rest}").parse()
    }

    #[test]
    fn empty_items_of_a_list_are_skipped() {
        let pipeline =
            parse("Buffers: [{Name: A, Format: Hex8, Data: [1,, 2, # two, \n , 3,]}]").unwrap();
        assert_eq!(pipeline.buffers[0].elements[0].bytes, [1, 2, 3]);
    }

    #[test]
    fn a_tab_is_a_space() {
        let pipeline = parse("\t# note\nBuffers:\n\t- {Name: A, Format: Hex8, Data: [1]}").unwrap();
        assert_eq!(pipeline.buffers[0].name, "A");
    }

    #[test]
    fn a_misspelt_key_is_refused() {
        assert!(parse("Results: []").is_ok());
        assert!(parse("Result: []").is_err());
    }
}
