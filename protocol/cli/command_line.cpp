#include "protocol/cli/command_line.hpp"

#include <algorithm>
#include <boost/program_options.hpp>
#include <iostream>
#include <sstream>

namespace damier {

namespace po = boost::program_options;

struct CommandLine::Parser {
  static constexpr unsigned kWidth = 110;
  po::options_description description{"Options", kWidth, kWidth / 2 + 10};

  struct CountedWords : po::typed_value<std::vector<std::string>> {
    unsigned count;

    explicit CountedWords(unsigned words) : typed_value(nullptr), count(words) {}
    [[nodiscard]] unsigned min_tokens() const override { return count; }
    [[nodiscard]] unsigned max_tokens() const override { return count; }
  };

  explicit Parser(const std::vector<Option>& options) {
    for (const Option& option : options) {
      if (option.takes == Takes::nothing) {
        description.add_options()(option.name.c_str(), option.help.c_str());
        continue;
      }
      auto* const value = option.count > 0 ? new CountedWords(option.count) : po::value<std::vector<std::string>>();
      value->value_name(option.value_name);
      if (option.takes == Takes::words) value->multitoken();
      description.add_options()(option.name.c_str(), value, option.help.c_str());
    }
  }

  [[nodiscard]] std::vector<po::option> read(Arguments arguments) {
    description.add_options()("help,h", "show this text")("version", "show the version");
    // No abbreviations: a new flag must not change what an old script means.
    constexpr int kStyle = po::command_line_style::unix_style & ~po::command_line_style::allow_guessing;
    const std::vector words(arguments.begin(), arguments.end());
    return po::command_line_parser(words).options(description).style(kStyle).run().options;
  }
};

CommandLine::CommandLine(std::string usage, std::string about, std::vector<std::string> examples)
    : usage_(std::move(usage)), about_(std::move(about)), examples_(std::move(examples)) {}

void CommandLine::option(const std::string& name, const std::string& value_name, const std::string& help, Setter set,
                         const std::string& shown_default) {
  if (!shown_default.empty()) defaults_.emplace_back(name, shown_default);
  options_.push_back({name, value_name,
                      shown_default.empty() ? help : fmt::format("{} (default {})", help, shown_default),
                      Takes::one_value, [set = std::move(set)](Arguments values) { set(values.front()); }});
}

void CommandLine::word_groups(const std::string& name, const std::string& value_name, const std::string& help,
                              std::function<void(Arguments)> add, unsigned count) {
  options_.push_back({name, value_name, help, Takes::words, std::move(add), count});
}

void CommandLine::real(const std::string& name, double& value, double min, double max, const std::string& help) {
  const auto set = [&value, name, min, max](const std::string& word) {
    value = parse_real("--" + name, word, min, max);
  };
  option(name, "X", help, set, fmt::format("{}", value));
}

void CommandLine::text(const std::string& name, std::string& value, const std::string& value_name,
                       const std::string& help) {
  const auto set = [&value](const std::string& word) { value = word; };
  option(name, value_name, help, set, value);
}

void CommandLine::path(const std::string& name, Path& value, const std::string& value_name, const std::string& help) {
  const auto set = [&value, name](const std::string& word) {
    if (word.empty()) throw Error("--{} needs a path", name);
    if (word.starts_with("--"))
      throw Error("--{} needs a path, and {} looks like a flag; if it is a file, put ./ before it", name,
                  in_quotes(word));
    value = word;
  };
  option(name, value_name, help, set, value.string());
}

void CommandLine::flag(const std::string& name, bool& value, const std::string& help) {
  const auto set = [&value, name](Arguments values) { value = values.empty() || parse_boolean(name, values.front()); };
  options_.push_back({name, "", help, Takes::nothing, set});
}

void CommandLine::operand(const std::string& name, Path& value) {
  operands_.push_back({name, false, [&value](const std::string& word) { value = word; }});
}

void CommandLine::operands(const std::string& name, std::vector<Path>& values) {
  operands_.push_back({name, true, [&values](const std::string& word) { values.emplace_back(word); }});
}

void CommandLine::parse(Arguments arguments) try {
  Parser parser(options_);
  const std::vector<po::option> found = parser.read(arguments);
  for (const po::option& option : found) {
    if (option.string_key == "version") answer_version(usage_);
    if (option.string_key != "help") continue;
    std::cout << "Usage: " << usage_ << "\n\n" << about_ << "\n\n" << parser.description;
    std::cout << "\nExamples:\n  " << join(examples_, "\n  ") << '\n';
    throw Answered{};
  }
  std::vector<std::string> unflagged;
  for (const po::option& option : found) {
    if (option.string_key.empty())
      unflagged.push_back(option.value.front());
    else
      apply(option.string_key, option.value);
  }
  apply_operands(unflagged);
} catch (const po::error& error) {
  throw UsageError(error.what());
} catch (const Error& error) {
  throw UsageError(error.what());
}

void CommandLine::parse_config(const Path& file, std::string_view text) {
  const Parser parser(options_);
  const std::set<std::string> overridden = given_;
  int line_number = 0;
  for (const std::string_view line : split(text, '\n')) try {
      ++line_number;
      std::istringstream stream{std::string(line)};
      for (po::option& option : po::parse_config_file(stream, parser.description, true).options) {
        if (option.unregistered) throw Error("unknown key {}", in_quotes(option.string_key));
        if (option.string_key == "config") throw Error("one config file cannot name another");
        std::string& value = option.value.front();
        if (value.size() >= 2 && value.front() == value.back() && (value.front() == '"' || value.front() == '\''))
          value = value.substr(1, value.size() - 2);
        if (!overridden.contains(option.string_key)) apply(option.string_key, option.value);
      }
    } catch (const po::error&) {
      throw UsageError("{}:{}: expected 'key = value', not {}", file.string(), line_number, in_quotes(trim(line)));
    } catch (const Error& error) {
      throw UsageError("{}:{}: {}", file.string(), line_number, error.what());
    }
}

void CommandLine::require(const std::string& name) const {
  if (!given(name)) throw UsageError("--{} is required", name);
}

void CommandLine::apply(const std::string& name, Arguments values) {
  const Option& option = *std::ranges::find(options_, name, &Option::name);
  if (!given_.insert(name).second && option.takes != Takes::words) throw Error("--{} is given twice", name);
  option.set(values);
}

void CommandLine::apply_operands(Arguments values) const {
  for (const Operand& operand : operands_) {
    if (values.empty()) throw Error("{} is missing", operand.name);
    const Arguments taken = values.first(operand.many ? values.size() : 1);
    for (const std::string& value : taken) operand.set(value);
    values = values.subspan(taken.size());
  }
  if (!values.empty()) throw Error("unexpected argument {}", in_quotes(values.front()));
}

}  // namespace damier
