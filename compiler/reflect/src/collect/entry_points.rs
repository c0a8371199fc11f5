//! Entry points and their stage variables.

use hlslc_ir::{self as ir, VariableId};
use spirv::{BuiltIn, Decoration, StorageClass};

use super::reached::Reached;
use super::{Collector, decoration};
use crate::model::{EntryPoint, StageVariable};

impl Collector<'_> {
    pub(super) fn entry_points(&self) -> Vec<EntryPoint> {
        let entries = self.module.entry_points.iter().zip(&self.reached);
        entries.map(|(entry, reached)| self.entry_point(entry, reached)).collect()
    }

    fn entry_point(&self, entry: &ir::EntryPoint, reached: &Reached) -> EntryPoint {
        let mut variables: Vec<VariableId> =
            entry.interface.iter().chain(&reached.variables).copied().collect();
        variables.sort();
        variables.dedup();
        let of_class = |class| {
            let variables = variables.iter().map(|&id| &self.module.variables[id]);
            let described =
                variables.filter(|it| it.class == class).map(|it| self.stage_variable(it));
            // The payload of NV's task shaders has these classes too, but no place in a signature.
            described.filter(|it| it.location.is_some() || it.built_in.is_some()).collect()
        };
        let workgroup = self.module.group_size(entry);
        EntryPoint {
            name: entry.name.clone(),
            stage: entry.stage,
            workgroup_size: workgroup.map(|sizes| sizes.map(|(size, _)| size)),
            workgroup_size_ids: workgroup.map_or([None; 3], |sizes| sizes.map(|(_, id)| id)),
            inputs: of_class(StorageClass::Input),
            outputs: of_class(StorageClass::Output),
        }
    }

    fn stage_variable(&self, variable: &ir::Variable) -> StageVariable {
        let literal = |kind| decoration(&variable.decorations, kind);
        let built_in = literal(Decoration::BuiltIn).map(|number| match BuiltIn::from_u32(number) {
            Some(built_in) => format!("{built_in:?}"),
            None => number.to_string(),
        });
        // Stage variables have DXC's names.
        let semantic = ["in.var.", "out.var."].iter().find_map(|it| variable.name.strip_prefix(it));
        let types = &self.module.types;
        StageVariable {
            semantic: semantic.filter(|_| built_in.is_none()).map(str::to_owned),
            location: literal(Decoration::Location),
            component: literal(Decoration::Component).unwrap_or(0),
            built_in,
            hlsl_type: types.name(types.value_type(variable.ty)),
        }
    }
}
