//! Descriptors of different types that one entry point uses at one binding.

use hlslc_ir::{BindingPoint, Op, Resource, ResourceKind};
use hlslc_reflect::model::DescriptorType;
use hlslc_source::Diagnostic;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::reports::Reports;
use crate::{Root, codes};

pub fn check(root: Root, reports: &mut Reports) {
    let Root { module, function, .. } = root;
    let resources = function.live_insts().filter_map(|value| match function[value].op {
        Op::Resource(id) => Some(id),
        _ => None,
    });
    let mut used: IndexSet<_, FxBuildHasher> = resources.collect();
    used.sort_unstable();
    // The first resource of each descriptor type at each binding, sized or not.
    let mut firsts = FxHashMap::<BindingPoint, Vec<Descriptor>>::default();
    for resource in used.iter().map(|&id| &module.resources[id]) {
        let kind = module.types.object_kind(module.types.innermost(resource.ty));
        let (ResourceKind::Descriptor(point), Some(ty)) =
            (resource.kind, kind.and_then(hlslc_reflect::descriptor_type))
        else {
            continue;
        };
        let new = Descriptor { resource, ty, is_unsized: module.types.is_unsized(resource.ty) };
        let earlier = firsts.entry(point).or_default();
        if let Some(old) = earlier.iter().find(|old| !old.can_share_with(&new)) {
            reports.add(clash(old, &new, point));
        }
        if !earlier.iter().any(|old| (old.ty, old.is_unsized) == (new.ty, new.is_unsized)) {
            earlier.push(new);
        }
    }
}

struct Descriptor<'m> {
    resource: &'m Resource,
    ty: DescriptorType,
    is_unsized: bool,
}

impl Descriptor<'_> {
    /// A combined image sampler serves as either of its halves. Unsized arrays at one binding are
    /// how a shader sees mutable descriptors.
    fn can_share_with(&self, other: &Descriptor) -> bool {
        use DescriptorType::{CombinedImageSampler, SampledImage, Sampler};
        let is_half = |ty| matches!(ty, CombinedImageSampler | SampledImage | Sampler);
        self.ty == other.ty
            || is_half(self.ty) && is_half(other.ty)
            || self.is_unsized && other.is_unsized
    }

    fn kind(&self) -> &'static str {
        match self.ty {
            DescriptorType::Sampler => "a sampler",
            DescriptorType::CombinedImageSampler => "a combined image sampler",
            DescriptorType::SampledImage => "a sampled image",
            DescriptorType::StorageImage => "a storage image",
            DescriptorType::UniformTexelBuffer => "a uniform texel buffer",
            DescriptorType::StorageTexelBuffer => "a storage texel buffer",
            DescriptorType::UniformBuffer => "a uniform buffer",
            DescriptorType::StorageBuffer => "a storage buffer",
            DescriptorType::InputAttachment => "an input attachment",
            _ => "an acceleration structure",
        }
    }
}

fn clash(old: &Descriptor, new: &Descriptor, point: BindingPoint) -> Diagnostic {
    let message = format!(
        "`{}` is {}, but binding {} of set {} already has {}",
        new.resource.name,
        new.kind(),
        point.binding,
        point.set,
        old.kind()
    );
    let note = "Vulkan has one range of numbers for `b`, `t`, `s` and `u` registers; part them with \
                `[[vk::binding]]`, or with `-fvk-b-shift` and its kin";
    Diagnostic::new(&codes::BINDING_CLASH, new.resource.span, message)
        .label(old.resource.span, format!("`{}` is at the same binding", old.resource.name))
        .note(note)
}
