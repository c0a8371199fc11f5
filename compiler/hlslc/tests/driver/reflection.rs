//! What reflection says of bindings, heaps, stage variables and requirements.

use hlslc::reflection::{HeapKind, Reflection, Slot};
use hlslc::{Options, Shader};

use crate::project::Project;

pub fn compile(source: &str, flags: &str) -> Shader {
    hlslc::compile("a.hlsl", source, &Options::from_args(flags.split(' ')).unwrap()).unwrap()
}

#[test]
fn json() {
    let project = Project::new(&[("a.hlsl", include_str!("shaders/list.hlsl"))]);
    let run = project.hlslc("-T cs_6_6 -fspv-target-env=vulkan1.1 a.hlsl --reflect -");
    insta::assert_snapshot!(run.succeeds().stdout);
}

#[test]
fn heaps_in_both_forms() {
    let source = "float4 main() : SV_Target {
        Texture2D image = ResourceDescriptorHeap[0];
        RWStructuredBuffer<uint> queue = ResourceDescriptorHeap[1];
        SamplerState filter = SamplerDescriptorHeap[0];
        return image.Sample(filter, queue[queue.IncrementCounter()]);
    }";
    let heaps = |flags: &str| {
        let common = "-T ps_6_6 -fspv-target-env=vulkan1.3 -fvk-bind-counter-heap 7 2";
        let shader = compile(source, &format!("{common} {flags}"));
        let Reflection { heaps, requirements, .. } = shader.reflection().clone();
        let heaps = heaps.iter().map(|it| (it.kind, it.slot, it.stride, it.resources.len()));
        (heaps.collect::<Vec<_>>(), requirements.device_extensions.join(" "))
    };
    let slot = |set, binding| Some(Slot { set, binding });
    let counters = (HeapKind::Counter, slot(2, 7), None, 0);

    let emulated =
        [(HeapKind::Resource, slot(0, 0), None, 2), (HeapKind::Sampler, slot(0, 1), None, 1)];
    let (found, extensions) = heaps("-fspv-use-emulated-heap");
    assert_eq!(found, [&emulated[..], &[counters]].concat());
    assert_eq!(extensions, "VK_EXT_mutable_descriptor_type");

    let native = [(HeapKind::Resource, None, Some(64), 2), (HeapKind::Sampler, None, None, 1)];
    let (found, extensions) = heaps("-fspv-use-descriptor-heap -fvk-resource-heap-stride 64 -Vd");
    assert_eq!(found, [&native[..], &[counters]].concat());
    assert_eq!(extensions, "VK_EXT_descriptor_heap VK_KHR_shader_untyped_pointers");
}

#[test]
fn a_binding_knows_which_entry_points_use_it() {
    let source = "RWByteAddressBuffer first, both, unused;
        [shader(\"compute\")] [numthreads(1, 1, 1)] void a() { both.Store(0, first.Load(0)); }
        [shader(\"compute\")] [numthreads(1, 1, 1)] void b() { both.Store(0, 1); }";
    let shader = compile(source, "-T lib_6_6");
    let bindings = shader.reflection().bindings.iter();
    let users: Vec<_> = bindings.map(|it| (&*it.name, &*it.entry_points)).collect();
    assert_eq!(users, [("first", &[0][..]), ("both", &[0, 1][..])]);
}

#[test]
fn a_buffer_that_is_only_counted_is_listed_with_its_counter() {
    let source = "RWStructuredBuffer<uint> queue; void main() { queue.IncrementCounter(); }";
    let shader = compile(source, "-T ps_6_0");
    let counters: Vec<_> = shader.reflection().bindings.iter().map(|it| it.counter).collect();
    assert_eq!(counters, [Some(Slot { set: 0, binding: 1 })]);
}

#[test]
fn a_task_payload_is_no_stage_variable() {
    let source = "struct Payload { uint n; }; groupshared Payload payload;
        [numthreads(1, 1, 1)] void main() { payload.n = 1; DispatchMesh(1, 1, 1, payload); }";
    let shader = compile(source, "-T as_6_5");
    let outputs = shader.reflection().entry_points[0].outputs.iter();
    assert!(outputs.map(|it| it.built_in.as_deref()).eq([Some("TaskCountNV")]));
}
