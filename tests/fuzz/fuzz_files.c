/* Any file is read or refused. If one that states its size is read, then cut short it is refused or has the
 * same first pages. The last two bytes choose the flags and the cut; text has no cut, so there the last
 * chooses the encoding. */
#include "fuzz/fuzz.h"
#include "read/picture/exif.h"
#include "read/read.h"

#include <unistd.h>

/* A file that asks for more finds no memory, so that a run stays quick. */
const char *
__asan_default_options(void); /* NOLINT(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp) */
const char *
__asan_default_options(void) /* NOLINT(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp) */
{
    return "allocator_may_return_null=1:max_allocation_size_mb=32";
}

static bool read_file(struct source *source, const uint8_t *data, size_t size, const struct read_as *as)
{
    char path[] = P_tmpdir "/vkhist-fuzz-XXXXXX";
    const int file = mkstemp(path);
    REQUIRE(file >= 0 && write(file, data, size) == (ssize_t)size && close(file) == 0);
    const bool read = source_open(source, path, as) && source_read_all(source);
    REQUIRE(unlink(path) == 0);
    REQUIRE(!read || source->channels - 1 < MAX_CHANNELS);
    return read;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < 2)
        return 0;
    size -= 2;
    const unsigned flags = data[size];
    static const char *const encodings[] = {NULL, "UTF-16LE", "windows-1252", "Shift_JIS"};
    const struct read_as as = {.channels = flags & 1 ? 3 : 0,
                               .columns = {flags & 2 ? "1" : "x", "0"},
                               .column_count = (flags >> 2 & 3) % 3,
                               .delimiter = "\0,; "[flags >> 4 & 3],
                               .decimal = "\0\0.,"[flags >> 6],
                               .encoding = encodings[data[size + 1] % 4],
                               .needs_shape = true,
                               .takes_video = true,
                               .type_flag = "--type",
                               .column_flag = "--column"};
    /* The readers hold Exif in larger buffers, which would hide a read past its end. */
    const struct exif exif = {data, size + 2};
    exif_fraction(exif, EXIF_X_RESOLUTION);
    mpf_attachments(exif);
    struct source whole;
    struct source cut = {0};
    if (read_file(&whole, data, size, &as) && (whole.is_picture || whole.layout.has_header) && size > 16 &&
        read_file(&cut, data, size - 1 - (size - 17) * data[size + 1] / 255, &as))
        REQUIRE(cut.width == whole.width && cut.height == whole.height &&
                piece_size(&cut) <= piece_size(&whole) &&
                memcmp(cut.piece.samples, whole.piece.samples, piece_size(&cut)) == 0);
    source_close(&cut);
    source_close(&whole);
    return 0;
}
