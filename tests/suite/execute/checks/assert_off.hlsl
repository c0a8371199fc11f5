// Without its check, an `assert` evaluates nothing.
// RUN:
// RUN: -fsanitize=bounds
// EXPECT Out: 0 7
RWStructuredBuffer<uint> Out;

[numthreads(1, 1, 1)]
void main() {
    assert(++Out[0] == 5, "%u", ++Out[0]);
    Out[1] = 7;
}
