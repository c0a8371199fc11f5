// Only what is used is loaded, and a run-time index into a copy goes to the buffer.
struct Light { float4 colour; float range; };
struct Frame { float4x4 view; Light lights[256]; uint count; };
ConstantBuffer<Frame> frame;
ByteAddressBuffer bytes;
RWStructuredBuffer<float> Out;

Frame getFrame() { return frame; }
float rangeOf(Frame from, uint index) { return from.lights[index].range; }

[numthreads(1, 1, 1)]
void main() {
    Frame copy = getFrame();
    Out[0] = rangeOf(copy, copy.count);
    Frame loaded = bytes.Load<Frame>(0);
    Out[1] = rangeOf(loaded, loaded.count);
}
