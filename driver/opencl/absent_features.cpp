// The entry points of features that the device lacks, with the errors specified for that case.
#include "driver/opencl/context.h"
#include "driver/opencl/device.h"
#include "driver/opencl/entry.h"

namespace gyre::opencl {
namespace {

constexpr cl_int kAbsent = CL_INVALID_OPERATION;

template <cl_int kCode, class Result, class... Arguments>
Result refusal(Arguments... arguments) {
  return fail<Result>(kCode, arguments...);
}

template <cl_int kCode, class... Slots>
void refuse(Slots&... slots) {
  ((slots = &refusal<kCode>), ...);
}

template <class Result, class... Slots>
void refuse_untyped(Slots&... slots) {
  ((slots = reinterpret_cast<void*>(&refusal<kAbsent, Result>)), ...);
}

cl_program find_built_in_kernels(Context& /*context*/, cl_uint count, const cl_device_id* devices,
                                 const char* /*names*/, cl_int* /*error*/) {
  Device::check(required_list(count, devices));
  throw Error{CL_INVALID_VALUE};
}

}  // namespace

void bind_absent_features(cl_icd_dispatch& table) {
  // No handle can be a pipe.
  refuse<CL_INVALID_MEM_OBJECT>(table.clGetPipeInfo);

  // Pipes and shared virtual memory.
  refuse<kAbsent>(table.clCreatePipe, table.clSVMAlloc, table.clSVMFree, table.clEnqueueSVMFree,
                  table.clEnqueueSVMMemcpy, table.clEnqueueSVMMemFill, table.clEnqueueSVMMap,
                  table.clEnqueueSVMUnmap, table.clEnqueueSVMMigrateMem,
                  table.clSetKernelArgSVMPointer, table.clSetKernelExecInfo);

  // Program destructors, native kernels and queues that change or live on the device.
  refuse<kAbsent>(table.clSetProgramReleaseCallback, table.clEnqueueNativeKernel,
                  table.clSetCommandQueueProperty, table.clSetDefaultDeviceCommandQueue);

  // The device has no partitions and no built-in kernels to name.
  refuse<CL_INVALID_VALUE>(table.clCreateSubDevices, table.clCreateSubDevicesEXT);
  table.clCreateProgramWithBuiltInKernels = entry<find_built_in_kernels>;

  // Sharing with OpenGL and EGL.
  refuse<kAbsent>(
      table.clCreateFromGLBuffer, table.clCreateFromGLTexture, table.clCreateFromGLTexture2D,
      table.clCreateFromGLTexture3D, table.clCreateFromGLRenderbuffer, table.clGetGLObjectInfo,
      table.clGetGLTextureInfo, table.clEnqueueAcquireGLObjects, table.clEnqueueReleaseGLObjects,
      table.clGetGLContextInfoKHR, table.clCreateEventFromGLsyncKHR, table.clCreateFromEGLImageKHR,
      table.clEnqueueAcquireEGLObjectsKHR, table.clEnqueueReleaseEGLObjectsKHR,
      table.clCreateEventFromEGLSyncKHR);

  // Sharing with Direct3D, whose entries have no types outside Windows.
  refuse_untyped<cl_int>(
      table.clGetDeviceIDsFromD3D10KHR, table.clEnqueueAcquireD3D10ObjectsKHR,
      table.clEnqueueReleaseD3D10ObjectsKHR, table.clGetDeviceIDsFromD3D11KHR,
      table.clEnqueueAcquireD3D11ObjectsKHR, table.clEnqueueReleaseD3D11ObjectsKHR,
      table.clGetDeviceIDsFromDX9MediaAdapterKHR, table.clEnqueueAcquireDX9MediaSurfacesKHR,
      table.clEnqueueReleaseDX9MediaSurfacesKHR);
  refuse_untyped<cl_mem>(table.clCreateFromD3D10BufferKHR, table.clCreateFromD3D10Texture2DKHR,
                         table.clCreateFromD3D10Texture3DKHR, table.clCreateFromD3D11BufferKHR,
                         table.clCreateFromD3D11Texture2DKHR, table.clCreateFromD3D11Texture3DKHR,
                         table.clCreateFromDX9MediaSurfaceKHR);
}

}  // namespace gyre::opencl
