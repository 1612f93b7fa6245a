#include <iostream>
#include <map>

#include "engine/endgames/solver/solver.hpp"
#include "engine/storage/bytes.hpp"
#include "engine/support/system.hpp"

// A step of the build: solves the tables that the engine carries inside it.
namespace damier {
namespace {

// The files of slices_up_to(kBuiltInPieces), in that order, each after its length.
std::string built_in_tables() {
  std::map<Slice, std::string> files;
  SolvedSlices solved([&](const Slice& slice) { return TableFile::in_memory(slice, files.at(slice)); });
  ByteWriter all;
  for (const Slice& slice : slices_up_to(kBuiltInPieces)) {
    solved.prepare_for(slice);
    if (!files.contains(slice))
      for (const SolvedSubslice& table : solve_subslice({slice}, solved, true, available_cores()))
        files[table.subslice.slice] = undivided_file_bytes(table, true);
    all.write(files.at(slice));
  }
  return all.bytes();
}

}  // namespace
}  // namespace damier

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "Usage: generate-endgames FILE\n";
    return 2;
  }
  try {
    damier::replace_file(argv[1], damier::built_in_tables());
    return 0;
  } catch (const std::exception& error) {
    std::cerr << "generate-endgames: " << error.what() << '\n';
    return 1;
  }
}
