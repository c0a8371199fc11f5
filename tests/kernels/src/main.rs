//! Compares the run time of our code with that of glslang and `spirv-opt`. docs/performance.md has the figures.
#![forbid(unsafe_code)]

mod kernels;
mod modules;
mod timing;

use std::env;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use shader_run::Gpu;

use kernels::KERNELS;

const USAGE: &str = "\
usage: hlslc-kernels compile FOLDER       Write both modules of each kernel; needs glslang and spirv-opt
       hlslc-kernels time FOLDER [SIDE]   Compare them, on a grid of SIDE by SIDE invocations (default: 1024)

The variable SHADER_RUN_DEVICE chooses the device.";

fn main() -> Result<()> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    match Vec::from_iter(arguments.iter().map(String::as_str))[..] {
        ["compile", folder] => {
            KERNELS.iter().try_for_each(|kernel| modules::write(kernel.name, folder.as_ref()))
        }
        ["time", folder] => time(folder.as_ref(), 1024),
        ["time", folder, side] => time(folder.as_ref(), side.parse().context(USAGE)?),
        _ => bail!(USAGE),
    }
}

fn time(folder: &Path, side: u32) -> Result<()> {
    ensure!(side.is_power_of_two() && (16..=2048).contains(&side), "SIDE is 16, 32... or 2048");
    let gpu = Gpu::open()?;
    let mut console = io::stdout();
    writeln!(console, "{}\n{:10} {:>12} {:>12} ratio", gpu.name(), "", "hlslc", "glslang")?;
    for kernel in &KERNELS {
        let name = kernel.name;
        let modules = modules::read(name, folder)?;
        let [ours, theirs] = timing::medians(&gpu, kernel, &modules, side).context(name)?;
        let ratio = ours.div_duration_f64(theirs);
        writeln!(console, "{name:10} {ours:>12.3?} {theirs:>12.3?} {ratio:.3}")?;
    }
    Ok(())
}
