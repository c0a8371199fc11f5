// A declaration with a syntax error silences the later uses of its own names, and nothing else.
float early() { return lostConstant; }

static const float lostConstant = 1 2;
float lostFunction(float a b) { return inLostBody; }
float overloaded(float3 x) { return 0; }
float overloaded(float x y) { return 0; }
float overloaded(float3 x, float y) { return inLaterOverload; }
enum Lost { First Second };
struct Node;
typedef vk::BufferPointer<Node> Link;
struct Node : public Base { uint value; };
template <typename T U> T lostTemplate(T x) { return x; }
template <typename T> T identity(T x) { return x; }
cbuffer 1 : register(b0) { float lostUniform; }

[numthreads(1, 1, 1)]
void main() {
  Lost lost = Second;
  Node node = {1};
  Link link = {};
  link->value = identity<Lost>(First) + lostTemplate(1) + lostUniform;
  lostFunction(lostConstant, inArgument) + overloaded(1, 2, 3) + inLostBody;
  early(1);
}
