struct S { float x; };
StructuredBuffer<float> input;
float uniform_value;
float result() { return; }
float forgetful() { if (uniform_value > 0) return 1; }

[numthreads(1, 1, 1)]
void main(uint id : SV_GroupIndex) {
  S s = 1;
  float4 v = float4(1, 2, 3);
  float3 w = v;
  const float fixed = id;
  fixed = 2;
  input[0] = 1;
  uniform_value = 1;
  v.xx = 1;
  w.w;
  v[4];
  v & 1;
  float sized[id];
  if (v) break;
  switch (id) { case 1: case 1: break; }
  _Static_assert(sizeof(S) == 8, "S grew");
  ResourceDescriptorHeap[0].Load(0);
}
