//! The host's side of shaders that are compiled with `-fsanitize`.

mod address;
mod explain;

use std::collections::HashMap;

use hlslc_checks::layout::{self, SiteId};
use hlslc_checks::{Report, Setup};
use serde::Deserialize;

use crate::guard::with_default_floats;
use crate::internal::error;
use crate::reflection::{CheckSite, Checks, Reflection};
use crate::{Diagnostic, Error, codes};

/// Prepares the report buffer of checked shaders, and explains the failures that they leave in it.
///
/// One monitor and one buffer serve any number of shaders. The buffer needs a device address that
/// is a multiple of 16. Each pipeline gets that address in the specialization constants of
/// [`Checks::address_ids`]. The monitor makes no Vulkan calls, and keeps no pointer to the buffer.
///
/// ```
/// # let source = "[numthreads(1, 1, 1)] void main() {}";
/// # let shader = hlslc::compile("a.hlsl", source, &hlslc::Options::from_args(["-T", "cs_6_6"])?)?;
/// let mut monitor = hlslc::checks::Monitor::new();
/// monitor.add_reflection(shader.reflection());
/// monitor.allocate(0x1_0000, 256, "particles")?;
/// let mut buffer = vec![0; monitor.buffer_size(1000)];
/// monitor.write(&mut buffer)?;
/// // The shaders run here.
/// for failure in monitor.read(&buffer)? {
///     eprintln!("{failure}");
/// }
/// # Ok::<(), hlslc::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Monitor {
    setup: Setup,
    sites: HashMap<SiteId, CheckSite>,
}

impl Monitor {
    /// A monitor that knows no shader, no allocation and no heap.
    pub fn new() -> Monitor {
        Monitor::default()
    }

    /// Learns the checks of a shader. Gives its [`Checks::address_ids`], or `None` if it has no
    /// checks.
    pub fn add_reflection(&mut self, reflection: &Reflection) -> Option<[u32; 2]> {
        reflection.checks.clone().map(|checks| self.add(checks))
    }

    /// The same for a shader that was compiled earlier, from the JSON of its reflection.
    pub fn add_json(&mut self, json: &str) -> Result<Option<[u32; 2]>, Error> {
        #[derive(Deserialize)]
        struct Stored {
            #[expect(dead_code, reason = "it tells reflection from other JSON")]
            entry_points: serde::de::IgnoredAny,
            checks: Option<Checks>,
        }
        let unusable =
            |reason| error(&codes::BAD_REFLECTION, format!("cannot use this reflection: {reason}"));
        let stored: Stored = serde_json::from_str(json).map_err(|it| unusable(it.to_string()))?;
        match stored.checks {
            Some(Checks { buffer_version, .. }) if buffer_version != layout::VERSION => {
                Err(unusable(format!(
                    "its report buffer has version {buffer_version}, and this library's has {}",
                    layout::VERSION
                )))
            }
            checks => Ok(checks.map(|checks| self.add(checks))),
        }
    }

    fn add(&mut self, checks: Checks) -> [u32; 2] {
        self.sites.extend(checks.sites.into_iter().map(|site| (SiteId(site.id), site)));
        checks.address_ids
    }

    /// Registers `size` bytes at a device address, which messages call `name`. It is an error if
    /// they overlap a live allocation.
    ///
    /// Once there is an allocation, the `address` check fails for all memory that is not registered.
    pub fn allocate(&mut self, address: u64, size: u64, name: &str) -> Result<(), Error> {
        let done = self.setup.allocations.allocate(address, size, name);
        done.map_err(|message| error(&codes::BAD_ALLOCATION, message))
    }

    /// Ends the live allocation that starts at `address`.
    pub fn free(&mut self, address: u64) -> Result<(), Error> {
        self.setup.allocations.free(address).map_err(|it| error(&codes::BAD_ALLOCATION, it))
    }

    /// Sets how many indices of `ResourceDescriptorHeap` and of `SamplerDescriptorHeap` are valid.
    /// With `u32::MAX`, which is the default, all are.
    pub fn set_heap_sizes(&mut self, resources: u32, samplers: u32) {
        (self.setup.resource_heap_size, self.setup.sampler_heap_size) = (resources, samplers);
    }

    /// Adds about `bytes` to the buffer, as the memory of `vk::test::allocate`.
    #[doc(hidden)]
    pub fn set_arena(&mut self, bytes: u32) {
        self.setup.set_arena(bytes);
    }

    /// The size in bytes of a report buffer with room for this many live allocations. Freed ones
    /// take the room that is left.
    pub fn buffer_size(&self, allocations: usize) -> usize {
        self.setup.buffer_size(allocations)
    }

    /// Writes the allocations and the sizes of the heaps into `buffer`, and clears its failures.
    /// No shader may use these bytes meanwhile.
    pub fn write(&self, buffer: &mut [u8]) -> Result<(), Error> {
        self.setup.write(buffer).map_err(|message| error(&codes::BAD_REPORT_BUFFER, message))
    }

    /// One diagnostic for each check that has failed since [`write`](Monitor::write), the earliest
    /// first. The shaders must have ended. A damaged or truncated buffer is an error.
    pub fn read(&self, buffer: &[u8]) -> Result<Vec<Diagnostic>, Error> {
        let report = Report::read(buffer).map_err(|it| error(&codes::BAD_REPORT_BUFFER, it))?;
        Ok(with_default_floats(|| explain::report(&report, &self.sites, &self.setup.allocations)))
    }
}
