//! Draws, with Direct3D's conventions: y points up in clip space, and counter-clockwise triangles face the front.
//!
//! Targets are cleared to zero and depth to one. Nothing is culled or blended, and the depth test is less-or-equal.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use vulkanalia::prelude::v1_3::*;
use vulkanalia::vk::ExtMeshShaderExtensionDeviceCommands;

use crate::Gpu;
use crate::bindings::Bindings;
use crate::buffer::Buffer;
use crate::format::{Format, Numeric};
use crate::job::{BoundPipeline, PipelineParts};
use crate::shader::{Shader, Stage};
use crate::texture::{Texture, TextureLayout};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Topology {
    Points,
    Lines,
    #[default]
    Triangles,
    /// Patches of this many control points.
    Patches(u32),
}

#[derive(Clone)]
pub struct Vertices {
    pub buffer: Buffer,
    pub stride: u32,
    /// The format and offset of each location, from 0 up.
    pub attributes: Vec<(Format, u32)>,
}

#[derive(Clone)]
pub struct Draw {
    /// `SV_Target0` and up, all of one size.
    pub targets: Vec<Texture>,
    pub vertices: Option<Vertices>,
    pub topology: Topology,
    pub vertex_count: u32,
    pub instance_count: u32,
    /// Takes the place of the four fields above in a pipeline with a mesh shader.
    pub mesh_groups: [u32; 3],
}

impl Draw {
    /// Triangles without a vertex buffer.
    pub fn new(target: &Texture, vertex_count: u32) -> Self {
        Self {
            targets: vec![target.clone()],
            vertices: None,
            topology: Topology::Triangles,
            vertex_count,
            instance_count: 1,
            mesh_groups: [1; 3],
        }
    }
}

impl Gpu {
    /// Draws, and returns the time that it took on the device.
    pub fn draw(&self, shaders: &[Shader], bindings: &Bindings, draw: &Draw) -> Result<Duration> {
        let has = |stage| shaders.iter().any(|shader| shader.stage == stage);
        let patches = matches!(draw.topology, Topology::Patches(_));
        ensure!(
            has(Stage::Vertex) != has(Stage::Mesh),
            "a draw needs either a vertex or a mesh shader"
        );
        ensure!(
            has(Stage::Hull) == patches && has(Stage::Domain) == patches,
            "patches need hull and domain shaders"
        );
        if has(Stage::Mesh) {
            self.require(vk::EXT_MESH_SHADER_EXTENSION)?;
        }
        let layout = *draw.targets.first().context("a draw needs a render target")?.layout();
        let depth = self.render_target(TextureLayout {
            format: Format::new(Numeric::Depth, 32, 1)?,
            ..layout
        })?;
        let pipeline = BoundPipeline::new(
            self,
            vk::PipelineBindPoint::GRAPHICS,
            shaders,
            bindings,
            |parts| create_pipeline(self.device(), parts, draw, depth.layout()),
        )?;
        let textures = draw.targets.iter().chain([&depth]).map(Texture::sampled);
        let resources = textures
            .chain(draw.vertices.iter().map(|vertices| vertices.buffer.storage()))
            .collect();
        let job = pipeline.into_job(resources, |device, commands| unsafe {
            begin_rendering(device, commands, &draw.targets, &depth);
            if let Some(vertices) = &draw.vertices {
                device.cmd_bind_vertex_buffers(commands, 0, &[vertices.buffer.handle()], &[0]);
            }
            if has(Stage::Mesh) {
                let [x, y, z] = draw.mesh_groups;
                device.cmd_draw_mesh_tasks_ext(commands, x, y, z);
            } else {
                device.cmd_draw(commands, draw.vertex_count, draw.instance_count, 0, 0);
            }
            device.cmd_end_rendering(commands);
        })?;
        job.run()
    }
}

fn area(layout: &TextureLayout) -> vk::Rect2D {
    let [width, height, _] = layout.extent;
    vk::Rect2D { offset: Default::default(), extent: vk::Extent2D { width, height } }
}

fn flipped_viewport(layout: &TextureLayout) -> vk::Viewport {
    let [width, height, _] = layout.extent.map(|side| side as f32);
    vk::Viewport { x: 0.0, y: height, width, height: -height, min_depth: 0.0, max_depth: 1.0 }
}

impl Topology {
    /// The topology and the number of control points.
    fn vulkan(self) -> (vk::PrimitiveTopology, u32) {
        match self {
            Self::Points => (vk::PrimitiveTopology::POINT_LIST, 1),
            Self::Lines => (vk::PrimitiveTopology::LINE_LIST, 2),
            Self::Triangles => (vk::PrimitiveTopology::TRIANGLE_LIST, 3),
            Self::Patches(points) => (vk::PrimitiveTopology::PATCH_LIST, points),
        }
    }
}

impl Vertices {
    fn input(
        &self,
    ) -> (Vec<vk::VertexInputBindingDescription>, Vec<vk::VertexInputAttributeDescription>) {
        let attribute = |(location, &(format, offset)): (u32, &(Format, u32))| {
            vk::VertexInputAttributeDescription {
                location,
                binding: 0,
                format: format.vulkan(),
                offset,
            }
        };
        let binding =
            vk::VertexInputBindingDescription { stride: self.stride, ..Default::default() };
        (vec![binding], (0..).zip(&self.attributes).map(attribute).collect())
    }
}

fn create_pipeline(
    device: &Device,
    parts: PipelineParts,
    draw: &Draw,
    depth: &TextureLayout,
) -> VkSuccessResult<Vec<vk::Pipeline>> {
    let (buffers, attributes) = draw.vertices.as_ref().map(Vertices::input).unwrap_or_default();
    let input = vk::PipelineVertexInputStateCreateInfo::builder()
        .vertex_binding_descriptions(&buffers)
        .vertex_attribute_descriptions(&attributes);
    let (topology, control_points) = draw.topology.vulkan();
    let assembly = vk::PipelineInputAssemblyStateCreateInfo::builder().topology(topology);
    let tessellation =
        vk::PipelineTessellationStateCreateInfo::builder().patch_control_points(control_points);
    let (viewports, scissors) = ([flipped_viewport(depth)], [area(depth)]);
    let viewport =
        vk::PipelineViewportStateCreateInfo::builder().viewports(&viewports).scissors(&scissors);
    let rasterization = vk::PipelineRasterizationStateCreateInfo::builder().line_width(1.0);
    let multisample = vk::PipelineMultisampleStateCreateInfo::builder()
        .rasterization_samples(vk::SampleCountFlags::from_bits_truncate(depth.samples));
    let depth_test = vk::PipelineDepthStencilStateCreateInfo::builder()
        .depth_test_enable(true)
        .depth_write_enable(true)
        .depth_compare_op(vk::CompareOp::LESS_OR_EQUAL);
    let write_all = vk::PipelineColorBlendAttachmentState::builder()
        .color_write_mask(vk::ColorComponentFlags::all());
    let writes = vec![write_all; draw.targets.len()];
    let blend = vk::PipelineColorBlendStateCreateInfo::builder().attachments(&writes);
    let formats: Vec<_> =
        draw.targets.iter().map(|target| target.layout().format.vulkan()).collect();
    let mut rendering = vk::PipelineRenderingCreateInfo::builder()
        .color_attachment_formats(&formats)
        .depth_attachment_format(depth.format.vulkan());
    rendering.next = parts.next;
    let info = vk::GraphicsPipelineCreateInfo::builder()
        .stages(parts.stages)
        .layout(parts.layout)
        .vertex_input_state(&input)
        .input_assembly_state(&assembly)
        .tessellation_state(&tessellation)
        .viewport_state(&viewport)
        .rasterization_state(&rasterization)
        .multisample_state(&multisample)
        .depth_stencil_state(&depth_test)
        .color_blend_state(&blend)
        .push_next(&mut rendering);
    unsafe { device.create_graphics_pipelines(vk::PipelineCache::null(), &[info], None) }
}

fn begin_rendering(
    device: &Device,
    commands: vk::CommandBuffer,
    targets: &[Texture],
    depth: &Texture,
) {
    let cleared = |texture: &Texture| {
        vk::RenderingAttachmentInfo::builder()
            .image_view(texture.view())
            .image_layout(vk::ImageLayout::GENERAL)
            .load_op(vk::AttachmentLoadOp::CLEAR)
            .store_op(vk::AttachmentStoreOp::STORE)
    };
    let colours: Vec<_> = targets.iter().map(cleared).collect();
    let far =
        vk::ClearValue { depth_stencil: vk::ClearDepthStencilValue { depth: 1.0, stencil: 0 } };
    let depth_attachment = cleared(depth).clear_value(far);
    let info = vk::RenderingInfo::builder()
        .render_area(area(depth.layout()))
        .layer_count(depth.layout().layers)
        .color_attachments(&colours)
        .depth_attachment(&depth_attachment);
    unsafe { device.cmd_begin_rendering(commands, &info) };
}
