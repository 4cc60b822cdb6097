// Streams and events. Work is done in the order of the calls, which every stream's order allows.
#include "driver/cuda/runtime.h"

using namespace gyre::cuda;

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) {
  return call([&](Runtime& runtime) {
    require(stream != nullptr && flags <= cudaStreamNonBlocking);
    *stream = runtime.context.streams.add({});
  });
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  return call([&](Runtime& runtime) { runtime.context.streams.remove(stream); });
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
  return call([&](Runtime& runtime) { runtime.check_stream(stream); });
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned /*flags*/) {
  return call([&](Runtime& runtime) {
    runtime.check_stream(stream);
    runtime.context.events.at(event);
  });
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void* data,
                                  unsigned flags) {
  const cudaError_t error = call_despite_fault([&](Runtime& runtime) {
    runtime.check_stream(stream);
    require(callback != nullptr && flags == 0);
  });
  if (error == cudaSuccess) callback(stream, cudaStreamSynchronize(stream), data);
  return error;
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void* data) {
  const cudaError_t error = call([&](Runtime& runtime) {
    runtime.check_stream(stream);
    require(function != nullptr);
  });
  if (error == cudaSuccess) function(data);
  return error;
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) {
  return call([&](Runtime& runtime) {
    require(event != nullptr && flags <= (cudaEventBlockingSync | cudaEventDisableTiming));
    *event = runtime.context.events.add({.timed = (flags & cudaEventDisableTiming) == 0});
  });
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
  return call([&](Runtime& runtime) { runtime.context.events.remove(event); });
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  return call([&](Runtime& runtime) {
    runtime.check_stream(stream);
    runtime.context.events.at(event).time = runtime.now();
  });
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
  return call([&](Runtime& runtime) { runtime.context.events.at(event); });
}

cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t end) {
  return call([&](Runtime& runtime) {
    const auto time_of = [&](cudaEvent_t handle) {
      const CUevent_st& event = runtime.context.events.at(handle);
      require(event.timed && event.time, cudaErrorInvalidResourceHandle);
      return *event.time;
    };
    out(milliseconds) =
        std::chrono::duration<float, std::milli>(time_of(end) - time_of(start)).count();
  });
}
