// The system, its CPU and its GPUs.
#include "runtime.h"

#include <hsa/hsa_ven_amd_loader.h>

#include <array>

using namespace simulator;

static hsa_status_t answerText(void* place, const std::string& text) {
    std::memcpy(place, text.c_str(), text.size() + 1);
    return kOk;
}

static std::string isaName() { return "amdgcn-amd-amdhsa--" + settings().architecture; }

extern "C" {

hsa_status_t hsa_init() { return kOk; }
hsa_status_t hsa_shut_down() { return kOk; }
hsa_status_t hsa_status_string(hsa_status_t, const char** text) { return answer(text, +"a simulated failure"); }

hsa_status_t hsa_system_get_info(hsa_system_info_t attribute, void* value) {
    switch (attribute) {
    case HSA_SYSTEM_INFO_TIMESTAMP: return answer(value, nanoseconds());
    case HSA_SYSTEM_INFO_TIMESTAMP_FREQUENCY: return answer(value, uint64_t{1000000000});
    case HSA_AMD_SYSTEM_INFO_SVM_SUPPORTED:
    case HSA_AMD_SYSTEM_INFO_VIRTUAL_MEM_API_SUPPORTED: return answer(value, true);
    default: return answer(value, false);
    }
}

hsa_status_t hsa_system_extension_supported(uint16_t, uint16_t, uint16_t, bool* result) { return answer(result, true); }
hsa_status_t hsa_agent_extension_supported(uint16_t, hsa_agent_t, uint16_t, uint16_t, bool* result) {
    return answer(result, true);
}

hsa_status_t hsa_system_get_major_extension_table(uint16_t extension, uint16_t, size_t size, void* table) {
    std::memset(table, 0, size);
    if (extension != HSA_EXTENSION_AMD_LOADER) return HSA_STATUS_ERROR;
    static_cast<hsa_ven_amd_loader_1_00_pfn_t*>(table)->hsa_ven_amd_loader_query_host_address =
        [](const void* device, const void** host) { return answer(host, device); };
    return kOk;
}

hsa_status_t hsa_iterate_agents(hsa_status_t (*visit)(hsa_agent_t, void*), void* data) {
    for (uint64_t agent = kCpuAgent; agent <= kCpuAgent + settings().gpuCount; ++agent)
        if (const hsa_status_t status = visit({agent}, data); status != kOk) return status;
    return kOk;
}

hsa_status_t hsa_agent_iterate_isas(hsa_agent_t, hsa_status_t (*visit)(hsa_isa_t, void*), void* data) {
    return visit({1}, data);
}

hsa_status_t hsa_isa_get_info_alt(hsa_isa_t, hsa_isa_info_t attribute, void* value) {
    if (attribute == HSA_ISA_INFO_NAME) return answerText(value, isaName());
    return answer(value, static_cast<uint32_t>(isaName().size() + 1));
}

hsa_status_t hsa_agent_get_info(hsa_agent_t agent, hsa_agent_info_t attribute, void* value) {
    const auto number = static_cast<uint32_t>(agent.handle - kCpuAgent);
    switch (static_cast<int>(attribute)) {
    case HSA_AGENT_INFO_DEVICE: return answer(value, number == 0 ? HSA_DEVICE_TYPE_CPU : HSA_DEVICE_TYPE_GPU);
    case HSA_AGENT_INFO_NAME: return answerText(value, std::string(target().name));
    case HSA_AMD_AGENT_INFO_PRODUCT_NAME: return answerText(value, "Simulated GPU");
    case HSA_AMD_AGENT_INFO_UUID: return answerText(value, "GPU-000000000000000" + std::to_string(number));
    case HSA_AGENT_INFO_WAVEFRONT_SIZE: return answer(value, target().waveSize);
    case HSA_AGENT_INFO_WORKGROUP_MAX_SIZE: return answer(value, 1024U);
    case HSA_AGENT_INFO_WORKGROUP_MAX_DIM: return answer(value, std::array<uint16_t, 3>{1024, 1024, 1024});
    case HSA_AGENT_INFO_GRID_MAX_DIM: return answer(value, hsa_dim3_t{INT32_MAX, 65535, 65535});
    case HSA_AGENT_INFO_QUEUE_MAX_SIZE: return answer(value, 1U << 17U);
    case HSA_AGENT_INFO_CACHE_SIZE: return answer(value, std::array<uint32_t, 4>{32768, 4U << 20U});
    case HSA_AGENT_INFO_EXTENSIONS: return answer(value, std::array<uint8_t, 128>{1U << HSA_EXTENSION_IMAGES});
    case HSA_AGENT_INFO_VERSION_MAJOR:
    case HSA_AGENT_INFO_VERSION_MINOR: return answer(value, uint16_t{1});
    case HSA_AMD_AGENT_INFO_BDFID: return answer(value, (2 + number) << 8U);
    case HSA_AMD_AGENT_INFO_DRIVER_NODE_ID: return answer(value, number);
    case HSA_AMD_AGENT_INFO_COOPERATIVE_QUEUES: return answer(value, true);
    case HSA_AMD_AGENT_INFO_SVM_DIRECT_HOST_ACCESS: return answer(value, false);
    case HSA_AMD_AGENT_INFO_HDP_FLUSH: return answer(value, hsa_amd_hdp_flush_t{});
    case HSA_AMD_AGENT_INFO_MEMORY_AVAIL:
    case HSA_AMD_AGENT_INFO_TIMESTAMP_FREQUENCY: return answer(value, uint64_t{1000000000});
    case HSA_AMD_AGENT_INFO_NUM_SDMA_ENG:
    case HSA_AMD_AGENT_INFO_NUM_SIMDS_PER_CU: return answer(value, 2U);
    case HSA_AMD_AGENT_INFO_NUM_XCC: return answer(value, 1U);
    case HSA_AMD_AGENT_INFO_COMPUTE_UNIT_COUNT:
    case HSA_AMD_AGENT_INFO_COOPERATIVE_COMPUTE_UNIT_COUNT: return answer(value, kComputeUnits);
    case HSA_AMD_AGENT_INFO_MAX_WAVES_PER_CU: return answer(value, kWavesPerUnit);
    case HSA_EXT_AGENT_INFO_MAX_IMAGE_RORW_HANDLES: return answer(value, target().hasImages ? 64U : 0U);
    case HSA_AMD_AGENT_INFO_CACHELINE_SIZE:
    case HSA_EXT_AGENT_INFO_MAX_IMAGE_RD_HANDLES:
    case HSA_EXT_AGENT_INFO_MAX_SAMPLER_HANDLERS: return answer(value, 64U);
    case HSA_AMD_AGENT_INFO_MAX_CLOCK_FREQUENCY:
    case HSA_AMD_AGENT_INFO_MEMORY_MAX_FREQUENCY:
    case HSA_AMD_AGENT_INFO_MEMORY_WIDTH:
    case HSA_EXT_AGENT_INFO_IMAGE_ARRAY_MAX_LAYERS: return answer(value, 2048U);
    case HSA_EXT_AGENT_INFO_IMAGE_1D_MAX_ELEMENTS:
    case HSA_EXT_AGENT_INFO_IMAGE_1DA_MAX_ELEMENTS:
    case HSA_EXT_AGENT_INFO_IMAGE_1DB_MAX_ELEMENTS: return answer(value, 16384U);
    case HSA_EXT_AGENT_INFO_IMAGE_2D_MAX_ELEMENTS:
    case HSA_EXT_AGENT_INFO_IMAGE_2DA_MAX_ELEMENTS: return answer(value, std::array{16384U, 16384U});
    case HSA_EXT_AGENT_INFO_IMAGE_3D_MAX_ELEMENTS: return answer(value, std::array{16384U, 16384U, 8192U});
    default: return answer(value, 0U);
    }
}

// Settings that mean nothing here, and what needs a kernel driver. Each runtime imports some of them.
#define ALWAYS(status, name)                                                                                           \
    hsa_status_t simulated_##name() __asm__(#name);                                                                    \
    hsa_status_t simulated_##name() { return status; }
ALWAYS(kOk, hsa_amd_agent_set_async_scratch_limit)
ALWAYS(kOk, hsa_amd_agents_allow_access)
ALWAYS(kOk, hsa_amd_coherency_set_type)
ALWAYS(kOk, hsa_amd_enable_logging)
ALWAYS(kOk, hsa_amd_profiling_async_copy_enable)
ALWAYS(kOk, hsa_amd_profiling_set_profiler_enabled)
ALWAYS(kOk, hsa_amd_queue_cu_set_mask)
ALWAYS(kOk, hsa_amd_queue_set_priority)
ALWAYS(kOk, hsa_amd_register_system_event_handler)
ALWAYS(HSA_STATUS_ERROR, hsa_executable_agent_global_variable_define)
ALWAYS(kOk, hsa_executable_freeze)
ALWAYS(kOk, hsa_memory_deregister)
ALWAYS(kOk, hsa_memory_register)
ALWAYS(HSA_STATUS_ERROR, hsa_amd_ais_file_read)
ALWAYS(HSA_STATUS_ERROR, hsa_amd_ais_file_write)
ALWAYS(HSA_STATUS_ERROR, hsa_amd_image_create)
ALWAYS(HSA_STATUS_ERROR, hsa_amd_interop_map_buffer)
ALWAYS(HSA_STATUS_ERROR, hsa_amd_interop_unmap_buffer)
ALWAYS(HSA_STATUS_ERROR, hsa_amd_ipc_memory_attach)
ALWAYS(HSA_STATUS_ERROR, hsa_amd_ipc_memory_create)
ALWAYS(HSA_STATUS_ERROR, hsa_amd_ipc_memory_detach)
ALWAYS(HSA_STATUS_ERROR, hsa_amd_portable_export_dmabuf)
ALWAYS(HSA_STATUS_ERROR, hsa_amd_vmem_retain_alloc_handle)

} // extern "C"
