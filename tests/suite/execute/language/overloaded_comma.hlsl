// An overloaded comma is called where it fits. Elsewhere the built-in one gives its right operand.
// EXPECT Out: 5 6 7
#include "results.hlsli"

struct Item { int x; };
struct List {
  int first;
  int operator,(int next) { return first + next; }
};

[numthreads(1, 1, 1)]
void main() {
  List list = {2};
  put((list, 3));
  put(((Item)0, 6));
  put((list, (Item)7).x);
}
