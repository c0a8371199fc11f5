// RUN: -E allocates
[test] void allocates() { *vk::test::allocate<uint>(1) = 1; }
