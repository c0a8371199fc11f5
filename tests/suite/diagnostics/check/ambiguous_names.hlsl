namespace a { static int count; struct Item { int x; }; typedef int Whole; }
namespace b { static int count; struct Item { float x; }; typedef int Whole; }
using namespace a;
using namespace b;

template <typename T> int size(T x) { return 1; }
template <typename T> int size<vector<T, 2> >(vector<T, 2> x) { return 2; }

[numthreads(1, 1, 1)]
void main() {
  Whole whole = a::count;
  count = 1;
  Item item;
  item.x = 1;
}
