#include "training/report/page.hpp"

#include <cctype>
#include <nlohmann/json.hpp>

#include "engine/network/network.hpp"

namespace damier::embedded {
std::string_view chart_js();
std::string_view chart_js_licence();
std::string_view page_report_html();
std::string_view page_report_css();
std::string_view page_charts_css();
std::string_view page_boards_css();
std::string_view page_tournament_css();
std::string_view page_screens_css();
std::string_view page_address_js();
std::string_view page_board_js();
std::string_view page_charts_js();
std::string_view page_data_js();
std::string_view page_dom_js();
std::string_view page_groups_js();
std::string_view page_heat_js();
std::string_view page_heat_maps_js();
std::string_view page_intervals_js();
std::string_view page_main_js();
std::string_view page_overview_js();
std::string_view page_ratings_js();
std::string_view page_replay_js();
std::string_view page_series_js();
std::string_view page_statistics_js();
std::string_view page_topics_js();
std::string_view page_tournament_js();
std::string_view page_verdict_js();
}  // namespace damier::embedded

namespace damier::report {
namespace {

// With no "<" in it, no name or comment from a file can end its script element.
std::string json_element(std::string_view attributes, const Json& json) {
  const std::string text = json.dump(-1, ' ', false, Json::error_handler_t::replace);
  return fmt::format("<script {}>{}</script>", attributes, join(split(text, '<'), "\\u003c"));
}

std::string data_address_of(std::string_view script) {
  constexpr std::string_view kDigits = "0123456789ABCDEF";
  std::string address = "data:text/javascript;charset=utf-8,";
  for (const char letter : script) {
    const auto byte = static_cast<unsigned char>(letter);
    const bool is_plain = std::isprint(byte) && letter != '%' && letter != '#' && letter != '?';
    address += is_plain ? fmt::format("{}", letter) : fmt::format("%{}{}", kDigits[byte / 16], kDigits[byte % 16]);
  }
  return address;
}

std::string style_element() {
  using namespace embedded;
  return fmt::format("<style>\n{}{}{}{}{}</style>", page_report_css(), page_charts_css(), page_boards_css(),
                     page_tournament_css(), page_screens_css());
}

// An import map lets the modules find each other inside one file, with no bundler in the build.
std::string script_elements() {
  using namespace embedded;
  const std::initializer_list<std::pair<const char*, std::string_view>> modules{
      {"#address", page_address_js()},
      {"#board", page_board_js()},
      {"#charts", page_charts_js()},
      {"#data", page_data_js()},
      {"#dom", page_dom_js()},
      {"#groups", page_groups_js()},
      {"#heat", page_heat_js()},
      {"#heat_maps", page_heat_maps_js()},
      {"#intervals", page_intervals_js()},
      {"#main", page_main_js()},
      {"#overview", page_overview_js()},
      {"#ratings", page_ratings_js()},
      {"#replay", page_replay_js()},
      {"#series", page_series_js()},
      {"#statistics", page_statistics_js()},
      {"#topics", page_topics_js()},
      {"#tournament", page_tournament_js()},
      {"#verdict", page_verdict_js()},
  };
  Json map;
  for (const auto& [name, script] : modules) map["imports"][name] = data_address_of(script);
  return fmt::format("<script>{}</script>\n{}{}", chart_js(), json_element(R"(type="importmap")", map),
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
  fill("<!-- style -->", style_element());
  fill("<!-- scripts -->",
       fmt::format("{}\n{}", json_element(R"(type="application/json" id="data")", data), script_elements()));
  return page;
}

}  // namespace damier::report
