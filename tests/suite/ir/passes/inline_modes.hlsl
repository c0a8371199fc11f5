// The mode goes to the entry point, although its call is never executed.
// RUN: -T ps_6_0 -fprint-ir=inline-modes
void main(bool never : NEVER) {
    if (never && false) vk::ext_execution_mode(/* EarlyFragmentTests */ 9);
}
