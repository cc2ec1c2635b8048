#pragma once
// The specification of a reference table:
//
//     format kingman.spec/1
//     quantity lineages
//     title The law of D_m(t)
//     rows --m 1:5 --theta 0,1 --t 0.5
//     rows --m 200 --theta 1 --t 0.5 --stat cdf --landmarks

#include "kingman/catalog/request.hpp"
#include "kingman/io/line_reader.hpp"

namespace kingman {

struct Spec {
  /// A grid, in the flags of `eval`.
  struct Block {
    Flags flags;
    std::string location;
  };

  std::string name;  ///< of its file, without ".spec"
  const Entry* entry = nullptr;
  std::string title;
  std::vector<Block> blocks;
};

Spec read_spec(LineReader lines, std::string name);

/// The specifications of the tables that ship, which are compiled in.
const std::vector<Spec>& shipped_specs();

/// A few outcomes that show a discrete law: a support of up to 12 points whole, else its ends, its
/// median and the points 1, 3, 9, 27… from that.
std::vector<Range> landmarks(const Entry& entry, const Parameters& parameters);

/// Calls `take` for each item of a grid. The switch "landmarks" stands for x.
void for_each_item(const Entry& entry, Flags flags, const std::function<void(GridItem)>& take,
                   const Observer& observer = {});

}  // namespace kingman
