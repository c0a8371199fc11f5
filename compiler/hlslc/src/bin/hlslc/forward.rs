//! Hands a command line that asks for DXIL to the real DXC, if the user has said where that is.

use std::env;
use std::process::{Command, ExitCode};

use hlslc::Error;
use hlslc::internal::arguments::Folder;
use hlslc::internal::{self, codes};
use hlslc_options::Survey;

const VARIABLE: &str = "HLSLC_DXC_PROGRAM";
/// Set for the program that gets the command line, so that it knows if it is hlslc again.
const FORWARDED: &str = "HLSLC_FORWARDED";

/// DXC's exit code, or `None` if the command line is ours. `args` have no response files left.
pub(crate) fn to_dxc(args: &[String]) -> Result<Option<ExitCode>, Error> {
    let Some(program) = env::var_os(VARIABLE).filter(|program| !program.is_empty()) else {
        return Ok(None);
    };
    if args.is_empty() || !Survey::of(args, &|path| Folder::current().has_file(path)).is_for_dxil()
    {
        return Ok(None);
    }
    let unusable = |reason: &dyn std::fmt::Display| {
        let program = program.display();
        let message = format!("cannot use `{program}`, which {VARIABLE} names, as DXC: {reason}");
        internal::error(&codes::NO_DXC, message)
    };
    if env::var_os(FORWARDED).is_some() {
        return Err(unusable(&"it is hlslc itself"));
    }
    let status = Command::new(&program).args(env::args_os().skip(1)).env(FORWARDED, "1").status();
    let code = status.map_err(|error| unusable(&error))?.code();
    // A signal or one of Windows' long codes is still a failure.
    Ok(Some(
        code.and_then(|code| u8::try_from(code).ok()).map_or(ExitCode::FAILURE, ExitCode::from),
    ))
}
