#include "protocol/cli/flags.hpp"

#include <algorithm>

namespace damier {
namespace {

std::string value_name_of(const Option& option) {
  if (const auto* choice = std::get_if<Option::Choice>(&option.kind)) return join(choice->values, "|");
  if (const auto* text = std::get_if<Option::Text>(&option.kind)) return std::string(text->form);
  return std::holds_alternative<Option::Boolean>(option.kind) ? "true|false" : "N";
}

}  // namespace

void add_engine_flags(CommandLine& line, Options& options, std::initializer_list<std::string_view> left_out) {
  for (const Option& option : option_table()) {
    if (std::ranges::find(left_out, option.flag) != left_out.end()) continue;
    const auto set = [&option, &options](const std::string& value) { option.set(options, value); };
    line.option(fmt::format("{}", option.flag), value_name_of(option), fmt::format("{}", option.help), set,
                option.get(options));
  }
}

}  // namespace damier
