// RUN(KILL): -T ps_6_0
// RUN(DEMOTE): -T ps_6_0 -fspv-extension=SPV_EXT_demote_to_helper_invocation
// RUN(DEMOTE): -T ps_6_0 -fspv-target-env=vulkan1.3
void main(float alpha : ALPHA) { if (alpha < 0.5) discard; }
// KILL: OpKill
// DEMOTE: OpDemoteToHelperInvocation
