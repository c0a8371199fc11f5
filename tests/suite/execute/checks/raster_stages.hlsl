// Each stage of a draw reports, whether or not it takes the built-ins that name its invocations.
// RUN: -fsanitize=all
// MEMORY Target {OutputProps: {Width: 2}}: 9 9
// EXPECT Target: 7 7
/* PIPELINE
Shaders:
  - {Stage: Vertex, Entry: vertex}
  - {Stage: Hull, Entry: hull}
  - {Stage: Domain, Entry: domain}
  - {Stage: Geometry, Entry: geometry}
  - {Stage: Pixel, Entry: pixel}
Bindings: {RenderTarget: Target, Topology: PatchList, PatchControlPoints: 3}
DispatchParameters: {VertexCount: 3}
*/
struct Corner { float4 position : SV_Position; };
struct Factors { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; };

Corner vertex(uint id : SV_VertexID) {
    assert(id < 2);  // <- E0901
    Corner corner = { float4(id == 1 ? 3 : -1, id == 2 ? 3 : -1, 0, 1) };
    return corner;
}

Factors factors(InputPatch<Corner, 3> patch, uint id : SV_PrimitiveID) {
    Factors ones = (Factors)1;
    ones.inside += patch[id + 3].position.w;  // <- E0904
    return ones;
}

[domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")]
[outputcontrolpoints(3)] [patchconstantfunc("factors")]
Corner hull(InputPatch<Corner, 3> patch, uint id : SV_OutputControlPointID) {
    assert(id < 2);  // <- E0901
    return patch[id];
}

[domain("tri")]
Corner domain(Factors factors, float3 at : SV_DomainLocation, OutputPatch<Corner, 3> patch) {
    assert(at.x < 1);  // <- E0901
    Corner corner = { at.x * patch[0].position + at.y * patch[1].position + at.z * patch[2].position };
    return corner;
}

[maxvertexcount(3)]
void geometry(triangle Corner corners[3], uint id : SV_PrimitiveID, inout TriangleStream<Corner> stream) {
    for (uint i = 0; i < 3; ++i) {
        Corner corner = corners[i];
        corner.position += corners[id + 3].position;  // <- E0904
        stream.Append(corner);
    }
}

uint pixel(float4 position : SV_Position) : SV_Target {
    uint left[1] = {0};
    return 7 + left[(uint)position.x];  // <- E0904
}
