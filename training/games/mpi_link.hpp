#pragma once

namespace damier {

// What damier-mpi.so exports, under the name damier_mpi_link. A failure of MPI ends the process.
struct MpiLink {
  void (*join)(int* own, int* count);
  void (*gather_sizes)(int own, int* sizes);
  void (*gather)(const char* own, int size, char* all, const int* sizes, const int* starts);
  void (*part)();
};

}  // namespace damier
