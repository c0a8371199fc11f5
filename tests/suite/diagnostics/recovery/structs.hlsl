// A member with an error silences its own name and whatever counts the fields.
struct Broken {
  float good;
  float bad bad;
  Unknown untyped;
  float method(Absent x) { return good + inMethod; }
  float other() { return bad + untyped + method(1) + inOther; }
  float operator+(Missing x) { return 0; }
};
struct Holder { Broken inner; Texture2D image; };
struct Derived : Nowhere { float get() { return inherited; } };
struct Further : Derived {};
struct Whole { float x; };
StructuredBuffer<Broken> buffer;
static_assert(sizeof(Broken) == 12);

[numthreads(1, 1, 1)]
void main() {
  Broken broken = {1, 2, 3};
  broken.bad + broken.untyped + broken.method(1) + (broken + 1);
  broken.absent + buffer[0].good.y;
  Further further;
  further.anything;
  Whole whole = {1, 2};
}
