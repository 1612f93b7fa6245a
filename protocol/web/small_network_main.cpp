// A step of the build: writes the built-in network without its n-tuples, which are nearly all of its size.
// Usage: small-network FILE
#include "engine/network/network_file.hpp"

int main(int /*argc*/, char** argv) {
  damier::NetworkFile file = damier::default_network();
  std::get<damier::StrongNetwork>(file.network).tuples = {};
  damier::save_network(argv[1], file);
}
