/* Stands in for the CUDA driver, or with -DHIP for the HIP runtime: two GPUs of 1M each. It is strict where a real
 * driver can be: memory needs a current GPU, its addresses cannot be read directly, and a copy to it shows only after a
 * synchronize. It has no GPU if $STAND_IN_EMPTY is set.
 * With -DVENDOR_HEADER='<cuda.h>', or HIP's, the compiler checks these signatures against the vendor's. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef VENDOR_HEADER
#include VENDOR_HEADER
#elif defined HIP
typedef int hipError_t;
typedef void *hipDeviceptr_t;
#else
typedef int CUresult, CUdevice, CUdevice_attribute;
typedef void *CUcontext;
typedef unsigned long long CUdeviceptr;
#define CU_DEVICE_ATTRIBUTE_DMA_BUF_SUPPORTED 124
#endif

enum { OK = 0, INVALID = 1, OUT_OF_MEMORY = 2, NO_DEVICE = 100, NO_CONTEXT = 201 };
enum { GPUS = 2, CAPACITY = 1 << 20, FIRST_HANDLE = 7 };
#define BASE(gpu) (((uint64_t) (gpu) + 1) << 60)

static const char *const PCI[GPUS] = {"0000:3B:00.0", "00000000:1A:00.0"};
static struct { char settled[CAPACITY], pending[CAPACITY]; size_t size; } gpus[GPUS];
static __thread int current = -1;

static int init(void) { return getenv("STAND_IN_EMPTY") ? NO_DEVICE : OK; }

static const char *describe(int error) {
    return error == OUT_OF_MEMORY ? "out of memory" : error == NO_DEVICE ? "no device" : "invalid call";
}

static int is_gpu(int gpu) { return gpu >= 0 && gpu < GPUS; }

static int bus_id(char *text, int length, int gpu) {
    return is_gpu(gpu) && snprintf(text, length, "%s", PCI[gpu]) < length ? OK : INVALID;
}

static int use(int gpu) { return is_gpu(gpu) ? (current = gpu, OK) : INVALID; }

static int allocate(uint64_t *address, size_t size) {
    if (current < 0) return NO_CONTEXT;
    if (size > CAPACITY || gpus[current].size) return OUT_OF_MEMORY;
    gpus[current].size = size;
    *address = BASE(current);
    return OK;
}

static int holds(uint64_t address, size_t size) {
    return current >= 0 && address >= BASE(current) && address - BASE(current) + size <= gpus[current].size;
}

static int release(uint64_t address) { return holds(address, 1) ? (gpus[current].size = 0, OK) : INVALID; }

static int copy_in(uint64_t to, const void *from, size_t size) {
    return holds(to, size) ? (memcpy(gpus[current].pending + (to - BASE(current)), from, size), OK) : INVALID;
}

static int copy_out(void *to, uint64_t from, size_t size) {
    return holds(from, size) ? (memcpy(to, gpus[current].settled + (from - BASE(current)), size), OK) : INVALID;
}

static int synchronize(void) {
    return current < 0 ? NO_CONTEXT : (memcpy(gpus[current].settled, gpus[current].pending, CAPACITY), OK);
}

#ifdef HIP
hipError_t hipInit(unsigned int flags) { return flags ? INVALID : init(); }
hipError_t hipGetDeviceCount(int *count) { return *count = GPUS, OK; }
hipError_t hipDeviceGetPCIBusId(char *text, int length, int gpu) { return bus_id(text, length, gpu); }
hipError_t hipSetDevice(int gpu) { return use(gpu); }
hipError_t hipMalloc(void **address, size_t size) { return allocate((uint64_t *) address, size); }
hipError_t hipFree(void *address) { return release((uint64_t) address); }
hipError_t hipMemcpyHtoD(hipDeviceptr_t to, void *from, size_t size) { return copy_in((uint64_t) to, from, size); }
hipError_t hipMemcpyDtoH(void *to, hipDeviceptr_t from, size_t size) { return copy_out(to, (uint64_t) from, size); }
hipError_t hipDeviceSynchronize(void) { return synchronize(); }
const char *hipGetErrorString(hipError_t error) { return describe(error); }
#else
CUresult cuInit(unsigned int flags) { return flags ? INVALID : init(); }
CUresult cuDeviceGetCount(int *count) { return *count = GPUS, OK; }
CUresult cuDeviceGet(CUdevice *device, int gpu) { return *device = FIRST_HANDLE + gpu, is_gpu(gpu) ? OK : INVALID; }
CUresult cuDeviceGetPCIBusId(char *text, int length, CUdevice device) { return bus_id(text, length, device - FIRST_HANDLE); }
CUresult cuDeviceGetAttribute(int *value, CUdevice_attribute attribute, CUdevice device) {
    _Static_assert(CU_DEVICE_ATTRIBUTE_DMA_BUF_SUPPORTED == 124, "the binding's constant");
    return *value = 1, attribute == CU_DEVICE_ATTRIBUTE_DMA_BUF_SUPPORTED && device == FIRST_HANDLE ? OK : INVALID;
}
CUresult cuDevicePrimaryCtxRetain(CUcontext *context, CUdevice device) {
    return *context = (CUcontext) BASE(device - FIRST_HANDLE), OK;
}
CUresult cuCtxSetCurrent(CUcontext context) { return use((int) ((uint64_t) context >> 60) - 1); }
CUresult cuMemAlloc_v2(CUdeviceptr *address, size_t size) { return allocate((uint64_t *) address, size); }
CUresult cuMemFree_v2(CUdeviceptr address) { return release(address); }
CUresult cuMemcpyHtoD_v2(CUdeviceptr to, const void *from, size_t size) { return copy_in(to, from, size); }
CUresult cuMemcpyDtoH_v2(void *to, CUdeviceptr from, size_t size) { return copy_out(to, from, size); }
CUresult cuCtxSynchronize(void) { return synchronize(); }
CUresult cuGetErrorString(CUresult error, const char **text) { return *text = describe(error), OK; }
#endif
