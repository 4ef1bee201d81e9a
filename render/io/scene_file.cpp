#include "render/io/scene_file.hpp"
