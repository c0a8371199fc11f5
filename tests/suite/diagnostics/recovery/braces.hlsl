// Each brace that is missing or left over is one error.
struct Open {
  float x;

float innerOpen(Open open) {
  if (open.x > 0) {
    return insideIf;
  return afterIf;
}

cbuffer Constants {
  float scale;

float cut(float x) {
  return lerp(x, scale,

[numthreads(1, 1, 1)]
void main() {
  Open open = {cut(inMain)};
  innerOpen(open, 1);
