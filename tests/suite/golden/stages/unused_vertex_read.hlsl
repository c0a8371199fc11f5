// RUN: -T ps_6_1
float main(nointerpolation float depth : DEPTH) : SV_Target {
    float unused = GetAttributeAtVertex(depth, 1);
    return depth;
}
// CHECK: OpDecorate %in_var_DEPTH PerVertexKHR
