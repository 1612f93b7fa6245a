#pragma once

#include <nlohmann/json.hpp>

#include "tests/support/fixtures.hpp"

namespace damier::studies {

inline ShellResult run_study(const std::string& arguments, const std::string& input = "") {
  return shell("damier-train study " + arguments, input);
}

// The figures of a study, as a user's script gets them.
inline nlohmann::json figures_of(const std::string& arguments, const std::string& input = "") {
  const ShellResult result = run_study(arguments + " --json", input);
  EXPECT_EQ(result.status, 0) << result.err;
  return nlohmann::json::parse(result.out);
}

inline void expect_bad_usage(const std::string& arguments, const std::string& message) {
  const ShellResult result = run_study(arguments);
  EXPECT_EQ(result.status, 2) << arguments;
  EXPECT_THAT(result.err, HasSubstr(message));
}

}  // namespace damier::studies
