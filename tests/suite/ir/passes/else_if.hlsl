// Twelve nested choices become a row of guards in one scope.
// RUN: -fprint-ir=else-if
RWStructuredBuffer<uint> Out;

[numthreads(1, 1, 1)]
void main(uint id : SV_GroupIndex) {
    Out[0] = id == 0 ? Out[1]
        : id == 1 ? Out[2]
        : id == 2 ? Out[3]
        : id == 3 ? Out[4]
        : id == 4 ? Out[5]
        : id == 5 ? Out[6]
        : id == 6 ? Out[7]
        : id == 7 ? Out[8]
        : id == 8 ? Out[9]
        : id == 9 ? Out[10]
        : id == 10 ? Out[11]
        : id == 11 ? Out[12]
        : 0;
}
