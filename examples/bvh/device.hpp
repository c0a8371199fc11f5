#pragma once

#include <vulkan/vulkan.h>

/// The first Vulkan device, with one buffer of zeros that both the host and shaders can reach.
class Device {
public:
    explicit Device(VkDeviceSize size);
    Device(const Device &) = delete;
    Device &operator=(const Device &) = delete;
    ~Device();

    char *mapped() const { return static_cast<char *>(bytes); }
    VkDeviceAddress address() const { return buffer_address; }

    /// Runs a compute shader that takes only push constants, and waits for it.
    void dispatch(const unsigned char *code, size_t code_size, const void *push, uint32_t push_size,
                  uint32_t groups);

private:
    void open();
    void allocate(VkDeviceSize size);
    VkPipeline create_pipeline(const unsigned char *code, size_t size, VkPipelineLayout layout);
    void submit(VkCommandBuffer commands);

    VkInstance instance{};
    VkPhysicalDevice physical_device{};
    VkDevice device{};
    uint32_t queue_family = 0;
    VkCommandPool pool{};
    VkBuffer buffer{};
    VkDeviceMemory memory{};
    void *bytes = nullptr;
    VkDeviceAddress buffer_address = 0;
};
