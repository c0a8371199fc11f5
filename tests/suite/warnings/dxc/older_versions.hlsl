// RUN: -HV 2016
RWStructuredBuffer<uint> data;
using Count = uint; // <- W0373

[numthreads(1, 1, 1)]
void main() {
    uint cells[2] = {1, 2};
    for (uint i = 0; i < 2; i++) data[i] = 0;
    for (uint i = 0; i < 2; i++) data[i] = 1; // <- W0351
    data[2] = cells[2]; // <- W0333
}
