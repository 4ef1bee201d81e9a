#pragma once

#include <deque>
#include <set>

#include "mpi/protocol.hpp"
#include "mpi/world.hpp"
#include "render/job/team.hpp"

namespace fathom::mpi {

// The other processes, as the leader sees them.
class Leader final : public Cluster {
public:
    explicit Leader(World& world) : world_{world} {}
    Leader(const Leader&) = delete;
    Leader& operator=(const Leader&) = delete;

    // Sends the workers home if they never got a job.
    ~Leader() override;

    void set_backend(const BackendChoice& backend) { backend_ = backend; }

    [[nodiscard]] int worker_count() const override { return world_.size() - 1; }
    void begin(const Bytes& briefing, Schedule& schedule, const Team& team) override;
    void serve(Schedule& schedule, const Team& team) override;

private:
    void attend(Schedule& schedule, const Team& team);
    void handle(const Message& message, Schedule& schedule, const Team& team);

    World& world_;
    BackendChoice backend_;
    bool briefed_ = false;
    bool stopping_ = false;
    std::set<int> present_;    // the ranks that have not left
    std::set<int> preparing_;  // those that have not yet asked for anything
    std::deque<int> idle_;     // those that wait for a piece
};

}  // namespace fathom::mpi
