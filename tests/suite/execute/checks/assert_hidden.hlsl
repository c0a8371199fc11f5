// Whatever the user calls `assert` hides the predeclared one, and `test` is still free.
// RUN:
// RUN: -fsanitize=all
// EXPECT Out: 1 2 3 4 5 6 7
RWStructuredBuffer<uint> Out;

namespace by_argument {
    enum Flag { Off };
    void assert(Flag flag) { Out[0] = 1; }
}
void calls_by_argument() { assert(by_argument::Off); }

namespace later {
    template <typename T> void check(T value) { assert(value); }
    void assert(bool condition) { Out[1] = 2; }
}

namespace opened { void assert(bool condition) { Out[2] = 3; } }
void calls_opened() { using namespace opened; assert(false); }

uint variable() { uint assert = 4; return assert < 5 ? assert : 0; }

// The predeclared one would fit better.
namespace converting {
    void assert(float number) { Out[4] = 5; }
    void call() { assert(false); }
}

#define assert(condition) Out[5] = 6
#include <vk/span.h>
void calls_macro() { assert(false); }
#undef assert

static const uint test = 7;
using namespace vk;

[numthreads(1, 1, 1)]
void main() {
    calls_by_argument();
    later::check(false);
    calls_opened();
    Out[3] = variable();
    converting::call();
    calls_macro();
    Out[6] = test;
}
