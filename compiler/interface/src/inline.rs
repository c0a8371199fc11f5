//! Inline SPIR-V on declarations: decorations and requirements.

use hlslc_hir::{Annotations, Attribute, AttributeKind};
use hlslc_ir::{Decoration, Module, Operand, VariableId};

use crate::{Fallible, Interface};

impl Interface<'_> {
    pub(crate) fn inline_decorations(
        &self,
        module: &mut Module,
        annotations: &Annotations,
    ) -> Fallible<Vec<Decoration>> {
        require(module, annotations);
        annotations
            .decorations()
            .map(|attribute| self.inline_decoration(module, attribute))
            .collect()
    }

    /// Adds the decorations of a declaration to a variable that stands for it.
    pub(crate) fn decorate(
        &self,
        module: &mut Module,
        variable: VariableId,
        annotations: &Annotations,
    ) -> Fallible {
        for decoration in self.inline_decorations(module, annotations)? {
            push_new(&mut module.variables[variable].decorations, decoration);
        }
        Ok(())
    }

    pub(crate) fn inline_decoration(
        &self,
        module: &mut Module,
        attribute: &Attribute,
    ) -> Fallible<Decoration> {
        let operands = (1..attribute.arguments.len()).map(|index| match attribute.kind {
            AttributeKind::ExtDecorateId => self.id_operand(module, attribute, index),
            _ => Ok(match attribute.text(index) {
                Some(text) => Operand::Text(module.intern_string(text)),
                None => Operand::Literal(attribute.uint(index).unwrap_or_default()),
            }),
        });
        let operands = operands.collect::<Fallible<_>>()?;
        let kind = attribute.uint(0).unwrap_or_default();
        Ok(Decoration { kind, operands, inline_source: Some(attribute.span) })
    }
}

/// Records the capabilities and extensions that a declaration asks for.
pub fn require(module: &mut Module, annotations: &Annotations) {
    for attribute in &annotations.attributes {
        match (attribute.kind, attribute.uint(0), attribute.text(0)) {
            (AttributeKind::ExtCapability, Some(capability), _) => {
                push_new(&mut module.requirements.capabilities, capability);
            }
            (AttributeKind::ExtExtension, _, Some(name)) => {
                let name = module.intern_string(name);
                push_new(&mut module.requirements.extensions, name);
            }
            _ => continue,
        }
        module.inline_declaration.get_or_insert(attribute.span);
    }
}

pub fn push_new<T: PartialEq>(list: &mut Vec<T>, item: T) {
    if !list.contains(&item) {
        list.push(item);
    }
}
