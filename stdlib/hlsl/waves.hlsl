// Operations across a wave or a quad.

/// The number of lanes in a wave, active or not.
[[hlslc::intrinsic("WaveBuiltIn", "SubgroupSize")]] uint WaveGetLaneCount();
/// The index of this lane in its wave, from 0 to `WaveGetLaneCount() - 1`.
[[hlslc::intrinsic("WaveBuiltIn", "SubgroupLocalInvocationId")]] uint WaveGetLaneIndex();
/// The number of waves in this thread group.
[[hlslc::intrinsic("WaveBuiltIn", "NumSubgroups")]] uint GetGroupWaveCount();
/// The index of this wave in its thread group, from 0 to `GetGroupWaveCount() - 1`.
[[hlslc::intrinsic("WaveBuiltIn", "SubgroupId")]] uint GetGroupWaveIndex();

/// Whether this is the active lane with the lowest index.
[[hlslc::intrinsic("Wave", "Elect")]] bool WaveIsFirstLane();
/// Whether `condition` holds in at least one active lane of the wave.
[[hlslc::intrinsic("Wave", "Any")]] bool WaveActiveAnyTrue(bool condition);
/// Whether `condition` holds in every active lane of the wave.
[[hlslc::intrinsic("Wave", "All")]] bool WaveActiveAllTrue(bool condition);
/// A mask with a bit for each active lane in which `condition` holds, lane 0 lowest in `x`.
[[hlslc::intrinsic("Wave", "Ballot")]] uint4 WaveActiveBallot(bool condition);

/// Whether `x` is the same in every active lane, by component.
template <typename T> [[hlslc::generic("T", "any"), hlslc::intrinsic("WaveAllEqual")]]
hlslc::Shaped<bool, T> WaveActiveAllEqual(T x);

/// A mask of the active lanes whose `x` equals this lane's in every component.
template <typename T> [[hlslc::generic("T", "numeric"), hlslc::intrinsic("WaveMatch")]]
uint4 WaveMatch(T x);

/// The value of `x` in the active lane with the lowest index.
template <typename T> [[hlslc::generic("T", "any"), hlslc::intrinsic("Wave", "BroadcastFirst")]]
T WaveReadLaneFirst(T x);

/// The value of `x` in the lane with index `lane`, which is undefined if that lane is not active.
template <typename T> [[hlslc::generic("T", "any"), hlslc::intrinsic("Wave", "Shuffle")]]
T WaveReadLaneAt(T x, uint lane);

// A pointer goes as two words, which needs no 64-bit integers.
/// The buffer `pointer` of the active lane with the lowest index.
template <typename P> [[hlslc::fallback]]
hlslc::Pointer<P> WaveReadLaneFirst(P pointer) { return (P)WaveReadLaneFirst((uint2)pointer); }

/// The buffer `pointer` of the lane with index `lane`, which must be active.
template <typename P> [[hlslc::fallback]]
hlslc::Pointer<P> WaveReadLaneAt(P pointer, uint lane) {
    return (P)WaveReadLaneAt((uint2)pointer, lane);
}

/// Whether the buffer `pointer` has the same address in every active lane.
template <typename P, typename = hlslc::Pointer<P> > [[hlslc::fallback]]
bool WaveActiveAllEqual(P pointer) { return all(WaveActiveAllEqual((uint2)pointer)); }

/// The sum of `x` over all active lanes, by component.
template <typename T>
[[hlslc::generic("T", "numeric"), hlslc::intrinsic("WaveReduce", "FAdd", "IAdd")]]
T WaveActiveSum(T x);

/// The product of `x` over all active lanes, by component.
template <typename T>
[[hlslc::generic("T", "numeric"), hlslc::intrinsic("WaveReduce", "FMul", "IMul")]]
T WaveActiveProduct(T x);

/// The least value of `x` over all active lanes, by component.
template <typename T>
[[hlslc::generic("T", "numeric"), hlslc::intrinsic("WaveReduce", "FMin", "SMin", "UMin")]]
T WaveActiveMin(T x);

/// The greatest value of `x` over all active lanes, by component.
template <typename T>
[[hlslc::generic("T", "numeric"), hlslc::intrinsic("WaveReduce", "FMax", "SMax", "UMax")]]
T WaveActiveMax(T x);

/// The bitwise AND of `x` over all active lanes, by component.
template <typename T> [[hlslc::generic("T", "int"), hlslc::intrinsic("WaveReduce", "BitwiseAnd")]]
T WaveActiveBitAnd(T x);

/// The bitwise OR of `x` over all active lanes, by component.
template <typename T> [[hlslc::generic("T", "int"), hlslc::intrinsic("WaveReduce", "BitwiseOr")]]
T WaveActiveBitOr(T x);

/// The bitwise XOR of `x` over all active lanes, by component.
template <typename T> [[hlslc::generic("T", "int"), hlslc::intrinsic("WaveReduce", "BitwiseXor")]]
T WaveActiveBitXor(T x);

/// The sum of `x` over the active lanes below this one, which is 0 in the first.
template <typename T>
[[hlslc::generic("T", "numeric"), hlslc::intrinsic("WavePrefix", "FAdd", "IAdd")]]
T WavePrefixSum(T x);

/// The product of `x` over the active lanes below this one, which is 1 in the first.
template <typename T>
[[hlslc::generic("T", "numeric"), hlslc::intrinsic("WavePrefix", "FMul", "IMul")]]
T WavePrefixProduct(T x);

/// The sum of `x` over the active lanes below this one that are in the mask `lanes`.
template <typename T>
[[hlslc::generic("T", "numeric"), hlslc::intrinsic("WaveMultiPrefix", "FAdd", "IAdd")]]
T WaveMultiPrefixSum(T x, uint4 lanes);

/// The product of `x` over the active lanes below this one that are in the mask `lanes`.
template <typename T>
[[hlslc::generic("T", "numeric"), hlslc::intrinsic("WaveMultiPrefix", "FMul", "IMul")]]
T WaveMultiPrefixProduct(T x, uint4 lanes);

/// The bitwise AND of `x` over the active lanes below this one that are in the mask `lanes`.
template <typename T>
[[hlslc::generic("T", "int"), hlslc::intrinsic("WaveMultiPrefix", "BitwiseAnd")]]
T WaveMultiPrefixBitAnd(T x, uint4 lanes);

/// The bitwise OR of `x` over the active lanes below this one that are in the mask `lanes`.
template <typename T>
[[hlslc::generic("T", "int"), hlslc::intrinsic("WaveMultiPrefix", "BitwiseOr")]]
T WaveMultiPrefixBitOr(T x, uint4 lanes);

/// The bitwise XOR of `x` over the active lanes below this one that are in the mask `lanes`.
template <typename T>
[[hlslc::generic("T", "int"), hlslc::intrinsic("WaveMultiPrefix", "BitwiseXor")]]
T WaveMultiPrefixBitXor(T x, uint4 lanes);

namespace hlslc {

[[hlslc::intrinsic("WaveReduce", "BallotBitCount")]] uint count_lanes(uint4 lanes);
[[hlslc::intrinsic("WavePrefix", "BallotBitCount")]] uint count_lower_lanes(uint4 lanes);

}

/// The number of active lanes in which `bit` is true.
uint WaveActiveCountBits(bool bit) { return hlslc::count_lanes(WaveActiveBallot(bit)); }
/// The number of active lanes below this one in which `bit` is true.
uint WavePrefixCountBits(bool bit) { return hlslc::count_lower_lanes(WaveActiveBallot(bit)); }

/// The number of active lanes below this one, and in the mask `lanes`, in which `bit` is true.
uint WaveMultiPrefixCountBits(bool bit, uint4 lanes) {
    return hlslc::count_lower_lanes(WaveActiveBallot(bit) & lanes);
}

/// The value of `x` in the quad's `lane`, which counts from 0 to 3 along its two rows.
template <typename T> [[hlslc::generic("T", "any"), hlslc::intrinsic("Wave", "QuadBroadcast")]]
T QuadReadLaneAt(T x, uint lane);

/// The value of `x` in the other lane of this row of the quad.
template <typename T> [[hlslc::generic("T", "any"), hlslc::intrinsic("Wave", "QuadSwap", 0)]]
T QuadReadAcrossX(T x);

/// The value of `x` in the other lane of this column of the quad.
template <typename T> [[hlslc::generic("T", "any"), hlslc::intrinsic("Wave", "QuadSwap", 1)]]
T QuadReadAcrossY(T x);

/// The value of `x` in the lane at the opposite corner of the quad.
template <typename T> [[hlslc::generic("T", "any"), hlslc::intrinsic("Wave", "QuadSwap", 2)]]
T QuadReadAcrossDiagonal(T x);

/// Whether `condition` holds in at least one lane of the quad.
[[hlslc::intrinsic("QuadAny")]] bool QuadAny(bool condition);
/// Whether `condition` holds in every lane of the quad.
[[hlslc::intrinsic("QuadAll")]] bool QuadAll(bool condition);
