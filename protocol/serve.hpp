#pragma once

#include <ostream>
#include <streambuf>

#include "engine/engine.hpp"

namespace damier {

// Speaks the protocol that the first line belongs to, until quit or the end of input.
void serve(Engine& engine, std::streambuf& input, std::ostream& output);

}  // namespace damier
