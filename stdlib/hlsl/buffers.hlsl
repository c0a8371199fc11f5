struct [[hlslc::object]] ByteAddressBuffer {
    template <typename T = uint> [[hlslc::intrinsic("load_bytes")]] T Load(uint offset);
};
