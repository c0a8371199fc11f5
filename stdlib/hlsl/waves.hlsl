// Operations across a wave or a quad. An instruction is named without its `GroupNonUniform`.

[[hlslc::intrinsic("wave_built_in", "SubgroupSize")]] uint WaveGetLaneCount();
[[hlslc::intrinsic("wave_built_in", "SubgroupLocalInvocationId")]] uint WaveGetLaneIndex();
[[hlslc::intrinsic("wave_built_in", "NumSubgroups")]] uint GetGroupWaveCount();
[[hlslc::intrinsic("wave_built_in", "SubgroupId")]] uint GetGroupWaveIndex();

[[hlslc::intrinsic("wave", "Elect")]] bool WaveIsFirstLane();
[[hlslc::intrinsic("wave", "Any")]] bool WaveActiveAnyTrue(bool condition);
[[hlslc::intrinsic("wave", "All")]] bool WaveActiveAllTrue(bool condition);
[[hlslc::intrinsic("wave", "Ballot")]] uint4 WaveActiveBallot(bool condition);

template <typename T> [[hlslc::generic("T", "any"), hlslc::intrinsic("wave_all_equal")]]
hlslc::Shaped<bool, T> WaveActiveAllEqual(T x);

template <typename T> [[hlslc::generic("T", "numeric"), hlslc::intrinsic("wave_match")]]
uint4 WaveMatch(T x);

template <typename T> [[hlslc::generic("T", "any"), hlslc::intrinsic("wave", "BroadcastFirst")]]
T WaveReadLaneFirst(T x);

template <typename T> [[hlslc::generic("T", "any"), hlslc::intrinsic("wave", "Shuffle")]]
T WaveReadLaneAt(T x, uint lane);

template <typename T>
[[hlslc::generic("T", "numeric"), hlslc::intrinsic("wave_reduce", "FAdd", "IAdd")]]
T WaveActiveSum(T x);

template <typename T>
[[hlslc::generic("T", "numeric"), hlslc::intrinsic("wave_reduce", "FMul", "IMul")]]
T WaveActiveProduct(T x);

template <typename T>
[[hlslc::generic("T", "numeric"), hlslc::intrinsic("wave_reduce", "FMin", "SMin", "UMin")]]
T WaveActiveMin(T x);

template <typename T>
[[hlslc::generic("T", "numeric"), hlslc::intrinsic("wave_reduce", "FMax", "SMax", "UMax")]]
T WaveActiveMax(T x);

template <typename T> [[hlslc::generic("T", "int"), hlslc::intrinsic("wave_reduce", "BitwiseAnd")]]
T WaveActiveBitAnd(T x);

template <typename T> [[hlslc::generic("T", "int"), hlslc::intrinsic("wave_reduce", "BitwiseOr")]]
T WaveActiveBitOr(T x);

template <typename T> [[hlslc::generic("T", "int"), hlslc::intrinsic("wave_reduce", "BitwiseXor")]]
T WaveActiveBitXor(T x);

template <typename T>
[[hlslc::generic("T", "numeric"), hlslc::intrinsic("wave_prefix", "FAdd", "IAdd")]]
T WavePrefixSum(T x);

template <typename T>
[[hlslc::generic("T", "numeric"), hlslc::intrinsic("wave_prefix", "FMul", "IMul")]]
T WavePrefixProduct(T x);

template <typename T>
[[hlslc::generic("T", "numeric"), hlslc::intrinsic("wave_multi_prefix", "FAdd", "IAdd")]]
T WaveMultiPrefixSum(T x, uint4 lanes);

template <typename T>
[[hlslc::generic("T", "numeric"), hlslc::intrinsic("wave_multi_prefix", "FMul", "IMul")]]
T WaveMultiPrefixProduct(T x, uint4 lanes);

template <typename T>
[[hlslc::generic("T", "int"), hlslc::intrinsic("wave_multi_prefix", "BitwiseAnd")]]
T WaveMultiPrefixBitAnd(T x, uint4 lanes);

template <typename T>
[[hlslc::generic("T", "int"), hlslc::intrinsic("wave_multi_prefix", "BitwiseOr")]]
T WaveMultiPrefixBitOr(T x, uint4 lanes);

template <typename T>
[[hlslc::generic("T", "int"), hlslc::intrinsic("wave_multi_prefix", "BitwiseXor")]]
T WaveMultiPrefixBitXor(T x, uint4 lanes);

namespace hlslc {

[[hlslc::intrinsic("wave_reduce", "BallotBitCount")]] uint count_lanes(uint4 lanes);
[[hlslc::intrinsic("wave_prefix", "BallotBitCount")]] uint count_lower_lanes(uint4 lanes);

}

uint WaveActiveCountBits(bool bit) { return hlslc::count_lanes(WaveActiveBallot(bit)); }
uint WavePrefixCountBits(bool bit) { return hlslc::count_lower_lanes(WaveActiveBallot(bit)); }

uint WaveMultiPrefixCountBits(bool bit, uint4 lanes) {
    return hlslc::count_lower_lanes(WaveActiveBallot(bit) & lanes);
}

template <typename T> [[hlslc::generic("T", "any"), hlslc::intrinsic("wave", "QuadBroadcast")]]
T QuadReadLaneAt(T x, uint lane);

template <typename T> [[hlslc::generic("T", "any"), hlslc::intrinsic("wave", "QuadSwap", 0)]]
T QuadReadAcrossX(T x);

template <typename T> [[hlslc::generic("T", "any"), hlslc::intrinsic("wave", "QuadSwap", 1)]]
T QuadReadAcrossY(T x);

template <typename T> [[hlslc::generic("T", "any"), hlslc::intrinsic("wave", "QuadSwap", 2)]]
T QuadReadAcrossDiagonal(T x);

[[hlslc::intrinsic("quad_vote", "Or")]] bool QuadAny(bool condition);
[[hlslc::intrinsic("quad_vote", "And")]] bool QuadAll(bool condition);
