// The preprocessor, the parser and the checker each report all of their errors, once.
#include "first_absent.hlsli"
#include "second_absent.hlsli"

float before(float x) { return x + unknownBefore; }

float unfinished(float3 v) {
  if (v. ) {
    return unknownUnderIf;
  }
  return v.w;
}

float unclosed(float3 v) {
  float3 scaled = v * unknownInside;
  if (scaled.x > 0) {
    scaled = before(1, 2);
  }

float after(float3 v) { return unclosed(v) + unfinished(v) + unknownAfter; }

[numthreads(1, 1, 1)]
void main() { after(1).y; }
