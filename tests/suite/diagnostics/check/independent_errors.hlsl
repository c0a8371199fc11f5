// Each unknown name is reported once, and nothing else is.
Result broken(First a, int b) { return a + b + inBody; }
enum Odd : float { One };
struct Derived : Base { int get() { return inherited; } };
using Alias = Missing;
namespace other = nowhere;

[numthreads(Width, 1, 1)]
void main() {
  Odd odd = One;
  Alias alias = other::value;
  Unknown local = (Cast)operand;
  object.method(argument);
  [unroll(count)] for (int i = 0; i < limit; ++i) broken(1, 2);
}
