#include "app/panels/colour/colour_tab.hpp"
#include "app/panels/export/export_tab.hpp"
#include "app/panels/performance/performance_tab.hpp"
#include "app/panels/places/places_tab.hpp"
#include "app/panels/view/view_tab.hpp"

namespace fathom {

std::vector<std::unique_ptr<Tab>> make_tabs(Workspace& workspace) {
    std::vector<std::unique_ptr<Tab>> tabs;
    tabs.push_back(std::make_unique<ViewTab>(workspace));
    tabs.push_back(std::make_unique<ColourTab>(workspace));
    tabs.push_back(std::make_unique<PlacesTab>(workspace));
    tabs.push_back(std::make_unique<ExportTab>(workspace));
    tabs.push_back(std::make_unique<PerformanceTab>(workspace));
    return tabs;
}

}  // namespace fathom
