//! SSA in a tree of regions, with labelled exits that carry values.
//!
//! # Invariants
//!
//! - A [`Value`] is visible after its definition in its own block and in the blocks nested there.
//!   It leaves a [`Node`] only as an argument of an [`Exit`], so dominance is lexical. Constants stand
//!   in no block and are visible everywhere in their function.
//! - A value has a [value type](hlslc_hir::Types::value_type), and so no layout.
//! - A *place* ([`Op::is_place`]) is written as an instruction but never computed: it has the declared
//!   type of the memory it names, and may only be the base of another place or the operand of an
//!   access or a call. It is never an exit's argument, stored or selected.
//! - A long vector is made and taken apart as an array is. An operation computes with a whole one
//!   only if the module may use `SPV_EXT_long_vector`.
//! - A resource is a value, and may go wherever values go.
//! - The operations are a closed set, but for the user's inline SPIR-V. One table gives the
//!   signature and the [properties](Module::properties) of each.
//! - An `If` is left only by the exits of its own two blocks.
//!
//! # The legal form
//!
//! The mid-end hands the emitter a module in which, besides:
//!
//! - Only entry points, exports and `[noinline]` functions are left, with the variables they use.
//! - Every resource operand is directly an [`Op::Resource`] with all its indices, an
//!   [`Op::FromHeap`], or an acceleration structure from an [`Op::Instruction`]. No local, variable,
//!   parameter, exit or aggregate holds a resource.
//! - [`Op::Precise`] and [`Op::NonUniform`] have become [`Flags`]. Only resources are non-uniform.
//! - Each [`Op::HitValue`] has become an [`Op::Hit`]. A hit object that is left is a [handle](HIT_HANDLE).
//! - [`Op::ExtractAt`] takes only vectors, and a place that is passed to a call is a whole local.
//! - An exit crosses only `If`s on the way to its target, except that it may also cross `Switch`es and
//!   `Scope`s to leave or continue the innermost loop.
#![forbid(unsafe_code)]

pub mod arithmetic;
mod builder;
mod calls;
mod debug;
mod function;
mod hit_objects;
mod interface;
mod members;
mod module;
mod op;
mod operation;
mod print;
mod print_declarations;
mod restrict;
mod rewrite;
mod stages;
mod verify;
mod walk;

pub use builder::{Builder, Editor};
pub use calls::post_order;
pub use debug::{
    DebugInfo, Scope, ScopeId, ScopeKind, Site, SiteId, SourceVariable, SourceVariableId,
};
pub use function::{
    Block, BlockId, Case, Exit, Flags, Function, Inst, Item, Local, LocalId, Node, NodeId,
    NodeKind, Origin, Value, Values,
};
pub use hit_objects::HIT_HANDLE;
pub use interface::{
    BindingPoint, Decoration, EntryPoint, ExecutionMode, Operand, Resource, ResourceId,
    ResourceKind, Specialization, SpecializationId, SpecializationSource, Variable, VariableId,
    is_group_shared,
};
pub use members::{MemberLists, MembersId};
pub use module::{FunctionId, HeapBindings, Module, Requirements, StringId};
pub use op::{AtomicOp, CheckOp, ImageAccess, Instruction, InstructionId, Op, Scan, Slot, StageOp};
pub use operation::{
    DerivativeOp, Effect, FoldOp, GLSL_SET, HitOp, ImageOp, InterpolateOp, MathOp, NonSemantic,
    Opcode, Properties, RayQueryOp, SystemOp, Terminator, Traits, WaveOp,
};
pub use rewrite::Aliases;
pub use stages::{ChangedBy, StageLimit};
pub use verify::Form;
