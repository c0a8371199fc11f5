//! The Vulkan instance, and a physical device that is yet to be opened.

use std::env;
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result, anyhow};
use vulkanalia::Version;
use vulkanalia::loader::{LIBRARY, LibloadingLoader};
use vulkanalia::prelude::v1_3::*;
use vulkanalia::vk::ExtDebugUtilsExtensionInstanceCommands;

use crate::bindings::HeapForm;
use crate::features::Features;
use crate::needs::Needs;
use crate::validation::{self, Messages};
use crate::{Connection, Gpu};

/// A later version would have extensions in its core that modules must ask for.
const VULKAN: Version = Version::new(1, 3, 0);

/// A physical device, which can be opened any number of times.
#[derive(Clone)]
pub struct Adapter {
    driver: Arc<Driver>,
    pub(crate) handle: vk::PhysicalDevice,
    extensions: Vec<String>,
}

struct Driver {
    instance: Instance,
    messenger: Option<vk::DebugUtilsMessengerEXT>,
    messages: Arc<Messages>,
    /// Keeps the loader's library mapped.
    _entry: Entry,
}

impl Drop for Driver {
    fn drop(&mut self) {
        if let Some(messenger) = self.messenger {
            unsafe { self.instance.destroy_debug_utils_messenger_ext(messenger, None) }
        }
        unsafe { self.instance.destroy_instance(None) }
    }
}

fn load_entry() -> Result<Entry> {
    // The code that lavapipe makes for 16-bit floats calls into libm, and crashes unless the
    // program itself links that.
    std::hint::black_box(f32::cos as fn(f32) -> f32);
    let loader =
        unsafe { LibloadingLoader::new(LIBRARY) }.context("cannot load the Vulkan loader")?;
    unsafe { Entry::new(loader) }.map_err(|error| anyhow!("cannot use the Vulkan loader: {error}"))
}

/// Whether the loader finds Khronos' validation layer.
pub fn has_validation_layer() -> Result<bool> {
    let layers = unsafe { load_entry()?.enumerate_instance_layer_properties() }?;
    Ok(layers.iter().any(|layer| layer.layer_name == validation::LAYER))
}

impl Driver {
    fn load(validates: bool) -> Result<Self> {
        let entry = load_entry()?;
        let application = vk::ApplicationInfo::builder().api_version(VULKAN.into());
        let mut info = vk::InstanceCreateInfo::builder().application_info(&application);
        let layers = [validation::LAYER.as_ptr()];
        let extensions = [
            vk::EXT_DEBUG_UTILS_EXTENSION.name.as_ptr(),
            vk::EXT_LAYER_SETTINGS_EXTENSION.name.as_ptr(),
        ];
        let settings = [validation::without_cache()];
        let mut settings = vk::LayerSettingsCreateInfoEXT::builder().settings(&settings);
        if validates {
            info = info
                .enabled_layer_names(&layers)
                .enabled_extension_names(&extensions)
                .push_next(&mut settings);
        }
        let instance =
            unsafe { entry.create_instance(&info, None) }.map_err(|error| match error {
                vk::ErrorCode::LAYER_NOT_PRESENT => anyhow!("cannot load {}", validation::LAYER),
                _ => anyhow!(error).context("cannot find a Vulkan driver"),
            })?;
        let mut driver =
            Self { instance, messenger: None, messages: Arc::default(), _entry: entry };
        if validates {
            let info = driver.messages.messenger();
            driver.messenger =
                Some(unsafe { driver.instance.create_debug_utils_messenger_ext(&info, None) }?);
        }
        Ok(driver)
    }

    fn find_device(&self, name: &str) -> Result<vk::PhysicalDevice> {
        let mut seen = Vec::new();
        for device in unsafe { self.instance.enumerate_physical_devices() }? {
            let properties = unsafe { self.instance.get_physical_device_properties(device) };
            let full_name = properties.device_name.to_string();
            if full_name.to_lowercase().contains(&name.to_lowercase())
                && Version::from(properties.api_version) >= VULKAN
            {
                return Ok(device);
            }
            seen.push(full_name);
        }
        Err(anyhow!("no Vulkan {VULKAN} device matches '{name}' among {seen:?}"))
    }
}

impl Adapter {
    /// Finds the first device whose name contains `name`, in any case, or else the variable
    /// `SHADER_RUN_DEVICE`. lavapipe calls itself `llvmpipe`.
    ///
    /// With `validates`, or `SHADER_RUN_VALIDATE=1`, each message of the validation layer is an error.
    pub fn find(name: Option<&str>, validates: bool) -> Result<Self> {
        let default_name = env::var("SHADER_RUN_DEVICE").unwrap_or_default();
        let validates = validates || env::var("SHADER_RUN_VALIDATE").is_ok_and(|it| it == "1");
        Self::named(name.unwrap_or(&default_name), validates)
    }

    /// The same without regard to those variables. Any device's name contains the empty one.
    pub fn named(name: &str, validates: bool) -> Result<Self> {
        let driver = Driver::load(validates)?;
        let handle = driver.find_device(name)?;
        let extensions =
            unsafe { driver.instance.enumerate_device_extension_properties(handle, None) }?;
        let extensions = extensions.iter().map(|it| it.extension_name.to_string()).collect();
        Ok(Self { driver: Arc::new(driver), handle, extensions })
    }

    /// The device's name.
    pub fn name(&self) -> String {
        unsafe { self.instance().get_physical_device_properties(self.handle) }
            .device_name
            .to_string()
    }

    /// Whether the device has an extension such as `VK_KHR_ray_query`.
    pub fn supports(&self, extension: &str) -> bool {
        self.extensions.iter().any(|name| name == extension)
    }

    /// Whether the device has heaps of that form.
    pub fn supports_heaps(&self, form: HeapForm) -> bool {
        self.supports(&form.extension().name.to_string_lossy())
    }

    /// Those of `needs` that the device lacks, or that this host cannot enable.
    pub fn lacks(&self, needs: &Needs) -> Vec<String> {
        Features::new(self, Some(&needs.with_dependencies())).lacking().map(str::to_owned).collect()
    }

    /// Opens the device with only `needs`, and what those depend on.
    ///
    /// What it [lacks](Self::lacks) is left out, since a driver may well run a module all the same. The
    /// validation layer refuses that module.
    pub fn open(&self, needs: &Needs) -> Result<Gpu> {
        self.create_device(Some(needs.with_dependencies()))
    }

    /// Opens the device with every shader feature that it has.
    pub fn open_fully(&self) -> Result<Gpu> {
        self.create_device(None)
    }

    /// Fails if the validation layer has said anything that no earlier error reported. Work is checked as
    /// it runs; this also catches what the layer says when a device is closed.
    pub fn check_messages(&self) -> Result<()> {
        self.driver.messages.check()
    }

    pub(crate) fn instance(&self) -> &Instance {
        &self.driver.instance
    }

    fn create_device(&self, needs: Option<Needs>) -> Result<Gpu> {
        let (instance, physical) = (self.instance(), self.handle);
        let wanted = vk::QueueFlags::GRAPHICS | vk::QueueFlags::COMPUTE;
        let queue_family = unsafe { instance.get_physical_device_queue_family_properties(physical) }
            .iter()
            .position(|family| family.queue_flags.contains(wanted))
            .context("the device has no queue for both graphics and compute")?
            as u32;
        let queues = [vk::DeviceQueueCreateInfo::builder()
            .queue_family_index(queue_family)
            .queue_priorities(&[1.0])];
        let mut features = Features::new(self, needs.as_ref());
        let extensions: Vec<_> = features.extensions.iter().map(|name| name.as_ptr()).collect();
        let info = vk::DeviceCreateInfo::builder()
            .queue_create_infos(&queues)
            .enabled_extension_names(&extensions)
            .push_next(&mut features.head);
        let device = unsafe { instance.create_device(physical, &info, None) }
            .context("cannot open the device")?;
        Ok(Gpu(Arc::new(Connection {
            queue: Mutex::new(unsafe { device.get_device_queue(queue_family, 0) }),
            queue_family,
            device,
            properties: unsafe { instance.get_physical_device_properties(physical) },
            memory: unsafe { instance.get_physical_device_memory_properties(physical) },
            needs,
            adapter: self.clone(),
        })))
    }
}
