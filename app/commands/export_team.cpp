#include "app/commands/export_team.hpp"

#include "cuda/open_backend.hpp"

namespace fathom {
namespace {

BackendChoice first_choice(const DeviceOptions& options, const Membership& membership) {
    BackendChoice choice = options.choice();
    if (membership.local_rank && !choice.device && choice.kind != BackendKind::cpu)
        if (const std::vector<DeviceInfo> gpus = list_gpus().devices; !gpus.empty())
            choice.device = gpus[*membership.local_rank % gpus.size()].index;
    return choice;
}

}  // namespace

ExportTeam::ExportTeam(const DeviceOptions& options, Notify notify, const Membership& membership)
    : backend_{open_backend(first_choice(options, membership)).backend},
      cluster_{membership.make_cluster ? membership.make_cluster(options) : nullptr},
      team_{.backend = *backend_,
            .plan = options.plan,
            .launch = options.launch,
            .cluster = cluster_.get(),
            .notify = std::move(notify)} {
    if (!backend_->device().is_gpu() || options.device || membership.local_rank)
        return;
    for (const DeviceInfo& gpu : list_gpus().devices)
        if (gpu.index != backend_->device().index)
            team_.more_devices.emplace_back(
                [index = gpu.index] { return open_backend({BackendKind::cuda, index}).backend; });
}

ExportTeam::ExportTeam(const DeviceOptions& options, Console& console, const Membership& membership)
    : ExportTeam{options, [&console](const std::string& message) { console.note(message); }, membership} {}

Report describe_job(const JobReport& job, const Team& team, const std::filesystem::path& output,
                    Extent size) {
    Report report;
    report.set("output", output.string()).set("width", size.width).set("height", size.height);
    report.set("backend", team.backend.device().backend).set("device", team.backend.device().name);
    report.set("method", job.plan.method).set("arithmetic", job.plan.arithmetic);
    report.set("orbit_length", job.plan.orbit_length).set("period", job.plan.period);
    report.set("skipped_share", job.effort.work.skipped_share());
    report.set("pieces", job.pieces).set("workers", job.workers).set("resumed_share", job.resumed_share);
    report.set("reference_ms", job.plan.reference_ms)
        .set("table_ms", job.plan.table_ms + job.effort.upload_ms);
    report.set("survey_ms", job.effort.survey_ms).set("iterate_ms", job.effort.iterate_ms);
    report.set("shade_ms", job.effort.shade_ms).set("total_ms", job.total_ms);
    return report;
}

}  // namespace fathom
