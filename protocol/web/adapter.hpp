#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "engine/rules/game.hpp"

namespace damier::web {

// By name, the functions that list a deck of ballots.
using Decks = std::map<std::string, std::function<std::vector<Game>()>>;

// All that JavaScript asks of the engine, as calls that take and give JSON. binding/calls.ts lists them.
// A program has one adapter on its own thread, for rules and PDN, and one in a worker, for searching.
class Adapter {
 public:
  // A long call hands what it has found so far to `progress`.
  Adapter(Decks decks, std::function<void(const std::string&)> progress, bool has_book = true);
  ~Adapter();

  // Answers {"value": ...}, or else {"error": "the cause"} and changes nothing.
  [[nodiscard]] std::string call(std::string_view name, std::string_view request);

 private:
  class Calls;
  std::unique_ptr<Calls> calls_;
};

}  // namespace damier::web
