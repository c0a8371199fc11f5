# Sourced by bash: finds the programs that tests need, or installs them with micromamba, and puts them in reach.
# Afterwards `tools` is the folder of the installation, and `missing_tools` lists what is still lacking.

tools=$(realpath -m "${HLSLC_TOOLS:-$(dirname "${BASH_SOURCE[0]}")/../.tools}")
tool_packages=('spirv-tools>=2026.3' 'mesa-lavapipe>=26.2' libvulkan-loader 'libvulkan-headers>=1.4.341'
    'vulkan-validation-layers>=1.4.341' cmake glm ninja pkg-config 'patchelf>=0.18' 'nvim>=0.11')

has_validator() {
    [[ $(spirv-val --version 2>/dev/null) =~ ^SPIRV-Tools\ v?([0-9]+)\.([0-9]+) ]] &&
        ((BASH_REMATCH[1] > 2026 || (BASH_REMATCH[1] == 2026 && BASH_REMATCH[2] >= 3)))
}

has_neovim() {
    [[ $(nvim --version 2>/dev/null) =~ ^NVIM\ v([0-9]+)\.([0-9]+) ]] && ((BASH_REMATCH[1] > 0 || BASH_REMATCH[2] >= 11))
}

# A driver that the user has chosen counts too.
has_driver() {
    [[ -n ${VK_DRIVER_FILES:-} || -n ${SHADER_RUN_DEVICE:-} ]]
}

# A system's own layer is often too old for descriptor heaps, so it counts only if the user has chosen it.
has_layer() {
    [[ -n ${VK_LAYER_PATH:-} ]]
}

# Selects the lavapipe under the prefix $1, if it is recent enough for descriptor heaps.
select_lavapipe() {
    local manifest=$1/share/vulkan/icd.d/lvp_icd.$(uname -m).json
    if ! has_driver && [[ -f $manifest && $(<"$manifest") =~ \"api_version\":\ *\"1\.([0-9]+)\.([0-9]+) ]] &&
        ((BASH_REMATCH[1] * 1000 + BASH_REMATCH[2] >= 4354)); then
        export VK_DRIVER_FILES=$manifest
    fi
}

use_installation() {
    [[ -d $tools/loader ]] || return 0
    # Only the loader goes on the library path, where the rest of the installation would hide system libraries.
    export PATH=$tools/bin:$PATH LD_LIBRARY_PATH=$tools/loader${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
    export VULKAN_REGISTRY=${VULKAN_REGISTRY:-$tools/share/vulkan/registry/vk.xml}
    select_lavapipe "$tools"
    if ! has_layer && [[ -d $tools/layer ]]; then
        export VK_LAYER_PATH=$tools/share/vulkan/explicit_layer.d LD_LIBRARY_PATH=$tools/layer:$LD_LIBRARY_PATH
    fi
}

# Makes the folder $1 of the installation, with links to the libraries that follow.
link_libraries() {
    local folder=$tools/$1 library
    shift
    mkdir -p "$folder"
    for library; do
        ln -sf "../lib/$library" "$folder/"
    done
}

# The `layer` folder is made last, so it marks a complete installation. One without it gains what it lacks.
install_tools() {
    [[ ! -d $tools/layer || ! -x $tools/bin/patchelf || ! -x $tools/bin/nvim || ! -d $tools/include/glm ]] &&
        command -v micromamba >/dev/null || return 0
    echo "Installing the test tools into $tools" >&2
    local action=create
    [[ ! -d $tools/loader ]] || action=install
    # A test has loaded the C++ library before it loads the layer, for which the system's may be too old.
    micromamba "$action" --yes --quiet --prefix "$tools" --override-channels --channel conda-forge "${tool_packages[@]}" &&
        link_libraries loader libvulkan.so.1 &&
        link_libraries layer libVkLayer_khronos_validation.so libstdc++.so.6 && use_installation
}

# Bazel brings a JDK and a C++ library of its own, so it has a folder of its own, which only its test fills.
install_bazel_tools() {
    bazel_tools=$tools/bazel
    [[ ! -f $bazel_tools/complete ]] || return 0
    echo "Installing Bazel and a cache server into $bazel_tools" >&2
    rm -rf "$bazel_tools"
    micromamba create --yes --quiet --prefix "$bazel_tools" --override-channels --channel conda-forge 'bazel=9' rclone &&
        touch "$bazel_tools/complete"
}

list_missing_tools() {
    missing_tools=()
    has_validator || missing_tools+=('spirv-val 2026.3 or later, for goldens and the stricter validation of all modules')
    has_driver || missing_tools+=('lavapipe of Mesa 26.2 or later, for every test that runs a shader')
    has_layer || missing_tools+=('the Vulkan validation layer 1.4.341 or later, under which the execution tests run')
    has_neovim || missing_tools+=('Neovim 0.11 or later, for the test of the language server in a real editor')
    [[ -d $tools/include/glm || -d /usr/include/glm ]] || missing_tools+=('glm, for the tests of host types in C++')
    [[ -f ${VULKAN_REGISTRY:-} ]] || missing_tools+=("Vulkan's vk.xml, against which reflection's tables are checked")
}

use_installation
select_lavapipe /usr
list_missing_tools
if ((${#missing_tools[@]})); then
    install_tools || echo "The installation failed" >&2
    list_missing_tools
fi
