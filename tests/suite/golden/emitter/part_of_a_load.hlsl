// Only the words that are used are loaded.
struct Record { float4 colour; float4x4 transform; uint flags; };
ByteAddressBuffer records;
RWStructuredBuffer<uint> output;

[numthreads(1, 1, 1)]
void main(uint id : SV_DispatchThreadID) { output[0] = records.Load<Record>(id).flags; }
// CHECK: OpFunction
// CHECK-NOT: %records
// CHECK: OpIAdd %uint {{%\w+}} %uint_20
// CHECK-NEXT: OpAccessChain {{%\w+}} %records
// CHECK-NOT: %records
