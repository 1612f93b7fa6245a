#pragma once

#include <array>
#include <streambuf>

namespace damier::play {

// Standard input, which also ends at Ctrl-C and when its terminal is closed, so that the program can still save.
class Keyboard : public std::streambuf {
 public:
  Keyboard();

 private:
  int_type underflow() override;

  std::array<char, 4096> buffer_{};
  bool ended_ = false;
};

}  // namespace damier::play
