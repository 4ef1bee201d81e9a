#pragma once

#include <nvtx3/nvToolsExt.h>

namespace fathom {

// Names a stage on Nsight's timeline while it lives.
class ProfilerRange {
public:
    explicit ProfilerRange(const char* name) { nvtxRangePushA(name); }
    ~ProfilerRange() { nvtxRangePop(); }
    ProfilerRange(const ProfilerRange&) = delete;
    ProfilerRange& operator=(const ProfilerRange&) = delete;
};

}  // namespace fathom
