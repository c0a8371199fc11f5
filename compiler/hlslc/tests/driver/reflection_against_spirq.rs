//! Reflection agrees with what spirq reads from the module itself.

use hlslc::reflection::{DescriptorType, Reflection, Type};
use spirq::prelude::{DescriptorType as Theirs, ReflectConfig, Type as TheirType, Variable};

use crate::reflection::compile;

#[test]
fn spirq_reads_the_same_from_the_module() {
    for layout in
        ["-Zpc", "-Zpr", "-fvk-use-gl-layout", "-fvk-use-dx-layout", "-fvk-use-scalar-layout"]
    {
        let flags = format!("-T ps_6_6 -fspv-target-env=vulkan1.2 -fvk-t-shift 20 0 {layout}");
        let shader = compile(include_str!("shaders/resources.hlsl"), &flags);
        let entries = ReflectConfig::new().spv(shader.words()).ref_all_rscs(true).reflect();
        let mut theirs: Vec<String> =
            entries.unwrap()[0].vars.iter().flat_map(their_facts).collect();
        let mut ours = our_facts(shader.reflection());
        theirs.sort();
        ours.sort();
        assert_eq!(ours, theirs, "{layout}");
        assert_eq!(ours.len(), 38, "{ours:#?}");
    }
}

fn our_facts(reflection: &Reflection) -> Vec<String> {
    let mut facts = Vec::new();
    for it in &reflection.bindings {
        let place = format!("{}.{}", it.set, it.binding);
        facts.push(format!("{place} {:?} x{}", it.resource.descriptor_type, it.count.unwrap_or(0)));
        match &it.resource.contents {
            // SPIR-V wraps an unsized array in a block.
            Some(array @ Type::Array { .. }) => {
                our_layout(reflection, array, format!("{place} +0"), &mut facts);
            }
            Some(block) => our_layout(reflection, block, place, &mut facts),
            None => {}
        }
    }
    for block in &reflection.push_constants {
        our_layout(reflection, &block.contents, "push".to_owned(), &mut facts);
    }
    let entry = &reflection.entry_points[0];
    for (kind, variables) in [("in", &entry.inputs), ("out", &entry.outputs)] {
        facts.extend(variables.iter().filter_map(|it| Some(format!("{kind} {}", it.location?))));
    }
    facts
        .extend(reflection.specialization_constants.iter().map(|it| format!("constant {}", it.id)));
    facts
}

fn our_layout(reflection: &Reflection, ty: &Type, path: String, facts: &mut Vec<String>) {
    match ty {
        Type::Struct { index, .. } => {
            for member in &reflection.structs[*index].members {
                our_layout(reflection, &member.ty, format!("{path} +{}", member.offset), facts);
            }
        }
        Type::Array { element, length, stride, .. } => {
            our_layout(reflection, element, format!("{path} [{length:?} by {stride}]"), facts);
        }
        Type::Matrix { rows, columns, row_major, stride, .. } => {
            facts.push(format!("{path} {rows}x{columns} by {stride} {row_major}"));
        }
        Type::Vector { count, .. } => facts.push(format!("{path} x{count}")),
        _ => facts.push(path),
    }
}

fn their_facts(variable: &Variable) -> Vec<String> {
    let mut facts = Vec::new();
    match variable {
        Variable::Input { location, .. } => facts.push(format!("in {}", location.loc())),
        Variable::Output { location, .. } => facts.push(format!("out {}", location.loc())),
        Variable::SpecConstant { spec_id, .. } => facts.push(format!("constant {spec_id}")),
        Variable::PushConstant { ty, .. } => their_layout(ty, "push".to_owned(), &mut facts),
        Variable::Descriptor { desc_bind, desc_ty, ty, nbind, .. } => {
            let place = format!("{}.{}", desc_bind.set(), desc_bind.bind());
            facts.push(format!("{place} {:?} x{nbind}", descriptor_type(desc_ty)));
            if ty.is_struct() {
                their_layout(ty, place, &mut facts);
            }
        }
    }
    facts
}

fn descriptor_type(theirs: &Theirs) -> DescriptorType {
    match theirs {
        Theirs::Sampler() => DescriptorType::Sampler,
        Theirs::CombinedImageSampler() => DescriptorType::CombinedImageSampler,
        Theirs::SampledImage() => DescriptorType::SampledImage,
        Theirs::StorageImage(_) => DescriptorType::StorageImage,
        Theirs::UniformTexelBuffer() => DescriptorType::UniformTexelBuffer,
        Theirs::StorageTexelBuffer(_) => DescriptorType::StorageTexelBuffer,
        Theirs::UniformBuffer() => DescriptorType::UniformBuffer,
        Theirs::StorageBuffer(_) => DescriptorType::StorageBuffer,
        Theirs::InputAttachment(_) => DescriptorType::InputAttachment,
        Theirs::AccelStruct() => DescriptorType::AccelerationStructure,
    }
}

fn their_layout(ty: &TheirType, path: String, facts: &mut Vec<String>) {
    match ty {
        TheirType::Struct(it) => {
            for member in &it.members {
                their_layout(&member.ty, format!("{path} +{}", member.offset.unwrap()), facts);
            }
        }
        TheirType::Array(it) => {
            let path = format!("{path} [{:?} by {}]", it.nelement, it.stride.unwrap());
            their_layout(&it.element_ty, path, facts);
        }
        // SPIR-V's columns are HLSL's rows.
        TheirType::Matrix(it) => {
            let (rows, columns, stride) = (it.nvector, it.vector_ty.nscalar, it.stride.unwrap());
            let row_major = it.axis_order == Some(spirq::ty::MatrixAxisOrder::ColumnMajor);
            facts.push(format!("{path} {rows}x{columns} by {stride} {row_major}"));
        }
        TheirType::Vector(it) => facts.push(format!("{path} x{}", it.nscalar)),
        _ => facts.push(path),
    }
}
