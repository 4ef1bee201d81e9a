#pragma once

#include "app/panels/colour/gradient_editor.hpp"
#include "app/panels/tab.hpp"

namespace fathom {

class ColourTab final : public Tab {
public:
    explicit ColourTab(Workspace& workspace) : workspace_{workspace} {}

    [[nodiscard]] const char* title() const override { return "Colour"; }
    void draw() override;
    void update() override;

private:
    void draw_palette(Colouring& colouring);
    void draw_mapping(Colouring& colouring);

    Workspace& workspace_;
    GradientEditor editor_;
    bool editing_ = false;
    bool cycling_ = false;
    double cycles_per_second_ = 0.1;
};

}  // namespace fathom
