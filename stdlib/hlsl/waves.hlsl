// Operations across a wave or a quad.

[[hlslc::intrinsic("WaveBuiltIn", "SubgroupSize")]] uint WaveGetLaneCount();
[[hlslc::intrinsic("WaveBuiltIn", "SubgroupLocalInvocationId")]] uint WaveGetLaneIndex();
[[hlslc::intrinsic("WaveBuiltIn", "NumSubgroups")]] uint GetGroupWaveCount();
[[hlslc::intrinsic("WaveBuiltIn", "SubgroupId")]] uint GetGroupWaveIndex();

[[hlslc::intrinsic("Wave", "Elect")]] bool WaveIsFirstLane();
[[hlslc::intrinsic("Wave", "Any")]] bool WaveActiveAnyTrue(bool condition);
[[hlslc::intrinsic("Wave", "All")]] bool WaveActiveAllTrue(bool condition);
[[hlslc::intrinsic("Wave", "Ballot")]] uint4 WaveActiveBallot(bool condition);

template <typename T> [[hlslc::generic("T", "any"), hlslc::intrinsic("WaveAllEqual")]]
hlslc::Shaped<bool, T> WaveActiveAllEqual(T x);

template <typename T> [[hlslc::generic("T", "numeric"), hlslc::intrinsic("WaveMatch")]]
uint4 WaveMatch(T x);

template <typename T> [[hlslc::generic("T", "any"), hlslc::intrinsic("Wave", "BroadcastFirst")]]
T WaveReadLaneFirst(T x);

template <typename T> [[hlslc::generic("T", "any"), hlslc::intrinsic("Wave", "Shuffle")]]
T WaveReadLaneAt(T x, uint lane);

// A pointer goes as two words, which needs no 64-bit integers.
template <typename P> [[hlslc::fallback]]
hlslc::Pointer<P> WaveReadLaneFirst(P pointer) { return (P)WaveReadLaneFirst((uint2)pointer); }

template <typename P> [[hlslc::fallback]]
hlslc::Pointer<P> WaveReadLaneAt(P pointer, uint lane) {
    return (P)WaveReadLaneAt((uint2)pointer, lane);
}

template <typename P, typename = hlslc::Pointer<P> > [[hlslc::fallback]]
bool WaveActiveAllEqual(P pointer) { return all(WaveActiveAllEqual((uint2)pointer)); }

template <typename T>
[[hlslc::generic("T", "numeric"), hlslc::intrinsic("WaveReduce", "FAdd", "IAdd")]]
T WaveActiveSum(T x);

template <typename T>
[[hlslc::generic("T", "numeric"), hlslc::intrinsic("WaveReduce", "FMul", "IMul")]]
T WaveActiveProduct(T x);

template <typename T>
[[hlslc::generic("T", "numeric"), hlslc::intrinsic("WaveReduce", "FMin", "SMin", "UMin")]]
T WaveActiveMin(T x);

template <typename T>
[[hlslc::generic("T", "numeric"), hlslc::intrinsic("WaveReduce", "FMax", "SMax", "UMax")]]
T WaveActiveMax(T x);

template <typename T> [[hlslc::generic("T", "int"), hlslc::intrinsic("WaveReduce", "BitwiseAnd")]]
T WaveActiveBitAnd(T x);

template <typename T> [[hlslc::generic("T", "int"), hlslc::intrinsic("WaveReduce", "BitwiseOr")]]
T WaveActiveBitOr(T x);

template <typename T> [[hlslc::generic("T", "int"), hlslc::intrinsic("WaveReduce", "BitwiseXor")]]
T WaveActiveBitXor(T x);

template <typename T>
[[hlslc::generic("T", "numeric"), hlslc::intrinsic("WavePrefix", "FAdd", "IAdd")]]
T WavePrefixSum(T x);

template <typename T>
[[hlslc::generic("T", "numeric"), hlslc::intrinsic("WavePrefix", "FMul", "IMul")]]
T WavePrefixProduct(T x);

template <typename T>
[[hlslc::generic("T", "numeric"), hlslc::intrinsic("WaveMultiPrefix", "FAdd", "IAdd")]]
T WaveMultiPrefixSum(T x, uint4 lanes);

template <typename T>
[[hlslc::generic("T", "numeric"), hlslc::intrinsic("WaveMultiPrefix", "FMul", "IMul")]]
T WaveMultiPrefixProduct(T x, uint4 lanes);

template <typename T>
[[hlslc::generic("T", "int"), hlslc::intrinsic("WaveMultiPrefix", "BitwiseAnd")]]
T WaveMultiPrefixBitAnd(T x, uint4 lanes);

template <typename T>
[[hlslc::generic("T", "int"), hlslc::intrinsic("WaveMultiPrefix", "BitwiseOr")]]
T WaveMultiPrefixBitOr(T x, uint4 lanes);

template <typename T>
[[hlslc::generic("T", "int"), hlslc::intrinsic("WaveMultiPrefix", "BitwiseXor")]]
T WaveMultiPrefixBitXor(T x, uint4 lanes);

namespace hlslc {

[[hlslc::intrinsic("WaveReduce", "BallotBitCount")]] uint count_lanes(uint4 lanes);
[[hlslc::intrinsic("WavePrefix", "BallotBitCount")]] uint count_lower_lanes(uint4 lanes);

}

uint WaveActiveCountBits(bool bit) { return hlslc::count_lanes(WaveActiveBallot(bit)); }
uint WavePrefixCountBits(bool bit) { return hlslc::count_lower_lanes(WaveActiveBallot(bit)); }

uint WaveMultiPrefixCountBits(bool bit, uint4 lanes) {
    return hlslc::count_lower_lanes(WaveActiveBallot(bit) & lanes);
}

template <typename T> [[hlslc::generic("T", "any"), hlslc::intrinsic("Wave", "QuadBroadcast")]]
T QuadReadLaneAt(T x, uint lane);

template <typename T> [[hlslc::generic("T", "any"), hlslc::intrinsic("Wave", "QuadSwap", 0)]]
T QuadReadAcrossX(T x);

template <typename T> [[hlslc::generic("T", "any"), hlslc::intrinsic("Wave", "QuadSwap", 1)]]
T QuadReadAcrossY(T x);

template <typename T> [[hlslc::generic("T", "any"), hlslc::intrinsic("Wave", "QuadSwap", 2)]]
T QuadReadAcrossDiagonal(T x);

[[hlslc::intrinsic("QuadAny")]] bool QuadAny(bool condition);
[[hlslc::intrinsic("QuadAll")]] bool QuadAll(bool condition);
