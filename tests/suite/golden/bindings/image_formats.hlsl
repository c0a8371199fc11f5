// Every name of a format is accepted, with the scalar that it is read as.
// RUN: -fspv-preserve-bindings
[[vk::image_format("rgba32f")]] RWTexture2D<float> rgba32f;
// CHECK: 2D 2 0 0 2 Rgba32f{{$}}
[[vk::image_format("rgba16f")]] RWTexture2D<float> rgba16f;
// CHECK: 2D 2 0 0 2 Rgba16f{{$}}
[[vk::image_format("r32f")]] RWTexture2D<float> r32f;
// CHECK: 2D 2 0 0 2 R32f{{$}}
[[vk::image_format("rgba8")]] RWTexture2D<float> rgba8;
// CHECK: 2D 2 0 0 2 Rgba8{{$}}
[[vk::image_format("rgba8snorm")]] RWTexture2D<float> rgba8snorm;
// CHECK: 2D 2 0 0 2 Rgba8Snorm{{$}}
[[vk::image_format("rg32f")]] RWTexture2D<float> rg32f;
// CHECK: 2D 2 0 0 2 Rg32f{{$}}
[[vk::image_format("rg16f")]] RWTexture2D<float> rg16f;
// CHECK: 2D 2 0 0 2 Rg16f{{$}}
[[vk::image_format("r11g11b10f")]] RWTexture2D<float> r11g11b10f;
// CHECK: 2D 2 0 0 2 R11fG11fB10f{{$}}
[[vk::image_format("r16f")]] RWTexture2D<float> r16f;
// CHECK: 2D 2 0 0 2 R16f{{$}}
[[vk::image_format("rgba16")]] RWTexture2D<float> rgba16;
// CHECK: 2D 2 0 0 2 Rgba16{{$}}
[[vk::image_format("rgb10a2")]] RWTexture2D<float> rgb10a2;
// CHECK: 2D 2 0 0 2 Rgb10A2{{$}}
[[vk::image_format("rg16")]] RWTexture2D<float> rg16;
// CHECK: 2D 2 0 0 2 Rg16{{$}}
[[vk::image_format("rg8")]] RWTexture2D<float> rg8;
// CHECK: 2D 2 0 0 2 Rg8{{$}}
[[vk::image_format("r16")]] RWTexture2D<float> r16;
// CHECK: 2D 2 0 0 2 R16{{$}}
[[vk::image_format("r8")]] RWTexture2D<float> r8;
// CHECK: 2D 2 0 0 2 R8{{$}}
[[vk::image_format("rgba16snorm")]] RWTexture2D<float> rgba16snorm;
// CHECK: 2D 2 0 0 2 Rgba16Snorm{{$}}
[[vk::image_format("rg16snorm")]] RWTexture2D<float> rg16snorm;
// CHECK: 2D 2 0 0 2 Rg16Snorm{{$}}
[[vk::image_format("rg8snorm")]] RWTexture2D<float> rg8snorm;
// CHECK: 2D 2 0 0 2 Rg8Snorm{{$}}
[[vk::image_format("r16snorm")]] RWTexture2D<float> r16snorm;
// CHECK: 2D 2 0 0 2 R16Snorm{{$}}
[[vk::image_format("r8snorm")]] RWTexture2D<float> r8snorm;
// CHECK: 2D 2 0 0 2 R8Snorm{{$}}
[[vk::image_format("rgba32i")]] RWTexture2D<int> rgba32i;
// CHECK: 2D 2 0 0 2 Rgba32i{{$}}
[[vk::image_format("rgba16i")]] RWTexture2D<int> rgba16i;
// CHECK: 2D 2 0 0 2 Rgba16i{{$}}
[[vk::image_format("rgba8i")]] RWTexture2D<int> rgba8i;
// CHECK: 2D 2 0 0 2 Rgba8i{{$}}
[[vk::image_format("rg32i")]] RWTexture2D<int> rg32i;
// CHECK: 2D 2 0 0 2 Rg32i{{$}}
[[vk::image_format("rg16i")]] RWTexture2D<int> rg16i;
// CHECK: 2D 2 0 0 2 Rg16i{{$}}
[[vk::image_format("rg8i")]] RWTexture2D<int> rg8i;
// CHECK: 2D 2 0 0 2 Rg8i{{$}}
[[vk::image_format("r32i")]] RWTexture2D<int> r32i;
// CHECK: 2D 2 0 0 2 R32i{{$}}
[[vk::image_format("r16i")]] RWTexture2D<int> r16i;
// CHECK: 2D 2 0 0 2 R16i{{$}}
[[vk::image_format("r8i")]] RWTexture2D<int> r8i;
// CHECK: 2D 2 0 0 2 R8i{{$}}
[[vk::image_format("rgba32ui")]] RWTexture2D<uint> rgba32ui;
// CHECK: 2D 2 0 0 2 Rgba32ui{{$}}
[[vk::image_format("rgba16ui")]] RWTexture2D<uint> rgba16ui;
// CHECK: 2D 2 0 0 2 Rgba16ui{{$}}
[[vk::image_format("rgba8ui")]] RWTexture2D<uint> rgba8ui;
// CHECK: 2D 2 0 0 2 Rgba8ui{{$}}
[[vk::image_format("rg32ui")]] RWTexture2D<uint> rg32ui;
// CHECK: 2D 2 0 0 2 Rg32ui{{$}}
[[vk::image_format("rg16ui")]] RWTexture2D<uint> rg16ui;
// CHECK: 2D 2 0 0 2 Rg16ui{{$}}
[[vk::image_format("rg8ui")]] RWTexture2D<uint> rg8ui;
// CHECK: 2D 2 0 0 2 Rg8ui{{$}}
[[vk::image_format("r32ui")]] RWTexture2D<uint> r32ui;
// CHECK: 2D 2 0 0 2 R32ui{{$}}
[[vk::image_format("r16ui")]] RWTexture2D<uint> r16ui;
// CHECK: 2D 2 0 0 2 R16ui{{$}}
[[vk::image_format("r8ui")]] RWTexture2D<uint> r8ui;
// CHECK: 2D 2 0 0 2 R8ui{{$}}
[[vk::image_format("rgb10a2ui")]] RWTexture2D<uint> rgb10a2ui;
// CHECK: 2D 2 0 0 2 Rgb10a2ui{{$}}
[[vk::image_format("r64i")]] RWTexture2D<int64_t> r64i;
// CHECK: 2D 2 0 0 2 R64i{{$}}
[[vk::image_format("r64ui")]] RWTexture2D<uint64_t> r64ui;
// CHECK: 2D 2 0 0 2 R64ui{{$}}

[numthreads(1, 1, 1)]
void main() {}
