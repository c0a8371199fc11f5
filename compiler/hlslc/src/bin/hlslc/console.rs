//! Standard output and error, or the buffers that stand for them in a batch.

use std::io::{self, IsTerminal, Write};

use hlslc::internal::{self, codes};
use hlslc::{Diagnostic, DiagnosticFormat, Error};
use hlslc_options::Invocation;

use crate::Status;

pub(crate) struct Console<'a> {
    pub(crate) out: &'a mut dyn Write,
    pub(crate) err: &'a mut dyn Write,
    pub(crate) style: Style,
    /// In a batch, this takes the diagnostics in place of `err`.
    pub(crate) held: Option<&'a mut Vec<Diagnostic>>,
}

/// How diagnostics look.
#[derive(Clone, Copy, Default)]
pub(crate) struct Style {
    pub(crate) format: DiagnosticFormat,
    /// Whether a flag has asked for colour or forbidden it.
    pub(crate) color: Option<bool>,
}

impl Style {
    /// The style that `args` ask for. It also applies to an error in the arguments.
    pub(crate) fn requested(args: &[String]) -> Style {
        let (format, color) = Invocation::diagnostic_style(args);
        Style { format, color }
    }

    pub(crate) fn of(call: &Invocation) -> Style {
        Style { format: call.diagnostic_format, color: call.color }
    }

    pub(crate) fn render(self, diagnostics: &[Diagnostic]) -> String {
        let is_colored = !diagnostics.is_empty() && self.is_colored();
        let render = |diagnostic: &Diagnostic| match is_colored {
            true => diagnostic.render_colored(),
            false => diagnostic.render(self.format),
        };
        diagnostics.iter().map(render).collect()
    }

    pub(crate) fn is_colored(self) -> bool {
        let wanted = || std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        // A console is prepared for colour even if a flag has asked for it.
        self.format == DiagnosticFormat::Rich && self.color.unwrap_or(is_interactive() && wanted())
    }
}

/// Whether standard error is a terminal that understands escape sequences.
pub(crate) fn is_interactive() -> bool {
    io::stderr().is_terminal()
        && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
        && enable_escape_sequences()
}

/// Returns false for a console that would show them as text, as before Windows 10. The terminals of
/// MSYS and Cygwin are no consoles, and need nothing.
#[cfg(windows)]
fn enable_escape_sequences() -> bool {
    use windows_sys::Win32::System::Console::ENABLE_VIRTUAL_TERMINAL_PROCESSING;

    let Ok(mode) = winapi_util::console::mode(io::stderr()) else { return true };
    winapi_util::console::set_mode(io::stderr(), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING).is_ok()
}

#[cfg(not(windows))]
fn enable_escape_sequences() -> bool {
    true
}

impl Console<'_> {
    /// Writes to standard output.
    pub(crate) fn print(&mut self, bytes: &[u8]) -> Result<(), Error> {
        self.out.write_all(bytes).and_then(|()| self.out.flush()).map_err(|error| {
            let message = format!("cannot write to standard output: {error}");
            internal::error(&codes::UNWRITABLE_OUTPUT, message)
        })
    }

    /// Writes to standard error. If that fails, there is nowhere left to say so.
    pub(crate) fn tell(&mut self, text: impl AsRef<[u8]>) {
        let _ = self.err.write_all(text.as_ref());
    }

    pub(crate) fn show(&mut self, diagnostics: &[Diagnostic]) {
        match &mut self.held {
            Some(held) => held.extend_from_slice(diagnostics),
            None => self.tell(self.style.render(diagnostics)),
        }
    }

    /// Reports `error`, and gives the status for it.
    pub(crate) fn fail(&mut self, error: &Error) -> Status {
        self.show(error.diagnostics());
        Status::of(error)
    }
}
