//! What a host sees of a module: entry points, variables, resources and specialization constants.

use std::hash::{Hash, Hasher};

use cranelift_entity::entity_impl;
use hlslc_hir::{BinaryOp, Number, TypeId};
use hlslc_layout::Rule;
pub use hlslc_options::Binding as BindingPoint;
use hlslc_options::Stage;
use hlslc_source::Span;
use smallvec::SmallVec;

use crate::{FunctionId, StringId};

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct VariableId(u32);
entity_impl!(VariableId, "variable");

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ResourceId(u32);
entity_impl!(ResourceId, "resource");

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SpecializationId(u32);
entity_impl!(SpecializationId, "specialization");

#[derive(Clone, Debug)]
pub struct EntryPoint {
    pub name: String,
    pub stage: Stage,
    pub model: spirv::ExecutionModel,
    /// Takes nothing and returns nothing.
    pub function: FunctionId,
    pub modes: Vec<ExecutionMode>,
    /// The variables that it declares even if no code uses them. The emitter adds those in use.
    pub interface: Vec<VariableId>,
}

impl EntryPoint {
    /// Whether a mode says which threads of a group form a quad.
    pub fn has_derivative_groups(&self) -> bool {
        use spirv::ExecutionMode::*;
        self.has_any_mode(&[DerivativeGroupQuadsKHR, DerivativeGroupLinearKHR])
    }

    /// Whether a mode gives it a critical section.
    pub fn has_interlock(&self) -> bool {
        use spirv::ExecutionMode::*;
        self.has_any_mode(&[
            PixelInterlockOrderedEXT,
            PixelInterlockUnorderedEXT,
            SampleInterlockOrderedEXT,
            SampleInterlockUnorderedEXT,
            ShadingRateInterlockOrderedEXT,
            ShadingRateInterlockUnorderedEXT,
        ])
    }

    pub fn has_any_mode(&self, modes: &[spirv::ExecutionMode]) -> bool {
        self.modes.iter().any(|found| modes.iter().any(|&mode| found.mode == mode as u32))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ExecutionMode {
    /// A `spirv::ExecutionMode`, or any number from inline SPIR-V.
    pub mode: u32,
    pub operands: SmallVec<[Operand; 3]>,
}

#[derive(Clone, Debug, Eq)]
pub struct Decoration {
    /// A `spirv::Decoration`, or any number from inline SPIR-V.
    pub kind: u32,
    pub operands: SmallVec<[Operand; 1]>,
    /// The attribute, if inline SPIR-V asks for it. That does not make two decorations differ.
    pub inline_source: Option<Span>,
}

impl PartialEq for Decoration {
    fn eq(&self, other: &Decoration) -> bool {
        self.kind == other.kind && self.operands == other.operands
    }
}

impl Hash for Decoration {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.kind, &self.operands).hash(state);
    }
}

impl Decoration {
    pub fn new(kind: spirv::Decoration, literals: &[u32]) -> Decoration {
        let operands = literals.iter().copied().map(Operand::Literal).collect();
        Decoration { kind: kind as u32, operands, inline_source: None }
    }

    pub fn is(&self, kind: spirv::Decoration) -> bool {
        self.kind == kind as u32
    }
}

/// An operand of a decoration or execution mode. Their kinds choose the form of the instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operand {
    Literal(u32),
    Text(StringId),
    Constant(Number),
    Specialization(SpecializationId),
}

/// Module-level memory without a layout: statics, groupshared memory, stage variables and payloads.
#[derive(Clone, Debug)]
pub struct Variable {
    pub name: String,
    /// The declared type.
    pub ty: TypeId,
    pub span: Span,
    pub class: spirv::StorageClass,
    pub decorations: Vec<Decoration>,
}

impl Variable {
    /// One without decorations.
    pub fn new(name: String, ty: TypeId, span: Span, class: spirv::StorageClass) -> Variable {
        Variable { name, ty, span, class, decorations: Vec::new() }
    }

    /// The operands of its decoration of this kind, if it has one.
    pub fn decoration(&self, kind: spirv::Decoration) -> Option<&[Operand]> {
        Some(&self.decorations.iter().find(|it| it.is(kind))?.operands)
    }

    /// The number that a decoration has as its one operand.
    pub fn literal(&self, kind: spirv::Decoration) -> Option<u32> {
        let &[Operand::Literal(number)] = self.decoration(kind)? else { return None };
        Some(number)
    }

    /// A `spirv::BuiltIn`, or any number from inline SPIR-V.
    pub fn built_in(&self) -> Option<u32> {
        self.literal(spirv::Decoration::BuiltIn)
    }
}

/// A resource or array of resources that the host provides.
#[derive(Clone, Debug)]
pub struct Resource {
    pub name: String,
    /// An object type, under any array dimensions.
    pub ty: TypeId,
    pub span: Span,
    pub kind: ResourceKind,
    /// How its contents are laid out, if it is a buffer.
    pub rule: Rule,
    /// Where its counter is, if it has one.
    pub counter: Option<BindingPoint>,
    /// What `[[vk::image_format]]` says.
    pub format: Option<spirv::ImageFormat>,
    pub is_coherent: bool,
    /// Any besides the set, the binding and coherence.
    pub decorations: Vec<Decoration>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ResourceKind {
    Descriptor(BindingPoint),
    PushConstant,
    ShaderRecord,
}

#[derive(Clone, Debug)]
pub struct Specialization {
    pub name: String,
    pub source: SpecializationSource,
    pub default: Number,
    pub decorations: Vec<Decoration>,
}

impl Specialization {
    /// The number by which the host sets it.
    pub fn id(&self) -> Option<u32> {
        let SpecializationSource::Host(id) = self.source else { return None };
        Some(id)
    }
}

#[derive(Clone, Copy, Debug)]
pub enum SpecializationSource {
    Host(u32),
    /// Integer arithmetic on constants and on earlier specialization constants.
    Computed(BinaryOp, [Operand; 2]),
}

/// Whether the invocations of one group share the memory of this class.
pub fn is_group_shared(class: spirv::StorageClass) -> bool {
    matches!(class, spirv::StorageClass::Workgroup | spirv::StorageClass::TaskPayloadWorkgroupEXT)
}
