// Members of a copied constant buffer, read in branches and loops, and from a copy that each round makes anew.
// BUFFER Out: 0*6
// BUFFER Table {Kind: ConstantBuffer}: 1 2 0 0  10 20 0 0  100 200 0 0  2 0 0 0
// EXPECT Out: 200 206 260 7 100 2
#include "results.hlsli"
struct Inner { uint first, second; };
struct Row { Inner inner; };
[[vk::binding(1)]] cbuffer Table { Row Rows[3]; uint Count; };

[numthreads(1, 1, 1)]
void main() {
    Row last = Rows[Count];
    put(Count == 2 ? last.inner.second : last.inner.first);
    for (uint i = 0; i < Count; i++) {
        Row row = Rows[i];
        uint sum = 0;
        for (uint j = 0; j < Count; j++) {
            sum += last.inner.first + row.inner.second;
            if (j == 1) sum += 2 * row.inner.first;
        }
        put(sum);
    }
    uint untouched = 7;
    for (uint k = 2; k < Count; k++) untouched = last.inner.second;
    put(untouched);
    for (uint n = 0; n < Count; n++) {
        put(last.inner.first);
        last.inner.first = Count;
    }
}
