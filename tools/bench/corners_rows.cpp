// The dearest statistics at the small times where the domains end.

#include <fmt/format.h>

#include "bench.hpp"
#include "kingman/catalog/parameters.hpp"

namespace kingman::bench {
namespace {

void rows(Report& report) {
  report.table({"`eval`, at θ=90 on one thread", "Time", "Memory"});
  for (const char* request :
       {"lineages --m inf --t 1e-12 --stat variance",
        "lineages --m inf --t 1e-12 --stat narrowest --level 0.95",
        "2.15 --m 146 --y 146 --t 1e-12 --stat variance",
        "2.15 --m 146 --y 146 --t 1e-12 --stat interval --level 0.95",
        "2.17 --m 146 --y 146 --t 1e-12 --stat mean",
        "2.18 --l 2 --m 50000 --extra 40000 --y 2900 --t 1e-4 --stat interval --level 0.95",
        "transition --weights 0.1 --x0 0.8 --t 1e-4 --stat interval --level 0.95",
        "families --l 2 --m 1000000 --t 1e-4 --stat interval --level 0.95"}) {
    std::vector<std::string> command{"kingman", "eval", "--theta", "90", "--threads", "1"};
    for (const std::string_view word : split_list(request)) command.emplace_back(word);
    const Usage usage = time_command(command);
    report.row({fmt::format("`{}`", request), seconds_text(usage.seconds),
                fmt::format("{:.0f} MB", usage.megabytes)});
  }
}

const Area area("corners", rows);

}  // namespace
}  // namespace kingman::bench
