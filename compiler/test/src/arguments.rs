//! The command line. Flags that are not this program's are the compiler's.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use hlslc::internal::arguments::Folder;
use hlslc::{Diagnostic, DiagnosticFormat, Options};
use hlslc_options::{Action, Invocation};

const HELP: &str = "\
Runs the [test] functions of HLSL files on a Vulkan device, with every check of -fsanitize.

usage: hlslc-test [flags] FILE...

  --filter <text>      Run only the tests whose names contain this text, or that of another --filter
  --exact              A filter must be the whole name
  --list               List the tests, and run none
  --junit <file>       Also write the results as JUnit XML
  --timeout <seconds>  The time limit of each test (default: 60)
  --memory <MiB>       What vk::test::allocate can give to each test (default: 16)
  --device <text>      Use the first device whose name contains this text
  --validate           Run under Khronos's validation layer, and fail on any of its messages
  -j <count>           How many tests run at once (default: one for each core, at most 8)
  --help, --version

Other flags, such as -I, -D and -O0, are those of hlslc. The target is Vulkan 1.3.
The exit status is 0 if all tests pass, and 1 if any fails or a file has none.
";

/// These come first, so that the user's flags can replace them.
const DEFAULT_FLAGS: [&str; 3] = ["-T", "cs_6_8", "-fspv-target-env=vulkan1.3"];
/// Each running test has a device and an arena, and a GPU has little memory that a host can map.
const DEFAULT_JOB_LIMIT: usize = 8;
const MEMORY_LIMIT_MIB: u32 = 1024;
const TIMEOUT_LIMIT_SECONDS: f64 = 1e6;

pub enum Command {
    Print(String),
    List(Settings),
    Run(Settings),
}

pub struct Settings {
    /// The whole command line, from which a worker makes the same settings.
    pub args: Vec<String>,
    pub files: Vec<String>,
    pub options: Options,
    pub color: Option<bool>,
    format: DiagnosticFormat,
    filters: Vec<String>,
    is_exact: bool,
    pub junit: Option<PathBuf>,
    pub timeout: Duration,
    pub memory_mib: u32,
    pub device: String,
    pub validates: bool,
    pub jobs: usize,
}

impl Command {
    pub fn parse(args: Vec<String>) -> Result<Command> {
        let (mut filters, mut is_exact, mut lists, mut junit) = (Vec::new(), false, false, None);
        let (mut seconds, mut memory_mib, mut device, mut validates) =
            (60.0, 16, String::new(), false);
        let mut compiler_args = Vec::from(DEFAULT_FLAGS.map(String::from));
        let mut rest = args.iter();
        while let Some(arg) = rest.next() {
            let (flag, joined) = arg.split_once('=').map_or((&**arg, None), |(a, b)| (a, Some(b)));
            let mut value = || {
                let value = joined.or_else(|| rest.next().map(String::as_str));
                value.with_context(|| format!("`{flag}` needs a value"))
            };
            match (flag, joined) {
                ("--filter", _) => filters.push(value()?.to_owned()),
                ("--junit", _) => junit = Some(value()?.into()),
                ("--timeout", _) => seconds = number(flag, value()?)?,
                ("--memory", _) => memory_mib = number(flag, value()?)?,
                ("--device", _) => device = value()?.to_owned(),
                ("--exact", None) => is_exact = true,
                ("--list", None) => lists = true,
                ("--validate", None) => validates = true,
                ("-h", None) => return Ok(Command::Print(HELP.to_owned())),
                _ => compiler_args.push(arg.clone()),
            }
        }
        ensure!(
            seconds > 0.0 && seconds <= TIMEOUT_LIMIT_SECONDS,
            "`--timeout` takes more than 0 seconds, and at most {TIMEOUT_LIMIT_SECONDS}"
        );
        ensure!(
            (1..=MEMORY_LIMIT_MIB).contains(&memory_mib),
            "`--memory` takes from 1 to {MEMORY_LIMIT_MIB} MiB"
        );
        ensure!(
            compiler_args.len() > DEFAULT_FLAGS.len(),
            "there is no file to test; see `--help`"
        );

        let call = Folder::current().parse(&compiler_args)?;
        match call.action {
            Action::Help => return Ok(Command::Print(HELP.to_owned())),
            Action::Version => {
                return Ok(Command::Print(format!("hlslc-test {}\n", hlslc::VERSION)));
            }
            // Without a flag for an output, the compiler would print the assembly.
            Action::Compile if call.written_files().eq([Path::new("-")]) => {}
            _ => bail!("a flag asks for an output of the compiler, which `hlslc` writes"),
        }
        let Invocation { input, ignored_inputs, options, color, threads, .. } = call;
        let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let settings = Settings {
            args,
            files: ignored_inputs.into_iter().chain([input]).collect(),
            options,
            color,
            format: call.diagnostic_format,
            filters,
            is_exact,
            junit,
            timeout: Duration::from_secs_f64(seconds),
            memory_mib,
            device,
            validates,
            jobs: threads.map_or(cores.min(DEFAULT_JOB_LIMIT), NonZeroUsize::get),
        };
        Ok(if lists { Command::List(settings) } else { Command::Run(settings) })
    }
}

impl Settings {
    pub fn selects(&self, name: &str) -> bool {
        let matches =
            |text: &String| if self.is_exact { name == text } else { name.contains(text) };
        self.filters.is_empty() || self.filters.iter().any(matches)
    }

    /// The rich format always has colours here. The console removes them where they are not wanted.
    pub fn render(&self, diagnostics: &[Diagnostic]) -> String {
        let render = |diagnostic: &Diagnostic| match self.format {
            DiagnosticFormat::Rich => diagnostic.render_colored(),
            format => diagnostic.render(format),
        };
        diagnostics.iter().map(render).collect()
    }
}

fn number<T: FromStr>(flag: &str, text: &str) -> Result<T> {
    text.parse().ok().with_context(|| format!("`{flag}` takes a number, not `{text}`"))
}
