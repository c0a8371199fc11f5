// Each fault is reported once, and none hides another or causes one.
// RUN: -T lib_6_6 -fspv-target-env=universal1.5
RWStructuredBuffer<uint> Out;
RWByteAddressBuffer A, B;
struct Holder { RWByteAddressBuffer buffer; };
Holder Many[100];
static RWByteAddressBuffer Kept;
struct Mixed { RWByteAddressBuffer buffer; uint count; };

[[vk::ext_instruction(/* OpCopyObject */ 83)]] RWByteAddressBuffer copy(RWByteAddressBuffer it);
[[vk::ext_instruction(/* OpLoad */ 61)]] uint load([[vk::ext_reference]] uint place);
[[vk::ext_decorate(/* RelaxedPrecision */ 0)]] RWByteAddressBuffer decorated() { return A; }

uint read(RWByteAddressBuffer buffer) { return buffer.Load(0); }
[noinline] uint call(RWByteAddressBuffer buffer) { return buffer.Load(4); }

[noinline] uint only_called() {
    RWByteAddressBuffer unset;
    return unset.Load(8);
}

[shader("compute"), numthreads(1, 1, 1)]
void two_unset() {
    RWByteAddressBuffer first, second;
    Out[0] = first.Load(0);
    Out[1] = second.Load(0);
    Out[2] = read(first) + read(second);
    Out[3] = call(first) + only_called();
}

[shader("compute"), numthreads(1, 1, 1)]
void other_kinds(uint id : SV_GroupIndex) {
    Out[0] = decorated().Load(0);
    Mixed mixed[2] = {{A, id}, {A, 1}};
    Out[1] = load(mixed[id].count);
    Out[2] = Many[id].buffer.Load(0);
    Out[3] = Many[id + 1].buffer.Load(0);
    RWByteAddressBuffer chosen = B;
    if (id > 3) chosen = copy(A);
    Out[4] = chosen.Load(0);
    RWByteAddressBuffer unset;
    Out[5] = unset.Load(0);
}

export uint uses_static() { return Kept.Load(0); }
export uint takes_resource(RWByteAddressBuffer buffer) { return buffer.Load(0); }
