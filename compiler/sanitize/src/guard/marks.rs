//! Turns the marks that the mid-end has left into code.

use hlslc_checks::layout::record::VALUE_WORDS;
use hlslc_ir::{Builder, CheckOp, Op, Value};
use hlslc_reflect::model::CheckKind;
use hlslc_source::Diagnostic;

use super::conditions::Condition;
use super::pointers::ADDRESS_VALUES;
use super::{Guard, Test};
use crate::build::Build;
use crate::codes;
use crate::runtime::Routine;
use crate::sites::can_record;

impl Guard<'_, '_> {
    pub(super) fn mark(&mut self, builder: &mut Builder, mark: CheckOp, value: Value) {
        let operands = builder.function[value].operands.clone();
        let first = operands[0];
        match mark {
            CheckOp::Assert => match self.assertion(builder, first, &operands[1..]) {
                Ok(test) => self.report_unless(builder, test),
                Err(message) => {
                    let span = builder.origin.span;
                    self.diagnostics.report(Diagnostic::new(&codes::UNREPORTABLE, span, message));
                }
            },
            CheckOp::Index(whole) => {
                if !self.is_wanted(builder, Condition::Member { index: first, whole }, value) {
                    return;
                }
                let test = self.member(builder, first, whole, true);
                self.marked.extend(builder.module.types.member_count(whole).map(|it| (first, it)));
                self.report_unless(builder, test);
            }
            CheckOp::Use(name) => {
                let name = name.map(|name| format!("`{}`", self.sites.symbols.name(name)));
                let format =
                    format!("{} is used before it is set", name.as_deref().unwrap_or("a value"));
                let failure = self.failure(builder, CheckKind::Uninit, &format, &[]);
                let holds = builder.not(first);
                self.report_unless(builder, Test { holds, failure });
            }
            CheckOp::Step => self.aliases.add(value, first),
            CheckOp::Allocate => {
                self.aliases.add(value, self.runtime.call(builder, Routine::Allocate, &[first]));
            }
            CheckOp::Free => {
                let noun = "this `vk::test::free`";
                let [key, tag] = self.sites.add(builder, CheckKind::Address, noun, &ADDRESS_VALUES);
                self.runtime.call(builder, Routine::Free(self.entry), &[key, tag, first]);
            }
            CheckOp::Unset(_) => unreachable!("it has become the marks of uses"),
        }
    }

    /// `message` is empty, or a format and its values.
    fn assertion(
        &mut self,
        builder: &mut Builder,
        holds: Value,
        message: &[Value],
    ) -> Result<Test, String> {
        let format = match message.first().map(|&format| builder.function[format].op) {
            None => String::new(),
            Some(Op::String(format)) => builder.module.string(format).to_owned(),
            Some(_) => return Err("the format of an `assert` must be a constant".to_owned()),
        };
        let values = message.get(1..).unwrap_or_default();
        if let Some(&value) = values.iter().find(|&&value| !can_record(builder, value)) {
            let name = builder.module.types.name(builder.ty(value));
            return Err(format!(
                "an `assert` reports scalars, pointers and vectors of up to four components, but no `{name}`"
            ));
        }
        let failure = self.failure(builder, CheckKind::Assert, &format, values);
        match failure.as_ref().map_or(0, |failure| failure.words.len()) {
            words if words > VALUE_WORDS as usize => Err(format!(
                "the values of this `assert` take {words} words of 32 bits, and the limit is {VALUE_WORDS}"
            )),
            _ => Ok(Test { holds, failure }),
        }
    }
}
