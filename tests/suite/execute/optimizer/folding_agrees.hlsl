// Each expression is computed from constants, and again from values that the compiler cannot know.
// Out counts the comparisons, and then names the line of any that disagreed.
// BUFFER Zero: 0
// EXPECT Out: 2041 0
StructuredBuffer<uint> Zero;
RWStructuredBuffer<uint> Out;

static const float floats[] = {0.0, 0.5, -1.5, 2.5, -0.25, 7.0};
static const int ints[] = {0, 1, -1, 33, 0x7fffffff, -0x7fffffff};
static uint compared, failed;

float hide(float x) { return asfloat(asuint(x) ^ Zero[0]); }
int hide(int x) { return x ^ Zero[0]; }
bool agree(float a, float b) { return a == b || abs(a - b) <= 0.001 * max(1, abs(a)); }
bool agree(int a, int b) { return a == b; }

#define WHERE(T, values, defined, expression)           \
    [unroll] for (uint i = 0; i < 36; i++) {            \
        T x = values[i / 6], y = values[i % 6];         \
        if (!(defined)) continue;                       \
        T folded = expression;                          \
        x = hide(x), y = hide(y);                       \
        T computed = expression;                        \
        compared++;                                     \
        failed = agree(folded, computed) ? failed : __LINE__; \
    }
#define FLOAT(expression) { WHERE(float, floats, true, expression) }
#define FLOAT_IF(defined, expression) { WHERE(float, floats, defined, expression) }
#define INT(expression) { WHERE(int, ints, true, expression) }
#define INT_IF(defined, expression) { WHERE(int, ints, defined, expression) }

[numthreads(1, 1, 1)]
void main() {
    FLOAT(x + y) FLOAT(x - y) FLOAT(x * y) FLOAT(x < y) FLOAT(x != y)
    FLOAT_IF(y != 0, x / y)
    FLOAT_IF(y != 0, x % y)
    FLOAT(round(x) + 10 * trunc(y))
    FLOAT(floor(x) + 10 * ceil(y))
    FLOAT(frac(x) + abs(y))
    FLOAT(sign(x) + 10 * int(y))
    FLOAT(sin(x) + cos(y))
    FLOAT(tan(x) + atan(y))
    FLOAT(asin(x / 8) + acos(y / 8))
    FLOAT_IF(x != 0 && y != 0, atan2(x, y))
    FLOAT(exp(x) + exp2(y))
    FLOAT_IF(x > 0, pow(x, y))
    FLOAT_IF(x > 0 && y > 0, log(x) + log2(y))
    FLOAT_IF(x > 0 && y > 0, sqrt(x) + rsqrt(y))
    FLOAT(radians(x) + degrees(y))
    FLOAT(min(x, y)) FLOAT(max(x, y)) FLOAT(clamp(x, -1, abs(y))) FLOAT(saturate(x))
    FLOAT(lerp(x, y, 0.25)) FLOAT(step(x, y)) FLOAT(smoothstep(-2, 3, x)) FLOAT(mad(x, y, 3))
    FLOAT(dot(float2(x, y), float2(y, 3)))
    FLOAT(length(float2(x, y)))
    FLOAT(normalize(float3(x, y, 1)).y)
    FLOAT(dot(cross(float3(x, y, 1), float3(2, x, y)), float3(1, 3, 9)))
    FLOAT(any(float2(x, y)) + 2 * all(float2(x, y)))

    INT(x + y) INT(x - y) INT(x * y) INT(x & y) INT(x | y) INT(x ^ ~y) INT(-x)
    INT(x << y) INT(x >> y) INT(uint(x) >> y)
    INT(x < y) INT(uint(x) < uint(y)) INT(!(x >= y))
    INT_IF(y != 0, x / y)
    INT_IF(y != 0, x % y)
    INT_IF(y != 0, uint(x) / uint(y))
    INT_IF(y != 0, uint(x) % uint(y))
    INT(abs(x) ^ sign(y))
    INT(min(x, y)) INT(max(x, y)) INT(min(uint(x), uint(y))) INT(clamp(x, -5, abs(y)))
    INT(countbits(x) + reversebits(y))
    INT(firstbithigh(x)) INT(firstbithigh(uint(x))) INT(firstbitlow(x))
    INT(asint(float(x)) ^ asint(float(uint(y))))
    Out[0] = compared;
    Out[1] = failed;
}
