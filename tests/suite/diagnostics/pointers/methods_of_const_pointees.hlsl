struct Counter {
    uint value;
    vk::BufferPointer<uint> total;
    uint get() { return value; }
    void report() { *total += get(); }
    void reset();
    void add() { InterlockedAdd(value, 1); }
};
template <typename T> struct Pair {
    T items[2];
    void clear() { items[1].reset(); }
};
struct Push { vk::BufferPointer<const Pair<Counter> > pair; };
[[vk::push_constant]] Push push;

[numthreads(1, 1, 1)]
void main() {
    push.pair->items[0].report();
    push.pair->items[0].add();
    push.pair->clear();
}

void Counter::reset() { value = 0; }
