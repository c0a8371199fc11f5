// RUN: -E doubled
// RUN: -E scaled
[[vk::constant_id(0)]] const int a = 1;
static const int b = a + a + a + a, c = b + b + b + b, d = c + c + c + c, e = d + d + d + d;

[numthreads(e, 1, 1)]
void doubled() {}

[numthreads(a * 1.5, 1, 1)]
void scaled() {}
