#pragma once

// What `render`, `video` and the Export tab share.

#include "app/cli/command.hpp"
#include "app/cli/device_options.hpp"
#include "render/job/job.hpp"

namespace fathom {

// The place of this process among several, for fathom-mpi. By default it is alone.
struct Membership {
    std::optional<int> local_rank;  // among the processes on this machine, which take one GPU each
    std::function<std::unique_ptr<Cluster>(const DeviceOptions&)> make_cluster;
};

[[nodiscard]] CommandEntry render_command(const Membership& membership);
[[nodiscard]] CommandEntry video_command(const Membership& membership);

// Owns what a Team refers to. Unless the options name one device, it takes every GPU of the machine.
class ExportTeam {
public:
    using Notify = std::function<void(const std::string&)>;

    ExportTeam(const DeviceOptions& options, Notify notify, const Membership& membership = {});
    ExportTeam(const DeviceOptions& options, Console& console, const Membership& membership = {});

    [[nodiscard]] const Team& team() const { return team_; }

private:
    std::unique_ptr<Backend> backend_;
    std::unique_ptr<Cluster> cluster_;
    Team team_;
};

// The keys that `render --json` and `video --json` have in common.
[[nodiscard]] Report describe_job(const JobReport& job, const Team& team, const std::filesystem::path& output,
                                  Extent size);

}  // namespace fathom
