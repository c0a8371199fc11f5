// A read of an ordered view gives the interlock mode even if nothing uses it.
// RUN: -T ps_6_0 -fprint-ir=unconditional-modes
RasterizerOrderedStructuredBuffer<uint> View;

void main() { uint unused = View[0]; }
