//! The features and device extensions that a device is to be opened with.

use std::collections::BTreeSet;

/// What this host uses for all work.
const ALWAYS: &str = "synchronization2";

/// Names as Vulkan spells them, such as `shaderInt64` and `VK_KHR_ray_query`.
#[derive(Clone, Debug, Default)]
pub struct Needs(BTreeSet<String>);

impl Needs {
    /// Adds the `requirements` that hlslc's reflection gives for a module, which any compiler may have
    /// made. Its target is taken to be the first version of Vulkan that loads it.
    pub fn add_module(&mut self, words: &[u32]) {
        let requirements = hlslc_requirements::derive(words, (1, 0));
        self.0.extend(requirements.features.into_iter().chain(requirements.device_extensions));
    }

    /// Adds features or extensions.
    pub fn add(&mut self, names: &[&str]) {
        self.0.extend(names.iter().map(|&name| name.to_owned()));
    }

    /// Withholds a feature or an extension, and tells whether it was needed.
    pub fn remove(&mut self, name: &str) -> bool {
        self.0.remove(name)
    }

    pub fn contains(&self, name: &str) -> bool {
        self.0.contains(name)
    }

    pub(crate) fn extensions(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(String::as_str).filter(|name| name.starts_with("VK_"))
    }

    pub(crate) fn features(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(String::as_str).filter(|name| !name.starts_with("VK_"))
    }

    pub(crate) fn with_dependencies(&self) -> Needs {
        let mut pending: Vec<_> = self.0.iter().map(String::as_str).chain([ALWAYS]).collect();
        let mut all = BTreeSet::new();
        while let Some(name) = pending.pop() {
            if all.insert(name.to_owned()) {
                pending.extend(dependencies(name));
            }
        }
        Needs(all)
    }
}

/// What must be enabled along with an extension on Vulkan 1.3.
fn dependencies(extension: &str) -> &'static [&'static str] {
    match extension {
        "VK_EXT_descriptor_heap" => &["VK_KHR_maintenance5"],
        "VK_EXT_ray_tracing_invocation_reorder" => &["VK_KHR_ray_tracing_pipeline"],
        "VK_EXT_shader_atomic_float2" => &["VK_EXT_shader_atomic_float"],
        "VK_KHR_acceleration_structure" => &["VK_KHR_deferred_host_operations"],
        "VK_KHR_shader_quad_control" => &["VK_KHR_shader_maximal_reconvergence"],
        "VK_EXT_opacity_micromap"
        | "VK_KHR_ray_query"
        | "VK_KHR_ray_tracing_maintenance1"
        | "VK_KHR_ray_tracing_pipeline"
        | "VK_KHR_ray_tracing_position_fetch" => &["VK_KHR_acceleration_structure"],
        // The two share their structure of features, which this host chains for the later one.
        "VK_NV_compute_shader_derivatives" => &["VK_KHR_compute_shader_derivatives"],
        // These were promoted to features, which must agree with them (VUID-VkDeviceCreateInfo-*).
        "VK_EXT_descriptor_indexing" => &["descriptorIndexing"],
        "VK_EXT_shader_viewport_index_layer" => &["shaderOutputLayer", "shaderOutputViewportIndex"],
        "VK_KHR_shader_draw_parameters" => &["shaderDrawParameters"],
        _ => &[],
    }
}
