#include "training/report/json_lines.hpp"

#include <limits>
#include <nlohmann/json.hpp>

#include "engine/storage/text_file.hpp"

namespace damier::report {
namespace {

// Calls take(line) for each line that has its end, and returns what follows the last of them.
std::string read_lines(const Path& path, const std::function<void(std::string_view)>& take) {
  TextFile file(path);
  std::string rest;
  for (std::string piece = file.read(); !piece.empty(); piece = file.read()) {
    const std::vector<std::string_view> parts = split(piece, '\n');
    for (const std::string_view& part : parts) {
      rest += part;
      if (rest.size() > kMaxLineBytes) throw Error("a line is longer than the limit of {} bytes", kMaxLineBytes);
      if (&part == &parts.back()) break;
      take(rest);
      rest.clear();
    }
  }
  return rest;
}

}  // namespace

void read_generations(const Path& path, Warnings& warnings, const std::function<void(int, const Json&)>& take) {
  std::size_t line_number = 0;
  std::int64_t previous = 0;
  const auto take_line = [&](std::string_view line) {
    ++line_number;
    if (trim(line).empty()) return;
    try {
      const Json object = Json::parse(line, nullptr, false);
      if (!object.is_object()) throw Error("not a JSON object: {}", in_quotes(line));
      const std::int64_t generation = count_at(object, "generation");
      if (generation == 0 || generation > std::numeric_limits<int>::max())
        throw Error("no run has a generation {}", generation);
      if (generation <= previous) throw Error("generation {} comes after generation {}", generation, previous);
      previous = generation;
      take(static_cast<int>(generation), object);
    } catch (const Error& error) {
      throw Error("line {}: {}", line_number, error.what());
    }
  };
  naming_file(path, [&] {
    const std::string rest = read_lines(path, take_line);
    if (rest.starts_with('{') && !Json::accept(rest))
      warnings.push_back(fmt::format("{}: its last line is cut short, and is left out", path.string()));
    else
      take_line(rest);
  });
}

const Json& number_at(const Json& object, const char* key) {
  const auto found = object.find(key);
  if (found == object.end() || !found->is_number()) throw Error("{} is missing or is not a number", in_quotes(key));
  return *found;
}

std::int64_t count_at(const Json& object, const char* key) {
  const Json& number = number_at(object, key);
  if (!number.is_number_integer() || number.get<std::int64_t>() < 0)
    throw Error("{} is {}, which is not a count", in_quotes(key), number.dump());
  return number.get<std::int64_t>();
}

}  // namespace damier::report
