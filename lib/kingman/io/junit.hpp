#pragma once

#include <string>
#include <vector>

namespace kingman {

struct JunitCase {
  std::string name;
  bool passed;
  std::string message;  ///< why it did not pass; for one that did, its output
};

/// A whole JUnit XML report of one suite, as CI servers read it. All text is escaped.
std::string junit_xml(const std::string& suite, const std::vector<JunitCase>& cases);

}  // namespace kingman
