//! Textures of every shape. On the host their texels are packed tightly: by mip level, then layer, slice and row.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use bytemuck::Pod;
use vulkanalia::prelude::v1_3::*;

use crate::Gpu;
use crate::bindings::Descriptor;
use crate::format::Format;
use crate::owned::Owned;
use crate::sampler::Sampler;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    D1,
    D1Array,
    D2,
    D2Array,
    D3,
    Cube,
    CubeArray,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextureLayout {
    pub shape: Shape,
    pub format: Format,
    pub extent: [u32; 3],
    /// Each face of a cube counts as one.
    pub layers: u32,
    pub mip_levels: u32,
    pub samples: u32,
}

impl TextureLayout {
    /// A plain two-dimensional texture.
    pub fn flat(format: Format, width: u32, height: u32) -> Self {
        Self {
            shape: Shape::D2,
            format,
            extent: [width, height, 1],
            layers: 1,
            mip_levels: 1,
            samples: 1,
        }
    }

    /// The size in bytes on the host, which keeps one sample of each texel.
    pub fn size(&self) -> usize {
        (0..self.mip_levels).map(|level| self.level_size(level)).sum()
    }

    fn level_extent(&self, level: u32) -> vk::Extent3D {
        let [width, height, depth] = self.extent.map(|side| side.unbounded_shr(level).max(1));
        vk::Extent3D { width, height, depth }
    }

    fn level_size(&self, level: u32) -> usize {
        let vk::Extent3D { width, height, depth } = self.level_extent(level);
        [width, height, depth, self.layers]
            .iter()
            .fold(self.format.size(), |size, &count| size * count as usize)
    }

    fn copy_regions(&self) -> Vec<vk::BufferImageCopy> {
        let region = |offset: &mut u64, mip_level| {
            let buffer_offset = *offset;
            *offset += self.level_size(mip_level) as u64;
            let image_subresource = vk::ImageSubresourceLayers {
                aspect_mask: self.format.aspect(),
                mip_level,
                base_array_layer: 0,
                layer_count: self.layers,
            };
            let image_extent = self.level_extent(mip_level);
            Some(vk::BufferImageCopy {
                buffer_offset,
                image_subresource,
                image_extent,
                ..Default::default()
            })
        };
        (0..self.mip_levels).scan(0, region).collect()
    }

    fn whole_range(&self) -> vk::ImageSubresourceRange {
        vk::ImageSubresourceRange {
            aspect_mask: self.format.aspect(),
            level_count: self.mip_levels,
            layer_count: self.layers,
            ..Default::default()
        }
    }

    fn image_info(&self, usage: vk::ImageUsageFlags) -> Result<vk::ImageCreateInfo> {
        let (image_type, flags) = match self.shape {
            Shape::D1 | Shape::D1Array => (vk::ImageType::_1D, vk::ImageCreateFlags::empty()),
            Shape::D2 | Shape::D2Array => (vk::ImageType::_2D, vk::ImageCreateFlags::empty()),
            Shape::D3 => (vk::ImageType::_3D, vk::ImageCreateFlags::empty()),
            Shape::Cube | Shape::CubeArray => {
                (vk::ImageType::_2D, vk::ImageCreateFlags::CUBE_COMPATIBLE)
            }
        };
        Ok(vk::ImageCreateInfo {
            flags,
            image_type,
            format: self.format.vulkan(),
            extent: self.level_extent(0),
            mip_levels: self.mip_levels,
            array_layers: self.layers,
            samples: vk::SampleCountFlags::from_bits(self.samples).context("too many samples")?,
            usage,
            ..Default::default()
        })
    }

    fn view_info(&self, image: vk::Image) -> vk::ImageViewCreateInfo {
        let view_type = match self.shape {
            Shape::D1 => vk::ImageViewType::_1D,
            Shape::D1Array => vk::ImageViewType::_1D_ARRAY,
            Shape::D2 => vk::ImageViewType::_2D,
            Shape::D2Array => vk::ImageViewType::_2D_ARRAY,
            Shape::D3 => vk::ImageViewType::_3D,
            Shape::Cube => vk::ImageViewType::CUBE,
            Shape::CubeArray => vk::ImageViewType::CUBE_ARRAY,
        };
        let (format, subresource_range) = (self.format.vulkan(), self.whole_range());
        vk::ImageViewCreateInfo {
            image,
            view_type,
            format,
            subresource_range,
            ..Default::default()
        }
    }
}

/// An image, usable in every way that its format allows.
#[derive(Clone)]
pub struct Texture(Arc<Image>);

struct Image {
    view: Owned<vk::ImageView>,
    image: Owned<vk::Image>,
    _memory: Owned<vk::DeviceMemory>,
    layout: TextureLayout,
}

impl Gpu {
    /// Makes a texture that holds `texels`.
    ///
    /// Vulkan cannot copy to a multisampled image, only clear it, so each layer of one must be of one colour.
    pub fn texture<T: Pod>(&self, layout: TextureLayout, texels: &[T]) -> Result<Texture> {
        let bytes: &[u8] = bytemuck::cast_slice(texels);
        ensure!(
            bytes.len() == layout.size(),
            "the texture takes {} bytes, not {}",
            layout.size(),
            bytes.len()
        );
        let texture = self.render_target(layout)?;
        if layout.samples > 1 {
            texture.clear_layers(bytes)?;
        } else {
            let staging = self.buffer(bytes)?;
            self.run_once(|device, commands| unsafe {
                let (image, regions) = (*texture.0.image, layout.copy_regions());
                device.cmd_copy_buffer_to_image(
                    commands,
                    staging.handle(),
                    image,
                    vk::ImageLayout::GENERAL,
                    &regions,
                );
            })?;
        }
        Ok(texture)
    }

    /// Makes a texture whose contents are undefined until a draw clears them.
    pub fn render_target(&self, layout: TextureLayout) -> Result<Texture> {
        let device = self.device();
        let image = self.own(unsafe {
            device.create_image(&layout.image_info(self.image_usage(&layout)?)?, None)
        }?);
        let requirements = unsafe { device.get_image_memory_requirements(*image) };
        let memory = self.allocate(requirements, vk::MemoryPropertyFlags::empty())?;
        unsafe { device.bind_image_memory(*image, *memory, 0) }?;
        let view = self.own(unsafe { device.create_image_view(&layout.view_info(*image), None) }?);
        let barriers = [vk::ImageMemoryBarrier2::builder()
            .dst_stage_mask(vk::PipelineStageFlags2::ALL_COMMANDS)
            .new_layout(vk::ImageLayout::GENERAL)
            .image(*image)
            .subresource_range(layout.whole_range())];
        self.run_once(|device, commands| unsafe {
            device.cmd_pipeline_barrier2(
                commands,
                &vk::DependencyInfo::builder().image_memory_barriers(&barriers),
            );
        })?;
        Ok(Texture(Arc::new(Image { view, image, _memory: memory, layout })))
    }

    fn image_usage(&self, layout: &TextureLayout) -> Result<vk::ImageUsageFlags> {
        use vk::{FormatFeatureFlags as Feature, ImageUsageFlags as Usage};
        let features = self.image_features(layout.format.vulkan());
        ensure!(
            !features.is_empty(),
            "{} has no images of format {:?}",
            self.name(),
            layout.format.vulkan()
        );
        let flat = matches!(layout.shape, Shape::D2 | Shape::D2Array);
        let mut usage = Usage::TRANSFER_SRC | Usage::TRANSFER_DST;
        usage.set(Usage::SAMPLED, features.contains(Feature::SAMPLED_IMAGE));
        let may_store = layout.samples == 1 || self.enables("shaderStorageImageMultisample");
        usage.set(Usage::STORAGE, may_store && features.contains(Feature::STORAGE_IMAGE));
        usage.set(Usage::COLOR_ATTACHMENT, flat && features.contains(Feature::COLOR_ATTACHMENT));
        usage.set(
            Usage::DEPTH_STENCIL_ATTACHMENT,
            flat && features.contains(Feature::DEPTH_STENCIL_ATTACHMENT),
        );
        Ok(usage)
    }
}

impl Texture {
    pub fn layout(&self) -> &TextureLayout {
        &self.0.layout
    }

    /// Copies out every texel.
    pub fn read<T: Pod>(&self) -> Result<Vec<T>> {
        let Image { image, layout, .. } = &*self.0;
        ensure!(layout.samples == 1, "a multisampled texture cannot be read back");
        let staging = image.gpu.zeroed_buffer(layout.size())?;
        image.gpu.run_once(|device, commands| unsafe {
            let regions = layout.copy_regions();
            device.cmd_copy_image_to_buffer(
                commands,
                **image,
                vk::ImageLayout::GENERAL,
                staging.handle(),
                &regions,
            );
        })?;
        Ok(staging.read())
    }

    /// Describes this as a `Texture*`.
    pub fn sampled(&self) -> Descriptor {
        Descriptor::SampledImage(self.clone())
    }

    /// Describes this as an `RWTexture*`.
    pub fn storage(&self) -> Descriptor {
        Descriptor::StorageImage(self.clone())
    }

    /// Describes this as a `vk::SampledTexture*`.
    pub fn combined(&self, sampler: &Sampler) -> Descriptor {
        Descriptor::CombinedImageSampler(self.clone(), sampler.clone())
    }

    pub(crate) fn view(&self) -> vk::ImageView {
        *self.0.view
    }

    pub(crate) fn view_info(&self) -> vk::ImageViewCreateInfo {
        self.0.layout.view_info(*self.0.image)
    }

    fn clear_layers(&self, bytes: &[u8]) -> Result<()> {
        let Image { image, layout, .. } = &*self.0;
        let colour_format = layout.format.aspect() == vk::ImageAspectFlags::COLOR;
        ensure!(
            colour_format && layout.format.bits() == 32,
            "a multisampled texture needs 32-bit colour channels"
        );
        for (base_array_layer, layer) in
            (0..).zip(bytes.chunks(bytes.len() / layout.layers as usize))
        {
            let texel = &layer[..layout.format.size()];
            let uniform = layer.chunks(texel.len()).all(|other| other == texel);
            ensure!(uniform, "each layer of a multisampled texture must be of one colour");
            let mut uint32 = [0; 4];
            bytemuck::cast_slice_mut::<u32, u8>(&mut uint32)[..texel.len()].copy_from_slice(texel);
            let colour = vk::ClearColorValue { uint32 };
            let range = vk::ImageSubresourceRange {
                base_array_layer,
                layer_count: 1,
                ..layout.whole_range()
            };
            image.gpu.run_once(|device, commands| unsafe {
                device.cmd_clear_color_image(
                    commands,
                    **image,
                    vk::ImageLayout::GENERAL,
                    &colour,
                    &[range],
                );
            })?;
        }
        Ok(())
    }
}
