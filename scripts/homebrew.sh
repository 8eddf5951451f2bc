# shellcheck shell=bash disable=SC2154
# Sourced by setup.sh on a Mac: Homebrew's forms of the Debian packages.

# Apple's compiler does not look under Homebrew's prefix by itself.
export CPATH=$homebrew/include${CPATH:+:$CPATH} LIBRARY_PATH=$homebrew/lib${LIBRARY_PATH:+:$LIBRARY_PATH}
export HOMEBREW_PREFIX=$homebrew

# Homebrew's Python takes packages only in an environment of their own.
python_environment=$root/build-python
export PATH=$python_environment/bin:$PATH

find_test_photo() {
    local photo
    for photo in "$python_environment"/lib/python*/site-packages/matplotlib/mpl-data/sample_data/grace_hopper.jpg; do
        [[ ! -f $photo ]] || export VKHIST_TEST_PHOTO=${VKHIST_TEST_PHOTO:-$photo}
    done
}
find_test_photo

install_with_homebrew() {
    local package formulae='' modules=''
    for package in "$@"; do
        case $package in
        gcc | g++ | libc6-dev) ;; # Homebrew itself needs Apple's compiler
        python3 | python3-dev) formulae+=" python" ;;
        ninja-build) formulae+=" ninja" ;;
        pkg-config) formulae+=" pkgconf" ;;
        glslang-tools) formulae+=" glslang" ;;
        libvulkan-dev) formulae+=" vulkan-headers vulkan-loader" ;;
        libvulkan-volk-dev) formulae+=" vulkan-volk" ;;
        libjpeg-dev) formulae+=" jpeg-turbo" ;;
        libopenexr-dev) formulae+=" openexr" ;;
        liblcms2-dev) formulae+=" little-cms2" ;;
        libexpat1-dev) formulae+=" expat" ;;
        libcmocka-dev) formulae+=" cmocka" ;;
        lib*-dev) formulae+=" ${package%-dev}" ;;
        mesa-vulkan-drivers) formulae+=" molten-vk" ;;
        python-matplotlib-data) modules+=" matplotlib" ;;
        python3-opencv) modules+=" opencv-python-headless<5" ;;
        python3-pil) modules+=" pillow" ;;
        python3-skimage) modules+=" scikit-image" ;;
        python3-*) modules+=" ${package#python3-}" ;;
        *) formulae+=" $package" ;;
        esac
    done
    echo "Installing$formulae$modules"
    # shellcheck disable=SC2086
    [[ -z $formulae ]] || quietly brew install $formulae
    if [[ -n $modules ]]; then
        quietly python3 -m venv "$python_environment"
        # shellcheck disable=SC2086
        quietly "$python_environment/bin/python3" -m pip install $modules
        hash -r
        find_test_photo
    fi
}
