//! A whole module.

use cranelift_entity::{EntityRef, EntitySet, PrimaryMap, entity_impl};
use hlslc_hir::{Access, TypeId, Types};
use hlslc_layout::{Layouts, Rule};
use hlslc_source::Span;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use spirv::StorageClass;

use crate::{
    BindingPoint, DebugInfo, Decoration, Effect, EntryPoint, Function, Instruction, InstructionId,
    MemberLists, NonSemantic, Op, Operand, Resource, ResourceId, Specialization, SpecializationId,
    Variable, VariableId,
};

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FunctionId(u32);
entity_impl!(FunctionId, "function");

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct StringId(u32);
entity_impl!(StringId, "string");

#[derive(Clone, Debug, Default)]
pub struct Module {
    pub types: Types,
    /// The one layout engine that all later stages ask.
    pub layouts: Layouts,
    pub functions: PrimaryMap<FunctionId, Function>,
    pub entry_points: Vec<EntryPoint>,
    /// The functions that a library exports.
    pub exports: Vec<FunctionId>,
    pub variables: PrimaryMap<VariableId, Variable>,
    pub resources: PrimaryMap<ResourceId, Resource>,
    /// Whether the module declares even the resources that no code uses.
    pub keeps_unused_resources: bool,
    pub specializations: PrimaryMap<SpecializationId, Specialization>,
    pub members: MemberLists,
    pub heaps: HeapBindings,
    /// What inline SPIR-V and the interface ask for. All else follows from the emitted code.
    pub requirements: Requirements,
    /// The first inline SPIR-V that holds whatever code is left: a capability, an extension or a
    /// mode.
    pub inline_declaration: Option<Span>,
    /// The variables whose storage class is from inline SPIR-V.
    pub inline_classes: EntitySet<VariableId>,
    /// The functions that serve `-fsanitize`, whose pointers reach no memory of the shader's.
    pub runtime: EntitySet<FunctionId>,
    pub debug: DebugInfo,
    /// Whether the source calls `DebugBreak`, even in code that the mid-end removes.
    pub has_debug_break: bool,
    strings: IndexSet<Box<str>, FxBuildHasher>,
    instructions: IndexSet<Instruction, FxBuildHasher>,
}

/// Where the emulated heaps are. With native heaps, only the counters have a binding.
#[derive(Clone, Copy, Debug, Default)]
pub struct HeapBindings {
    pub resources: Option<BindingPoint>,
    pub samplers: Option<BindingPoint>,
    pub counters: Option<BindingPoint>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Requirements {
    /// Each a `spirv::Capability`, or any number from inline SPIR-V.
    pub capabilities: Vec<u32>,
    pub extensions: Vec<StringId>,
}

impl Module {
    pub fn new(types: Types, layouts: Layouts) -> Module {
        Module { types, layouts, ..Module::default() }
    }

    /// The layout rule of a buffer of this type that has a descriptor, as each one in a heap does.
    pub fn descriptor_rule(&self, buffer: TypeId) -> Rule {
        let object = self.types.as_object(self.types.innermost(buffer));
        object.map_or(self.layouts.storage_rule(), |it| self.layouts.rule_of(it.kind))
    }

    /// Whether it is a rasterizer-ordered view.
    pub fn is_ordered_view(&self, ty: TypeId) -> bool {
        self.types.as_object(ty).is_some_and(|it| it.kind.access() == Access::RasterizerOrdered)
    }

    /// The size of each dimension of a group, and the specialization constant that sets it.
    pub fn group_size(&self, entry: &EntryPoint) -> Option<[(u32, Option<u32>); 3]> {
        use spirv::ExecutionMode::{LocalSize, LocalSizeId};
        let sizes = [LocalSize as u32, LocalSizeId as u32];
        let mode = entry.modes.iter().find(|mode| sizes.contains(&mode.mode))?;
        let dimension = |index: usize| match *mode.operands.get(index)? {
            Operand::Literal(size) => Some((size, None)),
            Operand::Constant(size) => Some((size.bits() as u32, None)),
            Operand::Specialization(id) => {
                let constant = &self.specializations[id];
                Some((constant.default.bits() as u32, constant.id()))
            }
            Operand::Text(_) => None,
        };
        Some([dimension(0)?, dimension(1)?, dimension(2)?])
    }

    pub fn intern_string(&mut self, text: &str) -> StringId {
        StringId::new(self.strings.insert_full(text.into()).0)
    }

    pub fn string(&self, id: StringId) -> &str {
        &self.strings[id.index()]
    }

    pub fn intern_instruction(&mut self, instruction: Instruction) -> InstructionId {
        InstructionId::new(self.instructions.insert_full(instruction).0)
    }

    pub fn instruction(&self, id: InstructionId) -> &Instruction {
        &self.instructions[id.index()]
    }

    /// Whether it uses an extension that Khronos has not named, or a set of instructions for some
    /// tool.
    /// DXC then removes no unused input or resource, since these might give it a meaning.
    pub fn has_foreign_extension(&self) -> bool {
        let is_foreign = |requirements: &Requirements| {
            requirements.extensions.iter().any(|&name| !self.string(name).starts_with("SPV_"))
        };
        let mut sets = self.instructions.iter().filter_map(|it| Some(self.string(it.set?)));
        let printf = NonSemantic::DebugPrintf.name();
        self.has_debug_break
            || is_foreign(&self.requirements)
            || self.instructions.iter().any(|it| is_foreign(&it.requirements))
            || sets.any(|set| set.starts_with("NonSemantic.") && set != printf)
    }

    /// The variable of a built-in, which is shared since an entry point may declare each only once.
    pub fn built_in(&mut self, built_in: u32, class: StorageClass, ty: TypeId) -> VariableId {
        self.find_built_in(built_in, class, ty).unwrap_or_else(|| {
            let decorations = vec![Decoration::new(spirv::Decoration::BuiltIn, &[built_in])];
            let plain = Variable::new(String::new(), ty, Span::NONE, class);
            self.variables.push(Variable { decorations, ..plain })
        })
    }

    /// The same, if it has been declared.
    pub fn find_built_in(
        &self,
        number: u32,
        class: StorageClass,
        ty: TypeId,
    ) -> Option<VariableId> {
        let decoration = Decoration::new(spirv::Decoration::BuiltIn, &[number]);
        let is_it = |it: &Variable| {
            (it.class, it.ty) == (class, ty) && it.decorations.contains(&decoration)
        };
        self.variables.keys().find(|&id| is_it(&self.variables[id]))
    }

    #[inline]
    pub fn effect(&self, op: Op) -> Effect {
        self.properties(op).effect
    }
}
