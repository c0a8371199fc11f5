//! Resource kinds, which are named as in HLSL.

use anyhow::{Context, Error, Result};
use serde::Deserialize;

use crate::Shape;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TextureUse {
    Sampled,
    Storage,
    /// With the sampler of the same name.
    Combined,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "String")]
pub enum Kind {
    ConstantBuffer,
    StorageBuffer,
    TexelBuffer,
    StorageTexelBuffer,
    Texture { usage: TextureUse, shape: Shape, multisampled: bool },
    Sampler,
    AccelerationStructure,
}

impl TryFrom<String> for Kind {
    type Error = Error;

    fn try_from(name: String) -> Result<Self> {
        Ok(match name.as_str() {
            "ConstantBuffer" => Self::ConstantBuffer,
            "StructuredBuffer"
            | "RWStructuredBuffer"
            | "AppendStructuredBuffer"
            | "ConsumeStructuredBuffer" => Self::StorageBuffer,
            "ByteAddressBuffer" | "RWByteAddressBuffer" | "TextureBuffer" => Self::StorageBuffer,
            "Buffer" => Self::TexelBuffer,
            "RWBuffer" => Self::StorageTexelBuffer,
            "Sampler" => Self::Sampler,
            "AccelerationStructure" => Self::AccelerationStructure,
            _ => texture(&name).with_context(|| format!("unknown resource kind '{name}'"))?,
        })
    }
}

fn texture(name: &str) -> Option<Kind> {
    let (prefix, suffix) = name.split_once("Texture")?;
    let usage = match prefix {
        "" => TextureUse::Sampled,
        "RW" => TextureUse::Storage,
        "Sampled" => TextureUse::Combined,
        _ => return None,
    };
    let shape = match suffix {
        "1D" => Shape::D1,
        "1DArray" => Shape::D1Array,
        "2D" | "2DMS" => Shape::D2,
        "2DArray" | "2DMSArray" => Shape::D2Array,
        "3D" => Shape::D3,
        "Cube" | "CUBE" => Shape::Cube,
        "CubeArray" | "CUBEArray" => Shape::CubeArray,
        _ => return None,
    };
    Some(Kind::Texture { usage, shape, multisampled: suffix.contains("MS") })
}
