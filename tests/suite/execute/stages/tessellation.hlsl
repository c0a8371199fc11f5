// The patch-constant function sees what every invocation returned, and the domain shader sees both.
// MEMORY Corners: -1.0 -1.0  3.0 -1.0  -1.0 3.0
// MEMORY Target {OutputProps: {Width: 2}}: 0 0
// EXPECT Target: 6037 6037
/* PIPELINE
Shaders:
  - {Stage: Vertex, Entry: vertex}
  - {Stage: Hull, Entry: hull}
  - {Stage: Domain, Entry: domain}
  - {Stage: Pixel, Entry: pixel}
Bindings:
  VertexBuffer: Corners
  VertexAttributes: [{Format: Float32, Channels: 2, Offset: 0}]
  Topology: PatchList
  PatchControlPoints: 3
  RenderTarget: Target
*/
struct Corner { float2 place : PLACE; };
struct Control { float2 place : PLACE; uint weight : WEIGHT; bool is_last : LAST; };
struct Constants { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; uint total : TOTAL; };

Corner vertex(Corner corner) { return corner; }

Constants constants(InputPatch<Corner, 3> corners, OutputPatch<Control, 3> controls,
                    uint patch : SV_PrimitiveID, out uint extra : EXTRA) {
    extra = corners[1].place.x + 4 + patch;
    Constants result = { 2, 2, 2, 2, controls[0].weight + controls[1].weight + controls[2].weight };
    return result;
}

[domain("tri")]
[partitioning("integer")]
[outputtopology("triangle_cw")]
[outputcontrolpoints(3)]
[patchconstantfunc("constants")]
Control hull(InputPatch<Corner, 3> corners, uint id : SV_OutputControlPointID) {
    Control control = { corners[id].place, id + 1, id == 2 };
    return control;
}

[domain("tri")]
float4 domain(uint extra : EXTRA, OutputPatch<Control, 3> controls, Constants patch,
              float3 at : SV_DomainLocation, out uint value : VALUE) : SV_Position {
    value = patch.total * 1000 + (patch.inside + controls[2].is_last) * 10 + extra * controls[0].weight;
    return float4(at.x * controls[0].place + at.y * controls[1].place + at.z * controls[2].place, 0, 1);
}

uint pixel(uint value : VALUE) : SV_Target { return value; }
