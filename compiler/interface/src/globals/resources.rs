//! Turns the globals that have descriptors into the module's resources.

use hlslc_hir::{
    AttributeKind, Global, GlobalId, GlobalKind, Modifiers, ObjectKind, Type, TypeId, Types,
};
use hlslc_ir::{Binding, Decoration, Module, Resource, ResourceKind};
use hlslc_options::Stage;
use rustc_hash::FxHashMap;
use spirv::StorageClass;

use super::Declared;
use super::bindings::{Binder, Request};
use super::image_format::declared_format;
use super::usage::Usage;
use crate::values::member_type;
use crate::{Fallible, Interface, codes, error};

/// The most resources and structs that one global may be split into.
const MAX_FLATTENED: u32 = 1 << 16;

impl Interface<'_> {
    /// A resource with all that the global's declaration says of it.
    pub(super) fn resource(
        &self,
        module: &mut Module,
        global: &Global,
        kind: ResourceKind,
    ) -> Fallible<Resource> {
        let annotations = &global.annotations;
        let mut decorations = self.inline_decorations(module, annotations)?;
        let attachment = annotations.get(AttributeKind::InputAttachmentIndex);
        decorations.extend(
            attachment
                .and_then(|attribute| attribute.uint(0))
                .map(|index| Decoration::new(spirv::Decoration::InputAttachmentIndex, &[index])),
        );
        Ok(Resource {
            name: self.symbols.name(global.name).to_owned(),
            ty: global.ty,
            span: global.span,
            kind,
            counter: None,
            format: declared_format(&module.types, global)?,
            is_coherent: annotations.modifiers.contains(Modifiers::GLOBALLY_COHERENT),
            decorations,
        })
    }

    pub(super) fn declare_descriptors(&mut self, module: &mut Module) -> Fallible {
        let usage = Usage::of(self.program, &module.types, self.symbols);
        let (owners, requests): (Vec<_>, Vec<_>) =
            self.requests(module, &usage)?.into_iter().unzip();
        let mut binder = Binder::new(self.options, &module.types);
        let bindings = binder.bind(&requests)?;
        module.heaps = binder.bind_heaps(&usage)?;

        let keys = owners.iter().zip(&requests).map(|(&id, request)| (id, request.is_counter));
        let bindings: FxHashMap<_, _> = keys.zip(bindings).collect();
        for (id, global) in &self.program.globals {
            let binding = bindings.get(&(id, false)).copied();
            match (&self.globals[id], binding) {
                (&Declared::Variable(variable), Some(Binding { set, binding })) => {
                    module.variables[variable].decorations.extend([
                        Decoration::new(spirv::Decoration::DescriptorSet, &[set]),
                        Decoration::new(spirv::Decoration::Binding, &[binding]),
                    ]);
                }
                _ if is_descriptor(global) => {
                    let binding = binding.unwrap_or(Binding { set: 0, binding: 0 });
                    let mut whole =
                        self.resource(module, global, ResourceKind::Descriptor(binding))?;
                    whole.counter = bindings.get(&(id, true)).copied();
                    let first = module.resources.next_key();
                    self.globals[id] = self.split(module, whole);
                    if global.annotations.has(AttributeKind::CombinedImageSampler) {
                        self.deferred
                            .combined
                            .extend(module.resources.keys().filter(|&id| id >= first));
                    }
                }
                _ => {}
            }
        }
        self.deferred.check_combined(module)
    }
}

impl<'a> Interface<'a> {
    /// Everything that needs a binding, in the order in which free ones are handed out.
    fn requests(&self, module: &Module, usage: &Usage) -> Fallible<Vec<(GlobalId, Request<'a>)>> {
        let types = &module.types;
        let kind_of = |global: &Global| Some(types.as_object(types.innermost(global.ty))?.kind);
        let is_struct =
            |global: &Global| global.kind == GlobalKind::Bound && kind_of(global).is_none();
        let flattens = self.options.bindings.flatten_arrays;
        // In DXC, one struct of resources makes every array of the module reserve as if flattened.
        let reserves_all = flattens || self.program.globals.values().any(is_struct);
        let request = |id: GlobalId, is_counter: bool| {
            let global = &self.program[id];
            let is_spread = if is_counter { flattens } else { reserves_all };
            let mut budget = MAX_FLATTENED;
            match binding_count(types, global.ty, flattens, &mut budget) {
                Some(count) => {
                    let count = if is_spread { count.max(1) } else { 1 };
                    Ok((id, Request { global, is_counter, count }))
                }
                None => {
                    let message = format!("this is split into more than {MAX_FLATTENED} resources");
                    error(&codes::BINDING_RANGE, global.span, message)
                }
            }
        };
        let always_counts = |id: GlobalId| {
            let kind = kind_of(&self.program[id]);
            matches!(kind, Some(ObjectKind::AppendBuffer | ObjectKind::ConsumeBuffer))
        };
        let mut requests = Vec::new();
        for id in self.program.globals.keys().filter(|&id| self.takes_binding(module, id)) {
            requests.push(request(id, false)?);
            if always_counts(id) {
                requests.push(request(id, true)?);
            }
        }
        for &id in &usage.counted {
            if self.program[id].kind == GlobalKind::Bound && !always_counts(id) {
                requests.push(request(id, true)?);
            }
        }
        Ok(requests)
    }

    fn takes_binding(&self, module: &Module, id: GlobalId) -> bool {
        use StorageClass::{StorageBuffer, Uniform, UniformConstant};
        let global = &self.program[id];
        if let Declared::Variable(variable) = self.globals[id] {
            let variable = &module.variables[variable];
            let is_binding = |it: &Decoration| it.kind == spirv::Decoration::Binding as u32;
            return matches!(variable.class, UniformConstant | Uniform | StorageBuffer)
                && !variable.decorations.iter().any(is_binding);
        }
        // Other stages of the same file pass over input attachments, which they cannot read.
        let has_attachments = matches!(self.options.profile.stage, Stage::Pixel | Stage::Library);
        is_descriptor(global)
            && (has_attachments || !global.annotations.has(AttributeKind::InputAttachmentIndex))
    }

    /// Adds a resource, or one for each member of a struct or of a flattened array.
    fn split(&self, module: &mut Module, whole: Resource) -> Declared {
        let flattens = self.options.bindings.flatten_arrays;
        let Some(count) = split_count(&module.types, whole.ty, flattens) else {
            return Declared::Resource(module.resources.push(whole));
        };
        let mut next = whole.clone();
        let members = (0..count).map(|index| {
            let ty = member_type(&module.types, whole.ty, index);
            let name = match module.types.as_struct(whole.ty) {
                Some(definition) => {
                    let field = self.symbols.name(definition.fields[index as usize].name);
                    format!("{}.{field}", whole.name)
                }
                None => format!("{}[{index}]", whole.name),
            };
            let member = Resource { name, ty, ..next.clone() };
            let used = binding_count(&module.types, ty, flattens, &mut { MAX_FLATTENED });
            advance(&mut next, used.unwrap_or_default());
            self.split(module, member)
        });
        Declared::Members(members.collect())
    }
}

fn is_descriptor(global: &Global) -> bool {
    matches!(global.kind, GlobalKind::Bound | GlobalKind::Block | GlobalKind::LooseUniforms)
}

fn advance(resource: &mut Resource, count: u32) {
    if let ResourceKind::Descriptor(Binding { binding, .. }) = &mut resource.kind {
        *binding = binding.saturating_add(count);
    }
    if let Some(Binding { binding, .. }) = &mut resource.counter {
        *binding = binding.saturating_add(count);
    }
}

/// Into how many members a type is split, if it is no single descriptor or array of them.
fn split_count(types: &Types, ty: TypeId, flattens: bool) -> Option<u32> {
    let is_split = match types.get(ty) {
        Type::Struct(_) => true,
        Type::Array(..) => flattens || types.as_struct(types.innermost(ty)).is_some(),
        _ => false,
    };
    types.member_count(ty).filter(|_| is_split)
}

/// How many bindings a type takes if each element has its own. Splitting spends the `budget`.
fn binding_count(types: &Types, ty: TypeId, flattens: bool, budget: &mut u32) -> Option<u32> {
    if let Some(count) = split_count(types, ty, flattens) {
        *budget = budget.checked_sub(count)?;
        return (0..count).try_fold(0u32, |sum, index| {
            let member = binding_count(types, member_type(types, ty, index), flattens, budget)?;
            Some(sum.saturating_add(member))
        });
    }
    match types.get(ty) {
        Type::Array(element, Some(length)) => {
            Some(length.saturating_mul(binding_count(types, element, flattens, budget)?))
        }
        _ => Some(1),
    }
}
