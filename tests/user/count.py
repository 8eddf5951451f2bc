"""A user's first script."""

import vkhist

with vkhist.Context("vulkan") as context:
    print("a:", vkhist.bincount(b"abracadabra", context=context)[ord("a")])
