#pragma once

// The planning of typed formulas.

#include "render/device/typed_iterator.hpp"
#include "render/frame/resident_plan.hpp"

namespace fathom {

// Gives a plan's typed formula its arguments. One that spells a family becomes that family, if it may.
void bind_formula(Plan& plan, std::optional<std::int64_t> limit, bool recognises);

// Settles an automatic method, or notes that a forced one is too coarse.
void choose_typed_method(Plan& plan);

// Whether the plan is of a typed Julia set whose orbits are held up beside a parabolic point.
[[nodiscard]] bool has_lingering_orbits(const Plan& plan);

[[nodiscard]] ReferenceRequest typed_request(const Plan& plan, std::optional<std::int64_t> limit);

// Throws InputError, with the reason, if the formula cannot go that deep.
[[nodiscard]] Reference typed_reference(const ReferenceRequest& request, std::size_t most_bytes,
                                        const Task& task);

// Reference::strain, for the same formula and a limit that the orbits reach.
[[nodiscard]] double typed_strain(const Reference& reference, const ReferenceRequest& needed);

// For a plan that has been given a wider camera. An orbit that passes very close to a pole does not serve
// much wider views, so this computes another if need be.
[[nodiscard]] Plan with_serving_reference(Plan plan);

// The routines of a plan's iterators. Unless it `releases`, a deep sample never leaves its reference.
[[nodiscard]] typed::Compiled compile_for(const Plan& plan, bool releases = true);

// As much of a plan's first iterator as its kernel is made of: all but the settings.
[[nodiscard]] TypedIterator typed_kernel(const Plan& plan, bool releases = true);

// The iterator whose orbits a tracer follows.
[[nodiscard]] TypedIterator typed_walker(Plan plan, const ResidentReference* reference);

[[nodiscard]] Iterators typed_iterators(const Plan& plan, const ResidentReference* reference);

}  // namespace fathom
