#pragma once

#include <source_location>

#include <cuda_runtime_api.h>

namespace fathom {

// Throws OutOfMemory or DeviceError, naming the call's place, unless `status` is success.
void check(cudaError_t status, std::source_location place = std::source_location::current());

// For destructors, which must not throw: reports the first failure on standard error. After a fatal error
// every call fails, and one message is enough.
void log_failure(cudaError_t status, std::source_location place = std::source_location::current()) noexcept;

}  // namespace fathom
