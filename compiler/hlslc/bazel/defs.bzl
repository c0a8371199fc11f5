"""The rules for hlslc. The manual's page on Bazel describes them."""

load("//private:host_types.bzl", _hlsl_host_types = "hlsl_host_types")
load("//private:library.bzl", _HlslInfo = "HlslInfo", _hlsl_library = "hlsl_library")
load("//private:shader.bzl", _hlsl_shader = "hlsl_shader")
load("//private:toolchain.bzl", _hlslc_toolchain = "hlslc_toolchain")

HlslInfo = _HlslInfo
hlsl_host_types = _hlsl_host_types
hlsl_library = _hlsl_library
hlsl_shader = _hlsl_shader
hlslc_toolchain = _hlslc_toolchain
