//! The text of what a module declares besides its functions.

use std::fmt::Debug;

use crate::{Decoration, Module, Operand, ResourceKind, VariableId};

impl Module {
    /// A line for each entry point, variable and resource.
    pub(crate) fn print_declarations(&self) -> String {
        let mut text = String::new();
        for entry in &self.entry_points {
            let modes: String = (entry.modes.iter())
                .map(|it| self.attribute(spirv::ExecutionMode::from_u32, it.mode, &it.operands))
                .collect();
            text += &format!("entry {:?} {}{modes}\n", entry.model, entry.name);
        }
        for (id, it) in &self.variables {
            let (ty, decorations) = (self.types.name(it.ty), self.decorations(&it.decorations));
            let name = self.variable_name(id);
            text += &format!("variable {name}: {ty} in {:?}{decorations}\n", it.class);
        }
        for it in self.resources.values() {
            let place = match it.kind {
                ResourceKind::Descriptor(at) => format!("set {}, binding {}", at.set, at.binding),
                other => format!("{other:?}"),
            };
            let is_buffer = self.types.contents(self.types.innermost(it.ty)).is_some();
            let rule = if is_buffer { format!(" [{:?}]", it.rule) } else { String::new() };
            let (ty, decorations) = (self.types.name(it.ty), self.decorations(&it.decorations));
            text += &format!("resource {}: {ty} in {place}{rule}{decorations}\n", it.name);
        }
        text
    }

    /// Built-ins may have no name.
    pub(crate) fn variable_name(&self, id: VariableId) -> String {
        let name = &self.variables[id].name;
        if name.is_empty() { id.to_string() } else { name.clone() }
    }

    fn decorations(&self, decorations: &[Decoration]) -> String {
        let print =
            |it: &Decoration| self.attribute(spirv::Decoration::from_u32, it.kind, &it.operands);
        decorations.iter().map(print).collect()
    }

    /// A mode or a decoration, by its name if SPIR-V's grammar has one.
    fn attribute<T: Debug>(
        &self,
        known: fn(u32) -> Option<T>,
        number: u32,
        operands: &[Operand],
    ) -> String {
        let name = known(number).map_or(number.to_string(), |it| format!("{it:?}"));
        let print = |operand: &Operand| match *operand {
            Operand::Literal(word) => format!(" {word}"),
            Operand::Text(text) => format!(" {:?}", self.string(text)),
            Operand::Constant(number) => format!(" {number}"),
            Operand::Specialization(id) => format!(" {}", self.specializations[id].name),
        };
        format!(" [{name}{}]", operands.iter().map(print).collect::<String>())
    }
}
