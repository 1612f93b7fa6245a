#pragma once

#include "training/report/json_lines.hpp"

namespace damier::report {

// One HTML file with the style, the scripts, the chart library and the data of these runs inside it.
[[nodiscard]] std::string page_for(Json runs);

}  // namespace damier::report
