# shellcheck shell=bash
# Sourced by the other scripts: installs what is missing, and builds. Writes only to standard error.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build
build_packages=(gcc libc6-dev python3 meson ninja-build pkg-config glslang-tools libvulkan-dev
    libvulkan-volk-dev libspng-dev libjpeg-dev libtiff-dev libopenexr-dev libunistring-dev liblcms2-dev libexpat1-dev
    mesa-vulkan-drivers)
# shellcheck disable=SC2034
test_packages=(g++ python3-dev libcmocka-dev vulkan-validationlayers openexr python-matplotlib-data python3-opencv python3-numpy
    python3-pil python3-pytest python3-skimage python3-tifffile locales-all ffmpeg)

# Empty on Debian.
homebrew=
if ! command -v apt-get >/dev/null && command -v brew >/dev/null; then
    homebrew=$(brew --prefix)
    # shellcheck source=scripts/homebrew.sh
    source "$root/scripts/homebrew.sh"
fi

has_python_module() {
    python3 -c "import $1" || /usr/bin/python3 -c "import $1"
}

has_manifest() {
    compgen -G "/usr/share/vulkan/$1" || compgen -G "/etc/vulkan/$1" ||
        compgen -G "$homebrew/share/vulkan/$1" || compgen -G "$homebrew/etc/vulkan/$1"
}

# Whether what a Debian package provides is here, from whatever source.
is_present() {
    case $1 in
    gcc) command -v "${CC:-cc}" ;;
    libc6-dev) echo '#include <stdio.h>' | "${CC:-cc}" -E - ;;
    ninja-build) command -v ninja ;;
    glslang-tools) command -v glslang || command -v glslangValidator ;;
    spirv-tools) command -v spirv-val ;;
    libvulkan-dev) pkg-config --exists vulkan ;;
    libvulkan-volk-dev)
        [[ -f ${VULKAN_SDK:-/usr/local}/include/volk/volk.h ]] || echo '#include <volk.h>' | "${CC:-cc}" -E -
        ;;
    libspng-dev) pkg-config --exists spng ;;
    libjpeg-dev) pkg-config --exists libjpeg ;;
    libtiff-dev) pkg-config --exists libtiff-4 ;;
    libopenexr-dev) pkg-config --exists OpenEXR ;;
    liblcms2-dev) pkg-config --exists lcms2 ;;
    libexpat1-dev) pkg-config --exists expat ;;
    libunistring-dev) echo '#include <uniconv.h>' | "${CC:-cc}" -E - ;;
    python-matplotlib-data) [[ -f ${VKHIST_TEST_PHOTO:-/usr/share/matplotlib/mpl-data/sample_data/grace_hopper.jpg} ]] ;;
    openexr) command -v exrmaketiled ;;
    libcmocka-dev) pkg-config --exists cmocka ;;
    mesa-vulkan-drivers) [[ -n ${VK_DRIVER_FILES:-}${VK_ICD_FILENAMES:-} ]] || has_manifest 'icd.d/*.json' ;;
    vulkan-validationlayers) [[ -n ${VK_LAYER_PATH:-} ]] || has_manifest 'explicit_layer.d/*khronos_validation*' ;;
    python3-dev) has_python_module 'os, sysconfig; os.stat(sysconfig.get_path("include") + "/Python.h")' ;;
    python3-pip | python3-mesonpy) /usr/bin/python3 -c "import ${1#python3-}" ;;
    python3-*) has_python_module 'cv2, numpy, PIL, pytest, skimage, tifffile' ;;
    gcc-mingw-w64-x86-64-win32) command -v x86_64-w64-mingw32-gcc ;;
    libclang-rt-dev) compgen -G "$(clang -print-runtime-dir)/libclang_rt.fuzzer*" ;;
    gcc-aarch64-linux-gnu) command -v aarch64-linux-gnu-gcc ;;
    libc6-dev-arm64-cross) [[ -f /usr/aarch64-linux-gnu/include/stdio.h ]] ;;
    qemu-user) command -v qemu-aarch64 ;;
    locales-all) locale -a | grep -i '^tr_TR.utf' && locale -a | grep -i '^de_DE.utf' ;;
    libdrm-dev) pkg-config --exists libdrm ;;
    *) command -v "$1" ;;
    esac
} >/dev/null 2>&1

install_packages() {
    local package missing=() as_root=()
    for package in "$@"; do
        is_present "$package" || missing+=("$package")
    done
    [[ ${#missing[@]} -gt 0 ]] || return 0
    if [[ -n $homebrew ]]; then
        install_with_homebrew "${missing[@]}"
        return
    elif ! command -v apt-get >/dev/null; then
        echo "Install your system's form of these Debian packages, and try again: ${missing[*]}"
        return 1
    fi
    echo "Installing ${missing[*]}"
    [[ $EUID -eq 0 ]] || as_root=(sudo)
    quietly "${as_root[@]}" apt-get update -qq
    quietly "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
        "${missing[@]}"
} >&2 </dev/null

# Shows the command's output only if it fails.
quietly() {
    local log
    log=$("$@" 2>&1 </dev/null) || {
        echo "$log" >&2
        return 1
    }
}

# The arguments, if any, are Meson options.
# shellcheck disable=SC2120
configure() {
    if [[ ! -f $build/build.ninja ]]; then
        echo "Configuring $build" >&2
        quietly meson setup "$@" "$build" "$root"
    elif [[ $# -gt 0 ]]; then
        quietly meson setup --reconfigure "$@" "$build" "$root"
    fi
}

# Usage: compile WHAT [TARGET]... Says nothing if there is nothing to do.
compile() {
    [[ $(ninja -n -C "$build" "${@:2}") != *"no work to do"* ]] || return 0
    echo "Building $1" >&2
    quietly ninja -C "$build" "${@:2}"
}

build_tool() {
    install_packages "${build_packages[@]}"
    configure
    compile "the library and the command" tools/vkhist
}
