//! What a call may warn of, once its function is chosen.

use hlslc_hir::{Argument, Direction, FunctionId, Intrinsic, Modifiers};
use hlslc_options::HlslVersion;
use hlslc_source::Diagnostic;

use crate::call::{Call, Passed};
use crate::checker::Checker;
use crate::codes;

impl<'a> Checker<'a, '_> {
    /// `arguments` are what `call` passes to `callee`, with `this` first.
    pub fn warn_of_call(&mut self, callee: FunctionId, call: &Call<'a>, arguments: &[Argument]) {
        let function = &self.program[callee];
        if !function.is_library {
            return self.warn_of_user_call(callee, call);
        }
        match function.annotations.intrinsic() {
            Some(Intrinsic::LoadBytes) => self.warn_of_byte_layout(function.result, call.name_span),
            Some(Intrinsic::StoreBytes) => {
                let stored = self.program[function.parameters[2].local].ty;
                self.warn_of_byte_layout(stored, call.name_span);
            }
            Some(Intrinsic::Printf) => self.warn_of_format(arguments),
            Some(Intrinsic::Assert) => self.warn_of_format(&arguments[1..]),
            None if let name @ ("msad4" | "GetSamplePosition") = self.name(call.name) => {
                let message = format!("SPIR-V lacks `{name}`, so it takes many instructions");
                self.warn_if_reached(Diagnostic::new(&codes::EMULATED, call.name_span, message));
            }
            _ => {}
        }
    }

    fn warn_of_user_call(&mut self, callee: FunctionId, call: &Call<'a>) {
        self.warn_if_deprecated(call.name, call.name_span, |it| {
            Some(&it.program[callee].annotations)
        });
        for (index, (&written, &passed)) in call.written.iter().zip(&call.arguments).enumerate() {
            let parameter = self.written_parameters(callee)[index];
            let modifiers = self.program[parameter.local].annotations.modifiers;
            let Passed::Expr(value) = passed else {
                self.extension(written.span, "a brace list as an argument");
                continue;
            };
            self.warn_of_comma(written);
            if self.functions[callee].instance.is_none() {
                self.warn_of_coherence(written, value, modifiers, call.span);
            }
            if parameter.direction == Direction::InOut
                && self.version() >= HlslVersion::V202x
                && !modifiers.contains(Modifiers::GROUPSHARED)
                && self.is_group_shared(value)
            {
                let message = "a `groupshared` variable is passed to an `inout` parameter";
                let warning = Diagnostic::new(&codes::SHARED_AS_INOUT, written.span, message);
                self.emit_warning(warning.note("a `groupshared` parameter is the variable itself"));
            }
        }
    }
}
