// Errors of both kinds come in one run and in order, and what the parser has repaired is checked.
struct S { float x };
float half_of(float x) { return x[0]; }

[numthreads(1, 1, 1)]
void main() {
  float lost = (1 + ;
  S s = {lost};
  s.x.yx = half_of(s.x);
}
