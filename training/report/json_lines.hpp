#pragma once

#include <functional>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "engine/storage/files.hpp"

namespace damier::report {

using Json = nlohmann::json;
using Warnings = std::vector<std::string>;

inline constexpr std::size_t kMaxLineBytes = 16 << 20;

// Reads a file with a JSON object for each generation, a line each and in rising order. An Error, also from `take`,
// names the file and the line. A last line that was cut short, as a running trainer's may be, is only a warning.
void read_generations(const Path& path, Warnings& warnings, const std::function<void(int, const Json&)>& take);

// These throw an Error if the object has no such thing under that key.
[[nodiscard]] const Json& number_at(const Json& object, const char* key);
[[nodiscard]] std::int64_t count_at(const Json& object, const char* key);

}  // namespace damier::report
