
#include "report/drawings.h"

#include <format>
#include "report/page_text.h"

namespace quern {
namespace {

// The boxes stand in a row. An arrow that passes over some arches above them, and one into the next
// round below, so that none crosses a box.
constexpr int kBoxWidth = 156;
constexpr int kBoxHeight = 56;
constexpr int kPitch = kBoxWidth + 34;
constexpr int kArchRoom = 44;
constexpr size_t kCharactersInBox = 22;

int left_of(size_t node) { return 1 + static_cast<int>(node) * kPitch; }

std::string box(const Report::Node& node, size_t number) {
  const int middle = left_of(number) + kBoxWidth / 2;
  return std::format(
      R"(<g><title>{}: {}</title><rect x="{}" width="{}" height="{}" rx="8"/>)"
      R"(<text class="name" x="{}" y="24">{}</text><text x="{}" y="43">{}</text></g>)",
      escaped(node.title), escaped(node.note), left_of(number), kBoxWidth, kBoxHeight, middle,
      escaped(shortened(node.title, kCharactersInBox - 4)), middle,
      escaped(shortened(node.note, kCharactersInBox)));
}

std::string arrow(size_t from, size_t to, bool is_looped) {
  if (from + 1 == to && !is_looped) {
    return std::format(R"(<path d="M{} {}H{}"/>)", left_of(from) + kBoxWidth, kBoxHeight / 2,
                       left_of(to) - 2);
  }
  const int edge = is_looped ? kBoxHeight : 0;
  const int crest = edge + (is_looped ? kArchRoom : -kArchRoom);
  return std::format(R"(<path class="{4}" d="M{0} {2}C{0} {3} {1} {3} {1} {2}"/>)",
                     left_of(from) + kBoxWidth * 2 / 3, left_of(to) + kBoxWidth / 3, edge, crest,
                     is_looped ? "looped" : "");
}

}  // namespace

std::string draw_plan(const std::vector<Report::Node>& plan) {
  std::string shapes;
  int above = 1;
  int below = 1;
  for (size_t i = 0; i < plan.size(); ++i) {
    shapes += box(plan[i], i);
    for (const size_t input : plan[i].inputs) {
      shapes += arrow(input, i, false);
      if (input + 1 != i) above = kArchRoom;
    }
    for (const size_t input : plan[i].looped_inputs) {
      shapes += arrow(input, i, true);
      below = kArchRoom;
    }
  }
  const int width = left_of(plan.size()) - kPitch + kBoxWidth + 1;
  return std::format(
      R"(<svg class="plan" role="img" aria-label="The plan" viewBox="0 {} {} {}" )"
      R"(style="max-width:{}px;min-width:{}px">)"
      R"(<marker id="tip" viewBox="0 0 8 8" refX="7" refY="4" markerWidth="6" markerHeight="6" )"
      R"(orient="auto"><polygon points="0,0 8,4 0,8"/></marker>{}</svg>)",
      -above, width, above + kBoxHeight + below, width, width * 6 / 10, shapes);
}

}  // namespace quern
