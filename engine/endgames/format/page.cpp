#include "engine/endgames/format/page.hpp"

#include <zlib.h>

#include <algorithm>
#include <new>

#include "engine/support/error.hpp"

namespace damier {
namespace {

constexpr int kRawWindowBits = -13;  // zlib's way to ask for no header of its own, and a window of two pages.
constexpr int kDeflateLevel = 6;
constexpr int kDeflateMemoryLevel = 7;

z_stream stream_between(const void* input, std::size_t input_bytes, void* output, std::size_t output_bytes) {
  z_stream stream{};
  stream.next_in = static_cast<Bytef*>(const_cast<void*>(input));
  stream.avail_in = static_cast<uInt>(input_bytes);
  stream.next_out = static_cast<Bytef*>(output);
  stream.avail_out = static_cast<uInt>(output_bytes);
  return stream;
}

}  // namespace

bool is_uniform(const Page& page) { return std::equal(page.begin() + 1, page.end(), page.begin()); }

std::string compress_page(const Page& page) {
  if (is_uniform(page)) return {static_cast<char>(page.front())};
  std::array<char, 2 * kPageBytes> bytes;
  z_stream stream = stream_between(page.data(), page.size(), bytes.data(), bytes.size());
  if (deflateInit2(&stream, kDeflateLevel, Z_DEFLATED, kRawWindowBits, kDeflateMemoryLevel, Z_DEFAULT_STRATEGY) != Z_OK)
    throw std::bad_alloc();
  const int status = deflate(&stream, Z_FINISH);
  deflateEnd(&stream);
  if (status != Z_STREAM_END) throw Error("cannot compress a page");
  return {bytes.data(), stream.total_out};
}

Page expand_page(std::string_view bytes) {
  Page page;
  if (bytes.size() == 1) {
    page.fill(static_cast<std::uint8_t>(bytes.front()));
    return page;
  }
  z_stream stream = stream_between(bytes.data(), bytes.size(), page.data(), page.size());
  if (inflateInit2(&stream, kRawWindowBits) != Z_OK) throw std::bad_alloc();
  const int status = inflate(&stream, Z_FINISH);
  inflateEnd(&stream);
  if (status != Z_STREAM_END || stream.avail_out != 0) throw Error("damaged: a page cannot be expanded");
  return page;
}

}  // namespace damier
