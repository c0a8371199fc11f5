// Direct3D puts `after` in the register of the matrix's last row.
// RUN: -fvk-use-dx-layout
// RUN: -fvk-use-dx-layout -fspv-target-env=vulkan1.0
// BUFFER Constants {Kind: ConstantBuffer}: 1.0 2.0 3.0 0  4.0 5.0 6.0 7.0  1 0 0 0
// EXPECT Out: 7.0 6.0 15.0 5.0
struct Inner { row_major float2x3 rows; };
struct Outer { Inner inner; float after; uint index; };
ConstantBuffer<Outer> Constants;
RWStructuredBuffer<float> Out;
[noinline] float middle(Outer whole) { return whole.inner.rows._22; }

[numthreads(1, 1, 1)]
void main() {
    Out[0] = Constants.after;
    Out[1] = Constants.inner.rows[Constants.index].z;
    Out[2] = mul(Constants.inner.rows, float3(1, 1, 1)).y;
    Out[3] = middle(Constants);
}
