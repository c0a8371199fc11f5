//! Recording and submitting command buffers.

use std::sync::PoisonError;

use anyhow::Result;
use vulkanalia::prelude::v1_3::*;

use crate::Gpu;
use crate::owned::Owned;

/// Recorded commands, which see everything done before them and are seen by everything after.
pub struct Commands {
    pool: Owned<vk::CommandPool>,
    buffer: vk::CommandBuffer,
}

impl Gpu {
    pub(crate) fn record(
        &self,
        record: impl FnOnce(&Device, vk::CommandBuffer),
    ) -> Result<Commands> {
        let device = self.device();
        let info = vk::CommandPoolCreateInfo::builder().queue_family_index(self.0.queue_family);
        let pool = self.own(unsafe { device.create_command_pool(&info, None) }?);
        let info =
            vk::CommandBufferAllocateInfo::builder().command_pool(*pool).command_buffer_count(1);
        let buffer = unsafe { device.allocate_command_buffers(&info) }?[0];
        unsafe { device.begin_command_buffer(buffer, &vk::CommandBufferBeginInfo::default()) }?;
        record(device, buffer);
        let stages = vk::PipelineStageFlags2::ALL_COMMANDS | vk::PipelineStageFlags2::HOST;
        let barriers = [vk::MemoryBarrier2::builder()
            .src_stage_mask(stages)
            .src_access_mask(vk::AccessFlags2::MEMORY_WRITE)
            .dst_stage_mask(stages)
            .dst_access_mask(vk::AccessFlags2::MEMORY_READ | vk::AccessFlags2::MEMORY_WRITE)];
        unsafe {
            device.cmd_pipeline_barrier2(
                buffer,
                &vk::DependencyInfo::builder().memory_barriers(&barriers),
            )
        };
        unsafe { device.end_command_buffer(buffer) }?;
        Ok(Commands { pool, buffer })
    }

    pub(crate) fn run_once(&self, record: impl FnOnce(&Device, vk::CommandBuffer)) -> Result<()> {
        self.record(record)?.submit_and_wait()
    }
}

impl Commands {
    pub fn submit_and_wait(&self) -> Result<()> {
        let gpu = &self.pool.gpu;
        let queue = gpu.0.queue.lock().unwrap_or_else(PoisonError::into_inner);
        let buffers = [self.buffer];
        let submissions = [vk::SubmitInfo::builder().command_buffers(&buffers)];
        // Invalid work may bring the driver down, and the messages with it.
        gpu.0.adapter.check_messages()?;
        unsafe { gpu.device().queue_submit(*queue, &submissions, vk::Fence::null()) }?;
        unsafe { gpu.device().queue_wait_idle(*queue) }?;
        gpu.0.adapter.check_messages()
    }
}
