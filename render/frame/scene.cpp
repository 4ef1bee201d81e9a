#include "render/frame/scene.hpp"
