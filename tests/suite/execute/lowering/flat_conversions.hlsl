// BUFFER In: 1 2
// EXPECT Out: 1.0 2.0 3.0 4.0 5.0 6.0  2.0 3.0 4.0 5.0  2.0 2.0 1.0  1.0 2.0 3.0 2.0 3.0
StructuredBuffer<int> In;
RWStructuredBuffer<float> Out;
struct Empty {};
struct Inner { float3 v; Empty nothing; };
struct Outer { Inner inner; int2 pair; uint last; };
struct Mixed { int a[2]; bool b; };

[numthreads(1, 1, 1)]
void main() {
    Outer outer = { In[0], int2(In[1], 3), float3(4.5, 5.5, 6.5) };
    float all[6] = (float[6])outer;
    for (uint i = 0; i < 6; i++) Out[i] = all[i];
    float2x2 m = float2x2(outer.inner.v.yz, outer.pair);
    Out[6] = m._11; Out[7] = m._12; Out[8] = m._21; Out[9] = m._22;
    Mixed mixed = (Mixed)In[1];
    Out[10] = mixed.a[0]; Out[11] = mixed.a[1]; Out[12] = mixed.b;
    Inner first = (Inner)outer;
    float2 pairs[2] = { first.v, In[1] };
    Out[13] = pairs[0].x; Out[14] = pairs[0].y; Out[15] = pairs[1].x; Out[16] = pairs[1].y;
    Out[17] = first.v.z;
}
