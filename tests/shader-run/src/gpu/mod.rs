//! A thin layer over Vulkan 1.3.
//!
//! Invariants, on which the `unsafe` calls of all submodules rest:
//! - Every Vulkan object is [`owned::Owned`], which keeps the device alive and destroys the object once.
//! - Submission waits for the queue to drain, so no object is in use by the device when it is dropped.
//! - Every buffer is mapped and coherent, and every image stays in the general layout.

pub mod acceleration;
pub mod bindings;
pub mod buffer;
mod commands;
mod compute;
mod features;
pub mod format;
mod heaps;
pub mod job;
mod owned;
pub mod raster;
pub mod rays;
pub mod sampler;
mod sets;
pub mod shader;
pub mod texture;

use std::env;
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result, anyhow, ensure};
use vulkanalia::Version;
use vulkanalia::loader::{LIBRARY, LibloadingLoader};
use vulkanalia::prelude::v1_3::*;

use bindings::HeapForm;
use features::Features;
use owned::Owned;

const OLDEST_VULKAN: Version = Version::new(1, 3, 0);
const NEWEST_VULKAN: Version = Version::new(1, 4, 0);

/// An open device with every shader feature that it has enabled.
#[derive(Clone)]
pub struct Gpu(Arc<Connection>);

struct Connection {
    device: Device,
    queue: Mutex<vk::Queue>,
    queue_family: u32,
    properties: vk::PhysicalDeviceProperties,
    memory: vk::PhysicalDeviceMemoryProperties,
    driver: Driver,
}

impl Drop for Connection {
    fn drop(&mut self) {
        unsafe { self.device.destroy_device(None) }
    }
}

struct Driver {
    instance: Instance,
    /// Keeps the loader's library mapped.
    _entry: Entry,
}

impl Drop for Driver {
    fn drop(&mut self) {
        unsafe { self.instance.destroy_instance(None) }
    }
}

impl Driver {
    fn load() -> Result<Self> {
        // The code that lavapipe makes for 16-bit floats calls into libm, and crashes unless the
        // program itself links that.
        std::hint::black_box(f32::cos as fn(f32) -> f32);
        let loader =
            unsafe { LibloadingLoader::new(LIBRARY) }.context("cannot load the Vulkan loader")?;
        let entry = unsafe { Entry::new(loader) }
            .map_err(|error| anyhow!("cannot use the Vulkan loader: {error}"))?;
        let application = vk::ApplicationInfo::builder().api_version(NEWEST_VULKAN.into());
        let info = vk::InstanceCreateInfo::builder().application_info(&application);
        let instance =
            unsafe { entry.create_instance(&info, None) }.context("cannot find a Vulkan driver")?;
        Ok(Self { instance, _entry: entry })
    }

    fn find_device(
        &self,
        name: &str,
    ) -> Result<(vk::PhysicalDevice, vk::PhysicalDeviceProperties)> {
        let mut seen = Vec::new();
        for device in unsafe { self.instance.enumerate_physical_devices() }? {
            let properties = unsafe { self.instance.get_physical_device_properties(device) };
            let full_name = properties.device_name.to_string();
            if full_name.to_lowercase().contains(&name.to_lowercase())
                && Version::from(properties.api_version) >= OLDEST_VULKAN
            {
                return Ok((device, properties));
            }
            seen.push(full_name);
        }
        Err(anyhow!("no Vulkan {OLDEST_VULKAN} device matches '{name}' among {seen:?}"))
    }
}

impl Gpu {
    /// Opens the device that the variable `SHADER_RUN_DEVICE` names, or else the first.
    pub fn open() -> Result<Self> {
        Self::open_named(&env::var("SHADER_RUN_DEVICE").unwrap_or_default())
    }

    /// Opens the first device whose name contains `name`, in any case. lavapipe calls itself `llvmpipe`.
    pub fn open_named(name: &str) -> Result<Self> {
        let driver = Driver::load()?;
        let instance = &driver.instance;
        let (physical, properties) = driver.find_device(name)?;
        let queue_family = unsafe { instance.get_physical_device_queue_family_properties(physical) }
            .iter()
            .position(|family| {
                family.queue_flags.contains(vk::QueueFlags::GRAPHICS | vk::QueueFlags::COMPUTE)
            })
            .context("the device has no queue for both graphics and compute")?
            as u32;
        let queues = [vk::DeviceQueueCreateInfo::builder()
            .queue_family_index(queue_family)
            .queue_priorities(&[1.0])];
        let mut features = Features::supported(instance, physical, properties.api_version.into())?;
        let info = vk::DeviceCreateInfo::builder()
            .queue_create_infos(&queues)
            .enabled_extension_names(&features.extensions)
            .push_next(&mut features.head);
        let device = unsafe { instance.create_device(physical, &info, None) }
            .context("cannot open the device")?;
        let queue = Mutex::new(unsafe { device.get_device_queue(queue_family, 0) });
        let memory = unsafe { instance.get_physical_device_memory_properties(physical) };
        Ok(Self(Arc::new(Connection { device, queue, queue_family, properties, memory, driver })))
    }

    /// The device's name.
    pub fn name(&self) -> String {
        self.0.properties.device_name.to_string()
    }

    /// Whether an extension such as `VK_KHR_ray_query` is enabled.
    pub fn supports(&self, extension: &str) -> bool {
        self.device().extensions().iter().any(|name| name.to_string_lossy() == extension)
    }

    /// Whether the device has heaps of that form.
    pub fn supports_heaps(&self, form: HeapForm) -> bool {
        self.require(form.extension()).is_ok()
    }

    /// Whether a hang or a fault has ended the device, so that all further work fails.
    pub fn is_lost(&self) -> bool {
        self.run_once(|_, _| {})
            .is_err_and(|error| error.downcast_ref() == Some(&vk::ErrorCode::DEVICE_LOST))
    }

    fn require(&self, extension: vk::Extension) -> Result<()> {
        ensure!(
            self.device().extensions().contains(&extension.name),
            "{} lacks {}",
            self.name(),
            extension.name
        );
        Ok(())
    }

    fn device(&self) -> &Device {
        &self.0.device
    }

    fn extended_properties<T>(&self) -> T
    where
        T: Default + vk::Cast<Target = T> + vk::ExtendsPhysicalDeviceProperties2,
    {
        let mut extended = T::default();
        let mut all = vk::PhysicalDeviceProperties2::builder().push_next(&mut extended);
        unsafe {
            self.0
                .driver
                .instance
                .get_physical_device_properties2(self.device().physical_device(), &mut all)
        };
        extended
    }

    fn image_features(&self, format: vk::Format) -> vk::FormatFeatureFlags {
        let physical = self.device().physical_device();
        unsafe { self.0.driver.instance.get_physical_device_format_properties(physical, format) }
            .optimal_tiling_features
    }

    /// Allocates memory with the `needed` properties, on the device itself if there is such a kind.
    fn allocate(
        &self,
        requirements: vk::MemoryRequirements,
        needed: vk::MemoryPropertyFlags,
    ) -> Result<Owned<vk::DeviceMemory>> {
        let find = |flags| {
            (0..self.0.memory.memory_type_count).find(|&index| {
                requirements.memory_type_bits & (1 << index) != 0
                    && self.0.memory.memory_types[index as usize].property_flags.contains(flags)
            })
        };
        let index = find(needed | vk::MemoryPropertyFlags::DEVICE_LOCAL)
            .or_else(|| find(needed))
            .with_context(|| format!("the device has no {needed:?} memory"))?;
        let mut flags =
            vk::MemoryAllocateFlagsInfo::builder().flags(vk::MemoryAllocateFlags::DEVICE_ADDRESS);
        let info = vk::MemoryAllocateInfo::builder()
            .allocation_size(requirements.size)
            .memory_type_index(index)
            .push_next(&mut flags);
        Ok(self.own(unsafe { self.device().allocate_memory(&info, None) }?))
    }
}
