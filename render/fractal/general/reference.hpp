#pragma once

#include <variant>

#include "render/fractal/general/orbits.hpp"
#include "render/fractal/lens.hpp"

namespace fathom::general {

// What Tables points to, in host memory.
template <class Real>
struct HostTables {
    TableLayout layout;
    std::vector<Point<Real>> points;
    std::vector<Point<Real>> powers;
    std::vector<Skip<Real>> skips;

    [[nodiscard]] Tables<Real> view() const { return {layout, points.data(), powers.data(), skips.data()}; }
    [[nodiscard]] std::size_t bytes() const {
        return (points.size() + powers.size()) * sizeof(Point<Real>) + skips.size() * sizeof(Skip<Real>);
    }
};

struct ReferenceRequest {
    Formula formula;
    Lens lens;
    std::int64_t limit = 0;
    bool doubles = true;                             // or else float pairs
    std::size_t most_bytes = std::size_t{2} << 30U;  // while it is being built
    int threads = 1;
};

// The reference orbit and skips of a deep view, anchored at or near its centre.
class Reference {
public:
    // Throws Cancelled, or OutOfMemory with the reason if the orbit is too long.
    Reference(ReferenceRequest request, const Task& task);

    // Whether it is as good as a new one, as it is after a zoom out, a small zoom in or a short pan.
    [[nodiscard]] bool serves(const ReferenceRequest& request) const;

    [[nodiscard]] const DecimalComplex& anchor() const { return anchor_; }

    template <class Real>
    [[nodiscard]] const HostTables<Real>& tables() const {
        return std::get<HostTables<Real>>(tables_);
    }

    struct Facts {
        int precision_bits = 0;
        std::int64_t length = 0;
        std::int64_t period = 0;  // 0 unless the orbit was cut at one
        double orbit_ms = 0;
        double table_ms = 0;
        std::size_t bytes = 0;
    };
    [[nodiscard]] const Facts& facts() const { return facts_; }

private:
    template <class Real>
    void tabulate(Orbits orbits, const Task& task);

    ReferenceRequest made_for_;
    DecimalComplex anchor_;
    double skip_error_;
    bool reached_limit_ = false;
    WideReal cut_distance_;  // rebasing at the orbit's end is like an anchor this much farther away
    std::variant<HostTables<double>, HostTables<FloatPair>> tables_;
    Facts facts_;
};

// The skew that makes the set look unstretched in `view`. It keeps areas and adds no rotation. Only formulas
// with a fold or a conjugate stretch, and never their Julia sets; the others get the identity.
[[nodiscard]] Matrix2<double> unskewing_matrix(const Formula& formula, const View& view, std::int64_t limit,
                                               const Task& task);

}  // namespace fathom::general
