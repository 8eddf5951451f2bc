/* In C++20: corrects a photo in place with two blocking calls, levels and then local contrast.
 * Usage: correct IN.jpg OUT.png */
extern "C" {
#include "pictures.h"
}

#include <vkhist.h>

#include <cstdio>
#include <cstdlib>
#include <memory>
#include <stdexcept>

namespace
{

using Context = std::unique_ptr<vkhist_context, decltype(&vkhist_destroy)>;

void check(const vkhist_status &status)
{
    if (status.code != VKHIST_OK)
        throw std::runtime_error(status.message);
}

Context create_context()
{
    vkhist_context *context = nullptr;
    check(vkhist_create(nullptr, &context));
    return {context, vkhist_destroy};
}

void correct(const Context &context, const picture &photo, vkhist_operation operation,
             const vkhist_correction *correction)
{
    const size_t size = photo.width * photo.height * photo.channels;
    check(vkhist_correct(context.get(),
                         VKHIST_DESC(.type = VKHIST_U8, .channels = 3, .width = photo.width,
                                     .height = photo.height, .operation = operation),
                         VKHIST_ARRAYS(.samples = photo.pixels, .samples_size = size), correction,
                         photo.pixels, size));
}

} // namespace

int main(int argc, char **argv)
{
    if (argc != 3) {
        std::fputs("usage: correct IN.jpg OUT.png\n", stderr);
        return 2;
    }
    const picture photo = read_jpeg(argv[1]);
    const std::unique_ptr<void, void (*)(void *)> pixels(photo.pixels, std::free);
    try {
        const Context context = create_context();
        correct(context, photo, VKHIST_LEVELS, VKHIST_CORRECTION(.shadows = 0.001, .highlights = 0.001));
        correct(context, photo, VKHIST_CLAHE, VKHIST_CORRECTION(.clip = 1.5));
    } catch (const std::runtime_error &error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
    write_png(argv[2], photo);
}
