#include "engine/network/network_file.hpp"

namespace damier {
namespace embedded {
std::string_view default_network_file();
}
namespace {

constexpr std::uint32_t kMostFacts = 1000;

void write_network(ByteWriter& writer, const PaperNetwork& network) {
  writer.write(network.king_value);
  writer.write_all<float>(network.weights);
}

PaperNetwork read_paper_network(ByteReader& reader) {
  PaperNetwork network{.king_value = reader.read<float>()};
  reader.read_all<float>(network.weights);
  check_numbers(network);
  return network;
}

NetworkFile from_contents(std::string_view contents) {
  ByteReader reader(contents);
  if (const std::string_view architecture = reader.read_text(); architecture != kPaperArchitecture)
    throw Error("its architecture, ", in_quotes(architecture), ", is unknown to this program");
  NetworkFile file{.origin = read_facts(reader)};
  file.network = read_paper_network(reader);
  reader.expect_end();
  return file;
}

}  // namespace

void write_facts(ByteWriter& writer, const std::vector<Fact>& facts) {
  writer.write(static_cast<std::uint32_t>(facts.size()));
  for (const Fact& fact : facts) {
    writer.write_text(fact.name);
    writer.write_text(fact.value);
  }
}

std::vector<Fact> read_facts(ByteReader& reader) {
  const auto count = reader.read<std::uint32_t>();
  if (count > kMostFacts) throw Error("damaged: its description has ", count, " entries");
  std::vector<Fact> facts(count);
  for (Fact& fact : facts) {
    fact.name = reader.read_text();
    fact.value = reader.read_text();
  }
  return facts;
}

std::string encode_network(const NetworkFile& file) {
  ByteWriter writer;
  writer.write_text(kPaperArchitecture);
  write_facts(writer, file.origin);
  write_network(writer, file.network);
  return seal(kNetworkFormat, writer.bytes());
}

NetworkFile decode_network(std::string_view bytes) { return from_contents(unseal(kNetworkFormat, bytes).contents); }

void save_network(const Path& path, const NetworkFile& file) { replace_file(path, encode_network(file)); }

NetworkFile load_network(const Path& path) {
  const Unsealed file = read_sealed(kNetworkFormat, path);
  return naming_file(path, [&] { return from_contents(file.contents); });
}

NetworkFile default_network() { return decode_network(embedded::default_network_file()); }

}  // namespace damier
