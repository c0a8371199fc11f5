# Sourced by bash: finds the programs that tests need, or installs them with micromamba, and puts them in reach.
# Afterwards `tools` is the folder of the installation, and `missing_tools` lists what is still lacking.

tools=$(realpath -m "${HLSLC_TOOLS:-$(dirname "${BASH_SOURCE[0]}")/../.tools}")
tool_packages=('spirv-tools>=2026.1' 'mesa-lavapipe>=26.2' libvulkan-loader libvulkan-headers cmake ninja)

has_validator() {
    [[ $(spirv-val --version 2>/dev/null) =~ ^SPIRV-Tools\ v?([0-9]+) ]] && ((BASH_REMATCH[1] >= 2026))
}

# A driver that the user has chosen counts too.
has_driver() {
    [[ -n ${VK_DRIVER_FILES:-} || -n ${SHADER_RUN_DEVICE:-} ]]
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
    select_lavapipe "$tools"
}

# The `loader` folder is made last, so it marks a complete installation.
install_tools() {
    [[ ! -d $tools/loader ]] && command -v micromamba >/dev/null || return 0
    echo "Installing the test tools into $tools" >&2
    micromamba create --yes --quiet --prefix "$tools" --override-channels --channel conda-forge "${tool_packages[@]}" &&
        mkdir "$tools/loader" && ln -s ../lib/libvulkan.so.1 "$tools/loader/" && use_installation
}

list_missing_tools() {
    missing_tools=()
    has_validator || missing_tools+=('spirv-val 2026.1 or later, for goldens and the stricter validation of all modules')
    has_driver || missing_tools+=('lavapipe of Mesa 26.2 or later, for every test that runs a shader')
}

use_installation
select_lavapipe /usr
list_missing_tools
if ((${#missing_tools[@]})); then
    install_tools || echo "The installation failed" >&2
    list_missing_tools
fi
