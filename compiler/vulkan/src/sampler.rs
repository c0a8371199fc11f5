//! Samplers.

use std::sync::Arc;

use anyhow::Result;
use serde::Deserialize;
use vulkanalia::prelude::v1_3::*;

use crate::Gpu;
use crate::bindings::Descriptor;
use crate::owned::Owned;

#[derive(Clone, Copy, Debug, Default, Deserialize)]
pub enum Filter {
    Nearest,
    #[default]
    Linear,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
pub enum AddressMode {
    Repeat,
    Mirror,
    #[default]
    Clamp,
    /// The border is transparent black.
    Border,
    MirrorOnce,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum Comparison {
    #[default]
    Never,
    Less,
    Equal,
    LessEqual,
    Greater,
    NotEqual,
    GreaterEqual,
    Always,
}

#[derive(Clone, Copy, Debug)]
pub struct SamplerState {
    pub min_filter: Filter,
    pub mag_filter: Filter,
    pub mip_filter: Filter,
    pub address: AddressMode,
    pub min_lod: f32,
    pub max_lod: f32,
    pub lod_bias: f32,
    pub comparison: Option<Comparison>,
}

impl Default for SamplerState {
    fn default() -> Self {
        Self {
            min_filter: Filter::Linear,
            mag_filter: Filter::Linear,
            mip_filter: Filter::Nearest,
            address: AddressMode::Clamp,
            min_lod: 0.0,
            max_lod: f32::MAX,
            lod_bias: 0.0,
            comparison: None,
        }
    }
}

impl SamplerState {
    /// The enumerations above list their variants in the order of Vulkan's values.
    fn info(&self) -> vk::SamplerCreateInfo {
        let address = vk::SamplerAddressMode::from_raw(self.address as i32);
        vk::SamplerCreateInfo {
            min_filter: vk::Filter::from_raw(self.min_filter as i32),
            mag_filter: vk::Filter::from_raw(self.mag_filter as i32),
            mipmap_mode: vk::SamplerMipmapMode::from_raw(self.mip_filter as i32),
            address_mode_u: address,
            address_mode_v: address,
            address_mode_w: address,
            mip_lod_bias: self.lod_bias,
            compare_enable: self.comparison.is_some().into(),
            compare_op: vk::CompareOp::from_raw(self.comparison.unwrap_or_default() as i32),
            min_lod: self.min_lod,
            max_lod: self.max_lod,
            ..Default::default()
        }
    }
}

#[derive(Clone)]
pub struct Sampler {
    sampler: Arc<Owned<vk::Sampler>>,
    state: SamplerState,
}

impl Gpu {
    pub fn sampler(&self, state: SamplerState) -> Result<Sampler> {
        let sampler = self.own(unsafe { self.device().create_sampler(&state.info(), None) }?);
        Ok(Sampler { sampler: Arc::new(sampler), state })
    }
}

impl Sampler {
    pub fn descriptor(&self) -> Descriptor {
        Descriptor::Sampler(self.clone())
    }

    pub(crate) fn handle(&self) -> vk::Sampler {
        **self.sampler
    }

    pub(crate) fn info(&self) -> vk::SamplerCreateInfo {
        self.state.info()
    }
}
