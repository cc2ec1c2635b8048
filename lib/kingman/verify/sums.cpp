#include "kingman/verify/sums.hpp"

namespace kingman::verify {
namespace {

void add_partitions(Count left, Count largest, Counts& parts, std::vector<Counts>& all) {
  if (left == 0) all.push_back(parts);
  for (Count part = std::min(left, largest); part >= 1; --part) {
    parts.push_back(part);
    add_partitions(left - part, part, parts, all);
    parts.pop_back();
  }
}

}  // namespace

std::vector<Counts> compositions(Count total, Count parts, Count least) {
  if (parts == 0) return std::vector<Counts>(total == 0 ? 1 : 0);
  std::vector<Counts> all;
  for (Count last = least; last <= total; ++last) {
    for (Counts& others : compositions(total - last, parts - 1, least)) {
      all.emplace_back(std::move(others)).push_back(last);
    }
  }
  return all;
}

std::vector<Counts> partitions(Count total) {
  std::vector<Counts> all;
  Counts parts;
  add_partitions(total, total, parts, all);
  return all;
}

}  // namespace kingman::verify
