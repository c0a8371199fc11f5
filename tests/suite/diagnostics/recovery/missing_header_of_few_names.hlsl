// A name that is used often is reported once, which leaves room for the others.
#include "constants.hlsli"

static const float a[] = {PI, PI, PI, PI, PI, PI};
static const float b[] = {PI, PI, PI, PI, PI, PI};

[numthreads(1, 1, 1)]
void main() { float mistyped = sinn(a[0]); }
