#pragma once

#include <algorithm>
#include <memory>

#include "render/formula/compile/compiled.hpp"
#include "render/scene/camera.hpp"

namespace fathom {

// A typed formula's iterator, before a back end has made it its own: a GPU compiles it, and the CPU
// interprets it.
struct TypedIterator {
    enum class Arithmetic : std::uint8_t { floats, float_pairs, doubles };

    static constexpr const char* name = "typed formula";

    std::shared_ptr<const typed::Compiled> compiled;
    Arithmetic arithmetic = Arithmetic::doubles;
    bool has_detail = false;
    typed::Settings<double> settings{};  // but for the uniforms
    Complex<double> reference_point;     // for the tail, if there is one

    [[nodiscard]] TypedIterator tail() const {
        TypedIterator own{compiled->tail, arithmetic, has_detail, settings};
        own.settings.pixel_to_plane = {.centre = reference_point};
        return own;
    }

    template <class Real>
    [[nodiscard]] typed::Settings<Real> settings_in() const {
        typed::Settings<Real> own{pixel_to_plane_cast<Real>(settings.pixel_to_plane),
                                  settings.screen_centre,
                                  settings.channels,
                                  settings.bounds,
                                  settings.promotes,
                                  settings.tables,
                                  settings.release};
        std::ranges::transform(compiled->uniforms, own.uniforms,
                               [](double x) { return static_cast<Real>(x); });
        return own;
    }

    // Room for one Unfinished sample, on any back end.
    [[nodiscard]] std::size_t entry_bytes() const;
};

}  // namespace fathom
