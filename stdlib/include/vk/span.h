// Spans and a bump allocator over vk::BufferPointer.
#pragma once

namespace vk {

/// `size` elements that lie one after the other. Like a pointer, it does not own them.
/// With `-fsanitize=assert`, its methods check their bounds.
template <typename T>
struct Span {
    BufferPointer<T> data;
    uint size;

    T& operator[](uint index) const {
        hlslc::assert_that(index < size, "index %u is out of range for a span of %u elements", index, size);
        return data[index];
    }
    T& front() const {
        hlslc::assert_that(size > 0, "an empty span has no front");
        return data[0];
    }
    T& back() const {
        hlslc::assert_that(size > 0, "an empty span has no back");
        return data[size - 1];
    }
    bool empty() const { return size == 0; }

    BufferPointer<T> begin() const { return data; }
    BufferPointer<T> end() const { return data + size; }

    Span<T> subspan(uint start, uint count) const {
        hlslc::assert_that(start <= size && count <= size - start,
                           "%u elements from %u on leave a span of %u elements", count, start, size);
        Span<T> part = {data + start, count};
        return part;
    }
    Span<T> first(uint count) const { return subspan(0, count); }
    Span<T> last(uint count) const { return subspan(size - count, count); }
};

template <typename T, uint A>
Span<T> make_span(BufferPointer<T, A> data, uint size) {
    Span<T> span = {data, size};
    return span;
}

/// Hands out blocks of 16 bytes from one range of memory, to any number of invocations at once.
/// It frees nothing, and starts anew when `used` is set to 0.
struct BumpAllocator {
    /// The start of the range, a multiple of 16.
    BufferPointer<void, 16> memory;
    /// How many blocks the range has.
    uint capacity;
    /// How many blocks are taken. It passes `capacity` once a request has failed.
    uint used;

    /// Room for `count` elements that are not initialized, or an empty span of null if there is none.
    template <typename T>
    Span<T> allocate(uint count) {
        Span<T> span = {nullptr, 0};
        uint64_t blocks = ((uint64_t)count * stride_of<T> + 15) / 16;
        // Without this test, requests that fail would wrap `used` round to memory that is taken.
        if (used + blocks > capacity) return span;
        uint start;
        InterlockedAdd(used, (uint)blocks, start);
        if (start + blocks > capacity) return span;
        span.data = BufferPointer<T>((uint64_t)memory + 16 * (uint64_t)start);
        span.size = count;
        return span;
    }

    /// The address of a copy of `value`, or null if there is no room.
    template <typename T>
    BufferPointer<T> create(T value) {
        BufferPointer<T> place = allocate<T>(1).data;
        if (place) *place = value;
        return place;
    }
};

}
