// Each constant nests 128 deep, and names the one before it at the bottom.
#define TWO(x) ONE - (ONE - (x))
#define EIGHT(x) TWO(TWO(TWO(TWO(x))))
#define THIRTY_TWO(x) EIGHT(EIGHT(EIGHT(EIGHT(x))))
#define NEST(x) THIRTY_TWO(THIRTY_TWO(THIRTY_TWO(THIRTY_TWO(x))))
static const float2 ONE = 1;
static const float2 A = NEST(ONE);
static const float2 B = NEST(A);
static const float2 C = NEST(B);
static const float2 D = NEST(C);
static const float2 E = NEST(D);
RWBuffer<float2> Out;

[numthreads(1, 1, 1)]
void main() { Out[0] = E; }
