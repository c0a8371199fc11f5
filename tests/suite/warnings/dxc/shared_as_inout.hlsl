// RUN: -HV 202x
#pragma once // <- W0108
groupshared uint cell;
void bump(inout uint x) { x++; }
[numthreads(1, 1, 1)] void main() { bump(cell); } // <- W0342
