// A faulty directive or macro call causes no errors of syntax, and hides none.
#define SCALE(x, factor) ((x) * (factor))
#define DECLARE(type, name) static type name
#define FIELD(object, name) object.##name
#frobnicate
#if 1 +
#else
static int inElse = unknownInElse;
#endif
#endif

DECLARE(vector<float, 3>, normal);

[numthreads(1, 1, 1)]
void main() {
  float3 scaled = SCALE(normal);
  scaled = FIELD(scaled, x);
  normal = unknownAfter;
  /* The comment takes the closing brace.
}
