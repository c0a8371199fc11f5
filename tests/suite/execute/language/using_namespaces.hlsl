// EXPECT Out: 1 2  3 4  5 2  6 7 8  9  10  11
#include "results.hlsli"

int pick(int x) { return 1; }
namespace used {
int pick(float x) { return 2; }
static const int Level = 100;
}

// The names of a used namespace seem to be declared around both it and the directive.
int local(int Level) {
  { using namespace used; return Level; }
}
namespace own {
static const int Level = 4;
int level() { using namespace used; return Level; }
}

// After `::`, the namespaces that are used count only for names that are missing.
namespace user {
using namespace used;
int pick(bool x) { return 5; }
}
namespace empty { using namespace used; }

// An argument brings in the namespaces of its bases, its template's arguments and its elements.
template <typename T> struct Box { T value; };
namespace shapes {
struct Shape { int x; };
int kind(Shape s) { return 6; }
int kind(Box<Shape> b) { return 7; }
int kind(Shape all[2]) { return 8; }
}
struct Circle : shapes::Shape {};

static const int Size = 100;
namespace sized {
static const int Size = 9;
struct Table { static const int length; };
}
const int sized::Table::length = Size;

// A directive reaches those who already use its namespace.
namespace engine {}
using namespace engine;
namespace math { static const int Ten = 10; }
namespace engine { using namespace math; }

// A bare `::` prefers the global scope's own names too.
static const int Rank = 11;
namespace engine { static const int Rank = 100; }

[numthreads(1, 1, 1)]
void main() {
  {
    using namespace used;
    put(pick(int(0)));
    put(pick(0.0f));
  }
  put(local(3));
  put(own::level());
  put(user::pick(0.0f));
  put(empty::pick(0.0f));

  shapes::Shape pair[2] = {0, 0};
  put(kind((Circle)0));
  put(kind((Box<shapes::Shape>)0));
  put(kind(pair));

  put(sized::Table::length);
  put(Ten);
  put(::Rank);
}
