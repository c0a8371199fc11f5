// RUN: -HV 202x
constexpr uint spin() { uint cells[4096]; while (true) cells = (uint[4096])1; return 0; }
static_assert(spin());
