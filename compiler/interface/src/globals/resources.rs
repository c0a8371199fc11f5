//! Turns the globals that have descriptors into the module's resources.

use cranelift_entity::EntitySet;
use hlslc_hir::{AttributeKind, Global, GlobalId, GlobalKind, ObjectKind, Types};
use hlslc_ir::{BindingPoint, Decoration, Module, Resource, ResourceId, ResourceKind};
use hlslc_options::Stage;
use hlslc_source::{Diagnostic, Diagnostics};
use rustc_hash::{FxHashMap, FxHashSet};
use spirv::StorageClass;

use super::bindings::{Binder, Request};
use super::image_format::declared_format;
use super::split::{MAX_FLATTENED, binding_count, counter_count};
use super::usage::ImplicitBindings;
use super::{GlobalValue, holds};
use crate::{Fallible, Interface, codes, error, reported};

impl<'a> Interface<'a> {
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
            rule: match kind {
                ResourceKind::Descriptor(_) => module.descriptor_rule(global.ty),
                _ => module.layouts.storage_rule(),
            },
            counter: None,
            format: declared_format(&module.types, global)?,
            is_coherent: annotations.modifiers.is_coherent(),
            decorations,
        })
    }

    /// Binds and declares the descriptors, except the globals that have been `refused`.
    pub(super) fn declare_descriptors(
        &mut self,
        module: &mut Module,
        refused: &EntitySet<GlobalId>,
        diagnostics: &mut Diagnostics,
    ) {
        let mark = diagnostics.mark();
        let implicit = ImplicitBindings::of(self.program, &module.types);
        let (owners, requests): (Vec<_>, Vec<_>) =
            self.requests(module, &implicit, refused, diagnostics).into_iter().unzip();
        let mut binder = Binder::new(self.options, &module.types);
        let bindings = binder.bind(&requests, diagnostics);
        module.heaps = binder.bind_heaps(&implicit, diagnostics);
        let is_bound = !diagnostics.has_errors_since(mark);

        let keys = owners.iter().zip(&requests).map(|(&id, request)| (id, request.is_counter));
        let bindings: FxHashMap<_, _> =
            keys.zip(bindings).filter_map(|(key, binding)| Some((key, binding?))).collect();
        for (id, global) in self.program.globals.iter() {
            let binding = bindings.get(&(id, false)).copied();
            match (&self.globals[id], binding) {
                (&GlobalValue::Variable(variable), Some(BindingPoint { set, binding })) => {
                    module.variables[variable].decorations.extend([
                        Decoration::new(spirv::Decoration::DescriptorSet, &[set]),
                        Decoration::new(spirv::Decoration::Binding, &[binding]),
                    ]);
                }
                (_, None) if global.kind == GlobalKind::Block => {}
                (_, None) if !is_bound || refused.contains(id) => {}
                _ if is_descriptor(global) => {
                    let counters = bindings.get(&(id, true)).copied();
                    let declared = self.declare_descriptor(module, global, binding, counters);
                    self.globals[id] = reported(declared, diagnostics).unwrap_or_default();
                }
                _ => {}
            }
        }
        // A half that has an error of its own would seem to be missing.
        let is_lost_half = |(id, global): (GlobalId, &Global)| {
            matches!(self.globals[id], GlobalValue::Nothing)
                && global.annotations.has(AttributeKind::CombinedImageSampler)
        };
        let has_errors = !refused.is_empty() || diagnostics.has_errors_since(mark);
        if !(has_errors && self.program.globals.iter().any(is_lost_half)) {
            check_combined(module, &self.deferred.combined, diagnostics);
        }
    }

    fn declare_descriptor(
        &mut self,
        module: &mut Module,
        global: &Global,
        binding: Option<BindingPoint>,
        counters: Option<BindingPoint>,
    ) -> Fallible<GlobalValue> {
        let binding = binding.unwrap_or(BindingPoint { set: 0, binding: 0 });
        let whole = self.resource(module, global, ResourceKind::Descriptor(binding))?;
        let first = module.resources.next_key();
        let op = self.split(module, whole)?;
        if global.annotations.has(AttributeKind::CombinedImageSampler) {
            self.deferred.combined.extend(module.resources.keys().filter(|&id| id >= first));
        }
        if let Some(counters) = counters {
            place_counters(module, first, counters);
        }
        Ok(GlobalValue::Bound(op))
    }

    /// Everything that needs a binding, in the order in which free ones are handed out.
    fn requests(
        &self,
        module: &Module,
        implicit: &ImplicitBindings,
        refused: &EntitySet<GlobalId>,
        diagnostics: &mut Diagnostics,
    ) -> Vec<(GlobalId, Request<'a>)> {
        let types = &module.types;
        let kind_of = |global: &Global| Some(types.as_object(types.innermost(global.ty))?.kind);
        let is_struct =
            |global: &Global| global.kind == GlobalKind::Bound && kind_of(global).is_none();
        let flattens = self.options.bindings.flatten_arrays;
        // In DXC, one struct of resources makes every array of the module reserve as if flattened.
        let reserves_all = flattens || self.program.globals.values().any(is_struct);
        let request = |id: GlobalId, is_counter: bool| {
            let global = &self.program[id];
            match binding_count(types, global.ty, flattens) {
                Some(count) => {
                    let count = match is_counter {
                        true => counter_count(types, global.ty, flattens),
                        false if reserves_all => count,
                        false => 1,
                    };
                    Ok((id, Request { global, is_counter, count: count.max(1) }))
                }
                None => {
                    let message = format!("this is split into more than {MAX_FLATTENED} resources");
                    error(&codes::BINDING_RANGE, global.span, message)
                }
            }
        };
        let always_counts = |id: GlobalId| {
            holds(types, self.program[id].ty, |kind| {
                matches!(kind, ObjectKind::AppendBuffer | ObjectKind::ConsumeBuffer)
            })
        };
        let mut requests = Vec::new();
        for id in self.binding_order(module) {
            requests.push((id, false));
            if always_counts(id) {
                requests.push((id, true));
            }
        }
        for &id in &implicit.counted {
            if self.program[id].kind == GlobalKind::Bound && !always_counts(id) {
                requests.push((id, true));
            }
        }
        requests.retain(|&(id, _)| !refused.contains(id));
        let granted = |(id, is_counter)| reported(request(id, is_counter), diagnostics);
        requests.into_iter().filter_map(granted).collect()
    }

    /// The globals that take a binding. A `cbuffer` follows the resources that are declared in it.
    fn binding_order(&self, module: &Module) -> Vec<GlobalId> {
        let mut ids: Vec<_> =
            self.program.globals.keys().filter(|&id| self.takes_binding(module, id)).collect();
        if !self.program.block_ends.is_empty() {
            let ends: FxHashMap<_, _> = self.program.block_ends.iter().copied().collect();
            ids.sort_by_key(|id| ends.get(id).map_or((*id, false), |&end| (end, true)));
        }
        ids
    }

    /// Whether it is a struct without resources, or a `cbuffer` that declares no variable but
    /// resources.
    fn is_empty(&self, types: &Types, id: GlobalId) -> bool {
        let global = &self.program[id];
        if global.kind != GlobalKind::Block {
            return types.as_struct(types.innermost(global.ty)).is_some()
                && binding_count(types, global.ty, false) == Some(0);
        }
        let holds_static = |&(block, last): &(GlobalId, GlobalId)| {
            let mut inner = (block.as_u32()..=last.as_u32()).map(GlobalId::from_u32);
            block == id
                && inner.any(|id| {
                    matches!(self.program[id].kind, GlobalKind::Static | GlobalKind::Constant)
                })
        };
        types.contents(global.ty).is_some_and(|members| types.member_count(members) == Some(0))
            && !self.program.block_ends.iter().any(holds_static)
    }

    fn takes_binding(&self, module: &Module, id: GlobalId) -> bool {
        use StorageClass::{StorageBuffer, Uniform, UniformConstant};
        let global = &self.program[id];
        if let GlobalValue::Variable(variable) = self.globals[id] {
            let variable = &module.variables[variable];
            return matches!(variable.class, UniformConstant | Uniform | StorageBuffer)
                && variable.decoration(spirv::Decoration::Binding).is_none();
        }
        // Other stages of the same file pass over input attachments, which they cannot read.
        let has_attachments = matches!(self.options.profile.stage, Stage::Pixel | Stage::Library);
        is_descriptor(global)
            && !self.is_empty(&module.types, id)
            && (has_attachments || !global.annotations.has(AttributeKind::InputAttachmentIndex))
    }
}

/// Each half of a combined image sampler needs the other at its binding.
fn check_combined(module: &Module, marked: &[ResourceId], diagnostics: &mut Diagnostics) {
    let half = |&id: &ResourceId| {
        let resource = &module.resources[id];
        (resource.kind, holds(&module.types, resource.ty, ObjectKind::is_sampler))
    };
    let halves: FxHashSet<_> = marked.iter().map(half).collect();
    for id in marked {
        let (binding, is_sampler) = half(id);
        if !halves.contains(&(binding, !is_sampler)) {
            let partner = if is_sampler { "texture" } else { "sampler" };
            let message =
                format!("no {partner} with `vk::combinedImageSampler` shares this binding");
            let span = module.resources[*id].span;
            diagnostics.report(Diagnostic::new(&codes::UNPAIRED_SAMPLER, span, message));
        }
    }
}

/// Gives consecutive bindings to the counters of the resources from `first` on.
fn place_counters(module: &mut Module, first: ResourceId, mut next: BindingPoint) {
    for resource in module.resources.values_mut().skip(first.as_u32() as usize) {
        if holds(&module.types, resource.ty, ObjectKind::has_counter) {
            resource.counter = Some(next);
            next.binding = next.binding.saturating_add(1);
        }
    }
}

fn is_descriptor(global: &Global) -> bool {
    matches!(global.kind, GlobalKind::Bound | GlobalKind::Block | GlobalKind::LooseUniforms)
}
