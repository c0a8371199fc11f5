#version 460
#extension GL_EXT_buffer_reference : require
layout(local_size_x = 256) in;

struct Entry { uint column; float value; };
layout(buffer_reference, buffer_reference_align = 8) buffer Entries { Entry at[]; };
layout(buffer_reference, buffer_reference_align = 4) buffer Floats { float at[]; };
struct Row { Entries entries; Floats factors; uint count; };
layout(buffer_reference, buffer_reference_align = 8) buffer Rows { Row at[]; };

layout(push_constant) uniform Arguments { Rows rows; };
layout(binding = 1) buffer Product { float product[]; };

void main() {
    uint id = gl_GlobalInvocationID.x;
    Row row = rows.at[id];
    float sum = 0;
    for (uint i = 0; i < row.count; i++) {
        Entry entry = row.entries.at[i];
        sum += entry.value * row.factors.at[entry.column];
    }
    product[id] = sum;
}
