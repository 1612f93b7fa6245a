#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/notation/pdn/record.hpp"
#include "engine/notation/pdn/scanner.hpp"
#include "engine/storage/files.hpp"

namespace damier::pdn {

struct Fault {
  std::size_t line;
  std::string message;
};

struct Replayed {
  Record record;
  std::vector<Fault> faults;
};

// Plays one game's tokens by the rules. A fault ends the line that it is in, whose remainder is kept as a comment.
[[nodiscard]] Replayed replay(std::span<const Token> tokens);

struct Entry {
  Record record;                    // With errors, as much as could be read; the rest is in a comment.
  std::size_t number = 0;           // From 1.
  std::vector<std::string> errors;  // "games.pdn:12: game 3: illegal move 7... 32-28: there is no piece on 32"
};

// Reads games one at a time, so that memory does not grow with the file.
class Reader {
 public:
  // These and next() throw an Error, with the name, only for a file that cannot be read or is not PDN at all.
  explicit Reader(const Path& file);
  Reader(std::string name, std::string_view bytes);
  // The text is already decoded.
  Reader(std::string name, Scanner::Source text) : name_(std::move(name)), scanner_(std::move(text)) {}

  [[nodiscard]] std::optional<Entry> next();

  // A word for the user, if text outside any game has been passed over or a result was unclear.
  [[nodiscard]] std::optional<std::string> note() const;
  // The first line that was passed over though it seems to hold moves.
  [[nodiscard]] std::optional<std::size_t> skipped_play() const { return skipped_play_; }

 private:
  [[nodiscard]] bool find_game();
  void pass_over(std::vector<Token>& comments);
  void skip_line();

  std::string name_;
  Scanner scanner_;
  std::vector<Token> leading_comments_;
  std::size_t games_ = 0;
  std::size_t skipped_lines_ = 0;
  std::optional<std::size_t> skipped_play_, unclear_result_;
  bool last_game_is_numbered_ = false;
};

}  // namespace damier::pdn
