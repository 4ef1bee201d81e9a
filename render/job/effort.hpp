#pragma once

namespace fathom {

// The time that rendering has taken.
struct Effort {
    double survey_ms = 0;  // settling the limit and the colours
    double iterate_ms = 0;
    double shade_ms = 0;

    Effort& operator+=(const Effort& more) {
        survey_ms += more.survey_ms;
        iterate_ms += more.iterate_ms;
        shade_ms += more.shade_ms;
        return *this;
    }
};

}  // namespace fathom
