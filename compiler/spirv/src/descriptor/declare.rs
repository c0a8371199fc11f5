//! The variables of bound resources, emulated heaps and counters.

use hlslc_hir::{Heap, Object, ObjectKind, Type, TypeId, Types};
use hlslc_ir::{BindingPoint, Resource, ResourceId, ResourceKind};
use hlslc_layout::Rule;
use hlslc_source::Diagnostic;
use rspirv::dr::Operand;
use rustc_hash::FxHashMap;
use spirv::{Capability, Decoration, StorageClass};

use super::native::NativeHeaps;
use super::{Descriptor, OPAQUE, is_storage_buffer};
use crate::codes;
use crate::globals::Globals;
use crate::types::{Root, user_type};
use crate::writer::{Id, Section, text};

#[derive(Default)]
pub(crate) struct Descriptors {
    declared: FxHashMap<(Source, View), Descriptor>,
    pub(super) native: NativeHeaps,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Source {
    Bound(ResourceId),
    /// An emulated heap has an array for each type of resource, all at one binding.
    Heap {
        heap: Heap,
        ty: TypeId,
        is_coherent: bool,
    },
}

/// Which memory of a resource is meant, and as what.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum View {
    Declared,
    Counter,
    /// A byte buffer as an array of this scalar, for an atomic operation that `uint` cannot do.
    Scalars(TypeId),
}

impl View {
    /// The declared type of that memory, in a resource of type `buffer`.
    pub fn contents(self, types: &Types, buffer: TypeId) -> TypeId {
        match self {
            View::Declared => types.contents(buffer).expect("a buffer has contents"),
            View::Counter => TypeId::INT,
            View::Scalars(scalar) => types.array(scalar, None),
        }
    }
}

impl<'a> Globals<'a> {
    /// The variable of a source, which is declared if it is new.
    pub(super) fn descriptor_variable(&mut self, source: Source, view: View) -> Descriptor {
        let source = match source {
            Source::Heap { is_coherent, .. } if view == View::Counter => {
                let ty = self.types.object(ObjectKind::AppendBuffer, TypeId::INT);
                Source::Heap { heap: Heap::Resource, ty, is_coherent }
            }
            other => other,
        };
        if let Some(&declared) = self.descriptors.declared.get(&(source, view)) {
            return declared;
        }
        let declared = match source {
            Source::Bound(which) => self.declare_bound(which, view),
            Source::Heap { heap, ty, is_coherent } => {
                self.declare(&self.heap_array(heap, ty, is_coherent), view)
            }
        };
        self.descriptors.declared.insert((source, view), declared);
        declared
    }

    /// With `-fspv-reflect` a buffer names its counter, which must be declared before it.
    fn declare_bound(&mut self, which: ResourceId, view: View) -> Descriptor {
        let resource = &self.module.resources[which];
        if view != View::Declared || resource.counter.is_none() || !self.options.reflect_decorations
        {
            return self.declare(resource, view);
        }
        let counter = self.descriptor_variable(Source::Bound(which), View::Counter).variable;
        let declared = self.declare(resource, view);
        self.decorate_by(declared.variable, Decoration::CounterBuffer, &[Operand::IdRef(counter)]);
        declared
    }

    /// Declares the resources that stay even if no code uses them, and gives their variables.
    pub fn preserved_resources(&mut self) -> Vec<Id> {
        let mut variables = Vec::new();
        let keeps_all = self.module.keeps_unused_resources;
        for (which, resource) in self.module.resources.iter().filter(|_| keeps_all) {
            self.writer.span = resource.span;
            for view in [View::Declared].into_iter().chain(resource.counter.map(|_| View::Counter))
            {
                variables.push(self.descriptor_variable(Source::Bound(which), view).variable);
            }
        }
        variables
    }

    /// The part of an emulated heap that holds resources of type `ty`.
    fn heap_array(&self, heap: Heap, ty: TypeId, is_coherent: bool) -> Resource {
        let heaps = self.module.heaps;
        let binding = if heap == Heap::Resource { heaps.resources } else { heaps.samplers };
        Resource {
            name: ObjectKind::Heap(heap).to_string(),
            ty: self.types.array(ty, None),
            span: self.writer.span,
            kind: ResourceKind::Descriptor(binding.unwrap_or(BindingPoint { set: 0, binding: 0 })),
            rule: self.module.descriptor_rule(ty),
            counter: heaps.counters,
            format: None,
            is_coherent,
            decorations: Vec::new(),
        }
    }

    fn declare(&mut self, resource: &Resource, view: View) -> Descriptor {
        let element = self.types.innermost(resource.ty);
        let object = self.types.as_object(element);
        let (class, ty) = match object {
            None => (StorageClass::UniformConstant, self.value_type(element)),
            Some(object) => match self.opaque_type(object, resource.format) {
                Some(ty) => (StorageClass::UniformConstant, ty),
                None => self.block_type(object, Some(resource), view),
            },
        };
        let whole = self.descriptor_array(resource.ty, ty);
        let variable = self.define_variable(Section::Globals, class, whole, None);
        match view {
            View::Counter => self.describe_counter(variable, resource),
            _ => self.describe_resource(variable, resource),
        }
        // The interlock orders accesses, but makes no write visible by itself.
        let is_coherent = resource.is_coherent || self.module.is_ordered_view(element);
        if is_coherent && !self.has_vulkan_memory_model {
            self.decorate(variable, Decoration::Coherent, &[]);
        }
        if let (Some(object), ResourceKind::Descriptor(own)) = (object, resource.kind) {
            // The host's mappings of a descriptor heap look for this on the variable.
            if is_storage_buffer(object.kind) && !object.kind.is_writable() {
                self.decorate(variable, Decoration::NonWritable, &[]);
            }
            let binding = if view == View::Counter { resource.counter } else { Some(own) };
            binding.inspect(|&binding| self.note_overlaps(variable, binding, object.kind));
        }
        let object = object.unwrap_or(OPAQUE);
        Descriptor {
            format: resource.format,
            is_coherent,
            ..Descriptor::new(variable, class, ty, object)
        }
    }

    /// Vulkan's descriptor arrays have one dimension.
    fn descriptor_array(&mut self, declared: TypeId, element: Id) -> Id {
        let Type::Array(..) = self.types.get(declared) else { return element };
        let length = self.types.flat_length(declared);
        if length.is_none() {
            self.require(Capability::RuntimeDescriptorArray);
        }
        self.array_type(element, length)
    }

    fn describe_resource(&mut self, variable: Id, resource: &Resource) {
        self.name(variable, &resource.name);
        self.decorate_variable(variable, resource.ty, &resource.decorations);
        let ResourceKind::Descriptor(binding) = resource.kind else { return };
        self.bind(variable, binding);
        if self.options.reflect_decorations
            && let Some(name) = user_type(self.types, resource)
        {
            self.decorate_by(variable, Decoration::UserTypeGOOGLE, &[text(&name)]);
        }
    }

    fn describe_counter(&mut self, variable: Id, resource: &Resource) {
        self.name(variable, &format!("counter.var.{}", resource.name));
        let Some(binding) = resource.counter else {
            let message = "this buffer's counter has no binding";
            let diagnostic = Diagnostic::new(&codes::NO_COUNTER, self.writer.span, message);
            let note =
                "a native heap has no counters: place an array of them with -fvk-bind-counter-heap";
            return self.report(diagnostic.note(note));
        };
        self.bind(variable, binding);
    }

    fn bind(&mut self, variable: Id, BindingPoint { set, binding }: BindingPoint) {
        self.decorate(variable, Decoration::DescriptorSet, &[set]);
        self.decorate(variable, Decoration::Binding, &[binding]);
    }

    /// The rule that a buffer's block is written with. One from a heap has no `resource`.
    pub fn block_rule(&self, buffer: Object, resource: Option<&Resource>) -> Rule {
        match resource.map_or(self.layouts.rule_of(buffer.kind), |resource| resource.rule) {
            // The block of a byte buffer is an array of words.
            Rule::Bytes => self.layouts.storage_rule(),
            rule => self.layouts.expressible(self.types, buffer.element, rule),
        }
    }

    /// The storage class and the block of a buffer. One from a native heap has no `resource`.
    pub(super) fn block_type(
        &mut self,
        buffer: Object,
        resource: Option<&Resource>,
        view: View,
    ) -> (StorageClass, Id) {
        let ty = self.types.intern(Type::Object(buffer));
        let contents = view.contents(self.types, ty);
        let variety = if view == View::Counter { TypeId::VOID } else { ty };
        let class = match resource.map(|resource| resource.kind) {
            Some(ResourceKind::PushConstant) => StorageClass::PushConstant,
            Some(ResourceKind::ShaderRecord) => StorageClass::ShaderRecordBufferKHR,
            _ if buffer.kind == ObjectKind::ConstantBuffer => StorageClass::Uniform,
            _ => StorageClass::StorageBuffer,
        };
        self.require_narrow_storage(contents, class);
        let is_storage = class == StorageClass::StorageBuffer;
        // DXC keeps to the old form of storage buffers for as long as SPIR-V has it.
        let (class, decoration) = match is_storage && resource.is_some() && self.version < (1, 4) {
            true => (StorageClass::Uniform, Decoration::BufferBlock),
            false => (class, Decoration::Block),
        };
        let is_read_only = is_storage && !buffer.kind.is_writable();
        let name = match view {
            View::Counter => "type.ACSBuffer.counter".to_owned(),
            _ => self.block_name(buffer, resource),
        };
        let (rule, first_new) = (self.block_rule(buffer, resource), self.writer.bound());
        let root = Root::Block { decoration, is_read_only, variety };
        let block = self.root_type(contents, rule, root, || name);
        if view == View::Counter && block >= first_new {
            self.name_member(block, 0, "counter");
        }
        (class, block)
    }
}
