#include <cctype>
#include <nlohmann/json.hpp>

#include "engine/network/network.hpp"
#include "page_files.hpp"
#include "training/report/report.hpp"

namespace damier::report {
namespace {

// With no "<" in it, no name or comment from a file can end its script element.
std::string json_element(std::string_view attributes, const Json& json) {
  const std::string text = json.dump(-1, ' ', false, Json::error_handler_t::replace);
  return fmt::format("<script {}>{}</script>", attributes, join(split(text, '<'), "\\u003c"));
}

std::string data_url_of(std::string_view script) {
  std::string url = "data:text/javascript;charset=utf-8,";
  for (const char letter : script) {
    const auto byte = static_cast<unsigned char>(letter);
    const bool is_plain = std::isprint(byte) && letter != '%' && letter != '#' && letter != '?';
    url += is_plain ? std::string{letter} : fmt::format("%{:02X}", byte);
  }
  return url;
}

// An import map lets the modules find each other inside one file, with no bundler in the build.
std::string script_elements() {
  Json map;
  for (const auto& [name, script] : embedded::kPageModules) map["imports"][name] = data_url_of(script());
  return fmt::format("<script>{}</script>\n{}{}", embedded::chart_js(), json_element(R"(type="importmap")", map),
                     R"(<script type="module">import "#main";</script>)");
}

Json sub_board_shapes() {
  Json shapes = Json::array();
  for (const SubBoard& board : kSubBoards)
    shapes.push_back({{"size", board.size}, {"top", board.top}, {"left", board.left}});
  return shapes;
}

}  // namespace

std::string page_for(Json runs) {
  const Json data{{"version", DAMIER_VERSION},
                  {"chartLicence", embedded::chart_js_licence()},
                  {"subBoards", sub_board_shapes()},
                  {"runs", std::move(runs)}};
  std::string page(embedded::page_report_html());
  const auto fill = [&](std::string_view mark, std::string_view text) {
    page.replace(page.find(mark), mark.size(), text);
  };
  std::string style;
  for (const auto sheet : embedded::kPageStyles) style += sheet();
  fill("<!-- style -->", fmt::format("<style>\n{}</style>", style));
  fill("<!-- scripts -->",
       fmt::format("{}\n{}", json_element(R"(type="application/json" id="data")", data), script_elements()));
  return page;
}

}  // namespace damier::report
