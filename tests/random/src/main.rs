//! Long runs of random programs. It needs only a Vulkan loader and a driver.
#![forbid(unsafe_code)]

use std::io::{self, Write};
use std::ops::Range;
use std::path::PathBuf;
use std::process::ExitCode;
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use hlslc_random::{Calls, Case, Checking, Failure, flags_of_seed, test_seeds};
use hlslc_suite::Peer;
use shader_run::Gpu;

const USAGE: &str = "\
usage: hlslc-random [OPTIONS] FIRST COUNT

Tests the programs of COUNT seeds from FIRST on. Exits with 1 if any fails.
If HLSLC_PEER names another compiler, that compiles them, and what it refuses is only counted.

  --device NAME   Run on the device whose name contains NAME
  --out FOLDER    Write each failure there as an execution test (default: random-failures)
  --pack N        Put N programs in one module (default: 4)
  --stop-after N  Stop after N failures
  --no-shrink     Leave failures as large as they are
  --let-inline    Clear `DontInline` in the modules, for drivers whose calls are faulty
  --sanitize      Compile with `-fsanitize=all`, and fail on any report
  --plant         The same, with one fault of each kind, which must be reported if it runs
  --print         Print the programs as execution tests, and run nothing";

/// Progress is reported after so many programs.
const REPORT_INTERVAL: u64 = 200;

struct Arguments {
    seeds: Range<u64>,
    device: Option<String>,
    out: PathBuf,
    pack: u64,
    stop_after: usize,
    calls: Calls,
    checking: Checking,
    shrinks: bool,
    prints: bool,
}

impl Arguments {
    fn parse() -> Result<Self> {
        let mut parsed = Self {
            seeds: 0..0,
            device: None,
            out: "random-failures".into(),
            pack: 4,
            stop_after: usize::MAX,
            calls: Calls::Kept,
            checking: Checking::Off,
            shrinks: true,
            prints: false,
        };
        let (mut words, mut numbers) = (env::args().skip(1), Vec::<u64>::new());
        while let Some(word) = words.next() {
            let mut value = || words.next().with_context(|| format!("{word} needs a value"));
            match word.as_str() {
                "--device" => parsed.device = Some(value()?),
                "--out" => parsed.out = value()?.into(),
                "--pack" => parsed.pack = value()?.parse()?,
                "--stop-after" => parsed.stop_after = value()?.parse()?,
                "--no-shrink" => parsed.shrinks = false,
                "--let-inline" => parsed.calls = Calls::LeftToDriver,
                "--sanitize" => parsed.checking = Checking::Silent,
                "--plant" => parsed.checking = Checking::Planted,
                "--print" => parsed.prints = true,
                _ => numbers.push(word.parse().context(USAGE)?),
            }
        }
        let [first, count] = numbers[..] else { bail!(USAGE) };
        ensure!(parsed.pack > 0, "--pack must be at least 1");
        parsed.seeds = first..first.checked_add(count).context("the last seed is too large")?;
        Ok(parsed)
    }
}

fn main() -> Result<ExitCode> {
    let arguments = Arguments::parse()?;
    if arguments.prints {
        for seed in arguments.seeds {
            let flags = flags_of_seed(seed, arguments.checking);
            writeln!(
                io::stdout(),
                "{}",
                Case::from_seed(seed, arguments.checking).test_file(&flags)
            )?;
        }
        return Ok(ExitCode::SUCCESS);
    }
    Ok(if run(&arguments)? == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Gives the number of failures.
fn run(arguments: &Arguments) -> Result<usize> {
    let Arguments { seeds, out, pack, .. } = arguments;
    let gpu = arguments.device.as_deref().map_or_else(Gpu::open, Gpu::open_named)?;
    let mut console = io::stdout();
    writeln!(console, "seeds {seeds:?} on {}", gpu.name())?;
    fs::create_dir_all(out)?;
    let (mut next, mut failures, mut refusals) = (seeds.start, 0, 0);
    let has_peer = Peer::from_environment().is_some();
    while next < seeds.end && failures < arguments.stop_after {
        let batch = next..seeds.end.min(next.saturating_add(*pack));
        next = batch.end;
        // All that is left if the driver brings the process down.
        fs::write(out.join("last-seeds"), format!("{batch:?}\n"))?;
        let findings = test_seeds(&gpu, batch.clone(), arguments.calls, arguments.checking);
        ensure!(findings.is_empty() || !gpu.is_lost(), "the device was lost in seeds {batch:?}");
        for mut finding in findings {
            if has_peer && matches!(finding.failure, Failure::Refused { .. }) {
                refusals += 1;
                continue;
            }
            if arguments.shrinks {
                finding.shrink(&gpu);
            }
            let path = out.join(format!("{}.hlsl", finding.seeds.start));
            fs::write(&path, finding.test_file())?;
            writeln!(
                console,
                "FAILED {:?}, {}: {}",
                finding.seeds,
                path.display(),
                finding.failure
            )?;
            failures += 1;
        }
        if (next - seeds.start) % REPORT_INTERVAL < *pack && next < seeds.end {
            writeln!(console, "{} programs so far, {failures} failed", next - seeds.start)?;
        }
    }
    writeln!(console, "{} programs, {failures} failed", next - seeds.start)?;
    if arguments.checking == Checking::Planted {
        let cases = (seeds.start..next).map(|seed| Case::from_seed(seed, Checking::Planted));
        writeln!(
            console,
            "{} planted faults ran",
            cases.map(|it| it.failing_count()).sum::<usize>()
        )?;
    }
    if has_peer {
        writeln!(console, "the peer refused {refusals}")?;
    }
    Ok(failures)
}
