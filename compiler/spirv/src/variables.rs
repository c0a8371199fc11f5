//! Module-level variables other than resources.

use hlslc_hir::TypeId;
use hlslc_ir::{self as ir, ChangedBy, StageLimit, VariableId};
use rspirv::dr::Operand;

use spirv::{Decoration, Op, StorageClass};

use crate::decorations::built_in;
use crate::globals::Globals;
use crate::writer::{Id, Section};

impl Globals<'_> {
    pub fn variable(&mut self, which: VariableId) -> Id {
        if let Some(&id) = self.variables.get(&which) {
            return id;
        }
        let variable = &self.module.variables[which];
        let user = self.writer.span;
        if !variable.span.is_none() {
            self.writer.span = variable.span;
        }
        if self.module.inline_classes.contains(which) {
            self.inline_spirv.get_or_insert(variable.span);
        }
        let ty = self.type_in_class(variable.ty, variable.class);
        let id = self.define_variable(Section::Globals, variable.class, ty, None);
        self.name(id, &variable.name);
        self.decorate_variable(id, variable.ty, &variable.decorations);
        self.require_narrow_storage(variable.ty, variable.class);
        if self.is_volatile(which) && !self.has_vulkan_memory_model {
            self.decorate(id, Decoration::Volatile, &[]);
        }
        if ir::is_group_shared(variable.class) {
            self.describe_global(id, &variable.name, variable.ty, variable.span);
        }
        self.writer.span = user;
        self.variables.insert(which, id);
        id
    }

    pub fn define_variable(
        &mut self,
        section: Section,
        class: StorageClass,
        ty: Id,
        initializer: Option<Id>,
    ) -> Id {
        let pointer = self.pointer_type(class, ty);
        let operands =
            [Operand::StorageClass(class)].into_iter().chain(initializer.map(Operand::IdRef));
        self.writer.define(section, Op::Variable, Some(pointer), operands)
    }

    /// Gives a variable its own decorations, and those that follow from its declared type.
    pub fn decorate_variable(&mut self, id: Id, ty: TypeId, decorations: &[ir::Decoration]) {
        self.decorate_all(id, decorations);
        if self.is_relaxed(ty) {
            self.decorate(id, Decoration::RelaxedPrecision, &[]);
        }
        // A driver presumes that the pointers in undecorated variables do not overlap.
        if self.types.as_pointer(self.types.innermost(ty)).is_some()
            && !decorations.iter().any(|it| it.is(Decoration::RestrictPointer))
        {
            self.decorate(id, Decoration::AliasedPointer, &[]);
        }
    }

    /// Whether it is a built-in that can change while one of the module's entry points runs.
    pub fn is_volatile(&self, which: VariableId) -> bool {
        let is_possible = |limit: StageLimit| {
            self.module.entry_points.iter().any(|entry| limit.allows(entry.model))
        };
        match built_in(&self.module.variables[which]).and_then(ChangedBy::of_built_in) {
            Some(ChangedBy::Discard) => self.version >= (1, 6),
            Some(ChangedBy::ReportedHit) => is_possible(StageLimit::HitReport),
            // Reporting a hit calls the any-hit shader.
            Some(ChangedBy::ShaderCall) => {
                is_possible(StageLimit::Call) || is_possible(StageLimit::HitReport)
            }
            None => false,
        }
    }
}
