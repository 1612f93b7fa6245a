#pragma once

#include "engine/network/network_file.hpp"
#include "training/arrays/named_array.hpp"

// A network of any kind as named arrays, and the way back.
namespace damier {

// Each layer's weights and biases, as float32. A square that a node does not see has a zero. A strong network adds the
// text `sub_boards`, and perhaps the text `n_tuples` with `tuple_keys` and `tuple_weights`.
[[nodiscard]] Arrays arrays_of(const Network& network);
// Those and the file's `chances`, `origin` and `checksum`.
[[nodiscard]] Arrays arrays_of(const NetworkFile& file);

// The arrays of a file give that file again, byte for byte. Any others give a network whose origin names `command`.
// A strong network's numbers are rounded to its integers, and without `sub_boards` its nodes see the whole board.
// Throws an Error that names the array that is missing, unknown, of another shape or out of range.
[[nodiscard]] NetworkFile network_from(const Arrays& arrays, std::string_view command);

}  // namespace damier
