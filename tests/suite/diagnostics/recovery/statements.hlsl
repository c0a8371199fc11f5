// Independent errors in one statement, or in a condition and its body, are all reported.
struct Node { vk::BufferPointer<Node> next; float3 v; };

float walk(vk::BufferPointer<Node> p, float3 v) {
  while (p->) { inWhile; break; }
  for (int i = 0; i < ; ++i) { i.y; }
  if (1 2) { inThen; } else { inElse; }
  switch (selector) { case 1: inCase; }
  do { inDo; } while (tested);
  v.
  float kept = callee(argument) + left * ;
  float table[Rows][Columns] = {element};
  float kept = again;
  kept.y;
  v && v;
  p->(inMethodCall);
  return max(v, inCall;
}

float returnsIfTrue() { if (condition) return 1; }
float mayNotReturn() { statement; }
float twice() { return 0; }
float twice() { return inSecondBody; }

[numthreads(X, Y, 1)]
void main() { return inMain; }
