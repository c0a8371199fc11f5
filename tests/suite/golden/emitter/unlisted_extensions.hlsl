// As in DXC, these features need no place in a list of extensions.
// RUN: -T ps_6_7 -fspv-target-env=vulkan1.1 -fspv-extension=SPV_KHR_maximal_reconvergence -Gis -fspv-debug=rich
[WaveOpsIncludeHelperLanes]
uint main(uint2 bytes : BYTES) : SV_Target {
    return dot4add_u8packed(bytes.x, bytes.y, 0);
}
// CHECK-DAG: OpExtension "SPV_KHR_integer_dot_product"
// CHECK-DAG: OpExtension "SPV_KHR_quad_control"
// CHECK-DAG: OpExtension "SPV_KHR_float_controls"
// CHECK-DAG: OpExtension "SPV_KHR_non_semantic_info"
