#pragma once

#include <variant>

#include "render/frame/passes/carry.hpp"
#include "render/frame/passes/compose.hpp"
#include "render/frame/passes/exponential_map.hpp"
#include "render/frame/passes/mark_detail.hpp"
#include "render/frame/passes/order_patches.hpp"
#include "render/frame/passes/shade.hpp"

namespace fathom {

// Work of a fixed, small cost for each pixel. A pass is a plain struct with `operator()(int x, int y) const`,
// written once; a back end calls it for every pixel, in any order.
using AnyPass =
    std::variant<CarryPass, ComposePass, CostMapPass, MarkDetailPass, MarkSharpPass, OrderPatchesPass,
                 ReopenPass, ResampleMapPass, ShadeMapPass, ShadePass, StoreMapPass>;

}  // namespace fathom
