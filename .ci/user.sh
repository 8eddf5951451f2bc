# shellcheck shell=bash disable=SC2154
# Sourced after scripts/setup.sh, by the checks that use vkhist from outside the checkout. Enters a temporary folder
# with a user's project in it.

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work" || exit
cp -r "$root/tests/user" .

# Usage: counts COMMAND... for a command that runs the user's program.
counts() {
    [[ $("$@") == "a: 5" ]]
}

# Usage: build_single_file PROGRAM COMPILER [FLAG]... The processor must be one that can fuse a product and a sum. The
# compiler does so by default, and must not in vkhist.c. Without their builtins, fma and fmod are calls.
build_single_file() {
    local fused='^\s+v?f(n?madd|n?msub|mla|mls)' compile=("${@:2}" -O2 -g0 -Wall -Wextra -Werror)
    mkdir -p single
    cp "$build/packaging/vkhist.c" "$root"/include/vkhist{,_vulkan}.h user/count.c single
    echo 'float fuse(float a, float b) { return a * b + 1; }' >fuse.c
    "${compile[@]}" -S -o fuse.s fuse.c
    grep -qE "$fused" fuse.s
    "${compile[@]}" -fno-builtin-fma -fno-builtin-fmod -S -o vkhist.s single/vkhist.c
    if grep -m3 -E "$fused" vkhist.s; then return 1; fi
    "${@:2}" -Isingle -o "$1" single/count.c vkhist.s -lm
}
