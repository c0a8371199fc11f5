// Copies between a cbuffer, a local and a buffer, of types whose stored form is not their value's.
// RUN: -fspv-target-env=vulkan1.0
// RUN: -fspv-target-env=vulkan1.3
// BUFFER In {Kind: ConstantBuffer}: 1 2 0 0  3 4 0 0  5 6 0 0   7 8 0 0  9 10 0 0   0 5 0 0   1
// EXPECT Copy: 1 2 3 4 5 6  7 8 9 10  0 1
// EXPECT Out: 3 2 4 6 9 10
struct Odd { int2x3 columns; row_major int2x2 rows; bool2 flags; };
cbuffer In { Odd given; uint one; };
RWStructuredBuffer<Odd> Copy;
RWStructuredBuffer<int> Out;

[numthreads(1, 1, 1)]
void main() {
    Odd copy = given;
    copy.flags[one] = copy.flags[one] && one;
    Copy[0] = copy;
    Out[0] = given.columns[0][one];
    int3 row = given.columns[one];
    int2 other = Copy[0].rows[one];
    Out[1] = row.x; Out[2] = row.y; Out[3] = row.z; Out[4] = other.x; Out[5] = other.y;
}
