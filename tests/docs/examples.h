/* What the examples in the docs take for granted. */
#include <stdbool.h>
#include <vkhist_vulkan.h>

extern const uint8_t *pixels;
extern const float *x;
extern size_t w, h, n;
extern uint32_t width, height;
extern float dt;
extern bool is_first_frame;

extern vkhist_context *context, *ctx, *tuned;
extern vkhist_plan *plan;
extern vkhist_binding *binding;

extern VkInstance instance;
extern VkPhysicalDevice gpu;
extern VkDevice device;
extern VkCommandBuffer cmd;
extern VkImageView hdr_view;
extern VkBuffer counts, exposure;
