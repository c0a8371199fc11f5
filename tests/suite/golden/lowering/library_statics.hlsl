// An entry point initializes the statics that it reaches, also through other initializers, and
// those with effects.
// RUN: -T lib_6_6 -O0
RWStructuredBuffer<uint> Out;
uint mark() { return Out[1] = 100; }
static uint marked = mark();
static uint base = Out[2] + 200;
static uint derived = base ^ 300;
static uint other = Out[3] + 400;

[shader("compute")] [numthreads(1, 1, 1)]
void first() { Out[0] = derived; }
// CHECK: %first = OpFunction
// CHECK: %uint_100
// CHECK: %uint_200
// CHECK: %uint_300
// CHECK-NOT: %uint_400

[shader("compute")] [numthreads(1, 1, 1)]
void second() { Out[0] = other; }
// CHECK: %second = OpFunction
// CHECK: %uint_100
// CHECK-NOT: %uint_200
// CHECK: %uint_400
