#include "shaders/fill.hlsli"

RWStructuredBuffer<Cell> Cells;

[numthreads(64, 1, 1)]
void main(uint id : SV_DispatchThreadID) { Cells[id].age = id; }
