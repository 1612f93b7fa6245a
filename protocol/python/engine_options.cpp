#include "protocol/python/engine_options.hpp"

#include <algorithm>

#include "engine/storage/paths.hpp"

namespace damier::python {
namespace {

std::string keyword_of(const Option& option) {
  std::string keyword(option.flag);
  std::ranges::replace(keyword, '-', '_');
  return keyword;
}

const Option& option_for(const std::string& keyword) {
  std::vector<std::string> known;
  for (const Option& option : option_table())
    if (!option.is_button() && known.emplace_back(keyword_of(option)) == keyword) return option;
  throw nb::type_error(fmt::format("unknown option {}; there are {}", in_quotes(keyword), join(known, ", ")).c_str());
}

nb::object value_in(const Options& options, const Option& option) {
  if (const auto* integer = std::get_if<Option::Integer>(&option.kind)) return nb::int_(options.*integer->field);
  if (const auto* boolean = std::get_if<Option::Boolean>(&option.kind)) return nb::bool_(options.*boolean->field);
  return to_str(option.get(options));
}

void remove_file(const Path* file) {
  std::error_code ignored;
  std::filesystem::remove(*file, ignored);
  delete file;
}

std::string text_of(const Option& option, nb::handle value, std::shared_ptr<const Path>& network_file) {
  if (value.is_none()) return option.get({});
  if (option.flag == "weights" && nb::isinstance<SharedNetwork>(value)) {
    network_file.reset(new Path(temporary_for(std::filesystem::temp_directory_path() / "damier-network")), remove_file);
    without_gil(
        [&, network = nb::cast<SharedNetwork>(value)](ReleasedGil&) { save_network(*network_file, network.file()); });
    return network_file->string();
  }
  if (!std::holds_alternative<Option::Text>(option.kind)) return from_str(nb::str(value));
  Path path;
  if (!nb::try_cast(value, path))
    throw nb::type_error(
        fmt::format("{} must be a str or a path, not {}", keyword_of(option), nb::repr(value).c_str()).c_str());
  return path.string();
}

}  // namespace

Keywords read_keywords(const nb::kwargs& keywords) {
  Keywords given;
  for (const auto& [name, value] : keywords) {
    const Option& option = option_for(from_str(name));
    option.set(given.options, text_of(option, value, given.network_file));
    given.named.push_back(&option);
  }
  return given;
}

nb::dict keywords_of(const Options& options) {
  nb::dict keywords;
  for (const Option& option : option_table())
    if (!option.is_button()) keywords[keyword_of(option).c_str()] = value_in(options, option);
  return keywords;
}

std::string keywords_help() {
  std::string help;
  for (const Option& option : option_table()) {
    if (option.is_button()) continue;
    const nb::object first = option.get({}).empty() ? nb::none() : value_in({}, option);
    help += fmt::format("\n{}={}: {}", keyword_of(option), nb::repr(first).c_str(), option.help);
  }
  return help;
}

}  // namespace damier::python
