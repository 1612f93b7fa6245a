#include "protocol/cli/command_line.hpp"

#include <algorithm>
#include <boost/program_options.hpp>
#include <iostream>

#include "engine/storage/settings_file.hpp"

namespace damier {
namespace {

namespace po = boost::program_options;

struct CountedWords : po::typed_value<std::vector<std::string>> {
  unsigned count;

  explicit CountedWords(unsigned words) : typed_value(nullptr), count(words) {}
  [[nodiscard]] unsigned min_tokens() const override { return count; }
  [[nodiscard]] unsigned max_tokens() const override { return count; }
};

// "Learning_Rate", "learning rate" and "--learning-rate" are all one.
std::string flag_for(std::string_view key) {
  std::string name = lower_case(key.starts_with("--") ? key.substr(2) : key);
  std::ranges::replace_if(
      name, [](char letter) { return letter == '_' || letter == ' '; }, '-');
  return name;
}

}  // namespace

void CommandLine::flag(const std::string& name, bool& value, const std::string& help) {
  const auto set = [&value, name](const std::string& word) { value = parse_boolean(name, word); };
  add({name, "", help, set, "", Kind::flag});
}

void CommandLine::word_groups(const std::string& name, const std::string& value_name, const std::string& help,
                              std::function<void(Arguments)> take, unsigned count) {
  option(name, value_name, help, {});
  groups_[name] = {std::move(take), count};
}

void CommandLine::operand(const std::string& name, Path& value) {
  operands_.push_back({name, 1, 1, [&value](const std::string& word) { value = path_from(word); }});
}

void CommandLine::optional_operand(std::optional<Path>& value) {
  operands_.push_back({"", 0, 1, [&value](const std::string& word) { value = path_from(word); }});
}

void CommandLine::operands(const std::string& name, std::vector<Path>& values) {
  operands_.push_back({name, 1, SIZE_MAX, [&values](const std::string& word) { values.push_back(path_from(word)); }});
}

void CommandLine::parse(Arguments arguments) try {
  constexpr unsigned kWidth = 110;
  po::options_description description("Options", kWidth, kWidth / 2 + 10);
  for (const Field& field : all()) {
    const std::string help = field.value.empty() ? field.help : fmt::format("{} (default {})", field.help, field.value);
    if (field.kind == Kind::flag) {
      description.add_options()(field.name.c_str(), help.c_str());
      continue;
    }
    const auto group = groups_.find(field.name);
    const unsigned count = group != groups_.end() ? group->second.count : 1;
    auto* const value = count > 0 ? new CountedWords(count) : po::value<std::vector<std::string>>();
    if (group != groups_.end()) value->multitoken();
    description.add_options()(field.name.c_str(), value->value_name(field.value_name), help.c_str());
  }
  description.add_options()("help,h", "show this text")("version", "show the version");
  // No abbreviations: a new flag must not change what an old script means.
  constexpr int kStyle = po::command_line_style::unix_style & ~po::command_line_style::allow_guessing;
  const std::vector<po::option> found = po::command_line_parser(std::vector(arguments.begin(), arguments.end()))
                                            .options(description)
                                            .style(kStyle)
                                            .run()
                                            .options;
  for (const po::option& option : found) {
    if (option.string_key == "version") answer_version(usage_);
    if (option.string_key != "help") continue;
    std::cout << "Usage: " << usage_ << "\n\n" << about_ << "\n\n" << description;
    std::cout << "\nExamples:\n  " << join(examples_, "\n  ") << '\n';
    throw Answered{};
  }
  std::vector<std::string> unflagged;
  for (const po::option& option : found) {
    if (option.string_key.empty())
      unflagged.push_back(option.value.front());
    else
      apply(*find(option.string_key), option.value);
  }
  apply_operands(unflagged);
} catch (const po::error& error) {
  throw UsageError(error.what());
} catch (const Error& error) {
  throw UsageError(error.what());
}

void CommandLine::parse_config(const Path& file, std::string_view text) {
  const std::set<std::string> overridden = given_;
  for (const Setting& setting : settings_in(text)) try {
      const std::string_view rest = setting.rest();
      const std::string name = flag_for(setting.key());
      const Field* const field = find(name);
      if (field == nullptr) throw Error("unknown key {}", in_quotes(name));
      if (name == "config") throw Error("one config file cannot name another");
      if (!overridden.contains(name)) apply(*field, std::array{setting_value(rest, field->kind)});
    } catch (const Error& error) {
      throw UsageError("{}:{}: {}", file.string(), setting.line_number, error.what());
    }
}

void CommandLine::require(const std::string& name) const {
  if (!given(name)) throw UsageError("--{} is required", name);
}

void CommandLine::apply(const Field& field, Arguments values) {
  const bool is_first = given_.insert(field.name).second;
  if (const auto group = groups_.find(field.name); group != groups_.end()) return group->second.take(values);
  if (!is_first) throw Error("--{} is given twice", field.name);
  const std::string value = values.empty() ? "true" : values.front();
  try {
    field.set(value);
  } catch (const Error& error) {
    const bool is_number = field.kind == Kind::integer || field.kind == Kind::real;
    if (!is_number || value.find(',') == std::string::npos) throw;
    throw Error("{}; write it without the comma, as in 1000 or 0.5", error.what());
  }
}

void CommandLine::apply_operands(Arguments values) const {
  for (const Operand& operand : operands_) {
    if (values.size() < operand.min) throw Error("{} is missing", operand.name);
    const Arguments taken = values.first(std::min(values.size(), operand.max));
    for (const std::string& value : taken) operand.set(value);
    values = values.subspan(taken.size());
  }
  if (!values.empty()) throw Error("unexpected argument {}", in_quotes(values.front()));
}

void add_engine_flags(CommandLine& line, Options& options, std::initializer_list<std::string_view> left_out) {
  for (const Option& option : option_table()) {
    if (option.is_button() || std::ranges::find(left_out, option.flag) != left_out.end()) continue;
    const auto set = [&option, &options](const std::string& value) { option.set(options, value); };
    Fields::Field field{std::string(option.flag), "true|false", std::string(option.help), set, option.get(options)};
    if (const auto* choice = std::get_if<Option::Choice>(&option.kind)) field.value_name = join(choice->values, "|");
    if (const auto* text = std::get_if<Option::Text>(&option.kind)) field.value_name = text->form;
    if (option.is_path()) field.kind = Fields::Kind::path;
    if (std::holds_alternative<Option::Integer>(option.kind)) {
      field.value_name = "N";
      field.kind = Fields::Kind::integer;
    }
    line.add(std::move(field));
  }
}

}  // namespace damier
