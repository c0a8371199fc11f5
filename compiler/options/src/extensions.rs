//! Which SPIR-V extensions a module may use, by DXC's rules for `-fspv-extension`.

use crate::Options;

/// Stands for every `SPV_KHR_` extension.
pub(crate) const ALL_KHR: &str = "KHR";

const LONG_VECTOR: &str = "SPV_EXT_long_vector";

/// It replaces `SPV_EXT_opacity_micromap` where it is [named](Options::names_extension).
pub const KHR_MICROMAPS: &str = "SPV_KHR_opacity_micromap";

#[doc(hidden)]
impl Options {
    /// Whether the module may use the SPIR-V extension `name`, such as `SPV_KHR_ray_query`.
    ///
    /// With no [`extensions`](Options::extensions) listed, all are allowed except those that
    /// replace another lowering: the NV forms of ray tracing and compute derivatives, demotion for
    /// `discard`, long vectors, and `SPV_EXT_mesh_shader` before SPIR-V 1.4. Otherwise the listed ones are, and
    /// those that another option asks for by name. An extension that the target has in its core
    /// needs no permission, so there is no need to ask.
    pub fn allows_extension(&self, name: &str) -> bool {
        if self.extensions.is_empty() {
            return self.allows_by_default(name);
        }
        let covers =
            |listed: &String| listed == name || listed == ALL_KHR && name.starts_with("SPV_KHR_");
        self.extensions.iter().any(covers) || self.implies_extension(name)
    }

    /// Whether vectors of more than four components are vectors in the module too.
    pub fn has_native_long_vectors(&self) -> bool {
        self.allows_extension(LONG_VECTOR)
    }

    /// Whether `name` itself is listed.
    pub fn names_extension(&self, name: &str) -> bool {
        self.extensions.iter().any(|listed| listed == name)
    }

    fn allows_by_default(&self, name: &str) -> bool {
        match name {
            "SPV_NV_ray_tracing"
            | "SPV_NV_compute_shader_derivatives"
            | "SPV_EXT_demote_to_helper_invocation"
            | LONG_VECTOR => false,
            "SPV_EXT_mesh_shader" => self.target_env.spirv_version() >= (1, 4),
            _ => true,
        }
    }

    fn implies_extension(&self, name: &str) -> bool {
        match name {
            "SPV_KHR_vulkan_memory_model" => self.vulkan_memory_model,
            "SPV_KHR_maximal_reconvergence" => self.maximal_reconvergence,
            "SPV_KHR_float_controls" => self.ieee_strict,
            "SPV_KHR_physical_storage_buffer" => self.sanitize.is_enabled(),
            "SPV_KHR_subgroup_vote" => self.sanitize.nonuniform,
            "SPV_KHR_non_semantic_info" => self.debug.rich,
            "SPV_EXT_descriptor_heap" | "SPV_KHR_untyped_pointers" => self.heaps.is_native(),
            _ => false,
        }
    }
}
