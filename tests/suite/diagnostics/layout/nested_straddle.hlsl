// RUN: -E structured
// RUN: -E pointee
// RUN: -E later_element
// RUN: -E part_of_a_pointee
// RUN: -E fitting
// RUN: -E structured -fvk-use-scalar-layout
struct Sprite { uint id; float2 size; };
struct Item { float depth; Sprite sprite; };
struct Wide { Sprite sprite; float2 extra; };
struct Row { Wide wides[2]; };
struct Shifted { float2 shift; Item item; };
StructuredBuffer<Item> Items;
StructuredBuffer<Row> Rows;
StructuredBuffer<Wide> Wides;
RWStructuredBuffer<Shifted> Out;

[numthreads(1, 1, 1)]
void structured() { Out[0].item = Items[0]; }

[numthreads(1, 1, 1)]
void pointee() { Out[0].item = vk::BufferPointer<Item>(16ull).Get(); }

[numthreads(1, 1, 1)]
void later_element() { Out[0].shift = Rows[0].wides[0].extra; }

[numthreads(1, 1, 1)]
void part_of_a_pointee() { Out[0].item = vk::BufferPointer<Shifted>(16ull).Get().item; }

[numthreads(1, 1, 1)]
void fitting() {
    Item unused = Items[0];
    Out[0].shift = Wides[1].extra;
}
