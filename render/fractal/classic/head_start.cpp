#include "render/fractal/classic/head_start.hpp"

#include <algorithm>
#include <array>

#include "render/base/native.hpp"

namespace fathom {
namespace {

constexpr int head_degree = HeadStart<double>::degree;
constexpr int shortest_head_start = 48;   // evaluating the series costs about as much on a CPU
constexpr int longest_head_start = 4096;  // inside the set it could go on for ever

// Terms below this no longer matter, and would slow the arithmetic down on their way to underflow.
constexpr double negligible_term = 0x1p-200;

using Taylor = std::array<Complex<double>, head_degree + 1>;

// z² + c, with c = centre + radius · offset.
Taylor next_series(const Taylor& z, const HeadStartRequest& request) {
    Taylor next{request.centre, Complex<double>{request.radius, 0}};
    for (int power = 0; power <= head_degree; ++power) {
        for (int low = 0; 2 * low <= power; ++low)
            next[power] =
                multiply_add(2 * low == power ? z[low] : z[low] + z[low], z[power - low], next[power]);
        if (max_norm(next[power]) < negligible_term)
            next[power] = {};
    }
    return next;
}

// Whether no sample has escaped, and the terms that were dropped move none by more than the tolerance.
bool series_holds(const Taylor& z, const HeadStartRequest& request) {
    const auto size = [&z](int power) { return std::sqrt(norm(z[power])); };
    double highest_value = size(0) + size(1);
    double lowest_slope = size(1);
    for (int power = 2; power <= head_degree; ++power) {
        highest_value += size(power);
        lowest_slope -= power * size(power);
    }
    // While the slope is positive the terms fall geometrically, so the last two outweigh all that follow.
    const double error = size(head_degree) + size(head_degree - 1);
    return highest_value < std::min(request.escape_radius, 4.0) &&
           error * request.radius < request.tolerance * lowest_slope;
}

}  // namespace

HeadStart<double> find_head_start(const HeadStartRequest& request) {
    Taylor z{request.centre, Complex<double>{request.radius, 0}};
    int iteration = 1;
    run_natively([&] {
        if (!series_holds(z, request))
            return;
        for (; iteration < longest_head_start; ++iteration) {
            const Taylor next = next_series(z, request);
            if (!series_holds(next, request))
                break;
            z = next;
        }
    });
    if (iteration < shortest_head_start)
        return {};
    HeadStart<double> head{iteration, request.centre, 1 / request.radius};
    std::ranges::copy(z, std::begin(head.terms));
    return head;
}

}  // namespace fathom
