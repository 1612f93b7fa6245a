// damier.exe. Boost.Program_options is not to be had for MinGW, so it has only the protocols and the bench.

#include <algorithm>
#include <iostream>
#include <vector>

#include "engine/engine.hpp"
#include "engine/storage/files.hpp"
#include "protocol/cli/program.hpp"
#include "protocol/serve.hpp"

namespace damier {
namespace {

[[noreturn]] void answer_help() {
  std::cout << "Usage: damier [options]\n       damier bench [--depth N] [options]\n\n"
               "An English checkers engine. It speaks UCI, UGI or Hub on standard input and output.\n"
               "bench searches fixed positions, for the speed and the search's signature.\n\nOptions:\n";
  for (const Option& option : option_table()) {
    const std::string value = option.get({});
    std::cout << fmt::format("{:<20}", fmt::format("  --{}", option.flag)) << option.help
              << (value.empty() ? "" : fmt::format(" (default {})", value)) << '\n';
  }
  std::cout << "\nExamples:\n  echo go movetime 1000 | damier\n  damier --weights best.net\n";
  throw Answered{};
}

// Reads "--flag VALUE" and "--flag=VALUE". Only the bench has a `depth`.
Options read_flags(Arguments words, int* depth) try {
  Options options;
  for (auto word = words.begin(); word != words.end(); ++word) {
    if (*word == "--help" || *word == "-h" || *word == "help") answer_help();
    if (*word == "--version") answer_version("damier");
    const std::string flag = word->substr(0, word->find('='));
    const auto table = option_table();
    const auto option =
        std::ranges::find(table, flag, [](const Option& listed) { return fmt::format("--{}", listed.flag); });
    const bool is_depth = depth != nullptr && flag == "--depth";
    if (option == table.end() && !is_depth) throw Error("unknown argument {}", in_quotes(*word));
    if (flag == *word && word + 1 == words.end()) throw Error("{} needs a value", flag);
    const std::string value = flag == *word ? *++word : word->substr(flag.size() + 1);
    if (is_depth)
      *depth = static_cast<int>(parse_integer(flag, value, 1, kMaxDepth));
    else
      option->set(options, value);
  }
  return options;
} catch (const Error& error) {
  throw UsageError(error.what());
}

int windows_main(Arguments arguments) {
  const std::string command = arguments.empty() ? "" : arguments.front();
  if (command == "bench") {
    int depth = kBenchDepth;
    const Options options = read_flags(arguments.subspan(1), &depth);
    run_bench(options, depth, std::cout);
    return 0;
  }
  Engine engine(read_flags(arguments.subspan(command == "hub" ? 1 : 0), nullptr));
  std::ios::sync_with_stdio(false);
  serve(engine, *std::cin.rdbuf(), std::cout);
  return 0;
}

}  // namespace
}  // namespace damier

// A plain main would get its arguments in the system's code page, and our paths are UTF-8.
int wmain(int count, wchar_t** wide_words) {
  std::vector<std::string> words;
  for (const wchar_t* word : std::span(wide_words, count)) words.push_back(damier::Path(word).string());
  std::vector<char*> pointers;
  for (std::string& word : words) pointers.push_back(word.data());
  return damier::run_program("damier", count, pointers.data(), damier::windows_main);
}
