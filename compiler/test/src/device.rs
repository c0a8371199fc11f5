//! Finds the Vulkan device, and runs a compiled test on it.

use std::sync::OnceLock;

use anyhow::{Context, Result, anyhow, bail, ensure};
use hlslc::Diagnostic;
use hlslc::checks::Monitor;
use hlslc::reflection::Reflection;
use hlslc_vulkan::{Adapter, Bindings, Needs, ReportBuffer, Shader, Stage, has_validation_layer};

use crate::arguments::Settings;

const HOW_TO_GET_A_DEVICE: &str = "\
Tests need a Vulkan 1.3 driver. Your GPU's will do, and so will lavapipe, Mesa's software driver:
  Debian, Ubuntu  apt install libvulkan1 mesa-vulkan-drivers
  Fedora          dnf install vulkan-loader mesa-vulkan-drivers
  conda-forge     micromamba install libvulkan-loader mesa-lavapipe
  Windows, macOS  install your GPU's driver, or the Vulkan SDK from https://vulkan.lunarg.com
If a driver is installed but not found, set VK_DRIVER_FILES to the path of its JSON manifest.";

pub fn find(settings: &Settings) -> Result<Adapter> {
    Adapter::named(&settings.device, settings.validates).map_err(|error| {
        match settings.validates && has_validation_layer().is_ok_and(|is_found| !is_found) {
            true => {
                anyhow!("`--validate` needs Khronos's validation layer, which is in the Vulkan SDK")
            }
            false => anyhow!(
                "there is no Vulkan device to run tests on: {error:#}\n\n{HOW_TO_GET_A_DEVICE}"
            ),
        }
    })
}

/// Runs one workgroup of `test`, and gives the checks that failed. Meanwhile other threads find
/// its report buffer in `shared`.
pub fn run(
    test: &hlslc::Shader,
    settings: &Settings,
    shared: &OnceLock<ReportBuffer>,
) -> Result<Vec<Diagnostic>> {
    let reflection = test.reflection();
    refuse_resources(reflection)?;
    let mut monitor = Monitor::new();
    let address_ids = monitor.add_reflection(reflection).context("the test has no checks")?;
    monitor.set_arena(settings.memory_mib << 20);

    let mut needs = Needs::default();
    needs.add_module(test.words());
    needs.add(&["bufferDeviceAddress"]);
    let adapter = find(settings)?;
    let lacking = adapter.lacks(&needs).join(", ");
    ensure!(lacking.is_empty(), "the test needs {lacking}, which {} cannot enable", adapter.name());

    let entry = reflection.entry_points.first().context("the test has no entry point")?;
    let gpu = adapter.open(&needs)?;
    gpu.check_workgroup_size(entry.workgroup_size.unwrap_or([1; 3]))?;
    let report = gpu.report_buffer(monitor, 0).context("cannot allocate the test's memory")?;
    let report = shared.get_or_init(|| report);
    let shader = report.attach(Shader::new(Stage::Compute, test.words(), &entry.name), address_ids);
    gpu.dispatch(&shader, &Bindings::new(), [1; 3]).context("cannot run the test")?;
    let mut failures = report.failures()?;
    let exhausted = hlslc::internal::codes::ARENA_EXHAUSTED.id;
    for failure in failures.iter_mut().filter(|it| it.code == exhausted) {
        failure.notes.push(format!("a test has {} MiB; `--memory` sets that", settings.memory_mib));
    }
    Ok(failures)
}

/// A driver may do anything with a pipeline whose layout lacks what its shader uses.
fn refuse_resources(reflection: &Reflection) -> Result<()> {
    let bound = reflection.bindings.iter().map(|it| format!("`{}`", it.name));
    let pushed = reflection.push_constants.iter().map(|it| format!("`{}`", it.name));
    let heaps = reflection.heaps.iter().map(|_| "a descriptor heap".to_owned());
    match bound.chain(pushed).chain(heaps).next() {
        None => Ok(()),
        Some(resource) => bail!(
            "the test uses {resource}, but tests have no resources or push constants; \
             take memory from `vk::test::allocate`"
        ),
    }
}
