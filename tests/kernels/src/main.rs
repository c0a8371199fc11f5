//! Compares the run time of our code with that of glslang and `spirv-opt`, and with itself under
//! `-fsanitize`. docs/performance.md has the figures.
#![forbid(unsafe_code)]

mod checks;
mod kernels;
mod modules;
mod timing;

use std::env;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, bail};
use shader_run::{Gpu, Shader};

use kernels::KERNELS;
use timing::Workload;

const USAGE: &str = "\
usage: hlslc-kernels compile FOLDER       Write both modules of each kernel; needs glslang and spirv-opt
       hlslc-kernels time FOLDER [SIDE]   Compare them, on a grid of SIDE by SIDE invocations (default: 1024)
       hlslc-kernels checks [SIDE [N]]    Time the cost of -fsanitize, with N allocations (default: 1000)

The variable SHADER_RUN_DEVICE chooses the device.";

fn main() -> Result<()> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    match Vec::from_iter(arguments.iter().map(String::as_str))[..] {
        ["compile", folder] => {
            KERNELS.iter().try_for_each(|kernel| modules::write(kernel, folder.as_ref()))
        }
        ["time", folder] => time(folder.as_ref(), 1024),
        ["time", folder, side] => time(folder.as_ref(), side.parse().context(USAGE)?),
        ["checks"] => time_checks(1024, 1000),
        ["checks", side] => time_checks(side.parse().context(USAGE)?, 1000),
        ["checks", side, count] => {
            time_checks(side.parse().context(USAGE)?, count.parse().context(USAGE)?)
        }
        _ => bail!(USAGE),
    }
}

fn time(folder: &Path, side: u32) -> Result<()> {
    let gpu = Gpu::open()?;
    let mut console = io::stdout();
    writeln!(console, "{}\n{:10} {:>12} {:>12} ratio", gpu.name(), "", "hlslc", "glslang")?;
    for kernel in &KERNELS {
        let name = kernel.name;
        let modules = modules::read(name, folder)?;
        let shaders = modules.each_ref().map(|module| Shader::compute(module));
        let work = Workload::new(&gpu, kernel, side)?;
        let times = timing::medians(&work.prepare(&shaders).context(name)?)?;
        let (ours, theirs) = (times[0], times[1]);
        let ratio = ours.div_duration_f64(theirs);
        writeln!(console, "{name:10} {ours:>12.3?} {theirs:>12.3?} {ratio:.3}")?;
    }
    Ok(())
}

fn time_checks(side: u32, allocations: usize) -> Result<()> {
    let gpu = Gpu::open()?;
    let mut console = io::stdout();
    writeln!(console, "{}, {allocations} allocations", gpu.name())?;
    writeln!(console, "{:10} {:>12} {:>12} {:>12}", "", "no checks", "no address", "all")?;
    for kernel in &KERNELS {
        let name = kernel.name;
        let work = Workload::new(&gpu, kernel, side)?;
        let (jobs, listener) = checks::prepare(&work, allocations).context(name)?;
        let times = timing::medians(&jobs)?;
        listener.check().context(name)?;
        let [most, all] = [1, 2].map(|index| times[index].div_duration_f64(times[0]));
        writeln!(console, "{name:10} {:>12.3?} {most:>11.2}x {all:>11.2}x", times[0])?;
    }
    Ok(())
}
