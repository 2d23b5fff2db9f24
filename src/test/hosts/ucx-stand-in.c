/* Stands in front of the real libucp, and turns each RDMA port into TCP on lo. Whole runs then work on a made-up host,
 * though their speeds mean nothing. It says on standard error what each context was asked for.
 *
 *   $STAND_IN_UNOPENABLE   devices that fail to open, with the words of libibverbs about a driver of another ABI
 *   $STAND_IN_GPU          "works" or "unregistrable": claims support for CUDA memory, for a run that sends nothing */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <ucp/api/ucp.h>

#define REAL(function) ((__typeof__(function) *) dlsym(RTLD_NEXT, #function))

/* Each NIC has a thread of its own. */
static __thread char devices[128], first_device[128], paths[8];

static const char *variable(const char *name) { return getenv(name) ? getenv(name) : ""; }

ucs_status_t ucp_config_modify(ucp_config_t *config, const char *name, const char *value) {
    if (!strcmp(name, "NET_DEVICES")) {
        snprintf(devices, sizeof devices, "%s", value);
        snprintf(first_device, sizeof first_device, "%.*s", (int) strcspn(value, ","), value);
        value = "lo";
    } else if (!strcmp(name, "TLS") && !strncmp(value, "rc", 2)) {
        value = "tcp";
    } else if (!strcmp(name, "PROTO_EMULATION_ENABLE")) {
        value = "y";
    } else if (!strcmp(name, "IB_NUM_PATHS")) {
        snprintf(paths, sizeof paths, "%s", value);
        return UCS_OK;
    }
    return REAL(ucp_config_modify)(config, name, value);
}

ucs_status_t ucp_init_version(unsigned major, unsigned minor, const ucp_params_t *params, const ucp_config_t *config,
                              ucp_context_h *context) {
    if (*devices) {
        fprintf(stderr, "stand-in: paths=%s reachability=%s ordering=%s\n", *paths ? paths : "1",
                variable("UCX_IB_ROCE_REACHABILITY_MODE"), variable("UCX_IB_PCI_RELAXED_ORDERING"));
        *paths = 0;
        if (strstr(variable("STAND_IN_UNOPENABLE"), first_device)) {
            fprintf(stderr, "libibverbs: Warning: Driver does not support the kernel ABI for device /sys/class/infiniband/%.*s\n",
                    (int) strcspn(first_device, ":"), first_device);
            fprintf(stderr, "[1.0] [host:1:0] ucp_context.c:1 UCX  ERROR no usable transports on %s\n", devices);
            return UCS_ERR_NO_DEVICE;
        }
    }
    return REAL(ucp_init_version)(major, minor, params, config, context);
}

ucs_status_t ucp_ep_query(ucp_ep_h endpoint, ucp_ep_attr_t *attributes) {
    ucs_status_t status = REAL(ucp_ep_query)(endpoint, attributes);
    if (*devices && (attributes->field_mask & UCP_EP_ATTR_FIELD_TRANSPORTS)) {
        for (unsigned lane = 0; lane < attributes->transports.num_entries; lane++) {
            attributes->transports.entries[lane] = (ucp_transport_entry_t) {"rc_mlx5", first_device};
        }
    }
    return status;
}

ucs_status_t ucp_context_query(ucp_context_h context, ucp_context_attr_t *attributes) {
    ucs_status_t status = REAL(ucp_context_query)(context, attributes);
    if (*variable("STAND_IN_GPU")) {
        attributes->memory_types |= UCS_BIT(UCS_MEMORY_TYPE_CUDA);
    }
    return status;
}

ucs_status_t ucp_mem_map(ucp_context_h context, const ucp_mem_map_params_t *params, ucp_mem_h *memory) {
    if (!(params->field_mask & UCP_MEM_MAP_PARAM_FIELD_MEMORY_TYPE) || params->memory_type == UCS_MEMORY_TYPE_HOST) {
        return REAL(ucp_mem_map)(context, params, memory);
    }
    ucp_mem_map_params_t on_host = {
        .field_mask = UCP_MEM_MAP_PARAM_FIELD_LENGTH | UCP_MEM_MAP_PARAM_FIELD_FLAGS,
        .length = params->length,
        .flags = UCP_MEM_MAP_ALLOCATE,
    };
    return strcmp(variable("STAND_IN_GPU"), "works") ? UCS_ERR_IO_ERROR : REAL(ucp_mem_map)(context, &on_host, memory);
}
