/* What the examples in the docs take for granted. */
#include <vkhist_vulkan.h>

extern const uint8_t *pixels, *preview;
extern uint8_t *output;
extern const void *mapped;
extern const uint8_t *planes[3];
extern size_t linesize[3];
extern const float *x;
extern size_t w, h, n;
extern uint32_t width, height, frame_number;
extern float dt;

extern vkhist_context *context, *ctx, *tuned;
extern vkhist_plan *plan;
extern vkhist_binding *binding;
extern vkhist_info info;

extern VkInstance instance;
extern VkPhysicalDevice gpu;
extern VkDevice device;
extern VkCommandBuffer cmd;
extern VkImageView hdr_view, luma_view, chroma_view, panel_view;
extern VkBuffer counts, exposure;

void show_warnings(uint64_t crushed, uint64_t clipped);
