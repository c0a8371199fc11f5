//! Formats of texels and vertex attributes.

use std::str::FromStr;

use anyhow::{Context, Error, Result};
use serde::Deserialize;
use vulkanalia::vk;

/// How the bits of a channel are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Numeric {
    Uint,
    Sint,
    Float,
    Unorm,
    Snorm,
    Depth,
}

/// One to four equal channels. Parses from names such as `RGBA8Unorm`, `R32Uint` and `D32Float`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Format {
    numeric: Numeric,
    bits: u32,
    channels: u32,
    vulkan: vk::Format,
}

impl Format {
    pub fn new(numeric: Numeric, bits: u32, channels: u32) -> Result<Self> {
        let vulkan =
            by_channel_count(numeric, bits).get((channels as usize).wrapping_sub(1)).with_context(
                || format!("no format has {channels} {numeric:?} channels of {bits} bits"),
            )?;
        Ok(Self { numeric, bits, channels, vulkan: *vulkan })
    }

    /// The size of a texel in bytes.
    pub fn size(self) -> usize {
        (self.bits / 8 * self.channels) as usize
    }

    pub(crate) fn bits(self) -> u32 {
        self.bits
    }

    pub(crate) fn vulkan(self) -> vk::Format {
        self.vulkan
    }

    pub(crate) fn aspect(self) -> vk::ImageAspectFlags {
        if self.numeric == Numeric::Depth {
            vk::ImageAspectFlags::DEPTH
        } else {
            vk::ImageAspectFlags::COLOR
        }
    }
}

fn by_channel_count(numeric: Numeric, bits: u32) -> &'static [vk::Format] {
    use vk::Format as F;
    match (numeric, bits) {
        (Numeric::Uint, 8) => &[F::R8_UINT, F::R8G8_UINT, F::R8G8B8_UINT, F::R8G8B8A8_UINT],
        (Numeric::Sint, 8) => &[F::R8_SINT, F::R8G8_SINT, F::R8G8B8_SINT, F::R8G8B8A8_SINT],
        (Numeric::Unorm, 8) => &[F::R8_UNORM, F::R8G8_UNORM, F::R8G8B8_UNORM, F::R8G8B8A8_UNORM],
        (Numeric::Snorm, 8) => &[F::R8_SNORM, F::R8G8_SNORM, F::R8G8B8_SNORM, F::R8G8B8A8_SNORM],
        (Numeric::Uint, 16) => {
            &[F::R16_UINT, F::R16G16_UINT, F::R16G16B16_UINT, F::R16G16B16A16_UINT]
        }
        (Numeric::Sint, 16) => {
            &[F::R16_SINT, F::R16G16_SINT, F::R16G16B16_SINT, F::R16G16B16A16_SINT]
        }
        (Numeric::Unorm, 16) => {
            &[F::R16_UNORM, F::R16G16_UNORM, F::R16G16B16_UNORM, F::R16G16B16A16_UNORM]
        }
        (Numeric::Snorm, 16) => {
            &[F::R16_SNORM, F::R16G16_SNORM, F::R16G16B16_SNORM, F::R16G16B16A16_SNORM]
        }
        (Numeric::Float, 16) => {
            &[F::R16_SFLOAT, F::R16G16_SFLOAT, F::R16G16B16_SFLOAT, F::R16G16B16A16_SFLOAT]
        }
        (Numeric::Uint, 32) => {
            &[F::R32_UINT, F::R32G32_UINT, F::R32G32B32_UINT, F::R32G32B32A32_UINT]
        }
        (Numeric::Sint, 32) => {
            &[F::R32_SINT, F::R32G32_SINT, F::R32G32B32_SINT, F::R32G32B32A32_SINT]
        }
        (Numeric::Float, 32) => {
            &[F::R32_SFLOAT, F::R32G32_SFLOAT, F::R32G32B32_SFLOAT, F::R32G32B32A32_SFLOAT]
        }
        // No device has two 64-bit channels, so the pipeline format stores them as four of 32 bits.
        (Numeric::Uint, 64) => &[F::R64_UINT, F::R32G32B32A32_UINT],
        (Numeric::Sint, 64) => &[F::R64_SINT, F::R32G32B32A32_SINT],
        (Numeric::Float, 64) => {
            &[F::R64_SFLOAT, F::R64G64_SFLOAT, F::R64G64B64_SFLOAT, F::R64G64B64A64_SFLOAT]
        }
        (Numeric::Depth, 32) => &[F::D32_SFLOAT],
        _ => &[],
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let parts = || {
            let (channels, rest) = name.split_at(name.find(char::is_numeric)?);
            let (bits, numeric) = rest.split_at(rest.find(char::is_alphabetic)?);
            let numeric = match (channels, numeric) {
                ("D", "Float") => Numeric::Depth,
                _ if !"RGBA".starts_with(channels) => return None,
                (_, "Uint") => Numeric::Uint,
                (_, "Sint") => Numeric::Sint,
                (_, "Float") => Numeric::Float,
                (_, "Unorm") => Numeric::Unorm,
                (_, "Snorm") => Numeric::Snorm,
                _ => return None,
            };
            Some((numeric, bits.parse().ok()?, channels.len() as u32))
        };
        let (numeric, bits, channels) =
            parts().with_context(|| format!("unknown format '{name}'"))?;
        Self::new(numeric, bits, channels)
    }
}

impl TryFrom<String> for Format {
    type Error = Error;

    fn try_from(name: String) -> Result<Self> {
        name.parse()
    }
}
