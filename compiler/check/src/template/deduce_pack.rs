//! The deduction of packs. The pattern of an expansion is laid over each argument in turn, as if
//! its packs were single parameters, and what they have been each time makes up their elements.

use hlslc_ast as ast;

use super::deduce::Deduction;
use super::pack::Item;
use super::{TemplateArg, TemplateArgs};
use crate::checker::Checker;
use crate::overloads::Operand;
use crate::report::Checked;

impl<'a> Checker<'a, '_> {
    /// Ordinary deduction from the arguments of a call.
    pub(super) fn deduce_from_operands(
        &mut self,
        deduction: &mut Deduction<'a>,
        params: &[ast::Param<'a>],
        mut operands: &[Operand],
    ) -> Checked<()> {
        for (index, param) in params.iter().enumerate() {
            let mut count = 1;
            let mut deduce = |checker: &mut Self, deduction: &mut Deduction<'a>, at: usize| {
                if let Some(operand) = operands.get(at) {
                    checker.deduce_from_operand(deduction, param, operand);
                }
            };
            match param.pattern() {
                None => deduce(self, deduction, 0),
                // The packs are those of a class template around the function.
                Some(pattern) if self.packs_in(deduction, pattern).is_empty() => {
                    let copies =
                        self.in_scope(deduction.scope, |checker| checker.repeat(pattern))?;
                    count = copies.map_or(0, |copies| copies.len());
                    (0..count).for_each(|at| deduce(self, deduction, at));
                }
                Some(pattern) if index + 1 == params.len() => {
                    self.deduce_expansion(deduction, pattern, operands.len(), &mut deduce)
                }
                // As in C++, a pack that is not last has only the elements that are written out.
                Some(pattern) => {
                    let packs = self.packs_in(deduction, pattern);
                    count = self.written_elements(deduction, packs[0]).len();
                }
            }
            operands = operands.get(count..).unwrap_or_default();
        }
        Ok(())
    }

    /// The indices of the deduced packs that `pattern` would expand.
    fn packs_in(&self, deduction: &Deduction, pattern: impl Item<'a>) -> Vec<usize> {
        let (names, _) = self.survey_pattern(pattern);
        let is_named = |name: ast::Ident| names.iter().any(|it| it.symbol == name.symbol);
        let params = deduction.params.iter().enumerate();
        params
            .filter(|(_, it)| it.is_pack && it.name.is_some_and(is_named))
            .map(|it| it.0)
            .collect()
    }

    fn written_elements(&self, deduction: &Deduction, index: usize) -> TemplateArgs {
        let written = deduction.written_pack.filter(|_| index == deduction.explicit);
        self.templates.packs.flatten(written.as_slice())
    }

    /// Deduces the packs of `pattern` from `count` arguments, each of which `deduce` looks at.
    pub(super) fn deduce_expansion(
        &mut self,
        deduction: &mut Deduction<'a>,
        pattern: impl Item<'a>,
        count: usize,
        deduce: &mut dyn FnMut(&mut Self, &mut Deduction<'a>, usize),
    ) {
        let mut packs = Vec::new();
        for index in self.packs_in(deduction, pattern) {
            packs.push((
                index,
                deduction.found[index].take(),
                self.written_elements(deduction, index),
            ));
        }
        for at in 0..count {
            let conflict = deduction.conflict;
            deduce(self, deduction, at);
            for (index, _, elements) in &mut packs {
                let element = deduction.found[*index].take();
                if elements.len() == at {
                    elements.extend(element.filter(|it| !matches!(it, TemplateArg::Pack(_))));
                } else if deduction.conflict.is_some_and(|it| it.0 == *index) {
                    deduction.conflict = conflict;
                }
            }
        }
        for (index, earlier, elements) in packs {
            deduction.found[index] = earlier;
            if elements.len() >= count
                && let Ok(pack) = self.new_pack(elements, pattern.span())
            {
                self.propose(deduction, index, pack);
            }
        }
    }
}
