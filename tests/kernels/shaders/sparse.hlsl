// Multiplies a sparse matrix by a vector, a row for each invocation, by indexing pointers.
struct Entry { uint column; float value; };
struct Row { vk::BufferPointer<Entry, 8> entries; vk::BufferPointer<float> factors; uint count; };

struct Arguments { vk::BufferPointer<Row> rows; };
[[vk::push_constant]] Arguments arguments;
[[vk::binding(1)]] RWStructuredBuffer<float> product;

[numthreads(256, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
    Row row = arguments.rows[id];
    float sum = 0;
    for (uint i = 0; i < row.count; i++) {
        Entry entry = row.entries[i];
        sum += entry.value * row.factors[entry.column];
    }
    product[id] = sum;
}
