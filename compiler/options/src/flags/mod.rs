//! DXC's command line. [`table`] lists the flags; this module finds them in the arguments.
//!
//! A flag starts with `-`, `--` or `/`. Where several names fit an argument, the longest wins.
//! All that follows a lone `--` is an input.

mod finish;
mod help;
mod record;
mod shape;
mod survey;
mod table;
mod values;
mod variants;

use std::path::PathBuf;

pub use help::help;
pub use shape::{ArgumentShape, PathUse};
pub use survey::{FlagUse, Survey};
pub use variants::{MAX_VARIANTS, Variant, Variants};

use self::record::Record;
use crate::{DiagnosticFormat, Invocation, Options, OptionsError, Profile, codes};

type Result<T = ()> = std::result::Result<T, OptionsError>;

/// The flags that make a batch of a command line.
pub const BATCH_FLAGS: [&str; 4] = ["batch", "permute", "incremental", "manifest"];

/// One flag, and what it does.
struct Flag {
    /// The spellings, without the leading dash. A name that ends in `=` has its value attached.
    names: &'static [&'static str],
    /// The names of its values, with spaces between.
    values: &'static str,
    /// Whether its one value may follow the name without a space.
    joins: bool,
    /// Its line in `--help`. A flag with none is not listed.
    help: &'static str,
    effect: Effect,
}

impl Flag {
    fn takes_path(&self) -> bool {
        matches!(self.values, table::FILE | table::FOLDER)
    }
}

#[derive(Clone, Copy)]
enum Effect {
    /// Changes the state, given no values.
    Set(fn(&mut State)),
    /// Changes the state, given the flag's values.
    Read(fn(&mut State, &Values<'_>) -> Result),
    Ignore,
    /// An error, with the reason.
    Refuse(&'static str),
}

/// The values of one use of a flag.
struct Values<'a> {
    /// The flag as the user wrote it.
    flag: &'a str,
    items: Vec<&'a str>,
}

/// What the flags so far have said.
#[derive(Default)]
struct State {
    call: Invocation,
    /// The first name of each flag that was given.
    seen: Vec<&'static str>,
    profile: Option<Profile>,
    batch: Option<PathBuf>,
    inputs: Vec<String>,
    /// The index in `inputs` that a file right after `-P` would get.
    input_after_preprocess: Option<usize>,
    /// Whether that file has been taken for the output.
    has_name_after_preprocess: bool,
    record: Record,
    /// The arguments that each job of a batch inherits.
    common_args: Vec<String>,
    /// Those that name a depfile, which the jobs of a list do not inherit.
    depfile_args: Vec<String>,
    unknown: Option<String>,
}

impl Options {
    /// Reads DXC's flags. `-T` is required.
    ///
    /// A file name and the flags that name outputs, such as `-Fo`, are allowed and have no effect.
    ///
    /// ```
    /// # use hlslc_options::{Options, Stage};
    /// let options = Options::from_args(["-T", "ps_6_6", "-E", "shade", "-DLIGHTS=4"])?;
    /// assert_eq!(options.profile.stage, Stage::Pixel);
    /// # Ok::<(), hlslc_options::OptionsError>(())
    /// ```
    pub fn from_args(args: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Options> {
        let mut state = State::read_without_files(&Vec::from_iter(args))?;
        state.finish_options()?;
        Ok(state.call.options)
    }
}

impl Invocation {
    /// Reads a command line whose response files have been expanded.
    ///
    /// `is_file` tells an absolute path such as `/Images/a.hlsl` from a flag such as `/Iinclude`.
    pub fn parse(args: &[impl AsRef<str>], is_file: &dyn Fn(&str) -> bool) -> Result<Invocation> {
        State::read(args, is_file)?.finish()
    }

    /// Reads the flags of a library's caller, who supplies the source called `input`. It takes all
    /// that [`Options::from_args`] does.
    pub fn for_source(input: &str, args: &[impl AsRef<str>]) -> Result<Invocation> {
        State::read_without_files(args)?.finish_for_source(input)
    }

    /// The format and colour that `args` ask for, even if other flags among them are wrong.
    pub fn diagnostic_style(args: &[impl AsRef<str>]) -> (DiagnosticFormat, Option<bool>) {
        let mut state = State::default();
        for (index, arg) in args.iter().enumerate() {
            let arg = arg.as_ref();
            if arg.contains("diagnostic")
                && let Some(found) = find(arg)
            {
                let value = args.get(index + 1).map(AsRef::as_ref);
                // `parse` reports a bad value.
                let _ = state.apply(&found, arg, value.as_slice());
            }
        }
        (state.call.diagnostic_format, state.call.color)
    }
}

impl State {
    fn read_without_files(args: &[impl AsRef<str>]) -> Result<State> {
        let state = State::read(args, &|_| false)?;
        if let Some(file) = state.inputs.iter().find(|input| input.starts_with('@')) {
            let message = format!("the response file `{file}` works only on the command line");
            return Err(OptionsError::new(&codes::UNSUPPORTED, message));
        }
        if let Some(flag) = BATCH_FLAGS[1..].iter().find(|flag| state.saw(flag)) {
            let message = format!("`--{flag}` works only on the command line");
            return Err(OptionsError::new(&codes::UNSUPPORTED, message));
        }
        Ok(state)
    }

    fn read(args: &[impl AsRef<str>], is_file: &dyn Fn(&str) -> bool) -> Result<State> {
        let mut state = State::default();
        let args: Vec<&str> = args.iter().map(AsRef::as_ref).collect();
        let mut rest = args.as_slice();
        while let Some((&arg, following)) = rest.split_first() {
            if arg == "--" {
                state.inputs.extend(following.iter().map(|&input| input.to_owned()));
                break;
            }
            rest = match find_unless_file(arg, is_file) {
                Some(found) => state.apply(&found, arg, following)?,
                None => {
                    state.add_stray(arg, is_file);
                    following
                }
            };
        }
        match &state.unknown {
            Some(flag) if !state.saw("Qunused-arguments") => Err(unknown_flag(flag)),
            _ => Ok(state),
        }
    }

    /// Applies a flag, and returns the arguments that remain after its values.
    fn apply<'a, 'b>(
        &mut self,
        found @ &Match { flag, written, attached }: &Match<'a>,
        arg: &'a str,
        following: &'b [&'a str],
    ) -> Result<&'b [&'a str]> {
        let wanted = found.separate_values();
        let Some((separate, rest)) = following.split_at_checked(wanted) else {
            let message = format!("`{written}` must be followed by {}", flag.values);
            return Err(OptionsError::new(&codes::MISSING_ARGUMENT, message));
        };
        let items = attached.into_iter().chain(separate.iter().copied()).collect();
        match flag.effect {
            Effect::Set(set) => set(self),
            Effect::Read(read) => read(self, &Values { flag: written, items })?,
            Effect::Ignore => {}
            Effect::Refuse(reason) => {
                let message = format!("`{written}` is not supported: {reason}");
                return Err(OptionsError::new(&codes::UNSUPPORTED, message));
            }
        }
        let args = || [arg].into_iter().chain(separate.iter().copied()).map(str::to_owned);
        let value = separate.last().copied().or(attached).unwrap_or_default();
        self.record.add(flag, Vec::from_iter(args()).join(" "), value);
        match flag.names[0] {
            "batch" | "j" | "incremental" | "manifest" => {}
            "MF" => self.depfile_args.extend(args()),
            _ => self.common_args.extend(args()),
        }
        self.seen.push(flag.names[0]);
        Ok(rest)
    }

    /// Takes an argument that is no known flag.
    fn add_stray(&mut self, arg: &str, is_file: &dyn Fn(&str) -> bool) {
        let looks_like_flag = match arg.split_at_checked(1) {
            Some(("-", name)) => !name.is_empty(),
            Some(("/", name)) => !name.contains(['/', '.']) && !is_file(arg),
            _ => false,
        };
        if looks_like_flag {
            self.unknown.get_or_insert_with(|| arg.to_owned());
        } else if !arg.is_empty() {
            self.inputs.push(arg.to_owned());
        }
    }

    fn saw(&self, name: &str) -> bool {
        self.seen.contains(&name)
    }
}

/// A flag that an argument spells.
struct Match<'a> {
    flag: &'static Flag,
    /// The argument without its attached value.
    written: &'a str,
    attached: Option<&'a str>,
}

impl Match<'_> {
    /// How many of the following arguments are the flag's values.
    fn separate_values(&self) -> usize {
        self.flag.values.split_whitespace().count() - usize::from(self.attached.is_some())
    }
}

fn find_unless_file<'a>(arg: &'a str, is_file: &dyn Fn(&str) -> bool) -> Option<Match<'a>> {
    find(arg).filter(|_| !(arg.starts_with('/') && is_file(arg)))
}

fn find(arg: &str) -> Option<Match<'_>> {
    let body = ["--", "-", "/"].into_iter().find_map(|prefix| arg.strip_prefix(prefix))?;
    let fits = |(flag, name): (&'static Flag, &str)| {
        let tail = body.strip_prefix(name)?;
        let attached = match tail {
            _ if arg.starts_with('/') && !flag.takes_path() && is_rest_of_path(tail) => {
                return None;
            }
            _ if name.ends_with('=') => Some(tail),
            "" => None,
            _ if flag.values.is_empty() || flag.values.contains(' ') => return None,
            // Hosts that call DXC's library often pass `-HV 2021` as one argument.
            _ if tail.starts_with(' ') => Some(tail.trim_start()),
            _ if flag.joins && !arg.starts_with("--") => Some(tail),
            _ => Some(tail.strip_prefix('=')?),
        };
        let written = arg[..arg.len() - tail.len()].trim_end_matches('=');
        Some(Match { flag, written, attached })
    };
    let may_fit = |(_, name): &(&Flag, &str)| name.as_bytes().first() == body.as_bytes().first();
    table::spellings().filter(may_fit).filter_map(fits).max_by_key(|found| found.written.len())
}

/// Whether `tail`, which follows what looks like a flag, shows a path such as `/Engine/a.hlsl`.
fn is_rest_of_path(tail: &str) -> bool {
    tail.split(['=', ' ']).next().is_some_and(|name| name.contains('/'))
}

fn unknown_flag(arg: &str) -> OptionsError {
    let written = arg.trim_start_matches(['-', '/']).split('=').next().unwrap_or_default();
    let nearest = table::spellings()
        .map(|(_, name)| (strsim::osa_distance(written, name.trim_end_matches('=')), name))
        .filter(|&(distance, _)| distance <= (written.len() / 4).min(3))
        .min();
    let advice = match nearest {
        Some((_, name)) => format!("did you mean `{}`?", help::spelled(name)),
        None => "`--help` lists the flags".to_owned(),
    };
    OptionsError::new(&codes::UNKNOWN_FLAG, format!("unknown flag `{arg}`; {advice}"))
}
