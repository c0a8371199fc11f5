//! An HLSL-to-SPIR-V compiler for Vulkan engines.
