#include "kingman/io/junit.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "kingman/io/escape.hpp"

namespace kingman {
namespace {

std::string body(const JunitCase& test) {
  const std::string text = xml_text(test.message);
  if (!test.passed) return fmt::format(R"(<failure message="{0}">{0}</failure>)", text);
  return text.empty() ? "" : fmt::format("<system-out>{}</system-out>", text);
}

}  // namespace

std::string junit_xml(const std::string& suite, const std::vector<JunitCase>& cases) {
  const std::string name = xml_text(suite);
  std::string xml = fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
      "  <testsuite name=\"{}\" tests=\"{}\" failures=\"{}\" errors=\"0\" skipped=\"0\">\n",
      name, cases.size(), std::ranges::count(cases, false, &JunitCase::passed));
  for (const JunitCase& test : cases) {
    xml += fmt::format("    <testcase classname=\"{}\" name=\"{}\">{}</testcase>\n", name,
                       xml_text(test.name), body(test));
  }
  return xml + "  </testsuite>\n</testsuites>\n";
}

}  // namespace kingman
