// The push constants whose meaning depends on the variant: the union in struct input_params, by name.

const bool PLAIN = (READING & READ_PLAIN) != 0;
const bool ALIKE = (READING & READ_ALIKE) != 0;

piece_params piece;
plane_params mask_plane;
plane_params weights_plane;
chroma_params chroma;
patch_params patches;
divisor_params row_bundles, stretched_width, stretched_height;

// If ALIKE, the bins of every axis that the workgroup counts. Compilers would leave loads from the table inside
// the loops.
bin_params own_bins;
uint own_bin_count;

bin_params bins_of(uint axis)
{
    if (ALIKE)
        return own_bins;
    return head.axes[axis];
}

#define REST(index) p.rest[index]

void read_params()
{
    row_bundles = divisor_params(REST(17), REST(18));
    if (PLAIN) {
        own_bins = bin_params(ends_params(REST(0), REST(1), REST(2), REST(3), REST(4)),
                              uint[](REST(5), REST(6), REST(7), REST(8), REST(9), REST(10), REST(11), REST(12),
                                     REST(13), REST(14), REST(15)));
        pass = REST(16);
        return;
    }
    piece = piece_params(REST(0), REST(1), REST(2), REST(3), REST(4), REST(5), REST(6), REST(7), REST(8), REST(9));
    mask_plane = plane_params(REST(10), REST(11), REST(12));
    weights_plane = plane_params(REST(13), REST(14), REST(15));
    texels = texel_params(REST(13), REST(14), REST(15), REST(16), REST(17), REST(18));
    patches = patch_params(p.queues.start, p.queues.groups, p.queues.blocks);
    stretched_width = divisor_params(texels.size & 0xffff, p.samples.start);
    stretched_height = divisor_params(texels.size >> 16, p.samples.pitch);
    pattern = pattern_params(REST(4), REST(5));
    if (IS_MOSAIC && TEXELS == NO_TEXELS)
        mosaic_phase = uvec2(REST(16) & 0xffff, REST(16) >> 16);
    if (CHROMA != 0)
        chroma = head.chroma;
}

void read_table()
{
    own_bins = head.axes[own_axis];
    own_bin_count = head.bins[own_axis];
    read_colour_params();
    if (HAS_WINDOW)
        window = head.window;
    if (METERED)
        read_unscale(TEXELS != NO_TEXELS ? p.samples.image_pitch : REST(16));
}
